"""Levels 1 to 5 are those of version 1-A. The digests were taken from its generators."""

from dataclasses import asdict

import pytest

from inspect_interactive.core.seeds import digest
from inspect_interactive.core.services import Services
from inspect_interactive.environments import environment_class
from inspect_interactive.environments.proofs.instances import LEVELS, proof_instances

LOW = [1, 2, 3, 4, 5]
DIGESTS = {
    "identify": "13c91e953629005f",
    "derive": "0a5a03684dd31069",
    "certify": "df25d43b81a1b8ee",
    "logic": "aa6824946280b57c",
}


def test_the_same_seeds_come_in_the_same_order():
    specs = [asdict(instance.spec) for instance in proof_instances(list(DIGESTS), None, LOW, 600, 0)]
    assert digest(specs) == "b7f656904f5f1ae3ea32b6b6c6ec0173ff21d5bea567a3b17322c1e89d0602a5"


@pytest.mark.parametrize("track", DIGESTS)
def test_every_kind_and_level_has_the_same_prompt_and_secret(track):
    firsts = {}
    for instance in proof_instances(track, None, LOW, 150, 0):
        firsts.setdefault(instance.title, instance.spec)
    seen = []
    for spec in firsts.values():
        environment = environment_class(spec.family)(spec, Services())
        brief = environment.brief()
        actions = [asdict(action) for action in brief.actions]
        seen.append([spec.seed, brief.rules, brief.opening.text, brief.budget, actions, environment.outcome().secret])
    assert digest(seen)[:16] == DIGESTS[track]


def test_a_run_of_all_levels_sets_the_same_problems_at_the_low_ones():
    everything = proof_instances("derive", None, LEVELS, 100, 0)
    assert [i for i in everything if i.metadata["level"] in LOW] == proof_instances("derive", None, LOW, 50, 0)
