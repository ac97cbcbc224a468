"""A key or a target under another name is never missed."""

import csv
import json
from random import Random

import pytest

import s24db
from tests.helpers import arguments_of

KEY, WRONG = "8/(3-8/3)", "8+8+3+3"


@pytest.fixture
def run(tmp_path, cli):
    def on(content, *words):
        text = content if isinstance(content, str) else "\n".join(map(json.dumps, content))
        (path := tmp_path / "input").write_text(text, "utf-8")
        return cli("check --format json --file", path, *words)

    return on


@pytest.mark.parametrize(
    ("content", "path"),
    [
        (f"Name,Cards,Model answer,Pupil wrote\nAnn,3 3 8 8,{KEY},{WRONG}", "Pupil wrote"),
        (f"cards,答案,学生写的\n3 3 8 8,{KEY},\n3 3 8 8,{KEY},{WRONG}", "学生写的"),
        ([{"nums": [3, 3, 8, 8], "answer": KEY, "text": f"I think {WRONG}"}], "text"),
        (
            [{"nums": "3388", "output": KEY, "choices": [{"message": {"content": WRONG}}]}],
            "choices.0.message.content",
        ),
        ([{"nums": "3388", "expression": KEY, "samples": [WRONG, "?"]}], "samples.0"),
    ],
)
def test_a_column_that_may_be_the_key_is_not_marked(run, content, path):
    refusal = run(content)
    refusal.assert_error(path)
    options = arguments_of(refusal.err.rsplit(" or ", 1)[1])
    assert run(content, *options).json[-1]["reason"] == "wrong_value"


@pytest.mark.parametrize("name", ["Make", "result", "Ziel", "ground_truth", "Number to reach"])
def test_a_target_under_another_name_is_not_taken_for_24(run, name):
    content = f"Numbers,{name},Answer\n1 2 3 4,24,1*2*3*4\n1 2 3 4,10,1+2+3+4"
    run(content).assert_error(f"may have its target in {name}")
    assert [each["correct"] for each in run(content, "--column", f"target={name}").json] == [1, 1]
    assert [each["correct"] for each in run(content, "--column", "target=none").json] == [1, 0]


def test_a_column_named_target_can_be_ignored(run):
    log = [{"nums": "3388", "target": KEY, "variant": "chat", "output": WRONG}]
    assert "--column target=none" in run(log).err
    (verdict,) = run(log, "--column", "target=none", "--column", "variant=none").json
    assert (verdict["target"], verdict["reason"]) == (24, "wrong_value")


@pytest.mark.parametrize(
    "content",
    [
        "ID,Age,Date,Score,Comment,Cards,Answer\n10,10,1/2/2027,10,Try 4 x 6 next,1 2 3 4,1+2+3+4",
        "Seat,Cards,Answer\n10,1 2 3 4,1+2+3+4\n11,1 2 3 4,1*2*3*4\n12,1 2 3 4,4*(1+2+3)",
        f"Code,Cards,Answer,Expected,Answer key\n3-3-8-8,3 3 8 8,{WRONG},{KEY},{KEY}",
        [
            {
                "nums": "3388",
                "prompt": "Use 3, 3, 8 and 8, as in 1*2*3*4 = 24",
                "output": WRONG,
                "n": 1,
            }
        ],
        [{"nums": "3388", "completion": WRONG, "reasoning": KEY}],
    ],
)
def test_an_ordinary_file_needs_no_option(run, content):
    outcome = run(content)
    assert outcome.status == 0 and not outcome.json[0]["correct"]


@pytest.mark.parametrize("name", ["a.csv", "a.jsonl", "a.md", "a.xlsx"])
def test_what_the_product_writes_reads_back(run, cli, tmp_path, name):
    run(f"cards,answer\n3 3 8 8,{KEY}")
    for words in ["check --explain"] + ["lookup --steps", "lookup --hint"] * (name != "a.jsonl"):
        cli(f"{words} --file", tmp_path / "input", "-o", tmp_path / name)
        assert cli("check --format json --file", tmp_path / name).json[0]["correct"]


