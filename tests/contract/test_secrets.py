"""A scripted player cannot reach a secret: it is handed a View, and cannot import what would draw the secret again."""

import ast
from dataclasses import fields
from pathlib import Path

import grimp

import inspect_interactive
from inspect_interactive.core import Brief, View

PACKAGE = Path(inspect_interactive.__file__).parent


def modules_with_environments():
    """Those that define a subclass of `Environment`, however indirectly. Reading them is quicker than importing."""
    classes = [
        (".".join(file.relative_to(PACKAGE.parent).with_suffix("").parts), node.name, set(map(ast.unparse, node.bases)))
        for file in PACKAGE.rglob("*.py")
        if "mechanisms" not in file.parts
        for node in ast.parse(file.read_text(encoding="utf-8")).body
        if isinstance(node, ast.ClassDef)
    ]
    names = {"Environment"}
    while subclasses := {name for _, name, bases in classes if bases & names} - names:
        names |= subclasses
    return {module for module, _, bases in classes if bases & names}


def test_no_players_module_imports_an_environment_an_instance_list_or_the_session():
    graph = grimp.build_graph("inspect_interactive", exclude_type_checking_imports=True, cache_dir=None)
    players = [module for module in graph.modules if {"environments", "players"} <= set(module.split("."))]
    lists = {module for module in graph.modules if module.endswith(".instances")}
    holders = modules_with_environments() | lists | {"inspect_interactive.core.session"}
    assert {"inspect_interactive.environments.poker.holdem", "inspect_interactive.environments.chess.game"} < holders
    assert len(players) >= 18
    assert {player: found for player in players if (found := graph.find_upstream_modules(player) & holders)} == {}


def test_a_view_has_no_place_for_the_spec_whose_seed_draws_the_secret():
    assert [field.name for field in fields(View)] == ["brief", "history", "budget_left"]
    assert not any("Spec" in str(field.type).replace("ActionSpec", "") for field in fields(Brief))
