"""Write the JSON Schema of scenario files from the model that checks them."""

import json

from inspect_interactive.environments.scenarios.format import json_schema
from inspect_interactive.environments.scenarios.instances import FOLDER


def main() -> None:
    (FOLDER / "scenario.schema.json").write_text(json.dumps(json_schema(), indent=2) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
