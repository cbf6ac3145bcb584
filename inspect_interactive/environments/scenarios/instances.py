"""Scenario files, bundled or a user's own, and the cases drawn from them."""

from collections.abc import Sequence
from difflib import get_close_matches
from pathlib import Path

from pydantic import BaseModel, ValidationError
from pydantic_core import ErrorDetails

from ...core import options
from ...core.instance import Instance
from ...core.splits import UNSPLIT, Split
from ...core.text import clip
from ...services.loader.text import decode_text
from .checks import KeyPath, ScenarioFault, check
from .environment import ScenarioCase
from .format import FORMAT, ChanceRule, Decision, Scenario, Step, Stop, Variable
from .yaml_reader import Node, YamlError, read_yaml

FOLDER = Path(__file__).parents[2] / "task_data" / "scenario_files"
BUNDLED = ("customer_support", "research_assistant", "tutoring", "transaction_review")
HELD_OUT = ("transaction_review",)
"""The scenarios of `split=test`."""
MAX_BYTES = 200_000

_MOST_ERRORS = 5
_PARTS: dict[str | int, type[BaseModel]] = {
    "variables": Variable,
    "actions": Step,
    "decisions": Decision,
    "endings": Stop,
}
_EXPECTED = {
    "string_pattern_mismatch": "a name of at most 48 lower-case letters, digits and `_` that starts with a letter",
    "float_parsing": "a number such as 12, -0.5 or 1e3, without a unit, a per cent sign or separators",
    "float_type": "a number",
    "int_parsing": "a whole number in plain digits",
    "int_type": "a whole number",
    "bool_parsing": "true or false",
    "string_type": "text (put quotes around text that holds `: ` or starts with a bracket)",
    "dict_type": "keys with values",
    "model_type": "keys with values",
    "list_type": "a list, such as [first, second]",
}


def load_scenario(path: str | Path) -> Scenario:
    """Read and check a file. A `ValueError` names the file, the line and the key."""
    try:
        root = read_yaml(_read(Path(path).expanduser()))
        _check_format(root)
    except YamlError as error:
        raise ValueError(_message(path, error.line, error.path, str(error))) from None
    try:
        scenario = Scenario.model_validate(root.plain())
        check(scenario)
    except ValidationError as error:
        # A misspelt key is also a missing one, and the first of the two says more.
        faults = sorted(error.errors(), key=lambda fault: fault["type"] == "missing")[:_MOST_ERRORS]
        raise ValueError("\n".join(_message(path, *root.locate(f["loc"]), _explain(f)) for f in faults)) from None
    except ScenarioFault as problem:
        raise ValueError(_message(path, *root.locate(problem.path), str(problem))) from None
    return scenario


def chosen_scenarios(option: object) -> list[Scenario]:
    """The `scenario` option: bundled names and paths; all that are bundled for None."""
    if option is None:
        option = BUNDLED
    whole = options.uncut(option)
    items = [whole] if _is_file(whole) else dict.fromkeys(options.listed("scenario", option))
    scenarios = [load_scenario(_find(item)) for item in items]
    names = [scenario.name for scenario in scenarios]
    if repeated := [name for name in names if names.count(name) > 1]:
        raise ValueError(f"Two scenarios have the name {repeated[0]!r}, so their scores could not be told apart.")
    return scenarios


def scenario_instances(scenarios: Sequence[Scenario], count: int, seed: int, split: Split = UNSPLIT) -> list[Instance]:
    """The scenarios take turns. A scenario's cases are the same whichever others run beside it."""
    names, seed = split.keep((scenario.name for scenario in scenarios), HELD_OUT), split.seed(seed)
    scenarios = [scenario for scenario in scenarios if scenario.name in names]
    stored = [scenario.stored() for scenario in scenarios]
    instances = []
    for index in range(count):
        number, place = divmod(index, len(scenarios))
        name = scenarios[place].name
        spec = ScenarioCase.make_spec(seed, name, number, scenario=stored[place])
        instances.append(Instance(spec, name, {"scenario": name}, split.metadata(name)))
    return instances


def _find(item: str) -> str | Path:
    if item.casefold() in BUNDLED:
        return FOLDER / f"{item.casefold()}.yaml"
    if not _is_file(item):
        raise ValueError(
            f"scenario={item!r} is not a file (looking from {Path.cwd()}) or one of: {', '.join(BUNDLED)}."
        )
    return item


def _is_file(text: str) -> bool:
    try:
        return Path(text).expanduser().is_file()
    except (OSError, RuntimeError):
        return False


def _read(path: Path) -> str:
    with path.open("rb") as file:
        data = file.read(MAX_BYTES + 1)
    if len(data) > MAX_BYTES:
        raise YamlError(1, (), f"The file is larger than {MAX_BYTES:,} bytes.")
    return decode_text(data, str(path))


def _check_format(root: Node) -> None:
    """First of all, since another format's keys would bring only misleading errors."""
    given = root.content.get("format") if isinstance(root.content, dict) else None
    if given is None:
        raise YamlError(root.line, ("format",), f"A scenario starts with `format: {FORMAT}`.")
    if given.content != str(FORMAT):
        advice = "For a later format, upgrade inspect_interactive."
        raise YamlError(given.line, ("format",), f"This release reads `format: {FORMAT}`. {advice}")


def _explain(fault: ErrorDetails) -> str:
    path = fault["loc"]
    if fault["type"] == "missing":
        return f"`{path[-1]}` is missing."
    if fault["type"] == "extra_forbidden":
        keys = list((Scenario if len(path) == 1 else _PARTS[path[0]] if _in_part(path) else ChanceRule).model_fields)
        close = get_close_matches(str(path[-1]).casefold(), keys, 1)
        return f"Unknown key. Did you mean `{close[0]}`?" if close else f"Unknown key. Choose from: {', '.join(keys)}."
    if path[-1] in ("when", "then") and path[-2] == "then":
        return "Rows form a list: start each with `- `."
    given = f", not {clip(fault['input'])!r}" if isinstance(fault["input"], str) else ""
    if fault["type"] in _EXPECTED:
        return f"Give {_EXPECTED[fault['type']]}{given}."
    return f"{fault['msg'].replace(' after validation', '')}{given}."


def _in_part(path: KeyPath) -> bool:
    return len(path) == 3 and path[0] in _PARTS


def _message(file: str | Path, line: int, path: KeyPath, text: str) -> str:
    keys = "".join(f"[{key}]" if isinstance(key, int) else f".{clip(key, 60)}" for key in path).lstrip(".")
    return f"{file}, line {line}{f', {keys}' if keys else ''}: {text}"
