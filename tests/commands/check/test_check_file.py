import json

import pytest

RIGHT = "8/(3-8/3)"


@pytest.fixture
def run(tmp_path, cli):
    def on(content, words="check --format json"):
        (path := tmp_path / "input").write_bytes(
            content if isinstance(content, bytes) else content.encode()
        )
        return cli(f"{words} --file", path)

    return on


def verdicts(outcome):
    return [(row["target"], row["reason"]) for row in outcome.json]


def test_a_row_goes_by_a_name_or_its_line(run):
    assert (
        run("passed,cards,answer\n0,3388,", "check").out
        == "line 2: 3 3 8 8 for 24: Wrong (unreadable): no answer.\n"
    )
    assert run("passed,Your name,cards,answer\n0,Ann,3388,", "check").out.startswith("Ann: ")


@pytest.mark.parametrize(
    ("row", "column"),
    [
        ({"answer": ["8*3", RIGHT]}, ""),
        ({"answer": [[{"role": "assistant", "content": each}] for each in ("8*3", RIGHT)]}, ""),
        ({"A": "8*3", "B": RIGHT}, "--column answer=A,B"),
        ({"samples": [{"text": "8*3"}, {"text": RIGHT}]}, "--column answer=samples.*.text"),
    ],
)
def test_several_answers_a_row(run, row, column):
    outcome = run(
        json.dumps({"model": "m", "cards": "3388"} | row),
        f"check --by model --format json {column}",
    )
    assert verdicts(outcome) == [(24, "wrong_cards"), (24, "correct")]
    assert outcome.err.endswith(
        "m: 1 of 2 (50.00%); hands solved at least once: 1 of 1 (100.00%)\n"
    )


FORM = f'Timestamp,Name,"Make 24 from 3, 3, 8, 8"\n1,李雷,8 × 3\n2,李雷,{RIGHT}\n3,Bo,\n'


@pytest.mark.parametrize("column", ["3", "Make 24 from 3, 3, 8, 8"])
def test_one_question_of_a_form(tmp_path, cli, column):
    (path := tmp_path / "form.csv").write_text(FORM, encoding="utf-8")
    words = "check 3 3 8 8 --by name --summary --format json --file"
    assert cli(words, path, "--column", f"answer={column}").json == [
        {"group": "Bo", "answers": 1, "correct": 0, "hands": 1, "hands_solved": 0, "errors": 0},
        {"group": "李雷", "answers": 2, "correct": 1, "hands": 1, "hands_solved": 1, "errors": 0},
    ]


def test_a_file_for_excel(run, tmp_path):
    words = f"check 3388 --column answer=3 -o {tmp_path}"
    assert run(FORM, f"{words}/marks.csv")[:2] == (0, "")
    written = (tmp_path / "marks.csv").read_bytes().decode()
    assert written.startswith("\ufeffcards,") and "李雷,8 × 3" in written
    run(FORM, f"{words}/all.jsonl --summary")
    assert json.loads((tmp_path / "all.jsonl").read_text())["group"] is None
    run(FORM, f"{words}/input").assert_error("holds the answers")


@pytest.fixture
def saved(tmp_path):
    def save(text):
        path = tmp_path / "input"
        path.write_bytes(text if isinstance(text, bytes) else text.encode())
        return path

    return save


def test_check_one_answer(cli):
    assert cli("check 3 3 8 8 --answer 8/(3-8/3)").status == 0
    wrong = cli("check 8 3 8 3 --answer 1*2*3*4 --format json")
    assert wrong.status == 1
    assert wrong.json == {
        "cards": [3, 3, 8, 8],
        "target": 24,
        "variant": "standard",
        "correct": False,
        "reason": "wrong_cards",
        "expression": "1*2*3*4",
        "message": "1 is not one of the cards",
        "value": "24",
    }


def test_check_a_file(saved, cli):
    rows = [
        {"id": 1, "nums": [3, 3, 8, 8], "Answer": "8/(3-8/3)"},
        {"id": 2, "nums": [8, 8, 3, 3], "Answer": None},
        {"id": 3, "nums": [1, 2, 3, 4], "Answer": "1+2+3+4 \ud800"},
    ]
    outcome = cli("check --format json --file", saved(json.dumps(rows)))
    assert outcome.status == 0
    assert [row["reason"] for row in outcome.json] == ["correct", "unreadable", "wrong_value"]
    assert [row["input"] for row in outcome.json] == rows
    assert outcome.err == (
        "Correct answers: 1 of 3 (33.33%)\n"
        "Hands with at least one correct answer: 1 of 2 (50.00%)\n"
        "  correct: 1\n  unreadable: 1\n  wrong_value: 1\n"
    )
