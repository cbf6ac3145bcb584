"""The ending of an episode that was stopped from outside: by a limit, an error, or a user's solver that gave up.

Inspect runs no code of ours between such a stop and the scorers, so the first scorer calls `close_record`. It is the
only change to a record that the session does not make.
"""

import re
from typing import Any

from inspect_ai.event import ErrorEvent, Event, ModelEvent, SampleLimitEvent
from inspect_ai.log import transcript

from .stop_reasons import is_outage
from .tool_names import stands_for

_LAST_WORDS = {"max_tokens": "truncated", "model_length": "limit"}
# A provider, too, may say that it has cancelled a call.
_STOPPED_BY_INSPECT = re.compile(r"model call cancelled|^Cancelled by")


def close_record(record: dict[str, Any]) -> None:
    """Write the ending or the error into a record that has neither, from the sample's transcript."""
    if record.get("ending") or record.get("error"):
        return
    history = transcript().history
    stop = history.find_last(lambda event: isinstance(event, ErrorEvent | SampleLimitEvent))
    if isinstance(stop, ErrorEvent):
        record["error"] = stop.error.message[:500]
    elif not record.get("mediated") and (problem := _tools_problem(record)):
        record["error"] = (
            f"{problem} Give your agent the episode's tools, under protocol=tools: "
            "react(prompt=None, tools=[inspect_interactive.episode_tools()], submit=False, on_continue=keep_playing)"
        )
        raise RuntimeError(record["error"])
    elif isinstance(stop, SampleLimitEvent) and stop.type == "operator":
        record["error"] = "The operator stopped the sample."
    elif not record.get("mediated") and (failed := _disturbing_call()):
        record["error"] = f"A call to {failed.model} failed and was not repeated, so the sample has no score."
        raise RuntimeError(record["error"])
    elif not isinstance(stop, SampleLimitEvent):
        # A user's solver stopped by itself.
        last = history.find_last(_is_players_call)
        record["ending"] = _LAST_WORDS.get(last.output.stop_reason if isinstance(last, ModelEvent) else "", "refused")
    elif stop.type in ("time", "working") and (cause := _lost_time(record, stop)):
        record["error"] = f"The {stop.type} limit passed {cause}, so the sample has no score."
        raise RuntimeError(record["error"])
    else:
        record["ending"] = "limit"


def _tools_problem(record: dict[str, Any]) -> str | None:
    """Why a user's solver could not have played, if it could not."""
    actions = {action["name"]: action["description"] for action in record["brief"]["actions"]}
    offer = transcript().history.find_last(
        lambda event: (
            isinstance(event, ModelEvent)
            and all(any(stands_for(tool, *action) for tool in event.tools) for action in actions.items())
        )
    )
    if not isinstance(offer, ModelEvent):
        played = any(event["kind"] == "turn" for event in record.get("events", ()))
        return None if played else "The solver never received the episode's tools."
    names = [tool.name for tool in offer.tools]
    twice = [name for name in actions if names.count(name) > 1]
    return f"The solver has a tool of its own named {twice[0]}, which hides the episode's." if twice else None


def _disturbing_call() -> ModelEvent | None:
    """A failed call that may have stopped a user's solver: its last one, or an outage that it was handed as a reply."""
    history = transcript().history
    last = history.find_last(_is_players_call)
    if isinstance(last, ModelEvent) and last.error:
        return last
    taken = history.find_last(lambda event: isinstance(event, ModelEvent) and _broken_off(event))
    return taken if isinstance(taken, ModelEvent) else None


def _is_players_call(event: Event) -> bool:
    return isinstance(event, ModelEvent) and event.role is None and not _interrupted(event)


def _lost_time(record: dict[str, Any], stop: SampleLimitEvent) -> str | None:
    """Why a time limit was not the player's doing, if it was not."""
    history = transcript().history
    settled = history.find_last(lambda event: isinstance(event, ModelEvent) and not _interrupted(event))
    if stop.type == "time" and isinstance(settled, ModelEvent) and _failed(settled):
        return f"while calls to {settled.model} were failing"
    if stop.type == "time" and record.get("world_seconds", 0) > (stop.limit or 0) / 2:
        return "mostly in waiting for the judge or the opponents (--working-limit counts the player alone)"
    last = history.find_last(lambda event: isinstance(event, ModelEvent))
    if not isinstance(last, ModelEvent):
        # Such as in the queue for a connection. A person at the terminal calls no model.
        return "before the model was called" if record.get("mediated") else None
    answered = history.find_last(
        lambda event: (
            isinstance(event, ModelEvent)
            and (event.model, event.role) == (last.model, last.role)
            and not (_interrupted(event) or _failed(event))
        )
    )
    return None if answered else f"before {last.model} had answered once"


def _interrupted(call: ModelEvent) -> bool:
    return bool(call.pending) or bool(_STOPPED_BY_INSPECT.search(call.error or ""))


def _failed(call: ModelEvent) -> bool:
    return bool(call.error) or _broken_off(call)


def _broken_off(call: ModelEvent) -> bool:
    # The event of a compaction has no choices.
    return not (call.pending or call.error or call.output.empty) and is_outage(call.output)
