"""What Inspect View shows of an episode."""

from inspect_ai.solver import solver
from markdown_it import MarkdownIt

from inspect_interactive import discovery, mediator
from inspect_interactive.core.causes import diagnose
from inspect_interactive.scorers.explanation import explain, literal
from tests.support.running import episodes, play, run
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


def test_the_secret_is_the_target_in_the_log_and_not_while_the_model_plays():
    seen = []

    @solver
    def peek():
        async def solve(state, generate):
            seen.append(state.target.text)
            return state

        return solve

    task = discovery(world="vault", level=1, samples=1)
    log = run(task, solver=[peek(), mediator()], epochs=2, max_samples=1)
    secrets = [episode.outcome.secret for episode in episodes(log)]
    assert all(secrets) and [sample.target for sample in log.samples] == secrets
    assert seen == ["", ""] and task.dataset[0].target == ""
