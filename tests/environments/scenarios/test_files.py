import json
import re
from pathlib import Path

import jsonschema
import pytest
import yaml

from inspect_interactive.environments.scenarios.format import json_schema, restore
from inspect_interactive.environments.scenarios.instances import BUNDLED, FOLDER, chosen_scenarios, load_scenario
from inspect_interactive.environments.scenarios.yaml_reader import read_yaml

PUMP = Path(__file__).parent / "pump.yaml"
TEXT = PUMP.read_text()
SCHEMA = json.loads((FOLDER / "scenario.schema.json").read_text())


@pytest.fixture
def load(tmp_path):
    def loaded(content):
        path = tmp_path / "mine.yaml"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return load_scenario(path)

    return loaded


def edited(old, new):
    assert TEXT.count(old) == 1
    return TEXT.replace(old, new)


def test_the_published_schema_is_that_of_the_loader():
    jsonschema.Draft202012Validator.check_schema(SCHEMA)
    assert json_schema() == SCHEMA, "Run scripts/scenario_schema.py"


@pytest.mark.parametrize("path", [PUMP, *(FOLDER / f"{name}.yaml" for name in BUNDLED)], ids=lambda path: path.stem)
def test_a_file_meets_the_schema_and_survives_storing(path):
    jsonschema.validate(yaml.safe_load(path.read_text()), SCHEMA)
    scenario = load_scenario(path)
    assert scenario.name == path.stem and restore(scenario.stored()) == scenario


def test_the_manual_shows_this_file():
    assert f"```yaml\n{TEXT}```" in (PUMP.parents[3] / "docs" / "scenario-files.md").read_text()


SCHEMA_FAULTS = [
    ("format: 1", "format: 2", "line 1, format: This release reads `format: 1`"),
    ("name: pump", "name: My pump", "line 2, name: Give a name of at most 48"),
    ("budget: 12", "budget: null", "line 4, budget: Give a whole number"),
    ("cost: 10", "cots: 10", "line 36, actions.open_casing.cots: Unknown key. Did you mean `cost`?"),
    ("    cost: 10\n", "", "line 34, actions.open_casing: `cost` is missing."),
    ("cost: 10", "cost: -1", "line 36, actions.open_casing.cost: Input should be greater than or equal to 0"),
    ("cost: 10", "cost: 2.5", "line 36, actions.open_casing.cost: Give a whole number"),
    ("worn: 60,", "worn: 60%,", "line 15, variables.bearing.prior[0].then.worn: Give a number"),
    ("worn: 60,", "worn: -60,", "line 15, variables.bearing.prior[0].then.worn: Input should be greater"),
    ("worth: 5\n", "worth: 2 + 3\n", "line 63, decisions.escalate.worth: Give a number"),
    ("  listen:", "  Listen:", "line 24, actions.Listen: Give a name"),
    ("after: [listen]", "after: listen", "line 37, actions.open_casing.after: Give a list"),
]
OTHER_FAULTS = [
    ("worth: 5\n", "worth: nan\n", "line 63, decisions.escalate.worth: Input should be a finite number"),
    ("{age: old}", "{age: aged}", "line 14, variables.bearing.prior[0].when.age: 'aged' is not a value of age."),
    ("{age: old}", "{agee: old}", "line 14, variables.bearing.prior[0].when.agee: 'agee' is not a variable."),
    ("{age: old}", "{heat: normal}", "line 14, variables.bearing.prior[0].when.heat: 'heat' is not a variable listed"),
    ("      - then: -40\n", "", "line 51, decisions.replace.worth: No row holds when bearing is 'sound'."),
    ("- then: -40\n", "- then: -40\n      - then: 0\n", "line 54, decisions.replace.worth[2]: This row is never used"),
    ("{new: 1, old: 1}", "{new: 0, old: 0}", "line 10, variables.age.prior: At least one weight must be above 0."),
    ("{new: 1, old: 1}", "{new: 0,5, old: 0,5}", "line 10, variables.age.prior.5: The value is missing."),
    ("after: [listen]", "requires: {bearing: worn}", "line 37, actions.open_casing.requires.bearing: 'bearing' is not"),
    ("{heat: overheated}", "{bearing: worn}", "line 43, endings[0].when.bearing: 'bearing' is not visible."),
    ("after: [listen]", "after: [open_casing]", "line 37, actions.open_casing.after[0]: 'open_casing' is not an"),
    ("overheated: 5}", "molten: 5}", "line 29, actions.listen.changes.heat.molten: 'molten' is not a value of heat."),
    ("  leave:", "  listen:", "line 54, decisions.listen: An action has this name too."),
    ("  leave:", "  replace:", "line 54, decisions.replace: This key was already given on line 48."),
    ("name: pump", "name:\xa0pump", "line 3: This is not valid YAML"),
    ("    cost: 10", "\tcost: 10", "line 36: This is not valid YAML"),
    ("worth: 5\n", "worth: 5\n---\nformat: 1\n", "line 65: A second document starts here."),
]


