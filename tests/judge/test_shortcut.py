"""The shortcut for plain expressions changes no verdict."""

import random

import pytest

import s24db
from s24db.judge import verdict

SIGNS = [*"+-*/"] * 4 + [" × ", " - ", "**", " ", "*-", ") ", "//"]


@pytest.mark.slow
@pytest.mark.parametrize("strict", [False, True])
def test_it_agrees_with_the_grammar(monkeypatch, strict):
    generator, cases = random.Random(0), []
    for _ in range(4000):
        hand = generator.choices([0, 1, 2, 3, 4, 6, 8, 12], k=generator.randint(2, 5))
        terms = list(map(str, hand))
        while len(terms) > 1:
            at = generator.randrange(len(terms) - 1)
            step = generator.choice(SIGNS).join(terms[at : at + 2])
            terms[at : at + 2] = [generator.choice([step, f"({step})"])]
        target = generator.choice([0, 1, 12, 24])
        text = terms[0] + generator.choice(["", "", f" = {target}", "=5"])
        cases.append((hand, f"<answer>{text}</answer>" if strict else text, target))
    taken, shortcut = [], verdict.plain_expression
    monkeypatch.setattr(
        verdict, "plain_expression", lambda *each: taken.append(shortcut(*each)) or taken[-1]
    )
    with_it = [s24db.check(*case, strict=strict) for case in cases]
    monkeypatch.setattr(verdict, "plain_expression", lambda *_: None)
    assert [s24db.check(*case, strict=strict) for case in cases] == with_it
    assert sum(map(bool, with_it)) > 50 and sum(map(bool, taken)) > 500
