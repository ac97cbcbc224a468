"""Any operator may be banned."""

import pytest

import s24db
from tests.helpers import sql

BANS = ["no-addition", "no-subtraction", "no-multiplication", "no-division"]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("deck", "target", "figures"),
    [
        ("standard", 24, dict(zip(BANS, [1147, 657, 739, 1163], strict=True))),
        ("0-9", 10, dict(zip(BANS, [488, 377, 474, 447], strict=True))),
    ],
)
@pytest.mark.parametrize("one", [False, True])
def test_the_solvable_hands(tmp_path, deck, target, figures, one):
    expected = {f"standard+{ban}": count for ban, count in figures.items()}
    if target == 24:
        expected |= {
            "standard+no-multiplication+no-division": 220,
            "whole+no-division": 1163,
            "left-to-right+no-division": 1070,
        }
    path = tmp_path / "a.sqlite"
    s24db.build(path, deck=deck, targets=target, variants=expected, one=one)
    rows = s24db.stats(target, by="variant", db=path)
    assert {row["variant"]: row["solvable"] for row in rows} == expected
    assert s24db.verify(path, full=deck == "0-9")


def test_the_name_lists_extras_and_then_bans(cli):
    name = s24db.solve("1234", variant="Whole+NO-DIVISION+root+no-addition").variant
    assert name == "whole+root+no-addition+no-division"
    cli(f"lookup 1234 -v standard+{'+'.join(BANS)}").assert_error("all four")
    cli("lookup 1234 -v standard+no-powers").assert_error("unknown variant", "+no-division")
    cli("lookup 1234 -v chain+power+no-division").assert_error("unknown variant")


@pytest.mark.parametrize("one", [False, True])
@pytest.mark.parametrize(("hand", "base"), [("9 7 1", "standard"), ("9 7 1 50 50", "countdown")])
def test_brackets_are_not_opened_into_a_banned_sign(one, hand, base):
    variant = f"{base}+no-addition+no-multiplication+no-division"
    assert s24db.solve(hand, 3, variant, one=one).solutions[0].expression == "9-(7-1)"


@pytest.mark.parametrize(
    ("answer", "ban"),
    [
        ("4(1+2+3)", "no-multiplication"),
        (r"\frac{2*3*4}{1}", "no-division"),
        ("1+2=3, 3+3=6, 6*4=24", "no-addition"),
    ],
)
def test_the_judge_names_the_ban(answer, ban):
    verdict = s24db.check("1234", answer, variant=f"standard+{ban}", explain=True)
    assert verdict.reason == "illegal_operator" and ban in verdict.message


@pytest.mark.parametrize(
    ("words", "line"),
    [
        ("3388 -v standard+no-division", "With division it has one, as --variant standard allows."),
        ("1 5 5 5 -v whole+no-division", "With division and fractions it has one, as"),
        ("1555 -v whole+no-addition", "With fractions it has one, as --variant standard+no-add"),
        ("3388 -v chain+no-addition+no-division", "division it has one, as --variant chain+no-add"),
        ("1111 -v standard+no-division", "as --variant standard+factorial+no-division"),
    ],
)
def test_lookup_says_what_a_ban_keeps_out(cli, words, line):
    assert line in cli(f"lookup {words}").out.splitlines()[1]


def test_files_of_both_formats_gain_a_ban(small_db, format_1, cli):
    for path in small_db, format_1:
        before = set(sql(path, "SELECT * FROM stored_digest"))
        s24db.build(path, targets=24, variants="standard+no-multiplication")
        assert s24db.stats(variant="standard+no-multiplication", db=path).solvable == 739
        assert s24db.verify(path)
        assert {row[:3] for row in before} < set(
            sql(path, "SELECT variant, hand_size, target FROM stored_digest")
        )


@pytest.mark.parametrize(
    ("lang", "said"), [("en", "You may not use subtraction (−)."), ("zh", "不能用减法")]
)
def test_a_worksheet_states_the_ban(worksheet, lang, said):
    page, _ = worksheet(f"-v whole+no-subtraction --lang {lang}")
    assert said in page and "+ × ÷" in page
