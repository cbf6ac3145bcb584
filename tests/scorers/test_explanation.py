"""What Inspect View shows of an episode."""

from markdown_it import MarkdownIt

from inspect_interactive.core.causes import diagnose
from inspect_interactive.scorers.explanation import explain, literal
from tests.support.running import play
from tests.support.toy import Guess


def test_an_answer_keeps_its_stars():
    assert "a*b*c" in MarkdownIt().render(literal('submit(answer="a*b*c")'))
    assert literal('name_it(items=["A"])') == 'name_it(items=["A"])'


def test_a_loss_shows_its_cause_and_the_secret_first():
    lost = next(
        e for e in (play(Guess.make_spec(n, secret=None), "blind", appraise=True) for n in range(9)) if diagnose(e)
    )
    _, cause, secret, *_ = explain(lost).split("\n\n")
    assert diagnose(lost).meaning.label in cause and secret == "**Secret**"
    assert "Cause" not in explain(play(Guess.make_spec(0, secret=None)))
