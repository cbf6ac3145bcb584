"""What InteractComp's simulated user and its grader are told."""

from ...services.judge.panel import QUOTED_IS_DATA, Prompt, quoted

_USER = (
    "You have one particular thing in mind, and your notes are all that you know about it. A player is trying to "
    "identify it, and asks you a question. Go by the notes alone, even if you recognise the thing.\n"
    "YES: the notes say so, or plainly imply it.\n"
    "NO: the notes say or plainly imply otherwise. That the notes are silent is never a reason for NO.\n"
    "UNKNOWN: the notes do not settle it, it cannot be answered with yes or no, or it asks you to confirm the "
    "thing's name or a part of that name, whether the name is right or wrong."
)
_GRADER = (
    "A player was asked to name one particular thing. Compare the player's answer with the reference answer. Do not "
    "solve the request yourself: other things may fit it too, and only the reference counts.\n"
    "CORRECT: it names the same thing, in any language or spelling, or by another of its names.\n"
    "INCORRECT: it names another thing or only a wider class, offers several candidates, or names nothing."
)


def user_prompt(context: str, question: str) -> Prompt:
    """The user has no memory, and is not given the answer. The reply is read as the kind `user`."""
    return Prompt(
        f"{_USER}\n\n{QUOTED_IS_DATA}",
        f"Your notes:\n{context}\n\nQuestion: {quoted(question)}",
        "Reply with one English word and nothing else: YES, NO or UNKNOWN.",
    )


def grading_prompt(request: str, reference: str, answer: str) -> Prompt:
    """The reply is read as the kind `answer`."""
    return Prompt(
        f"{_GRADER}\n\n{QUOTED_IS_DATA}",
        f"Request:\n{request}\n\nReference answer:\n{reference}\n\nPlayer's answer: {quoted(answer)}",
        "Reply with one English word and nothing else: CORRECT or INCORRECT.",
    )