@pytest.mark.parametrize(
    "column", [[10, 10], ["10", "10"], [10.0, 24.0], [24, 24], 10, [{"value": 10}] * 2]
)
def test_reward_never_takes_24_beside_a_column_of_whole_numbers(column):
    with pytest.raises(s24db.InputError, match="the target may be in ground_truth"):
        s24db.reward(["", ""], nums=[[1, 2, 3, 4]] * 2, ground_truth=column)
    assert s24db.reward(["", ""], nums=[[1, 2, 3, 4]] * 2, target=24, ground_truth=column) == [0, 0]


def test_reward_minds_no_other_column_and_scores_an_empty_message():
    others = {
        "ids": [[1], [2]],
        "done": [True, False],
        "weight": [1, 0.5],
        "cards_as_text": [["1", "2"]] * 2,
    }
    chats = [
        [{"role": "assistant", "content": each}] for each in (None, "<answer>1*2*3*4</answer>")
    ]
    assert s24db.reward(chats, nums=[[1, 2, 3, 4]] * 2, **others) == [0.0, 1.0]


@pytest.mark.parametrize("hidden", ["target", "answers"])
def test_under_a_random_name_a_file_is_marked_rightly_or_refused(tmp_path, cli, hidden):
    dealt = s24db.deal(60, targets="20-28" if hidden == "target" else 24, seed=1)
    for random in map(Random, range(40)):
        name = "".join(random.choices("bcdfghjkmqvwxz 目值", k=random.randint(3, 9))).strip() or "x"
        rows, expected = [], []
        for puzzle in random.sample(dealt, random.randint(1, 8)):
            key, slip = puzzle.solutions[0].expression, "{}*{}*{}*{}".format(*puzzle.cards)
            written = key if not rows or random.random() < 0.6 else slip
            expected.append(s24db.check(puzzle, written).correct)
            own = (
                {"answer": written, name: puzzle.target}
                if hidden == "target"
                else {"answer": key, name: written}
            )
            rows.append({"id": len(rows), "cards": " ".join(map(str, puzzle.cards))} | own)
        with (path := tmp_path / "rows.csv").open("w", newline="", encoding="utf-8") as file:
            csv.writer(file).writerows([rows[0], *(each.values() for each in rows)])
        outcome = cli("check --format json --file", path)
        if outcome.status == 2:
            outcome.assert_error(" ".join(name.split(" ")))
            outcome = cli(
                "check --format json --file", path, "--column", f"{hidden.rstrip('s')}={name}"
            )
        else:  # Only targets that count up can pass, and they are not marked here.
            assert [row[name] for row in rows] == [*range(rows[0][name], rows[-1][name] + 1)]
            continue
        assert [each["correct"] for each in outcome.json] == expected


@pytest.mark.parametrize(
    ("role", "cell"),
    [
        ("target", "variant B"),
        ("variant", "target practice"),
        ("variant", "standard+no-addition+no-subtraction+no-multiplication+no-division"),
    ],
)
def test_the_column_to_ignore_is_the_one_that_cannot_be_read(run, role, cell):
    log = [{"nums": "3388", "target": 24, "variant": "standard", "completion": KEY, role: cell}]
    assert f"--column {role}=none" in run(log).err
    assert run(log, "--column", f"{role}=none").json[0]["correct"]


def every_reading(cli, path):
    """The outcome of each command that takes its targets from this file."""
    (form := path.with_name("form.csv")).write_text("Name,Q1,Q2\nAnn,none,none\n")
    commands = ["lookup --file", "deal --file", "check --file", "moves --file"]
    commands.append(f"check --file {form.name} --column answer=Q1,Q2 --questions")
    return [cli(words, path) for words in commands]


