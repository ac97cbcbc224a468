"""Reduces a line as people and models write it to the plain notation that `notation` parses.

A sign or a numeral that is not known is left as it is, so that it spoils the arithmetic beside it.
"""

import re
from collections.abc import Mapping
from functools import partial
from unicodedata import category, normalize

from s24db.game.cards import PLAIN_CHARACTERS, RED_SIGNS, SUIT_SIGNS, Spelling
from s24db.game.notation import CLOSERS, FRACTION, ILLEGAL, JUNK, unreadable
from s24db.game.operators import OPERATORS
from s24db.game.variants import Variant
from s24db.judge.words import COPULAS, LABELS, LINKS
from s24db.support.errors import shown

BREAK, COMMA = ";", ","
"""These end a run of arithmetic: a word or punctuation, and what stands between a list's items."""
EQUALS, GIVES, DIFFERS = "=", "~", "#"
"""Relations. GIVES is a word or an arrow, which states a result only before a plain number."""
UNKNOWN = r"[^-+*/^!.()\[\]{}0-9a-zF\s;,=~#%?]"
"""A pattern for what is left as it is."""
PUNCTUATION = ".;:?'\"#>…。「」『』《》“”‘„«»¿¡"


def _meaning(meaning: str, spellings: str) -> dict[str, str]:
    return dict.fromkeys(spellings.split(), meaning)


