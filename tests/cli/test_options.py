"""Every option that is given acts, or is named in a note or an error.

The options come from the commands' definitions, and their values from their types.
"""

import re
import shutil
from functools import cache
from itertools import permutations, product

import click
import pytest

import s24db
from s24db import pool
from s24db.cli.main import COMMANDS
from s24db.cli.main import s24db as group
from s24db.game.cards import hand_text
from s24db.store import reader
from s24db.store.connections import connect

# For each command, its ways of working. An option must act on one of a way's lines.
FILES = [["--file hands.csv --format json"], ["--file own.csv --format json"]]
WAYS = {
    "lookup": [
        ["1 2 3 4", "1 1 1 1", "K Q 2 2", "2 2 3 4 --format json"],
        *FILES,
    ],
    "check": [
        ["K Q 2 2 --answer K+Q+2+2", "K Q 2 2 --answer \\boxed{K+Q+2+2} --format json"],
        *FILES,
    ],
    "moves": [["K Q 2 2"], *FILES],
    "deal": [
        [
            "--seed 5 -n 30",
            "--seed 5 -n 9 -t 10",
            "--seed 5 -n 1 --format json",
            "--seed 5 -n 5 --max-card 4 --format json",
        ],
        ["--seed 5 -n 30 --format html", "--seed 5 -n 30 -t 7 --format html"],
        ["--seed 5 -n 30 --format csv"],
        ["--file hands.csv"],
        ["--file own.csv"],
    ],
    "export": [["", "-v ordered"]],
    "play": [["-o game.html"]],
    "stats": [["", "--by card"]],
    "sql": [["VALUES(1)"], [""]],
    "build": [["--hand-size 2", "-t 24 -v whole"]],
    "verify": [["--format json"]],
    "info": [[""]],
}
VALUES = {
    "N": ["6", "2", "0", "5", "10", "24"],
    "2..6": ["3"],
    "SPEC": ["faces-ten", "2-5", "10", "1000"],
    "PATH": ["other.db"],
    "F": ["own.csv", "aces.csv"],
    "FILE": ["out.csv", "out.svg"],
    "TEXT": ["1+1", "K+Q+2+2"],
    "COLUMN": ["id"],
    "SHARES": ["a=0.5,b=0.5"],
    "ROLE=NAME": ["cards=other", "cards=cards"],
    "NAME": ["utf-16"],
    "NAME=VALUE": ["t=24"],
    "KEY": ["-deals"],
}
# What the option asks for is so already.
NEEDS_NO_NOTE = {
    ("build", "--yes", None): "a small job asks nothing",
    ("deal", "--answers", "--steps"): "the steps come under their answers",
}
HANDS = [
    "1 2 3 4",
    "2 2 2 3",
    "1 5 5 5",
    "1 1 1 1",
    "K Q 2 2",
    "4 4 2",
    "2 3 4",
    "1 4 6",
    "2 2 3 4",
]


def options_of(name):
    return [each for each in group.get_command(None, name).params if isinstance(each, click.Option)]


def uses_of(option):
    if option.is_flag:
        return [option.opts[0], *option.secondary_opts]
    values = getattr(option.type, "choices", None) or VALUES[option.metavar]
    return [f"{option.opts[0]} {value}" for value in values]


@pytest.fixture(scope="module")
def originals(tmp_path_factory):
    folder = tmp_path_factory.mktemp("options")
    s24db.build(folder / "usual.db", deck="1-6", targets="10,24")
    s24db.build(folder / "other.db", deck="faces-ten", targets=24, variants="standard")
    rows = [f"{at},{hand},4 6,1*2*3*4" for at, hand in enumerate(HANDS)]
    (folder / "hands.csv").write_text("\n".join(["id,cards,other,answer", *rows]))
    own = [f"{row},24,standard" for row in rows]
    (folder / "own.csv").write_text("\n".join(["id,cards,other,answer,target,variant", *own]))
    aces = [f"1 {hand_text(rest)}" for size in (2, 3) for rest in product(range(1, 7), repeat=size)]
    (folder / "aces.csv").write_text("\n".join(["cards", *aces, HANDS[1]]))
    return folder


