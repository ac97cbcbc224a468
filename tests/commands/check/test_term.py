"""A whole term from one file, with no options."""

import csv
from collections import Counter
from pathlib import Path
from random import Random

import openpyxl
import pytest

import s24db

HANDS = [["1 2 3 4", "3 3 8 8"], ["1 1 4 6", "6 6 6 6"], ["2 2 2 3", "4 4 10 10"]]
RIGHT = [["1x2x3x4", "8/(3-8/3)"], ["4x6x1x1", "6+6+6+6"], ["2x2x2x3", "(10x10-4)/4"]]


@pytest.fixture(autouse=True)
def term(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    lines = (f"{hand},{at}\n" for at, hands in enumerate(HANDS, 1) for hand in hands)
    Path("term.csv").write_text(f"cards,sheet\n{''.join(lines)}")


def saved(*tabs, header=("Name", "Q1", "Q2")):
    """One tab is saved as CSV, and several as a workbook."""
    if len(tabs) == 1:
        with open("form.csv", "w", newline="", encoding="utf-8") as file:
            csv.writer(file).writerows([header, *tabs[0]])
        return "form.csv"
    book = openpyxl.Workbook()
    for number, rows in enumerate(tabs, 1):
        sheet = book.create_sheet(f"Week {number}")
        for row in header, *rows:
            sheet.append(row)
    book.save("form.xlsx")
    return "form.xlsx"


@pytest.fixture
def marks(cli):
    def of(file, words="", questions="term.csv"):
        return cli(
            f"check --file {file} --questions {questions} --summary --format json {words}"
        ).json

    return of


def written(random, puzzle):
    solution = random.choice(puzzle.solutions)
    slip = "{}+{}x{}".format(*puzzle.cards) + "".join(f"-{each}" for each in puzzle.cards[3:])
    kinds = [str(solution), ", ".join(solution.steps), slip, "", "no solution", "4x6", "?"]
    return random.choices(kinds, [5, 3, 3, 2, 1, 1, 1])[0]


@pytest.mark.parametrize("seed", range(16))
def test_each_row_gets_the_mark_that_it_gets_alone_with_its_sheet(marks, seed):
    random = Random(seed)
    game = random.choice([{}, {"max_card": 8}, {"deck": "red-negative"}, {"targets": "10-30"}])
    count, weeks = random.randint(4, 6), random.randint(2, 3)
    dealt = s24db.deal(count, sheets=2 * weeks, seed=seed, **game)
    s24db.save(dealt, "term.html")
    header = ["Name", *(f"Q{at}" for at in range(1, count + 1))]
    tabs, expected = [[] for _ in range(weeks)], {}
    for week, rows in enumerate(tabs):
        for name in "Ann", "Ben", "Cy":
            sheet = 2 * week + random.randint(1, 2)  # The class works in two groups.
            is_absent = random.random() < 0.15
            answers = [
                "" if is_absent else written(random, each) for each in dealt if each.sheet == sheet
            ]
            rows.append([f"{name} {week}", *answers])
            (alone,) = marks(saved(rows[-1:], header=header), f"--sheet {sheet}", "term.html")
            expected[alone["group"]] = alone["correct"], alone["answers"], sheet
        random.shuffle(rows)
    every = random.sample([row for rows in tabs for row in rows], 3 * weeks)
    for file in saved(*tabs, header=header), saved(every, header=header):
        found = marks(file, questions="term.html")
        assert len(found) == len(expected)
        for mark in found:
            correct, answers, sheet = expected[mark["group"]]
            assert (mark["correct"], mark["answers"]) == (correct, answers)
            assert mark["worksheet"] == sheet or (mark["worksheet"] is None and not correct)


TITLES = "1. Make 24 from 1, 2, 3, 4", "2. Make 24\nfrom 3, 3, 8, 8"
MICROSOFT = {"ID": 7, "Start time": "1/5/27 9:00", "Email": "anonymous", "Name": ""}
EXPORTS = {
    "Google": {
        "Timestamp": "2027/01/05",
        "Your name": "Ann",
        **dict(zip(TITLES, RIGHT[0], strict=True)),
    },
    "Google quiz": {"Username": "a@example.org", "Total score": "1.00 / 2", "Name": "Ann"}
    | {
        title + suffix: value
        for title, answer in zip(TITLES, RIGHT[0], strict=True)
        for suffix, value in (("", answer), (" [Score]", "0.00 / 1"), (" [Feedback]", ""))
    },
    "Microsoft": MICROSOFT
    | {"Your name": "Ann", "Question 1": RIGHT[0][0], "Question 2": RIGHT[0][1]},
    "Microsoft quiz": MICROSOFT
    | {"Name": "Ann", "Total points": 1, "Quiz feedback": ""}
    | {
        prefix + title: value
        for title, answer in zip(("Q1", "Q2"), RIGHT[0], strict=True)
        for prefix, value in (("", answer), ("Points - ", 1), ("Feedback - ", ""))
    },
    "out of order": {"2": RIGHT[0][1], "Pupil": "Ann", "2027-01-05": "", "1": RIGHT[0][0]},
    "Chinese": {"姓名": "Ann", "第1题": RIGHT[0][0], "第２题": RIGHT[0][1]},
}


@pytest.mark.parametrize("tabs", [1, 2])
@pytest.mark.parametrize("export", EXPORTS.values(), ids=EXPORTS)
def test_the_exports_of_forms_need_no_option(marks, export, tabs):
    found = marks(saved(*[[list(export.values())]] * tabs, header=list(export)))
    assert [(each["group"], each["worksheet"], each["correct"]) for each in found] == [
        ("Ann", 1, 2)
    ] * tabs


@pytest.mark.parametrize(
    "header", [("Name", "First", "Second"), ("Name", "1 2 3 4", "3 3 8 8"), ("Name", "Q1", "Q3")]
)
def test_a_form_without_its_numbers_is_refused(cli, header):
    file = saved([["Ann", *RIGHT[0]]], header=header)
    cli(f"check --file {file} --questions term.csv").assert_error("Q1", "--column answer=")


def test_a_sheet_that_is_given_does_not_mark_other_weeks(cli):
    file = saved(*[[["Ann", *answers], ["Ben", "", ""]] for answers in RIGHT])
    outcome = cli(f"check --file {file} --questions term.csv --sheet 3 --summary --format json")
    assert [
        (each["correct"], each["errors"]) for each in outcome.json if each["group"] == "Ann"
    ] == [(0, 1), (0, 1), (2, 0)]
    assert outcome.status == 2 and "cards of sheet 2, and not of sheet 3" in outcome.err


def test_a_row_that_fits_two_sheets_equally_is_a_bad_row(cli, marks):
    file = saved([["Ann", RIGHT[0][0], "6x6-6+6"]])  # Being right does not count.
    outcome = cli(f"check --file {file} --questions term.csv")
    assert outcome.status == 2 and "fit the sheets 1, 2 equally" in outcome.err
    assert marks(file, "--sheet 1")[0]["correct"] == 1


def test_an_absent_pupil_has_no_worksheet(cli):
    file = saved([["Ann", *RIGHT[1]], ["Ben", "", "none"]])
    verdicts = cli(f"check --file {file} --questions term.csv --format json").json
    assert [(each["worksheet"], each["question"], each["correct"]) for each in verdicts] == [
        (2, 1, True),
        (2, 2, True),
        (None, 1, False),
        (None, 2, False),
    ]


@pytest.mark.parametrize("is_one_tab", [False, True])
def test_a_pupils_forms_are_pooled(marks, is_one_tab):
    weeks = [
        [["Ann", *RIGHT[0]]],
        [["ann ", RIGHT[1][0], ""]],
        [["Ann", "", ""]],
        [["Ann", "", ""]],
    ]
    file = saved([row for rows in weeks for row in rows]) if is_one_tab else saved(*weeks)
    assert [
        (each["group"], each["correct"], each["answers"]) for each in marks(file, "--by Name")
    ] == [("Ann", 3, 8)]
    by_skill = {
        each["skill"]: (each["correct"], each["answers"])
        for each in marks(file, "--by Name --by skill")
    }
    assert by_skill == {
        "addition": (0, 1),
        "multiplication": (2, 2),
        "fractions": (1, 1),
        None: (0, 4),
    }
    by_worksheet = Counter()
    for each in marks(file, "--by worksheet"):
        by_worksheet[each["worksheet"]] += each["correct"]
    assert by_worksheet == {1: 2, 2: 1, None: 0}
    assert (
        len(marks(file))
        == len(s24db.check_file(file, questions="term.csv").summary()["groups"])
        == 4
    )


@pytest.mark.parametrize(
    "tabs",
    [
        [[["Ben", *RIGHT[0]], ["Ben", *RIGHT[0]], ["Ben", *RIGHT[1]]]],
        [[["Ben", *RIGHT[0]], ["Ben", *RIGHT[1]]], [["Ben", *RIGHT[2]]]],
        [[["Ben", *RIGHT[0]]], [["Ben", *RIGHT[0]]], [["Ben", *RIGHT[2]]]],
        [[["", *RIGHT[0]], ["", *RIGHT[1]], ["", *RIGHT[2]]]],
    ],
)
def test_two_pupils_of_one_name_are_never_pooled(marks, tabs):
    found = marks(saved(*tabs), "--by Name")
    assert [each["answers"] for each in found] == [2, 2, 2]
    assert len({(each["group"], each.get("sheet")) for each in found}) == 3
