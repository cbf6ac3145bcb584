"""The public names, and what loading the package costs others."""

import subprocess
import sys

import pytest

import inspect_interactive
from inspect_interactive.tasks import TASKS


def loaded_by(code):
    program = f"import sys; {code}; print(*sys.modules)"
    return set(
        subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, check=True).stdout.split()
    )


def test_every_public_name_imports_and_every_task_is_one():
    assert all(callable(getattr(inspect_interactive, name)) for name in inspect_interactive.__all__)
    assert {name: getattr(inspect_interactive, name) for name in TASKS} == TASKS
    with pytest.raises(AttributeError, match="no attribute 'proof'"):
        _ = inspect_interactive.proof


def test_the_entry_point_loads_no_library_that_inspect_does_not():
    added = loaded_by("import inspect_interactive._registry") - loaded_by("import inspect_ai")
    assert {name.partition(".")[0] for name in added} - sys.stdlib_module_names == {"inspect_interactive"}


def test_the_rules_load_without_inspect():
    assert "inspect_ai" not in loaded_by("import inspect_interactive.environments.trust.instances")
