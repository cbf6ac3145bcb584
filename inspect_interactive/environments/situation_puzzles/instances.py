"""The instances of `situation_puzzles`: the bundled puzzles, the paper's, or a user's."""

from pathlib import Path

from ...core.instance import Instance
from ...core.text import clip
from ...services.loader.outside import PAPER_PUZZLES
from ...services.loader.records import Field, FieldMapping, load_records
from .environment import SituationPuzzle

BUNDLED = Path(__file__).with_name("puzzles.json")

_FIELDS = (
    Field("setup", ("puzzle", "question")),
    Field("solution", ("answer",)),
    Field("facts", ("key_facts",), required=False, many=True),
    Field("title", required=False),
)


def puzzle_instances(dataset: object, fields: FieldMapping, seed: int) -> list[Instance]:
    """In the order of the file."""
    named = str(dataset).strip().casefold()
    source = BUNDLED if named == "bundled" else PAPER_PUZZLES.fetch() if named == "paper" else dataset
    origin = {"bundled": "model-written", "paper": "paper"}.get(named, "user")
    return [
        Instance(
            SituationPuzzle.make_spec(
                seed, record.id, setup=record["setup"], solution=record["solution"], facts=list(record.lists["facts"])
            ),
            record["title"] or clip(record["setup"], 80),
            metadata={"item": record.id, "origin": origin},
        )
        for record in load_records(source, _FIELDS, fields)
    ]