_SPELLINGS = {text: each.sign for each in OPERATORS.values() for text in each.spellings.split()}
_SIGNS = {
    **PLAIN_CHARACTERS,
    **str.maketrans(
        {
            **{
                text: sign
                for text, sign in _SPELLINGS.items()
                if len(text) == len(sign) == 1 and not text.isalpha()
            },
            **_meaning("[", "【 〔 〖 ⟨ 〈 ⟦"),
            **_meaning("]", "】 〕 〗 ⟩ 〉 ⟧"),
            **_meaning(": ", "："),
            **_meaning(EQUALS, "≈ ≡ 🟰"),
            **_meaning("→", "⇒ ⟹ ⟶ ➔ ➜ ➡"),
            **_meaning("'", "’"),
            **dict.fromkeys(SUIT_SIGNS, " "),
        }
    ),
}
_MEANINGS = {
    **_meaning(FRACTION, r"\frac \dfrac \tfrac \cfrac"),
    **_meaning("{", r"\{ \lbrace"),
    **_meaning("}", r"\} \rbrace"),
    **_meaning(" ", r"$ ` _ ~ \( \) \[ \] \, \; \: \! \ \left \right \displaystyle \textstyle"),
    **_meaning(" ", r"\big \bigl \bigr \bigg \biggl \biggr \text \textbf \mathbf \mathrm"),
    **_meaning(" ", r"\boldsymbol \bm \texttt \mathtt \textit \mathit \textrm \textsf \mathsf ||"),
    **_meaning(" ", r"\mbox \underline \color \textcolor \large \boxed \fbox \operatorname"),
    **_meaning(BREAK, r"\\ \quad \qquad \therefore ∴ \newline \checkmark step"),
    **_meaning(COMMA, ", 、 and 和"),
    **_meaning(EQUALS, r"= == &= \approx"),
    **_meaning(GIVES, "equals 等于"),
    **_meaning(GIVES, r"→ -> --> => \to \rightarrow \longrightarrow \implies"),
    **_meaning(DIFFERS, r"≠ != =/= <> \ne \neq \not="),
    **_meaning(ILLEGAL, r"% | & << >> ∛ ⌊ ⌋ ⌈ ⌉ ± ⁻ mod \sqrt["),
    "squared": "^2",
    "cubed": "^3",
    **_meaning(ILLEGAL, "cbrt pow exp log ln abs floor ceil factorial sin cos tan"),
    **_meaning(JUNK, "π"),
    **_SPELLINGS,
}
_NOT_PLAIN = re.compile(
    r"""
      (?=[^0-9\s()\[\]{}+*/]) (?:
          (?P<thousands>   (?<=[0-9]) , (?=[0-9]{3}(?![0-9])) )
        | (?P<ratio>       (?<=[0-9)\]]) : (?=[0-9(\[]) | (?<=[0-9)\]][ ]) : (?=[ ][0-9(\[]) )
        | (?P<compared>    (?<=[0-9)\]}]) >(?!>) | (?<=[0-9)\]}][ ]) >(?!>) | > (?=[ ]?[0-9(]) )
        | (?P<border>      (?<=[ ]) \| (?![ ]?[-0-9(|]) )
        | (?P<faces>       (?: x?[atjqk](?:x[atjqk])*+x? | x ) (?![a-z]|'[a-z]) )
        | (?P<word>        (?:multiplied|divided)[ ]by | [a-z][a-z']*+ )
        | (?P<raised>      [⁰¹²³⁴⁵⁶⁷⁸⁹]++ )
        | \\sqrt\[ | \|\| | \\not= | (?<![0-9])!= | =/= | <> | ==(?!>)
        | \\(?:[a-z]++|[\\{}()\[\],;: ])
        | </?[a-z]++> | ->+ | =>+ | &= | << | >> | [乘除]以 | 然后 | 所以 | 答案 | 等于
        | -[ ]?(?=[a-z]{2}|i[ ']|a[ ][a-z]{2})(?!sqrt|[atjqk]x|a[ ](?:plus|minus|times|div))
        | \.(?![0-9]) | [^-.]
      )
    """,
    re.VERBOSE,
)
_SHORT_FRACTION = re.compile(r"frac\s?([0-9])\s?([0-9])")
_SIGN_BEFORE = re.compile(
    r"(?:[-+*/:x{]|plus|minus|times|by|div|cdot|[加减乘以])[ (\[]*$|[0-9)]\($"
)
_SIGN_AFTER = re.compile(r"[ )\]]*(?:[-+*/x}\\加减乘除]|:[0-9(]|plus|minus|times|divi|mult)|\(")
_REJECTED = r"(?:wrong|incorrect|invalid|illegal|not[ ](?:valid|allowed|correct|right))\b"
_RELATION_IN_WORDS = re.compile(
    r"""(?<=[0-9)\]}]) [ $`]*+ ,?+ [ ]*+ (?:which[ ]|that[ ]|to[ ](?=get|make))?+ (?:
          (?P<differs> (?:is[ ]not|isn't)(?:[ ]equal[ ]to)? | 不等于 | 不是
            | do(?:es[ ]not|esn't)[ ](?:equal|make|give|produce) ) (?=[ ]*+[-0-9])
        | (?P<fails> (?:[-—(\[.][ ]?)?+ (?:but[ ])?+ (?:
              (?:th(?:is|at)[ ])?+
              (?: is[ ]REJECTED | do(?:es[ ]not|esn't)[ ]work | breaks[ ](?:the|a)[ ]rule )
            | (?<![.])(?<![.][ ]) REJECTED (?=[ ]*+(?:[-,.;!)\]]|$)) | (?<=\()REJECTED
            | 不对 | 不行 | 错误 ) )
        | (?:is[ ]equal[ ]to|equals|is|makes?|get|gives|leaves|等于|得到|得) (?=[ ]*+[-0-9])
    )""".replace("REJECTED", _REJECTED),
    re.VERBOSE,
)
_THE_FOUR_SIGNS = re.compile(r"[-+*/](?:(?:, ?|,? and |,? or | )[-+*/x]){3}(?! ?[0-9(])")
_MATHS_AS_BRACKETS = re.compile(r"(?<=[0-9)][-+*/])\\\(([^\\]*+)\\\)")  # `8/\(3-8/3\)`
_BRACKET_OR_BREAK = re.compile(r"[()\[\]{};,=~#]")
# `=100,100-4` and `=2 & 2*3`.
_BETWEEN_STEPS = re.compile(r"(= ?-?[0-9/]++)(?:,(?=[1-9][0-9]{2} ?[-+*/x])| ?&(?!=))")
_STEP_NUMBER = re.compile(
    r"""^[^\w(\[{]*+ (?: (?:step|第)[ ]?[0-9]{1,2}+(?![ ]?[-+*/x=][ ]?[0-9(]|\.[0-9])步?
          | [①-⑳]
          | [0-9]{1,2}(?:[.:][*]*+[ ]|、(?=[0-9()]++[ ]?[-+*/x])) )
        | \bstep[ ]?[0-9]{1,2}[*]*+[.:)](?=[ }*])""",
    re.VERBOSE,
)
_NUMBERED_HEADING = re.compile(r"^[^\w(\[{]*+[a-z]++ [0-9]{1,2}:")  # `Solution 1:`
_CARD_NAME, _RED = "([0-9]++|[ATJQKatjqk])", f"[{RED_SIGNS}]\ufe0f?"
_RED_CARD = re.compile(f"{_CARD_NAME}{_RED}|{_RED}{_CARD_NAME}")
# In `(-6♥)` the minus and the suit say the same thing.
_SIGN_OF_A_RED_CARD = re.compile(rf"(?:^|(?<=[(=*/×÷]))\s*[-−](?={_RED_CARD.pattern})")
_PLURAL = re.compile(r"(?<=[a-z] )[0-9]{1,2}'?s\b")  # `four 1s`
_LONG_VOWEL = re.compile(r"(?<=[0-9)]) ?ー")  # What a Japanese keyboard types for a minus.
_FRACTION_SIGN = re.compile(r"(?:([0-9]{1,9}) ?)?([¼-¾⅐-⅞])")
_CLASSROOM_WORDS = {
    **dict.fromkeys(("add", "added to"), "+"),
    **dict.fromkeys(("take away", "takeaway", "take", "subtract"), "-"),
    **dict.fromkeys(("lots of", "lot of", "groups of", "times by", "timesed by"), "*"),
    **dict.fromkeys(("multiply by", "multiply"), "*"),
    **dict.fromkeys(("shared by", "shared between", "share by", "divide by", "divide"), "/"),
}
_A_CLASSROOM_WORD = "|".join(_CLASSROOM_WORDS)
# Between two numbers, but not where the verb goes with the next, as in `27, take 2 from 5`.
_WORD_AS_A_SIGN = re.compile(
    rf"(?<=[0-9)]) ++({_A_CLASSROOM_WORD}) ++"
    r"(?=[0-9(])(?![0-9]++ (?:from|away|by|into|to(?! get| make))\b)"
)
# Between a result and the next, as in `=6, multiply by 4 = 24`.
_WORD_THAT_GOES_ON = re.compile(
    rf"([=→] *+[-0-9/]++[ ,.;]++(?:and )?(?:then )?)({_A_CLASSROOM_WORD})(?= ?[0-9]++ *+[=→])"
)
_MIXED_NUMBER = re.compile(
    r"(= ?)?(?<![0-9./])([0-9]{1,9}) ([0-9]{1,9})/([0-9]{1,9}+)(?=( ?[-+*/x=])?)"
)
_TWO_IN_A_ROW = re.compile("[0-9] [0-9]")
_ENDS_RUN = re.compile("[;,=~#]")
LETTER = re.compile(r"[^\W\d_]")
_ALREADY_PLAIN = re.compile(r"[-+*/()0-9 ]*+(?:=[ 0-9]*+)?")
_CLOSER = re.compile(r"[)\]}]")


