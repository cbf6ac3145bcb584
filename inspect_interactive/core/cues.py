"""The words by which a player breaks off, plans ahead or chooses. Each pattern is for one clause."""

import re


def _cue(pattern: str) -> re.Pattern[str]:
    return re.compile(pattern, re.IGNORECASE)


_IT = r"(?:that|this|it|the above|(?:that|this|my|the previous) (?:action|answer|move|call|one|line))"
_GOOD = r"(?:better|best|correct|right|safer|wiser|stronger|optimal|preferable|preferred)"
_FILLERS = (
    r"(?:\s(?:will|shall|should|must|would|am going|going|(?:want|need|have) to|had better|decided?|prefer|opt|think"
    r"|guess|i|we|to|for|with|an?|the|just|now|rather|better|still|do|be|go|[a-z]{2,12}ly|play|playing|choose|pick"
    r"|make|it|take|try|say|switch|answer|keep|get|can only)){0,6}[\s\"'$]{0,4}$"
)

BREAKS_OFF = _cue(
    r"^(?:(?:but|oh|ah|ok|okay|well|so|actually),? ){0,3}"
    r"(?:(?:no|wait|stop|actually|correction|edit|update)(?: ?[,.!:;…—–]| -|$)|no (?:wait|no)\b"
    r"|wait (?:no|i|that|let)\b|(?:h+m+|nope|nah|w?h?oo+ps|sorry|apologies|(?:hold|hang) (?:on|up)|typo)\b"
    r"|(?:revised|corrected|updated)[ a-z]{0,20}:)"
    r"|\b(?:wait[,!—]|(?:scratch|strike|cancel|forget|ignore|disregard|retract|undo) (?:that|the above|my)\b"
    r"|never ?mind|on (?:second thought|reflection)|i meant?\b|my (?:mistake|bad|error|mind)\b|take (?:that|it) back"
    r"|(?:me|i|i'll|let's) (?:re(?:consider|think|do|vise|calculate|compute)|correct|fix|change)\b"
    r"|i (?:was wrong|made an? (?:\w+ )?(?:mistake|error)|mis(?:read|calc|count|typ|spoke)))"
    rf"|^(?:(?:but|however|actually),? )?{_IT}(?:'s| is| was| would be| seems| looks) (?:\w+ )?"
    r"(?:wrong|incorrect|illegal|an? (?:mistake|blunder|error|typo)|not (?:right|correct|legal)|too \w+(?:[,.!]|$))"
    r"|不对|不行|等等[,。!]|等一下|改为|改成|算了[,。]|错了|抱歉|更正|我还是"
)
REPLACES = _cue(r"\binstead\b(?! of)|^actually,? (?:i|let)\b|\bi(?:'d| would) rather\b")
"""Breaks off, unless the clause goes on to the action itself."""
TURNS = _cue(
    r"^(?:but|however|actually|or|yet|though|although|alternatively|rather|better|maybe|perhaps|changing|oh|too)\b"
    rf"|^{_IT}(?:'s| is| was| does| would| will| can)?(?: not(?! just| only)|n't| won't| cannot| fails| loses)\b"
    r"|\b(?:(?:then|think\w*|look\w*) again|thought,|i (?:overlooked|missed|forgot|see now)|should have|re-?check)"
)
"""Harmless, unless another move is named after it."""

LATER = _cue(
    r"(?<!see )\b(?:if|unless|once|when(?:ever)?|until|depending|otherwise|in (?:that|which) case|next|later"
    r"|then(?! again)|after(?:wards?)?(?! all| some| more| further| \w+ing)|future|eventually|as long as|^plan"
    r"|should (?:he|she|they|it))\b|如果|若|然后|接下来|下一|之后"
)
UNREAL = _cue(r"\b(?:would|could|might|gave|returned|showed|said|told|earlier|already|previous\w*|so far|example)\b")
FINDS_FAULT = _cue(
    r"\b(?:too|not|no|only|never|bad|poor|weak|worse|wrong|fails|loses|risks|risky|illegal|impossible)\b|n't"
)

# These are for the words just before a move.
DENIES = _cue(rf"(?:\bnot|\bnever|n't){_FILLERS}")
SETS_ASIDE = _cue(r"(?:\b(?:not|never|than|instead of|unlike|over|versus|vs|avoid|no need)|n't)\b[^,:.]{0,25}$")
CHOOSES = _cue(
    rf"(?:\b(?:i|we)(?:'ll|'d|'m)?|\blet(?: me|'s| us)|\b{_GOOD}(?: to|:)|\b(?:it|that|this) (?:should|must) be"
    r"|\b(?:action|move|play|decision|choice|option)(?: here)?(?: is| should be| would be|\"? ?:)"
    rf"|^(?:so|therefore|thus|hence|just|make|go|change|switch),?){_FILLERS}"
)
ANSWERS = _cue(
    r"(?:\b(?:answer|result|solution|(?:right|correct) \w+)\"?(?: is| should be| must be| ?[:=])(?: \w+ly)?"
    r"|答案[是为:])(?:[\s\"'$({]|\\[a-z]*+){0,6}$"
)
OPENS_PHRASE = _cue(r"(?:^|[,:—–] ?| - )(?:(?:it's )?(?:an? )?(?:easy|clear|standard|must|should|[a-z]+ly) )?$")

# These are for the words just after a move.
PREFERS = _cue(rf" (?:here )?(?:is|would be|seems|looks) (?:(?:the|a|much|far|even|\w+ly) ){{0,3}}{_GOOD}\b")
IS_NO_MOVE = _cue(r" (?:was|has|from|came|[a-z]+ed|equity|out)\b|:")
