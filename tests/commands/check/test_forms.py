"""A class's form, marked against the puzzles that were dealt."""

import csv

import openpyxl
import pytest

import s24db

TITLES = ["1. Make 24 from 3, 3, 8, 8", "2. Make 24 from 1, 2, 3, 4", "3. Make 10\nfrom 2, 5"]
ROWS = [["Ann", "8/(3-8/3)", "1x2x3x4", "5*2"], ["Ben", "1x2x3x4", "", "2*5=10"]]


@pytest.fixture
def questions(tmp_path):
    (path := tmp_path / "week1.csv").write_text("cards,target\n3 3 8 8,24\n1 2 3 4,24\n2 5,10\n")
    return path


def form(folder, rows, kind="csv"):
    """With the columns that Google's and Microsoft's forms put before the answers."""
    table = [["Timestamp", "Email", "Name", *TITLES]]
    table += [["2026/12/01 9:00:00 AM GMT", "", *row] for row in rows]
    if kind == "xlsx":
        book = openpyxl.Workbook()
        for row in table:
            book.active.append(row)
        book.save(path := folder / "form.xlsx")
        return path
    with (path := folder / "form.csv").open("w", newline="", encoding="utf-8-sig") as file:
        csv.writer(file, delimiter=";" if kind == "semicolons" else ",").writerows(table)
    return path


@pytest.mark.parametrize("kind", ["csv", "semicolons", "xlsx"])
@pytest.mark.parametrize("columns", ["4,5,6", ",".join(TITLES).replace("\n", " ")])
def test_the_mark_book(tmp_path, cli, questions, kind, columns):
    words = "--file", form(tmp_path, ROWS, kind), "--questions", questions, "--column"
    assert (
        cli(
            "check --by Name --summary -o",
            marks := tmp_path / "marks.csv",
            *words,
            f"answer={columns}",
        ).status
        == 0
    )
    assert marks.read_text("utf-8-sig").splitlines()[1:] == ["Ann,3,3,3,3,0", "Ben,3,1,3,1,0"]
    verdicts = cli("check --format json", *words, f"answer={columns}").json
    assert [(each["question"], each["target"]) for each in verdicts] == [
        (1, 24),
        (2, 24),
        (3, 10),
    ] * 2
    assert "Ben, question 2: 1 2 3 4 for 24: Wrong" in cli("check", *words, f"answer={columns}").out


@pytest.mark.parametrize("column", ["2. Make 24 from 1, 2, 3, 4", "2"])
def test_one_question_with_commas_in_a_workbook(tmp_path, column):
    book = openpyxl.Workbook()
    for row in ["Name", TITLES[1]], ["Ann", "1+2+3=6, 6*4=24"], ["Ben", "1, 2, 3, 4"]:
        book.active.append(row)
    book.save(path := tmp_path / "a.xlsx")
    marked = s24db.check_file(path, cards="1234", columns={"answer": column})
    assert [verdict.correct for _, verdict in marked] == [True, False]


def test_a_dealt_file_serves_as_the_questions(tmp_path):
    dealt = s24db.deal(4, targets="10-30", variant="whole+no-addition", deck="red-negative", seed=1)
    s24db.save(dealt, path := tmp_path / "week1.csv")
    (answers := tmp_path / "a.csv").write_text(
        "a,b,c,d\n" + ",".join(each.solutions[0].expression for each in dealt)
    )
    marked = s24db.check_file(answers, questions=path, columns={"answer": "a,b,c,d"})
    assert [verdict.correct for _, verdict in marked] == [True] * 4


def test_what_cannot_be_marked(tmp_path, cli, questions):
    words = "--file", form(tmp_path, ROWS), "--questions", questions, "--column"
    cli("check", *words, f"answer={TITLES[0]}").assert_error("1 answer", "3 questions")
    cli("check -o", questions, *words, "answer=4,5,6").assert_error("holds the questions")
    cli("check 1234", *words, "answer=4,5,6").assert_error("not both")
    questions.write_text("cards\n1 2 3 4\nsome\n2 5\n")
    cli("check", *words, "answer=4,5,6").assert_error("week1.csv, line 3")


