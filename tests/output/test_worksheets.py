import re

import pytest

import s24db
from s24db.game.notation import parse
from s24db.game.trees import school_text
from s24db.output.worksheet import _html_power


@pytest.mark.parametrize(
    ("words", "sheets"), [("", 1), ("--sheets 2", 2), ("--sheets 3", 3), ("-n 25", 3)]
)
def test_the_keys_are_a_file_of_their_own(small_db, worksheet, words, sheets):
    pages, keys = worksheet(f"{words} --db", small_db)
    assert re.findall('<section class="(sheet|key)">', pages) == ["sheet"] * sheets
    assert pages.count("●● medium") == sheets and 'class="answer"' not in pages
    assert 'class="answer"' in keys and 'class="sheet"' not in keys


@pytest.mark.parametrize("output", ["", "-o -"])
def test_a_worksheet_needs_a_file(cli, output):
    cli(f"deal --format html {output}").assert_error("two files", "--output")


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


def test_a_key_has_no_caret(worksheet):
    _, page = worksheet("-n 100 -v standard+power --deck 1-6 --hand-size 3 -t 1-36 --seed 2")
    assert "^" not in page and "<sup>" in page and "●" not in page


@pytest.mark.parametrize(("deck", "has_suits"), [("1-6", False), ("faces-ten", True), (None, True)])
def test_only_playing_cards_have_suits(tmp_path, deck, has_suits):
    s24db.save(s24db.deal(10, deck=deck, max_card=6), path := tmp_path / "a.html")
    assert ('<use href="#' in path.read_text("utf-8")) == has_suits