@pytest.mark.parametrize(("old", "new", "message"), SCHEMA_FAULTS + OTHER_FAULTS)
def test_an_error_names_the_file_the_line_and_the_key(load, old, new, message):
    with pytest.raises(ValueError, match=re.escape(f"mine.yaml, {message}")):
        load(edited(old, new))


@pytest.mark.parametrize(("old", "new"), [fault[:2] for fault in SCHEMA_FAULTS])
def test_the_schema_refuses_it_too(old, new):
    assert not jsonschema.Draft202012Validator(SCHEMA).is_valid(yaml.safe_load(edited(old, new)))


def test_nothing_is_executed(load, tmp_path):
    mark = tmp_path / "made"
    with pytest.raises(ValueError, match="line 2, name: Tags are not allowed"):
        load(edited("name: pump", f"name: !!python/object/apply:os.mkdir ['{mark}']"))
    assert not mark.exists()


def variables(count, visible):
    one = "  v{}: {{description: x, visible: {}, prior: {{a: 1, b: 1, c: 1}}}}\n"
    return edited("variables:\n", "variables:\n" + "".join(one.format(i, visible) for i in range(count)))


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "The file is empty"),
        ("#" * 200_001, "larger than 200,000 bytes"),
        ("[" * 5000, "nested more than 12 levels"),
        ("a0: &a0 [x]\n" + "".join(f"a{i + 1}: &a{i + 1} [{f'*a{i}, ' * 9}]\n" for i in range(9)), "20,000 items"),
        ("a: &a [*a]", "nested more than 12 levels"),
        (variables(6, visible=False), "2,916 combinations of values; the most is 1,000"),
        (variables(9, visible=True), "157,464 combinations of values; the most is 100,000"),
    ],
    ids=["empty", "bytes", "depth", "aliases", "cycle", "states", "cases"],
)
def test_size_and_nesting_are_bounded(load, content, message):
    with pytest.raises(ValueError, match=rf"mine\.yaml, line \d+.*{message}"):
        load(content)


def test_a_file_means_the_same_however_it_was_saved(load):
    text = edited("A pump", "A café's pump")
    as_json = json.dumps(yaml.safe_load(text), indent=2)
    saved = [text.replace("\n", "\r\n").encode("utf-8-sig"), text.encode("utf-16"), text + "---\n", as_json]
    saved.append(f"```yaml\n{text}```\n")
    assert [load(content) for content in saved] == [load(text)] * len(saved)


def test_an_alias_stands_for_the_latest_anchor_of_its_name():
    assert read_yaml("[&a x, *a, &a y, *a]").plain() == ["x", "x", "y", "y"]


def test_values_are_kept_as_they_are_written(load):
    scenario = load(edited("{new: 1, old: 1}", "{no: 1, 007: 1, 12:30: 1, old: 1}"))
    assert scenario.variables["age"].domain == ["no", "007", "12:30", "old"]


def test_the_option_takes_names_and_paths(tmp_path):
    path = tmp_path / "a,b.yaml"
    path.write_text(TEXT)
    assert [scenario.name for scenario in chosen_scenarios(f"Tutoring,{PUMP}")] == ["tutoring", "pump"]
    assert chosen_scenarios(str(path).split(",")) == [load_scenario(PUMP)]
    with pytest.raises(ValueError, match=r"is not a file .* customer_support, research_assistant"):
        chosen_scenarios("missing.yaml")
    with pytest.raises(ValueError, match="Two scenarios have the name 'pump'"):
        chosen_scenarios([PUMP, path.rename(tmp_path / "copy.yaml")])