@pytest.mark.parametrize("by", ["--by Name", ""])
def test_forms_are_never_pooled(tmp_path, cli, questions, by):
    nameless = ["", *ROWS[0][1:]]
    path = form(tmp_path, [*ROWS, ["ben ", *ROWS[0][1:]], nameless, nameless])
    words = f"check {by} --summary --format json --column answer=4,5,6 --file"
    marks = cli(words, path, "--questions", questions).json
    assert {each["group"]: (each["correct"], each["answers"]) for each in marks} == {
        "Ann": (3, 3),
        "Ben (line 4)": (1, 3),
        "ben (line 5)": (3, 3),
        "line 6": (3, 3),
        "line 7": (3, 3),
    }


@pytest.mark.parametrize(
    ("above", "columns"),
    [
        ("", "2,3"),
        ("Name,Q1,Q2\n", "2,3"),
        ("Who,1.,2.\n", "2,3"),
        ("Week 1,,\n\n,第1题,第2题\n", "2,3"),
        ("Name,1,2\n", "2,3"),
        ("Name,3 3 8 8,1 2 3 4\n", "2,3"),
        ("Name,Your answer,Your answer\n", "Your answer,Your answer"),
    ],
)
def test_a_header_is_never_a_pupil(tmp_path, cli, above, columns):
    (asked := tmp_path / "q.csv").write_text("3 3 8 8\n1 2 3 4\n")
    (path := tmp_path / "form.csv").write_text(f"{above}Ann,8/(3-8/3),1*2*3*4\n", "utf-8")
    words = "check --format json --questions", asked, "--file", path
    assert [each["correct"] for each in cli(*words, "--column", f"answer={columns}").json] == [1, 1]


@pytest.mark.parametrize(
    ("first", "column", "said"),
    [
        ("Bo,no idea,24", "2", "cannot tell whether line 1"),
        ("Bo,,", "2", "cannot tell whether line 1"),
        ("Name,Your answer,Your answer", "Your answer", "two columns are named"),
    ],
)
def test_a_header_in_doubt_is_an_error(tmp_path, cli, first, column, said):
    (path := tmp_path / "form.csv").write_text(f"{first}\nAnn,8/(3-8/3),1*2*3*4\n")
    cli("check 3388 --file", path, "--column", f"answer={column}").assert_error(said)


def test_the_one_column_that_is_named_as_an_answer_is_read(tmp_path, cli):
    path = tmp_path / "form.csv"
    path.write_text("Cards,Student answer,Correct answer\n1 2 3 4,1+2+3+4,1*2*3*4\n")
    assert cli("check --format json --file", path).json[0]["reason"] == "wrong_value"
    path.write_text("Cards,Your answer,My answer\n1 2 3 4,1+2+3+4,1*2*3*4\n")
    cli("check --file", path).assert_error("answer=Your answer")
    path.write_text("Cards,Suggested answer,Pupil wrote\n1 2 3 4,1*2*3*4,1+2+3+4\n")
    cli("check --file", path).assert_error("answer=Pupil wrote")


def test_a_sheet_keeps_the_order_of_the_file_that_marks_it(tmp_path, cli):
    (path := tmp_path / "q.csv").write_text("3 3 8 8\n1 2 3 4\n")
    dealt = cli("deal --sheets 1 --format json --file", path).json
    assert [each["cards"] for each in dealt] == [[3, 3, 8, 8], [1, 2, 3, 4]]


def test_a_target_with_a_comma_for_thousands(tmp_path, cli):
    (path := tmp_path / "a.csv").write_text('cards,target,answer\n10 100,"1,000",10*100\n')
    (verdict,) = cli("check --format json --file", path).json
    assert (verdict["target"], verdict["correct"]) == (1000, True)
