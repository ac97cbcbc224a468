"""Odd files, failing systems, and jobs that could not end."""

import errno
import json
import os
import sqlite3
import subprocess
import zipfile
from contextlib import closing

import openpyxl
import pytest

import s24db
from s24db.commands.build import estimate
from s24db.game.decks import read_deck
from s24db.game.questions import Game
from s24db.game.targets import ALL_TARGETS
from s24db.game.variants import variant_named
from s24db.output.files import text_output
from s24db.solving import one_solution
from tests.support import S24DB, names_in, sql


@pytest.mark.parametrize("journal", ["wal", "delete"])
@pytest.mark.parametrize("page_size", [1024, 16384])
def test_a_repair_keeps_the_page_size(small_db, journal, page_size):
    with closing(sqlite3.connect(small_db)) as connection:
        connection.executescript(
            f"PRAGMA page_size={page_size}; VACUUM; PRAGMA journal_mode={journal}"
        )
    s24db.build(small_db, repair=True)
    assert sql(small_db, "SELECT * FROM pragma_page_size, pragma_journal_mode") == [
        (page_size, journal)
    ]
    assert s24db.verify(small_db)


def test_an_export_removes_the_draft_of_a_killed_one_and_no_other(small_db, tmp_path):
    (folder := tmp_path / "out").mkdir()
    for name in ".o.csv.1.part", ".p.csv.1.part":
        (folder / name).write_text("half")
    with text_output(str(folder / "o.csv")):  # Another, which is still running.
        subprocess.run([*S24DB, "export", "-o", folder / "o.csv", "--db", small_db], check=True)
        running = [f".o.csv.{os.getpid()}.{kind}" for kind in ("lock", "part")]
        assert names_in(folder) == [*running, ".p.csv.1.part", "o.csv"]
    assert names_in(folder) == [".p.csv.1.part", "o.csv"]


def test_every_row_of_an_export_has_the_same_keys(default_db, cli):
    words = "export -v ordered -v ordered-left-to-right --max-card 4 --format jsonl --db"
    rows = list(map(json.loads, cli(words, default_db).out.splitlines()))
    assert {tuple(each) for row in rows for each in row["solutions"]} == {
        ("expression", "sequence")
    }


def test_columns_that_are_merged_whole(tmp_path, cli):
    book = openpyxl.Workbook()
    for row in ["cards", "answer"], ["3 3 8 8", "8/(3-8/3)"]:
        book.active.append(row)
    book.active.merge_cells("D1:E2")
    book.save(tmp_path / "a.xlsx")
    with (
        zipfile.ZipFile(tmp_path / "a.xlsx") as old,
        zipfile.ZipFile(tmp_path / "b.xlsx", "w") as new,
    ):
        for name in old.namelist():
            new.writestr(name, old.read(name).replace(b'"D1:E2"', b'"D1:XFD1048576"'))
    assert cli("check --format json --file", tmp_path / "b.xlsx").json[0]["correct"]


@pytest.mark.parametrize("variant", ["countdown", "standard+no-subtraction"])
def test_negative_cards_can_make_a_negative_target(variant):
    assert s24db.deal(1, -2, variant, deck="-2..2")[0].solvable


@pytest.mark.parametrize("words", ["--hand-size 6", "-v standard+all"])
def test_a_huge_build_is_refused_without_solving(cli, monkeypatch, words):
    monkeypatch.setattr("s24db.solving.reach.one_tree", None)
    monkeypatch.setattr("shutil.disk_usage", lambda _: type("Disk", (), {"free": 10**12}))
    cli(f"build {words} --targets all").assert_error("--yes")


@pytest.mark.slow
@pytest.mark.parametrize("variant", ["standard", "countdown", "whole+factorial"])
def test_the_estimate_for_one_solution(tmp_path, variant):
    real = s24db.build(
        tmp_path / "a.db", deck="3-7", targets="all", variants=variant, one=True
    ).size_bytes
    game = Game(read_deck("3-7"), variant_named(variant), 4, ALL_TARGETS, one=True)
    assert 0.5 < estimate.sampled_size(game) / real < 2


def test_puzzles_with_extras_come_as_they_are_found(monkeypatch):
    asked, solve = [], one_solution.one_solution_each
    monkeypatch.setattr(
        one_solution, "one_solution_each", lambda *each: asked.append(each[1].size) or solve(*each)
    )
    puzzles = s24db.solve("3 4 7 11", variant="standard+factorial", targets="all", lazy=True)
    assert next(iter(puzzles)).target < -(10**17) and asked == [one_solution.FIRST_LOT]


def test_many_late_columns_get_one_note(tmp_path, cli):
    rows = (json.dumps({"cards": "4 6", "answer": "4*6", f"key{n}": 1}) for n in range(50))
    (path := tmp_path / "a.jsonl").write_text("\n".join(rows))
    assert cli("check -t 24 --format csv --file", path).err.count("so it lacks") == 1


@pytest.mark.parametrize("frame", ["{row}\n{row}", "[{row}]"])
@pytest.mark.parametrize(
    ("value", "cause"),
    [("[" * n + "]" * n, "levels deep") for n in (400, 50_000)] + [("9" * 5000, "too many digits")],
    ids=["deep", "deeper", "huge"],
)
def test_json_past_its_limits(tmp_path, cli, frame, value, cause):
    (path := tmp_path / "a.json").write_text(frame.format(row=f'{{"cards": "3388", "x": {value}}}'))
    status, _, said = cli("lookup --format jsonl --file", path)
    assert status == 2 and cause in said and "sys." not in said and "recursion" not in said


def test_a_failing_file_is_named_and_a_traceback_can_be_had(tmp_path, cli, monkeypatch):
    def fail(*_, **__):
        raise OSError(errno.EACCES, "Permission denied", "/some/template.html")

    monkeypatch.setattr("s24db.output.worksheet.render", fail)
    cli("deal -o", tmp_path / "a.html").assert_error("cannot use /some/template.html")
    monkeypatch.setenv("S24DB_DEBUG", "1")
    for words in ["deal -o", tmp_path / "a.html"], ["lookup 1"]:
        said = cli(*words).err
        assert "Traceback" in said and said.splitlines()[-1].startswith("Error: ")