@pytest.mark.parametrize("answers", [("1*2*3*4", KEY), ("1+2+3+4", WRONG), ("", "none")])
@pytest.mark.parametrize(
    ("title", "name", "values", "doubt"),
    [
        ("", "Make", (10, 22), "in Make"),
        ("", "Make", (24, 24), "in Make"),
        ("", "Level", (2, 1), "in Level"),
        ("", "Goal of the week", ("", ""), "in Goal of the week"),
        ("Target,10\n", "Note", ("", ""), "title in line 1"),
        ("Class 4\n# our GOAL is ten\n", "Note", ("", ""), "title in line 2"),
        ("Class 4\n", "Make", (10, ""), None),
        ("", "Make", (10, 2.5), None),
        ("", "Nr", (901, 902), None),
        ("", "Done", (1, 0), None),
        *(("", name, (10, 22), None) for name in ("userId", "Age", "Score (of 30)", "Due date")),
    ],
)
def test_a_file_is_in_doubt_for_every_command_or_for_none(
    tmp_path, cli, monkeypatch, answers, title, name, values, doubt
):
    monkeypatch.chdir(tmp_path)
    rows = map("{},{},{}\n".format, ["1 2 3 4", "3 3 8 8"], values, answers)
    (path := tmp_path / "hands.csv").write_text(f"{title}Numbers,{name},Answer\n{''.join(rows)}")
    for outcome in every_reading(cli, path):
        if doubt:
            outcome.assert_error("may have its target", doubt)
        else:
            assert outcome.status == 0, outcome.err


@pytest.mark.parametrize(("numbered_rows", "status"), [(99, 0), (100, 2)])
def test_just_the_first_hundred_rows_count(run, numbered_rows, status):
    assert (
        run("Cards,Make,Answer\n" + "4 6 1 1,10,\n" * numbered_rows + "4 6 1 1,,").status == status
    )


def test_a_question_of_several_lines_is_no_title(run):
    assert (
        run(f'"Hello.\nThe goal is fun.\nYour answer",Cards\n{KEY},3 3 8 8').err.count("title") == 0
    )


@pytest.mark.parametrize("extension", ["csv", "md", "xlsx"])
@pytest.mark.parametrize("spelt", [str.title, str.upper, str.lower])
@pytest.mark.parametrize("command", ["check --explain", "lookup --nearest", "moves"])
def test_every_table_reads_back_with_a_users_columns(tmp_path, cli, command, spelt, extension):
    header = spelt("name,cards,target,variant,answer,correct,solution count,value,solvable")
    (path := tmp_path / "0.csv").write_text(f"{header}\nAnn,4 3 2 1,10,whole,1+2+3+4,x,7,8,9\n")
    for name in "12":
        earlier, path = path, tmp_path / f"{name}.{extension}"
        assert cli(f"{command} --file", earlier, "-o", path).status == 0
        (verdict,) = cli("check --format json --file", path).json
        assert [verdict[key] for key in ("target", "variant", "correct")] == [10, "whole", True]
        assert len(cli("deal -n 1 -t 10 --format json --exclude", path).json) == 1


@pytest.mark.parametrize("extension", ["csv", "md", "xlsx"])
@pytest.mark.parametrize(
    "words",
    [
        ["export", "--steps"],
        ["deal", "--sheets", "2", "--seed", "1"],
        ["stats", "--by", "hand", "--limit", "9"],
        ["sql", "SELECT * FROM classic WHERE solvable LIMIT 9"],
        ["sql", "SELECT * FROM solutions LIMIT 9"],
    ],
    ids=lambda words: " ".join(words),
)
def test_every_table_of_hands_reads_back(small_db, tmp_path, cli, words, extension):
    path = tmp_path / f"a.{extension}"
    assert cli("", *words, "--db", small_db, "-o", path).status == 0
    found = cli("lookup --format json --db", small_db, "--file", path).json
    assert found and all(each["solvable"] for each in found)


@pytest.mark.parametrize("rows", ['[[[1, 2, 3, 4], "1*2*3*4"]]', '[["1 2 3 4", "1*2*3*4"]]'])
def test_rows_that_are_lists_get_advice_that_works(run, rows):
    options = arguments_of(run(rows).err.rsplit(" with ", 1)[1])
    assert run(rows, *options).json[0]["correct"]
