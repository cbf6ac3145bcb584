"""Separating a model's reasoning from what it says: for the player, the judge and the training export alike."""

import re

_TAGS = ("think", "thinking", "thought", "reasoning", "scratchpad", "seed:think", "mm:think")
_BLOCKS = (
    *((rf"(?i:<{tag}(?:\s[^<>]{{0,200}})?>)", rf"(?i:</{tag}\s?>)") for tag in _TAGS),
    (r"\[THINK\]", r"\[/THINK\]"),  # Mistral
    (r"<\|channel>(?:thought)?", r"<channel\|>"),  # Gemma
    (r"◁think▷", r"◁/think▷"),  # Kimi
    (r"<\|START_THINKING\|>", r"<\|END_THINKING\|>"),  # Cohere
    (r"<\|begin_of_thought\|>", r"<\|end_of_thought\|>"),
    # Harmony, also as it reads once a server has dropped its special tokens. Any other channel ends the analysis.
    (
        r"<\|channel\|>analysis(?! to=)|\Aanalysis(?=[A-Z]|(?s:.*?)assistant(?:final|commentary))|assistantanalysis",
        r"(?:<\|channel\|>|assistant)(?:final|commentary|analysis(?= to=))",
    ),
)
"""How each kind of block opens and closes."""

MARKER = re.compile("|".join(f"({opening})|({closing})" for opening, closing in _BLOCKS))
_BOX = re.compile(r"<\|(?:begin|end)_of_box\|>")
_BOXED_ACTION = re.compile(r"<\|begin_of_box\|>\s{0,5}(?=ACTION)")
_TEMPLATE_TOKEN = re.compile(
    r"<\|start\|>(?:assistant)?|<\|constrain\|>\w{0,10}|<(?:end_of_turn|turn\||｜end▁of▁sentence｜)>"
    r"|<\|(?:message|end|return|call|im_end|eot_id|eom_id|endoftext|python_tag|(?:START|END)_RESPONSE"
    r"|(?:begin|end)_of_solution)\|>"
)


def without_reasoning(text: str) -> str:
    """Drop reasoning blocks, also one that is never closed or that the chat template opened, and template tokens."""
    text = text.strip()
    kept: list[str] = []
    start, depth, open_kind = 0, 0, 0
    for marker in MARKER.finditer(text):
        kind, closes = divmod((marker.lastindex or 1) - 1, 2)
        if depth and kind != open_kind:
            continue
        if closes and depth:
            # Only tags nest: a channel is opened again without being closed.
            depth = depth - 1 if kind < len(_TAGS) else 0
        elif closes:
            kept.clear()
        else:
            if not depth:
                kept.append(text[start : marker.start()])
            depth, open_kind = depth + 1, kind
        start = marker.end()
    if not depth:
        kept.append(text[start:])
    return without_box(_TEMPLATE_TOKEN.sub("\n", _BOXED_ACTION.sub("\n", "\n".join(kept)))).strip()


def without_box(text: str) -> str:
    """Drop the tokens that GLM puts around its final answer."""
    return _BOX.sub("", text)
