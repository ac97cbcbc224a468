"""Whether a text says that the puzzle has no solution.

Such a claim is about the puzzle. Words about the writer (`I cannot help`), about some other number,
or under a negation, a doubt or a condition are not one.
"""

import re

from s24db.judge.passage import Passage
from s24db.judge.transcript import LETTER
from s24db.judge.words import BARE_CLAIMS, BARE_NO, NOUNS

# The patterns below read lower-case text without markup, as `_plain` gives it.
_NOUN = rf"(?:{'|'.join(NOUNS)})s?"
# What may stand between "no" and the noun, as in "no valid whole number solution".
_QUALITY = (
    "(?:such|valid|possible|legal|exact|correct|feasible|viable|real|known|single|whole|integer"
    "|number|basic|arithmetic(?:al)?|mathematical|sequence of|set of|series of)"
)
# The verbs of "cannot make 24" and of "24 cannot be made".
_MAKE = (
    "(?:make|reach|get(?: to)?|obtain|form|produce|achieve|create|equal|yield|give|total"
    "|arrive at|result in|add up to"
    "|be (?:used|combined|arranged|put together)(?:,? [^.;]{1,60}?)?? to [a-z]+)"
)
# What may stand between "cannot" and its verb, as in "cannot, with these cards, make 24".
_ASIDE = "(?: possibly| ever| legally| all|,? (?:using|with|in|under|by) [^.;]{1,60}?)??"
_MADE = "(?:made|reached|obtained|formed|produced|achieved|created|solved|done)"
_CANNOT = "(?:cannot|can not|can't|unable to|(?:numbers|cards|digits) do(?: not|n't))"
# A whole line such as "impossible", "it is impossible" or "the answer is none".
_BARE = re.compile(
    rf"(?:no )?(?:(?:it|this|that|the answer)(?: is|'s)? )?(?:{'|'.join(BARE_CLAIMS)})"
)
_PHRASES = (
    rf"no (?:{_QUALITY} ){{0,3}}{_NOUN}",  # "no valid solution"
    rf"none (?:exists?|of the(?:se)? (?:possible )?{_NOUN})",  # "none of the combinations"
    "impossible|unsolvable|insoluble|infeasible",
    "(?:not|isn't) (?:possible|solvable|achievable|reachable|feasible)",
    # "there isn't a solution" and "it does not have any solutions".
    "(?:is|are|does|do)(?: not|n't) (?:have )?(?:a|any) (?:valid )?solutions?",
    "(?:solution does(?: not|n't) exist|answer is none)",
    # "cannot be solved" and "can't reach exactly 24", but not "cannot make sense of it".
    rf"{_CANNOT}{_ASIDE} (?:be {_MADE}|{_MAKE}(?= (?:[a-z]+ ){{0,3}}(?:-?[0-9]|target)))",
)
# Any of those phrases within a sentence, or a Chinese one such as 无解 or 无法得到24.
_CLAIM = re.compile(
    rf"(?<![a-z])(?:{'|'.join(_PHRASES)})(?![a-z])"
    "|无解|無解|没有(?:解|答案)|不存在.{0,6}解|算不出|凑不[出成]"
    "|(?:无法|不能|不可能)(?=[^，。]{0,20}(?:得到|得出|算出|凑|组成|达到|等于))"
)
# Words earlier in the same clause that undo a claim: "it is not impossible", "I have no answer".
_UNDONE_BEFORE = re.compile(
    r"(?<![a-z])(?:not|never|nothing|cannot|hardly|false|wrong|doubt|i have|i've got|i see|i know"
    r"|(?:i am|i'm|i was)(?= $)|request)"
    r"(?![a-z])|n't |并非|不是|未必"
)
# Words straight after a claim that make it about the writer or about some other task:
# "impossible for me", "no way of knowing", "impossible to say". A run that failed makes no claim
# either: "no answer was submitted".
_UNDONE_AFTER = re.compile(
    r" ?(?:for me|by me|of (?:knowing|telling)|i |that i |is (?:wrong|false|not true)"
    r"|(?:(?:was|is|has been) )?(?:submitted|given|provided|returned|received|recorded|entered"
    r"|generated|produced|supplied|extracted|detected)|from the (?:model|server|api)"
    r"|to (?!make|reach|get|obtain|form|produce|achieve|create|solve|combine|use|arrive|do|be"
    r"|find|arrange|write|this|the|[0-9]))"
)
# A doubt or a condition anywhere in the same sentence: "maybe there is no solution", "if that is
# impossible", "no solution so far", "Error: no answer", or a question mark.
_UNSURE = re.compile(
    r"(?<![a-z])(?:(?<!even )if|whether|unless|maybe|perhaps|might|yet|so far|not sure|unsure"
    r"|error|exception|time ?out|timed out"
    r"|give up|(?:this|that) (?:way|path|approach|route|branch))(?![a-z])"
    r"|[?？吗]|是否|如果|也许|放弃"
)
# Words anywhere after a claim that show the search going on, as "Wait" and "Let me try" do. Then
# the text was cut off, or its writer has thought again.
RESUMES = re.compile(
    r"(?<![a-z])(?:wait|hmm+|next|let(?: me|'s| us)(?! know)"
    r"|i(?: will|'ll)(?! stop| end| leave| answer| conclude))(?![a-z])",
    re.IGNORECASE,
)
_SENTENCE = re.compile(r"[^.!?。！？]++[.!?。！？]?")
# In "that is not 24, so there is no solution", the "not" belongs to another clause.
_CLAUSE_START = re.compile(r"[,;:，；：]|(?<![a-z])(?:so|but|and|because|therefore) ")
# The number that a claim is about may follow it, as in "no way to make 8".
_GOAL = re.compile(
    r"(?: (?:to|that|can|will)){0,2} ?(?:" + _MAKE + ")?(?: exactly)? (-?[0-9]+)(?![,0-9]| [0-9])"
)
# Or the number may come first, as in "so 8 is impossible".
_SUBJECT = re.compile(r"(?:^ ?|[a-z],? )(?<!and )(-?[0-9]+) (?:is )?$")
# Arithmetic just before a claim makes it about one attempt: "1+1+1+1 cannot make 24".
_AN_ATTEMPT = re.compile(r"[0-9)] ?(?:[-+*/×÷x=]|\\[a-z]+) ?\(*[0-9]+\)* (?:is )?$")
# What only styles the words: "\text{none}", "**none**", "no-solution" and terminal colours.
_MARKUP = re.compile(
    r"\\(?!times|cdot|div)[a-z]++"
    r"|[_`$\"{}]|\*\*|(?<![0-9) ])\*|\*(?![0-9( ])|(?<=[a-z])-(?=[a-z])|\x1b\[[0-9;]*m"
)
_ARITHMETIC = re.compile(r"[0-9)] ?[-+*/×÷x=] ?\(*[0-9]")
_REACH = 80  # How far from a phrase its context is read, which keeps the time linear.


