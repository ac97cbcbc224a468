import re

import pytest

import s24db
from s24db.game.notation import parse
from s24db.game.trees import school_text
from s24db.report.worksheet import _html_power


@pytest.mark.parametrize(
    ("words", "sheets"), [("", 1), ("--sheets 2", 2), ("--sheets 3", 3), ("-n 25", 3)]
)
def test_no_key_shares_paper_with_a_sheet(small_db, cli, words, sheets):
    page = cli(f"deal {words} --format html --db", small_db).out
    sides = re.findall('<section class="(sheet|blank|key)">', page)
    assert sides.count("sheet") == page.count("●● medium") == sheets
    assert sides.index("key") == sheets + sheets % 2


@pytest.mark.parametrize(
    ("text", "raised"),
    [
        ("2^(1+4)*3", "2<sup>1 + 4</sup> × 3"),
        ("2^sqrt(16)+4^(1/2)", "2<sup>√16</sup> + 4<sup>1 ÷ 2</sup>"),
        ("2^(3^(1-1))", "2<sup>3<sup>1 − 1</sup></sup>"),
        ("2^sqrt(5+4)", "2<sup>√(5 + 4)</sup>"),
    ],
)
def test_an_exponent_is_raised(text, raised):
    assert school_text(parse(text), _html_power) == raised


def test_a_key_has_no_caret(cli):
    page = cli(
        "deal -n 100 -v standard+power --deck 1-6 --hand-size 3 -t 1-36 --seed 2 --format html"
    ).out
    assert "^" not in page and "<sup>" in page and "●" not in page


@pytest.mark.parametrize(("deck", "has_suits"), [("1-6", False), ("faces-ten", True), (None, True)])
def test_only_playing_cards_have_suits(tmp_path, deck, has_suits):
    s24db.save(s24db.deal(10, deck=deck, max_card=6), path := tmp_path / "a.html")
    assert ('<use href="#' in path.read_text("utf-8")) == has_suits