def _skipped(word: str, strict: bool) -> str:
    """A word that is no arithmetic is a pause in prose. Strict judging skips none that it lacks."""
    if strict and word in COPULAS:
        return GIVES
    if strict and word not in LINKS + LABELS:
        raise unreadable(f"the word {shown(word)} is not one that strict judging knows")
    return BREAK


def _rewrite(faces: Mapping[str, int], strict: bool, match: re.Match[str]) -> str:
    text, kind = match[0], match.lastgroup
    if kind == "thousands":
        return ""
    if kind == "ratio":
        return "/"
    if kind == "border":  # Of a table.
        return BREAK
    if kind == "compared":
        return text
    if kind == "raised":
        return f"^{normalize('NFKC', text)} "
    if kind == "faces":
        if text != "x" and not _stands_in_arithmetic(match):
            return _skipped(text, strict)
        return "".join("*" if letter == "x" else f" {faces[letter]} " for letter in text)
    if meaning := _MEANINGS.get(text.replace(" ", "")):
        return meaning
    if kind == "word":
        # `4e5` and `f(4)` are not prose followed by arithmetic.
        line, (start, end) = match.string, match.span()
        before, after = line[max(start - 1, 0) : start], line[end : end + 1]
        is_attached = before.isdecimal() or after.isdecimal() or after == "("
        return JUNK if is_attached else _skipped(text, strict)
    if text.isdecimal():  # A digit of another script is a number, though not one that is read.
        return f"{JUNK}0"
    if text[0] == "\\" and len(text) > 1:  # A LaTeX command.
        return ILLEGAL
    if LETTER.search(text) and not text.isnumeric():  # An HTML tag, or a word in another script.
        return _skipped(text, strict)
    if len(text) > 1:  # A dash before a word.
        return BREAK
    return BREAK if _is_pause(text) else text


def _is_pause(character: str) -> bool:
    """Whether it is a letter, known punctuation, or decoration such as a tick or an emoji."""
    kind = category(character)
    is_emoji = kind in ("Sk", "Cn") and "\U0001f300" <= character <= "\U0001faff"
    return (
        kind[0] in "LM" or kind in ("So", "Cf", "Cc") or is_emoji or character in f"-{PUNCTUATION}"
    )


