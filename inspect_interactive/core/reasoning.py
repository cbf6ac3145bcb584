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
        r"<\|channel\|>analysis(?! to=)|\Aanalysis(?=[A-Z]|(?s:.*?)assistant(?:final|commentary| to=))"
        r"|assistantanalysis",
        r"(?:<\|channel\|>|assistant)(?:final|commentary|analysis(?= to=))|assistant(?= to=functions\.)",
    ),
)
"""How each kind of block opens and closes."""

MARKER = re.compile("|".join(f"({opening})|({closing})" for opening, closing in _BLOCKS))
_SIGNS = ("<", "THINK]", "◁", "analysis", "assistant")
"""Every marker and token holds one of these, which are much quicker to look for."""
_RECIPIENT_FIRST = re.compile(r"(?<=assistant)( to=[\w.-]{1,80}) ?(<\|channel\|>[a-z]{1,10})")
_BOX = re.compile(r"<\|(?:begin|end)_of_box\|>")
_FINAL_BOX = re.compile(r"<\|begin_of_box\|>(.*)<\|end_of_box\|>(?:[\s*.!。]|</answer>)*+", re.DOTALL)
_BOXED_ACTION = re.compile(r"<\|begin_of_box\|>\s{0,5}(?=ACTION)")
_TEMPLATE_TOKEN = re.compile(
    r"<\|start\|>(?:assistant)?|<\|constrain\|>\w{0,10}|<(?:end_of_turn|turn\||｜end▁of▁sentence｜)>"
    r"|<\|(?:message|end|return|call|im_end|eot_id|eom_id|endoftext|python_tag|(?:START|END)_RESPONSE"
    r"|(?:begin|end)_of_solution)\|>"
)


def without_reasoning(text: str) -> str:
    """Drop reasoning blocks, also one that is never closed or that the chat template opened, and template tokens."""
    if any(sign in text for sign in _SIGNS):
        text = without_box(_BOXED_ACTION.sub("\n", _said(text)))
    return text.strip()


def final_box(text: str) -> str | None:
    """What GLM's box tokens hold, if there is one box outside the reasoning and it ends the text."""
    text = _said(text) if _BOX.search(text) else ""
    box = _FINAL_BOX.fullmatch(text, text.find("<|begin_of_box|>")) if len(_BOX.findall(text)) == 2 else None
    return box[1] if box else None


def _said(text: str) -> str:
    text = _RECIPIENT_FIRST.sub(r"\2\1", text.strip())
    kept: list[str] = []
    start, inner, open_kind = 0, 0, None
    for marker in MARKER.finditer(text):
        kind, closes = divmod((marker.lastindex or 1) - 1, 2)
        if open_kind not in (None, kind):
            continue
        if open_kind is None and not closes:
            kept.append(text[start : marker.start()])
        elif not closes:
            # A tag within its own block may only be spoken of. It was nested if a spare closing tag follows.
            inner += kind < len(_TAGS)
        elif open_kind is None and inner:
            inner -= 1
        elif open_kind is None:
            kept.clear()
        start, open_kind = marker.end(), None if closes else kind
    if open_kind is None:
        kept.append(text[start:])
    return _TEMPLATE_TOKEN.sub("\n", "\n".join(kept))


def without_box(text: str) -> str:
    """Drop the tokens that GLM puts around its final answer."""
    return _BOX.sub("", text)