@pytest.fixture
def observe(originals, tmp_path, monkeypatch, cli):
    """What a command line does (status, output, files, pools, connections), and what it says."""
    started, start_pool = [], pool.ProcessPoolExecutor
    monkeypatch.setattr(
        pool, "ProcessPoolExecutor", lambda n, *rest: started.append(n) or start_pool(n, *rest)
    )
    monkeypatch.setattr(reader, "connect", lambda path: started.append(path) or connect(path))
    monkeypatch.setenv("S24DB_PATH", "usual.db")
    monkeypatch.chdir(tmp_path)

    @cache
    def run(words):
        started.clear()
        shutil.copytree(originals, tmp_path, dirs_exist_ok=True)
        status, out, err = cli(words)
        written = [path for path in tmp_path.iterdir() if not (originals / path.name).exists()]
        files = [(path.name, path.read_bytes(), path.unlink()) for path in written]
        out = re.sub(r'in [0-9.]+ s|"(seconds|\w+_solved)": [0-9.]+|a sample of [0-9,]+', "", out)
        return (status, out, files, started.copy(), "--by" in words and err), err

    return run


def is_heard(observe, name, option, lines):
    working = [line for line in lines if observe(f"{name} {line}")[0][0] != 2]
    for line, use in product(working, uses_of(option)):
        before, _ = observe(f"{name} {line}")
        after, said = observe(f"{name} {line} {use}")
        assert "unexpected" not in said
        if before != after or use.split()[0] in said:
            return True
    return not working


@pytest.mark.parametrize("name", COMMANDS)
def test_each_option(observe, name):
    for lines in WAYS[name]:  # A command that always failed would ignore no option.
        assert any(observe(f"{name} {line}")[0][0] != 2 for line in lines), lines
    ignored = [
        (lines[0], option.opts[0])
        for lines, option in product(WAYS[name], options_of(name))
        if (name, option.opts[0], None) not in NEEDS_NO_NOTE
        and not is_heard(observe, name, option, lines)
    ]
    assert not ignored, " ".join(map(str, ignored))


@pytest.mark.slow
@pytest.mark.parametrize("name", ["lookup", "check", "moves", "deal", "export", "stats", "info"])
def test_each_option_beside_each_other(observe, name):
    ignored = [
        (other.opts[0], option.opts[0])
        for other, option in permutations(options_of(name), 2)
        if (name, option.opts[0], other.opts[0]) not in NEEDS_NO_NOTE
        and not is_heard(
            observe,
            name,
            option,
            [f"{line} {use}" for use in uses_of(other) for line in WAYS[name][0]],
        )
    ]
    assert not ignored, " ".join(map(str, ignored))


@pytest.mark.parametrize(
    ("words", "named"),
    [
        ("deal -v whole -v ordered", "--variant was given more than once"),
        ("lookup 1234 -t 24 -t 10", "--target was given more than once"),
        ("deal --one --all", "--one or --all was given more than once"),
        ("lookup 1234 --hint --steps", "--steps has no effect"),
        ("deal --title A --format csv", "--title has no effect"),
        ("deal --split a=1 --format html", "--split has no effect"),
        ("lookup --file own.csv --targets 24", "own targets are not read"),
        (
            "deal --file hands.csv --max-skill multiplication",
            "line 4: 1 5 5 5 for 24 does not pass --max-skill",
        ),
        ("build --repair --one", "--one has no effect"),
        ("build --one --rebuild -t 24 -v whole", "--one has no effect"),
    ],
)
def test_notes(observe, words, named):
    (status, *_), said = observe(words)
    assert status == 0 and said.count(named) == 1


def test_options_filter_a_teachers_file(observe):
    (_, out, *_), said = observe("deal --file hands.csv --max-card 5 --hand-size 3")
    assert out.startswith("1. 2 4 4 for 24") and out.count("\n") == 2
    assert "line 6: 2 2 12 13 does not pass --hand-size or --max-card" in said


def test_targets_may_be_repeated_and_a_limit_holds_for_one_solution(cli):
    rows = cli("lookup 1234 --targets 24 --targets 10 --one --limit 0 --format json").json
    assert [(row["target"], row["solvable"], row["solutions"]) for row in rows] == [
        (10, True, []),
        (24, True, []),
    ]


def test_calls_warn_as_commands_note(tmp_path):
    with pytest.warns(UserWarning, match="--title has no effect") as caught:
        s24db.save([], tmp_path / "a.csv", title="A")
    assert caught[0].filename == __file__