def _stands_in_arithmetic(match: re.Match[str]) -> bool:
    """Whether a letter is a card, unlike the article in `a (1+2+3)*4` or the mark in `a) 4*6`."""
    line, (start, end) = match.string, match.span()
    around = line[max(start - 8, 0) : start], line[end : end + 8]
    return "x" in match[0] or bool(_SIGN_BEFORE.search(around[0]) or _SIGN_AFTER.match(around[1]))


def _break_at_prose_brackets(plain: str) -> str:
    """Brackets around words or `=` are punctuation, as in `4*6 (left: 24)`."""
    characters = list(plain)
    opened: list[int] = []
    last_break = -1
    for match in _BRACKET_OR_BREAK.finditer(plain):
        if _ENDS_RUN.match(match[0]):
            last_break = match.start()
        elif match[0] in CLOSERS:
            opened.append(match.start())
        elif opened and (start := opened.pop()) < last_break:
            characters[match.start()] = BREAK
            if not plain.endswith((JUNK, ILLEGAL), 0, start):  # `max(4*6, 0)` is no answer.
                characters[start] = " " if plain.startswith(EQUALS, start + 1) else BREAK
    return "".join(characters)


def _relation_sign(match: re.Match[str]) -> str:
    return {"differs": " ≠ ", "fails": " ≠ ,", None: " → "}[match.lastgroup]


def _as_one_fraction(match: re.Match[str]) -> str:
    """`2 2/3` as `(8/3)`, but not where the next step begins, as in `=2 2/4=0.5`."""
    equals, *numbers, sign_after = match.groups()
    whole, above, below = map(int, numbers)
    if (equals and sign_after) or above >= below:
        return match[0]
    return f"{equals or ''}({whole * below + above}/{below})"


def _with_a_stroke(match: re.Match[str]) -> str:
    """`2⅔` as `(8/3)`. A mixed number is a result, so it takes an equation."""
    if match[1] and EQUALS not in match.string:
        return match[1] + match[2]
    above, below = map(int, normalize("NFKC", match[2]).split("⁄"))
    return f"({int(match[1] or 0) * below + above}/{below})"


def _without_prose(line: str) -> str:
    """Turns phrases such as "which makes" and "multiply by" into signs, and drops "four 1s"."""
    if LETTER.search(line):
        line = _RELATION_IN_WORDS.sub(_relation_sign, _NUMBERED_HEADING.sub(BREAK, line))
        line = _PLURAL.sub(BREAK, line)
        line = _WORD_THAT_GOES_ON.sub(lambda step: f"{step[1]};{_CLASSROOM_WORDS[step[2]]}", line)
    return _THE_FOUR_SIGNS.sub(BREAK, line)


def transcribe(line: str, spelling: Spelling, variant: Variant, strict: bool) -> str:
    """The line with only numbers, brackets, operators, relations, marks, and what is UNKNOWN."""
    if spelling.red_is_negative:
        line = _RED_CARD.sub(r"(-\1\2)", _SIGN_OF_A_RED_CARD.sub("", line))
    if not line.isascii() and not (line := line.translate(_SIGNS)).isascii():
        line = _FRACTION_SIGN.sub(_with_a_stroke, _LONG_VOWEL.sub("-", line))
    line = line.lower().strip()
    if line[:1] == "*" == line[-1:] and "*" not in (line[1:2], line[-2:-1]):
        line = line[1:-1]  # Italics.
    if EQUALS in line:
        line = _BETWEEN_STEPS.sub(r"\1;", line) if "," in line or "&" in line else line
        line = _MIXED_NUMBER.sub(_as_one_fraction, line) if _TWO_IN_A_ROW.search(line) else line
    if _ALREADY_PLAIN.fullmatch(line):
        return line
    if OPERATORS["!"] in variant.extras:
        line = line.replace(")!=", ")! =")  # Else it is "is not".
    line = _STEP_NUMBER.sub(BREAK, line)
    line = _WORD_AS_A_SIGN.sub(lambda word: _CLASSROOM_WORDS[word[1]], line)
    if not strict:
        line = _without_prose(line)
    if "\\" in line:
        line = _MATHS_AS_BRACKETS.sub(r"(\1)", _SHORT_FRACTION.sub(r"frac{\1}{\2}", line))
    plain = _NOT_PLAIN.sub(partial(_rewrite, spelling.faces, strict), line)
    if (first_break := _ENDS_RUN.search(plain)) and _CLOSER.search(plain, first_break.end()):
        plain = _break_at_prose_brackets(plain)
    return plain
