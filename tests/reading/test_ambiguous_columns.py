"""A target, an answer column, a header and a sheet are each known, or else there is an error."""

import io
import json
import re
from fractions import Fraction

import numpy as np
import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import s24db

TEN, RIGHT = "<answer>1+2+3+4</answer>", "<answer>1*2*3*4</answer>"
HAND = [[1, 2, 3, 4]]


@pytest.fixture
def run(tmp_path, cli):
    def on(content, words="check"):
        text = json.dumps(content) if isinstance(content, dict) else content
        (path := tmp_path / "input").write_bytes(text.encode() if isinstance(text, str) else text)
        return cli(f"{words} --format json --file", path)

    return on


def workbook(**sheets):
    book = openpyxl.Workbook()
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    book.save(saved := io.BytesIO())
    return saved.getvalue()


@pytest.mark.parametrize(
    "columns",
    [
        {"nums": HAND, "target_num": [10]},
        {"nums": HAND, "ground_truth": [{"target": 10}]},
        {"nums": HAND, "extra": np.array([{"a": [{"b": {"c": {"theGoal": 10}}}]}])},
        {"nums": HAND, "target": [None]},
        {"nums": HAND, "target": np.array([np.nan])},
        {"nums": [[44, 19, 35]]},
        {"nums": ["1 2 3 4 10"]},
    ],
)
def test_a_target_in_doubt_is_never_24(run, columns):
    with pytest.raises(s24db.InputError, match="target"):
        s24db.reward([TEN], **columns)
    row = {name: values[0] for name, values in columns.items()} | {"answer": TEN}
    outcome = run(row)
    assert (outcome.status, json.loads(outcome.out or "[]")) == (
        2,
        [],
    ) and "--target" in outcome.err
    assert run(row, "check -t 10").json[0]["target"] == 10


@pytest.mark.parametrize(
    "cards", ["7,20,9,36", "[7, 20, 9, 36]", "7 20 9 = 36", "7, 20, 9. Target: 36.", [7, 20, 9, 36]]
)
def test_the_last_number_as_the_target(run, cards):
    row = {"input": cards, "output": "20+9=29,29+7=36"}
    assert run(row).status == 2
    (verdict,) = run(row, "check --column target=last").json
    assert (verdict["cards"], verdict["target"], verdict["correct"]) == ([7, 9, 20], 36, True)


def test_a_last_number_that_is_not_whole_is_no_target(run):
    assert "does not end in a whole" in run("1 2 3 2.5", "lookup --column target=last").err


@pytest.mark.parametrize(
    "other", ["completion", "prediction", "model_output", "Response Text", "expression"]
)
def test_two_columns_that_could_be_the_answer(run, other):
    row = {"nums": HAND[0], "answer": "1*2*3*4", other: "1+2+3+4"}
    run(row).assert_error(f"answer={other}")
    run({"nums": HAND[0], "answer": "1*2*3*4", "log": {other: "1"}}).assert_error(f"log.{other}")


@pytest.mark.parametrize("form", ["csv", "jsonl"])
@pytest.mark.parametrize("gold", [{}, {"answer": "1*2*3*4"}])
def test_a_clean_log_and_our_own_output_need_no_option(run, tmp_path, cli, form, gold):
    row = {"nums": HAND[0], "completion": "1+2+3+4", "output_tokens": 9, "gold_answer": "1*2*3*4"}
    assert run(row).json[0]["reason"] == "wrong_value"
    run(row | gold)
    words = "check --column answer=completion --file", tmp_path / "input"
    cli(*words, "-o", marked := tmp_path / f"marked.{form}")
    assert cli("check --format json --file", marked).json[0]["reason"] == "wrong_value"


def test_a_summary_joins_spellings_and_counts_bad_rows(run):
    text = "who,cards,answer\nAnn Lee,1234,1*2*3*4\nann  lee,1234,8\nANNLEE,x,8\nBo,y,8"
    marks = run(text, "check --by who --summary").json
    assert [(each["group"], each["answers"], each["errors"]) for each in marks] == [
        ("Ann Lee", 2, 1),
        ("Bo", 0, 1),
    ]
    assert run(text, "check --summary").json[0]["errors"] == 2


def test_every_sheet_is_read(run, tmp_path, cli):
    header = ["cards", "answer"]
    content = workbook(A=[header, ["3 3 8 8", "8*3"]], B=[["7B"], header[::-1], ["none", "1111"]])
    assert [each["correct"] for each in run(content).json] == [False, True]
    places = [row.place for row in s24db.read_rows(tmp_path / "input")]
    assert places == ["sheet A, line 2", "sheet B, line 3"]
    outcome = run(workbook(A=[header, ["3 3 8 8", "8*3"]], B=[["1 1 1 1", "none"]]))
    assert len(outcome.json) == 1 and "sheet B, line 1: this sheet lacks" in outcome.err


