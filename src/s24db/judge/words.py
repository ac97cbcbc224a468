"""All the words that strict judging knows, apart from the operators' names.

No word here can change what an attempt means. Any other might, as "double it" does.
"""

import re
from functools import lru_cache

LINKS = ("and", "then", "so", "left", "和", "然后", "所以", "剩")
LABELS = ("answer", "final", "expression", "solution", "step", "答案")
COPULAS = ("is", "是")
"""Before a number, each states a result, as `equals` does."""
BARE_CLAIMS = (
    "none",
    "impossible",
    "unsolvable",
    "insoluble",
    "not possible",
    "isn't possible",
    "not solvable",
    "cannot",
    "can not",
    "can't",
    "unable to",
    "does not produce",
    "无解",
    "無解",
    "没有解",
    "无法",
    "不可能",
)
"""Each says that there is no solution, when it is all that a line says."""
BARE_NO = ("no", "没有", "不能", "否")
"""Each says so only as the whole answer."""
NOUNS = ("solution", "answer", "way", "combination", "expression", "operation", "equation")
"""With "no" before it, each says so too."""

_STYLING = re.compile(r"\\(?:text[a-z]*|math[a-z]+|mbox|[ ,;])|[*_`$\"{}().,:!。：！]")
_LEADING_LABELS = re.compile(rf"^(?:(?:{'|'.join(LABELS + COPULAS)})(?![a-z]) ?)++")


@lru_cache(maxsize=64)
def _claims(target: int) -> set[str]:
    forms = "no {}", "no {}s", "no {} exists", "there is no {}", "there are no {}s"
    return {
        *BARE_CLAIMS,
        *BARE_NO,
        *(form.format(noun) for form in forms for noun in NOUNS),
        *(f"{lead}no valid solution{end}" for lead in ("", "there is ") for end in ("", " exists")),
        *(f"it is {word}" for word in ("impossible", "not possible")),
        *(f"it is {word} to make {target}" for word in ("impossible", "not possible")),
        f"{target} cannot be made",
    }


def is_a_claim(lines: list[str], target: int) -> bool:
    """Whether all that these lines say, after any label, is that there is no solution."""
    words = _STYLING.sub(" ", " ".join(lines).lower().replace("’", "'")).split()
    return _LEADING_LABELS.sub("", " ".join(words)) in _claims(target)
