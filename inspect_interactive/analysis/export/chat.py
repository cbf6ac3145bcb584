"""An episode as the chats that the player saw, in OpenAI's or TRL's form."""

import json
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal

from ...core.actions import Action
from ...core.episode import Episode, Rejection, Turn
from ...core.prompts import ONLY_FIRST
from ...core.reasoning import without_reasoning
from ...solvers.conversation import tool_info

Style = Literal["openai", "trl"]
Json = dict[str, Any]


@dataclass(frozen=True)
class ChatTurn:
    """A message of the player's, and the reply."""

    event: Turn | Rejection
    words: str = ""
    """What it wrote beside the action."""


@dataclass
class Context:
    """One chat. A poker match has one for each hand."""

    prompt: str
    moves: list[ChatTurn] = field(default_factory=list)


def contexts_of(episode: Episode, said: Sequence[str], keep_invalid: bool, left_out: Counter[str]) -> list[Context]:
    """`said` holds the text of the player's messages. Logs keep those of a chat that was never replaced."""
    played = [event for event in episode.events if event.kind != "service"]
    own = [event for event in played if not (event.kind == "turn" and event.forced)]
    whole = episode.mediated and len(said) == len(own)
    words = iter(map(without_reasoning, said) if whole else [""] * len(own))
    contexts, broken = [Context(episode.prompt)], False
    for event in played:
        if event.kind == "turn" and event.forced:
            broken = True
        elif (move := ChatTurn(event, next(words))) and broken:
            left_out["after_forced"] += 1
        elif event.kind == "rejection" and not keep_invalid:
            left_out["invalid_turns"] += 1
        else:
            contexts[-1].moves.append(move)
        if event.kind == "turn" and event.observation.fresh:
            contexts.append(Context(event.shown))
            broken = False
    return [context for context in contexts if any(move.event.kind == "turn" for move in context.moves)]


class Chat:
    """Writes the rows of one episode."""

    def __init__(self, episode: Episode, style: Style) -> None:
        self._system, self._style = episode.system, style
        actions = episode.brief.actions if episode.protocol == "tools" else ()
        functions = (tool_info(action).model_dump(exclude_none=True, exclude={"options"}) for action in actions)
        self._tools = [{"type": "function", "function": function} for function in functions]

    def demonstration(self, context: Context) -> Json:
        """It ends with the player's last action, so the verdict is no part of it."""
        moves = list(context.moves)
        while moves[-1].event.kind == "rejection":
            moves.pop()
        return self._with_tools({"messages": self._messages(context.prompt, moves)[:-1]})

    def preference(self, context: Context, index: int, better: Action, worse: Action) -> Json:
        """Both sides are bare actions, so that they differ in nothing but the choice."""
        before = self._messages(context.prompt, context.moves[:index])
        chosen, rejected = ([self._acting(action, index)] for action in (better, worse))
        if self._style == "trl":
            return self._with_tools({"prompt": before, "chosen": chosen, "rejected": rejected})
        state = self._with_tools({"messages": before})
        return {"input": state, "preferred_output": chosen, "non_preferred_output": rejected}

    def _with_tools(self, row: Json) -> Json:
        if not self._tools:
            return row
        return {**row, "tools": self._tools, **({"parallel_tool_calls": False} if self._style == "openai" else {})}

    def _messages(self, prompt: str, moves: Sequence[ChatTurn]) -> list[Json]:
        opening = [{"role": "system", "content": self._system}, {"role": "user", "content": prompt}]
        return [*opening, *(message for index, move in enumerate(moves) for message in self._exchange(move, index))]

    def _exchange(self, move: ChatTurn, index: int) -> Iterator[Json]:
        event, words, shown = move.event, move.words, move.event.shown
        if event.kind == "turn" and event.ignored:
            # The further actions are left out, and with them all word of them.
            words, shown = "", "\n".join(line for line in shown.split("\n") if line != ONLY_FIRST)
        if event.action is None:
            yield {"role": "assistant", "content": words or event.attempt}
        else:
            yield self._acting(event.action, index, words)
        if event.action is None or not self._tools:
            yield {"role": "user", "content": shown}
        elif self._style == "trl":
            yield {"role": "tool", "tool_call_id": _call_id(index), "name": event.action.name, "content": shown}
        else:
            yield {"role": "tool", "tool_call_id": _call_id(index), "content": shown}

    def _acting(self, action: Action, index: int, words: str = "") -> Json:
        if not self._tools:
            return {"role": "assistant", "content": words or f"ACTION: {action}"}
        arguments = action.args if self._style == "trl" else json.dumps(action.args, ensure_ascii=False)
        call = {"id": _call_id(index), "type": "function", "function": {"name": action.name, "arguments": arguments}}
        return {"role": "assistant", "content": words, "tool_calls": [call]}


def _call_id(index: int) -> str:
    # Nine letters and digits, which Mistral's chat templates demand.
    return f"call{index:05d}"