@pytest.mark.parametrize(
    "document",
    [
        {"1118": "(1+1+1)*8"},
        {"model": "m", "solutions": {"1 1 1 8": "(1+1+1)*8"}},
        {"1,1,1,8": ["(1+1+1)*8"]},
        {"1118": ["(1 + 1 + 1) * 8"], "target": 24},
        {"1118": {"answer": "(1+1+1)*8"}},
        {"2026": {"cards": "1118", "answer": "(1+1+1)*8"}},
    ],
)
def test_keys_that_are_hands(run, document):
    for text in json.dumps(document), json.dumps(document, indent=1):
        (verdict,) = run(text).json
        assert (verdict["cards"], verdict["correct"]) == ([1, 1, 1, 8], True)


def test_cells_as_a_spreadsheet_holds_them(run):
    header = ["card1", "card2", "card3"]
    assert "write 6 or -6" in run("card1,card2,card3\n4,(6),1", "lookup").err
    (puzzle,) = run(workbook(A=[header, [1 / 3, 8, 9]]), "lookup").json
    assert puzzle["cards"] == [str(Fraction(1, 3)), 8, 9]


def test_a_red_suit_is_a_minus_in_a_deck_with_negative_cards():
    assert s24db.solve("6♥ 6d -6♥ ♠6", deck="red-negative").cards == (-6, -6, -6, 6)
    assert s24db.solve("6♥ 6d 6♠ 6").cards == (6, 6, 6, 6)
    assert not s24db.check("3♥ 8♠ A♠ A♣", "3*8*1*1", deck="red-negative")
    assert s24db.check("3♥ 8♦ A♠ A♥", "(-3♥)*8♦*A♠*A♥", -24, deck="red-negative")
    with pytest.raises(s24db.InputError, match="black is positive"):
        s24db.solve("-6♠ 1 2 3", deck="red-negative")


HANDS = st.lists(st.sampled_from([*"123456789AKQJ", "10"]), min_size=4, max_size=4)
TITLES = st.sampled_from([["My class"], ["Week 2", ""], ["Saved", "2026-12-01"], [], ["", ""]])
LAYOUTS = st.sampled_from(
    [(["cards"], None), (["name", "Hand"], None), (["card1", "card2", "card3", "card4"], None)]
    + [(["a", "b", "c", "d"], columns) for columns in ({"cards": "1,2,3,4"}, {"cards": "a,b,c,d"})]
)


@settings(max_examples=300)
@given(
    LAYOUTS,
    st.lists(st.lists(HANDS | TITLES | st.none(), max_size=6), min_size=1, max_size=2),
    st.data(),
)
def test_each_line_with_a_hand_is_one_result_or_one_named_error(
    tmp_path_factory, layout, sheets, data
):
    """In a sheet, None stands for the header."""
    header, columns = layout
    tables, hands = {}, {}
    is_workbook = len(sheets) > 1 or data.draw(st.booleans())
    for title, lines in zip("AB", sheets, strict=False):
        tables[title] = []
        for number, line in enumerate(lines, 1):
            if line and len(line) == 4:
                place = f"sheet {title}, line {number}" if is_workbook else f"line {number}"
                hands[place] = s24db.solve(line, one=True).cards
                line = line if len(header) == 4 else ["Ann", " ".join(line)][-len(header) :]
            tables[title].append(header if line is None else line)
    text = "\n".join(map(data.draw(st.sampled_from(",;\t")).join, tables["A"]))
    path = tmp_path_factory.getbasetemp() / "table"
    path.write_bytes(workbook(**tables) if is_workbook else text.encode())
    try:
        rows = list(s24db.read_rows(path, columns=columns))
    except s24db.InputError as error:
        assert re.search("`columns=|two columns", str(error))
        return
    for place, hand in hands.items():
        (row,) = (each for each in rows if each.place == place)
        if not row.error and not isinstance(cards := _cards_or_error(row), Exception):
            assert cards == hand
    others = [row for row in rows if row.place not in hands and not row.error]
    assert all(isinstance(_cards_or_error(row), Exception) for row in others)


def _cards_or_error(row):
    try:
        return s24db.solve(row.cards, one=True).cards
    except s24db.InputError as error:
        return error


def test_hands_above_a_header_and_a_first_line_of_faces(run):
    outcome = run("3 3 8 8\ncards\n1 1 1 1\ntarget,cards\n4,1 1 1 1", "lookup")
    assert "line 1: it stands above the header" in outcome.err
    assert [each["target"] for each in outcome.json] == [24, 4]
    assert len(run("A,K,Q,J\n1,2,3,4", "lookup --column cards=1,2,3,4").json) == 2
