"""A term's worksheets, marked sheet by sheet and by any keys."""

import csv
import io
import json
import re
from pathlib import Path

import openpyxl
import pytest

import s24db

ANSWERS = "--column answer=Q1,Q2,Q3"


@pytest.fixture(autouse=True)
def term(cli, tmp_path, monkeypatch):
    """Ann gets all of sheet 2 right, and Ben only its first question."""
    monkeypatch.chdir(tmp_path)
    words = "deal --sheets 3 -n 3 --seed 1 -t 10-30 -v whole --deck red-negative"
    for name in "term.html", "term.csv", "term.txt":
        cli(f"{words} --steps --title 7B,Maths -o {name}")
    dealt = cli(f"{words} --format json").json
    right = [each["solutions"][0]["expression"] for each in dealt[3:6]]
    Path("form.csv").write_text(f"Name,Q1,Q2,Q3\nAnn,{','.join(right)}\nBen,{right[0]},1+1,\n")
    return dealt


def marks(cli, words):
    return cli(f"check {words} --summary --format json").json


@pytest.mark.parametrize("name", ["term.html", "term.csv", "term.txt"])
def test_any_list_of_sheets_is_marked_excluded_and_printed_again(cli, term, name):
    words = f"--file form.csv --questions {name} {ANSWERS}"
    assert [each["correct"] for each in marks(cli, f"{words} --sheet 2")] == [3, 1]
    assert [(each["worksheet"], each["correct"]) for each in marks(cli, words)] == [(2, 3), (2, 1)]
    cli(f"check {words} --sheet 4").assert_error("no sheet 4", "1, 2, 3")
    again = cli(f"deal --deck red-negative --format json --file {name}").json
    assert again == term
    cli(f"deal --deck red-negative --title 7B,Maths -o again.html --file {name}")
    assert Path("again.html").read_bytes() == Path("term.html").read_bytes()
    others = cli(
        f"deal -n 9 --seed 1 -t 10-30 -v whole --deck red-negative --format json --exclude {name}"
    )
    assert not [each for each in others.json if each["cards"] in [old["cards"] for old in term]]


def test_rows_may_answer_every_sheet(cli, term):
    answers = [each["solutions"][0]["expression"] for each in term]
    Path("all.jsonl").write_text(json.dumps({"name": "Ann", "answer": answers}))
    assert marks(cli, "--file all.jsonl --questions term.html")[0]["correct"] == 9


def test_a_worksheet_gives_no_answer_away(cli, term):
    page = Path("term.html").read_text("utf-8")
    (listed,) = re.findall('id="puzzles">(.*?)</script>', page)
    assert {key for each in json.loads(listed) for key in each} == {
        "cards",
        "target",
        "variant",
        "sheet",
    }
    cli("lookup --file term-key.html").assert_error("keys", "sheets")
    Path("other.html").write_text("<!doctype html><style>a, b { margin: 0 }</style>")
    cli("deal --exclude other.html").assert_error("without a list of puzzles")


def test_forms_are_pooled_by_question_skill_and_grade(cli, term):
    words = f"--file form.csv --questions term.html --sheet 2 {ANSWERS}"
    by_question = marks(cli, f"{words} --by question")
    assert [(each["question"], each["correct"], each["answers"]) for each in by_question] == [
        (1, 2, 2),
        (2, 1, 2),
        (3, 1, 2),
    ]
    for key in "skill", "grade":
        asked = [each[key] for each in term[3:6]]
        pooled = {each[key]: each["answers"] for each in marks(cli, f"{words} --by {key}")}
        assert pooled == {value: 2 * asked.count(value) for value in asked}
    both = marks(cli, f"{words} --by Name --by question")
    assert [(each["Name"], each["question"], each["correct"]) for each in both] == [
        *(("Ann", number, 1) for number in (1, 2, 3)),
        *(("Ben", number, int(number == 1)) for number in (1, 2, 3)),
    ]
    assert "Ben, question 2: 0 of 1" in cli(f"check {words} --by Name --by question --summary").out


def test_a_log_by_model_and_skill(cli):
    rows = "a,3 3 8 8,8*3\na,6 6 6 6,6+6+6+6\nb,1 1 1 1,none\nb,6 6 6 6,6*6\n"
    rows += "A,3 3 7 7,(3+3/7)*7\nb,x,1\n"
    Path("log.csv").write_text(f"model,cards,completion\n{rows}")
    found = marks(cli, "--file log.csv --by model --by skill")
    assert [
        (each["model"], each["skill"], each["correct"], each["answers"], each["errors"])
        for each in found
    ] == [
        ("a", "addition", 1, 1, 0),
        ("a", "fractions", 1, 2, 0),
        ("b", "addition", 0, 1, 0),
        ("b", None, 1, 1, 1),
    ]
    assert marks(cli, "--file log.csv --by question")[0]["question"] == "1 1 1 1 for 24"
    cli("check --file log.csv --by level").assert_error(
        "no column 'level'", "question, skill, grade"
    )


def test_a_column_of_the_file_comes_before_the_puzzles_grade():
    Path("log.csv").write_text("Grade,cards,answer\n7,3 3 8 8,8*3\n")
    checked = s24db.check_file("log.csv", by=["grade"])
    assert len(list(checked)) == 1 and list(checked.summary()["groups"]) == ["7"]


def test_each_sheet_of_a_workbook_has_its_own_marks(cli):
    book = openpyxl.Workbook()
    for title, answer in ("Responses", "8*3"), ("Answer key", "8/(3-8/3)"):
        sheet = book.create_sheet(title)
        for row in ["Name", "cards", "answer"], ["Ann", "3 3 8 8", answer]:
            sheet.append(row)
    book.save("book.xlsx")
    for by, group in ("", None), ("--by Name", "Ann"):
        found = marks(cli, f"--file book.xlsx {by}")
        assert [(each["sheet"], each["group"], each["correct"]) for each in found] == [
            ("Responses", group, 0),
            ("Answer key", group, 1),
        ]
    assert "Responses: 0 of 1" in cli("check --file book.xlsx").err
    for command in "check", "lookup":
        rows = csv.DictReader(io.StringIO(cli(f"{command} --file book.xlsx --format csv").out))
        assert [row["sheet"] for row in rows] == ["Responses", "Answer key"]
