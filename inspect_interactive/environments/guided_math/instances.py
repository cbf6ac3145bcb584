"""The instances of `guided_math`: generated problems, the paper's, or a user's."""

from collections.abc import Sequence
from dataclasses import asdict, replace

from ...core import options
from ...core.instance import Instance
from ...core.text import clip
from ...services.loader.outside import PAPER_MATHS
from ...services.loader.records import FieldMapping, load_records
from ..proofs.derive.catalogue import KINDS
from ..proofs.instances import proof_instances
from .environment import GuidedMath
from .problems import FIELDS, read_problems

_PAPER_ANSWERS_IN_WORDS = ("32", "50")
"""The name of a group, and a poker move. `check_answer` would read them as algebra, and reject `Z` for the first."""


def generated_instances(kind: object, levels: Sequence[int], samples: int, seed: int) -> list[Instance]:
    """The very problems that `proofs` sets at levels 1 to 5 of `derive`, so that the two judges can be compared."""
    return [
        Instance(
            replace(instance.spec, family=GuidedMath.family, version=GuidedMath.version),
            instance.title,
            {"level": str(instance.spec.params["level"])},
            {**instance.metadata, "origin": "generated"},
        )
        for instance in proof_instances("derive", options.some_of("kind", kind, KINDS), levels, samples, seed)
    ]


def loaded_instances(dataset: object, fields: FieldMapping, seed: int, needs_solution: bool = True) -> list[Instance]:
    """In the order of the file."""
    paper = str(dataset).strip().casefold() == "paper"
    instances = []
    records = load_records(PAPER_MATHS.fetch() if paper else dataset, FIELDS, fields)
    for record, problem in read_problems(records, needs_solution):
        if paper and record.id in _PAPER_ANSWERS_IN_WORDS:
            problem = replace(problem, in_words=True)
        spec = GuidedMath.make_spec(seed, record.id, **asdict(problem))
        metadata = {"item": record.id, "origin": "paper" if paper else "user"}
        instances.append(Instance(spec, clip(problem.problem, 80), metadata=metadata))
    return instances