def _plain(line: str) -> str:
    return " ".join(_MARKUP.sub(" ", line.lower().replace("’", "'")).split())


def claim_lines(passage: Passage, target: int) -> list[int]:
    """The lines that make a claim which the text does not go on from."""
    lines = passage.lines
    if not any(map(LETTER.search, lines)):
        return []
    if (passage.is_labelled or len(lines) == 1) and _is_bare_no(lines[0]):
        return [0]
    resumed = [number for number, line in enumerate(lines) if RESUMES.search(line)]
    first = 0 if passage.is_labelled else max(resumed, default=0)
    return [at for at in range(first, len(lines)) if _claims_none(lines[at], target)]


def ends_with_a_claim(line: str, target: int) -> bool:
    """Whether a sentence after the line's last arithmetic takes that back, by making a claim."""
    after = _ARITHMETIC.split(line)[-1]
    _, *later = re.split("[.!?。！？](?![0-9])", after, maxsplit=1)
    return bool(later) and _claims_none(later[0], target)


def _is_bare_no(line: str) -> bool:
    """`No`, which is a claim only as the whole answer."""
    return _plain(line).strip(" .!。") in BARE_NO


def _claims_none(line: str, target: int) -> bool:
    """Whether the line ends up saying that the target cannot be made."""
    text = _plain(line)
    if _BARE.fullmatch(text.strip(" .!。()").replace(",", "")):
        return True
    resumed = max((match.end() for match in RESUMES.finditer(text)), default=0)
    return any(
        _is_about_the_puzzle(sentence[0], match, target)
        for sentence in _SENTENCE.finditer(text)
        if sentence.end() > resumed and not _UNSURE.search(sentence[0])
        for match in _CLAIM.finditer(sentence[0])
        if sentence.start() + match.start() >= resumed
    )


def _is_about_the_puzzle(sentence: str, phrase: re.Match[str], target: int) -> bool:
    before = sentence[max(phrase.start() - _REACH, 0) : phrase.start()]
    after = sentence[phrase.end() : phrase.end() + _REACH]
    if _UNDONE_BEFORE.search(_CLAUSE_START.split(before)[-1]) or _UNDONE_AFTER.match(after):
        return False
    if _AN_ATTEMPT.search(before):
        return False
    number = _GOAL.match(after) or _SUBJECT.search(before)
    return not number or int(number[1]) == target
