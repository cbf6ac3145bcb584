"""The words that the core puts around an environment's own."""

from .actions import ActionSpec, Param
from .episode import Protocol
from .view import Brief, Observation

_TYPES = {
    "string": "text",
    "integer": "whole number",
    "number": "number",
    "strings": "list of texts",
    "integers": "list of whole numbers",
}

HOW_TO_ACT: dict[Protocol, str] = {
    "tools": "To act, call one of the tools.",
    "text": (
        "To act, end your message with one line of the form\n"
        "ACTION: name(argument=value, ...)\n"
        "with text in double quotes and lists in square brackets."
    ),
}

NOT_RUN = "Not run: only the first action of a message is played."
ONLY_FIRST = "Only the first action of your message was played."


def system_prompt(protocol: Protocol) -> str:
    return (
        "You are the player in an interactive task. Take one action in each message, then wait for the reply. "
        f"You may think first.\n{HOW_TO_ACT[protocol]}"
    )


def opening_prompt(brief: Brief, opening: Observation, budget_left: int | None) -> str:
    """The first message of a context."""
    actions = "\n".join(_describe(action, brief.budget is not None) for action in brief.actions)
    parts = [brief.preamble, brief.rules, f"Actions:\n{actions}", describe_terms(brief), opening.text]
    if budget_left != brief.budget:
        parts.append(f"Budget left: {budget_left}.")
    return "\n\n".join(part for part in parts if part)


def describe_param(param: Param) -> str:
    """A parameter's description with its bounds."""
    bounds = [
        f"{word} {bound}"
        for word, bound in (("at least", param.minimum), ("at most", param.maximum))
        if bound is not None
    ]
    return f"{param.description} ({', '.join(bounds)})" if bounds else param.description


def _describe(action: ActionSpec, priced: bool) -> str:
    lines = [f"- {action.signature}{f', cost {action.cost}' if priced else ''}: {action.description}"]
    for param in action.params:
        choices = f", from: {', '.join(param.choices)}" if param.choices else ""
        lines.append(f"    {param.name} ({_TYPES[param.type]}{choices}): {describe_param(param)}")
    return "\n".join(lines)


def describe_terms(brief: Brief) -> str:
    """The budget, the most turns, and what a rejection costs."""
    terms = []
    if brief.budget is not None:
        answer_costs = any(action.final and action.cost for action in brief.actions)
        if brief.last_turn == "extra_answer":
            terms.append(f"Your budget is {brief.budget}. Once it is spent you may give one last answer.")
        elif answer_costs:
            terms.append(f"Your budget is {brief.budget}, and your answer is paid from it too.")
        else:
            terms.append(f"Your budget is {brief.budget}.")
    if brief.max_turns is not None:
        terms.append(f"You have at most {brief.max_turns} turns.")
    if brief.patience == 1:
        terms.append("One malformed or illegal action forfeits.")
    else:
        terms.append(f"A malformed or illegal action costs nothing, but {brief.patience} in a row forfeit.")
    return " ".join(terms)
