"""No output replaces what the user needs, and no hand slips into the wrong set."""

import os
import subprocess
from pathlib import Path

import pytest

import s24db
from s24db.output.files import text_output
from tests.helpers import S24DB, names_in, not_on_windows, sql

HANDS = "cards,answer\n3 3 8 8,8*3\n"


@pytest.fixture(autouse=True)
def folder(small_db, tmp_path, monkeypatch):
    monkeypatch.setenv("S24DB_PATH", str(small_db))
    monkeypatch.chdir(tmp_path)
    for name in "mine.csv", "mine-key.html":
        Path(name).write_text(HANDS)


@pytest.mark.parametrize(
    "words",
    [
        "deal --file mine.csv -o mine.csv",
        "deal --seed 1 --exclude mine.csv -o ./mine.csv",
        "deal --yes --exclude mine.csv -o link.csv",
        "deal --file mine-key.html -o mine.html",
        "export --exclude mine-key.html --exclude mine.csv -o mine.csv",
        "play --exclude mine.csv -o mine.csv",
        "check --file link.csv -o mine.csv",
    ],
)
def test_an_output_never_replaces_an_input(cli, words):
    os.link("mine.csv", "link.csv")
    cli(words).assert_error("holds the")
    assert Path("mine.csv").read_text() == Path("mine-key.html").read_text() == HANDS


@pytest.mark.parametrize("words", ["check --file -", "deal --file -", "sql -"])
def test_nor_the_file_on_standard_input(words):
    with open("mine.csv") as given:
        command = [*S24DB, *words.split(), "-o", "mine.csv"]
        done = subprocess.run(command, stdin=given, capture_output=True)
    assert done.returncode == 2 and b"holds the" in done.stderr
    assert Path("mine.csv").read_text() == HANDS


@pytest.mark.parametrize("words", ["export", "deal --yes", "sql", "check 46 --answer 1"])
def test_nor_any_database(cli, words):
    sql("own.sqlite", "CREATE TABLE marks AS SELECT 1")
    cli(f"{words} --format csv -o own.sqlite").assert_error("is a SQLite database")
    assert sql("own.sqlite", "SELECT * FROM marks") == [(1,)]


def test_a_deal_that_cannot_be_made_again_replaces_nothing_unasked(cli, monkeypatch):
    for name in "mine.csv", "mine.html":
        cli(f"deal -o {name}").assert_error("--yes")
    assert Path("mine.csv").read_text() == HANDS and not Path("mine.html").exists()
    assert cli("deal --seed 1 -o mine.csv").status == cli("deal --yes -o mine.csv").status == 0
    monkeypatch.setattr("sys.stdin.isatty", lambda: True)
    monkeypatch.setattr("click.confirm", lambda *_, **__: True)
    assert cli("deal -o mine.html").status == 0


def test_an_export_removes_the_draft_of_a_killed_one_and_no_other(small_db, tmp_path):
    (folder := tmp_path / "out").mkdir()
    for name in ".o.csv.1.part", ".p.csv.1.part":
        (folder / name).write_text("half")
    with text_output(str(folder / "o.csv")):  # Another, which is still running.
        subprocess.run([*S24DB, "export", "-o", folder / "o.csv", "--db", small_db], check=True)
        running = [f".o.csv.{os.getpid()}.{kind}" for kind in ("lock", "part")]
        assert names_in(folder) == [*running, ".p.csv.1.part", "o.csv"]
    assert names_in(folder) == [".p.csv.1.part", "o.csv"]


@not_on_windows("needs Unix permissions")
@pytest.mark.parametrize("mode", [0o600, 0o664])
def test_a_replaced_file_keeps_its_permissions(cli, mode):
    os.chmod("mine.csv", mode)
    assert cli("export -o mine.csv").status == 0
    assert os.stat("mine.csv").st_mode & 0o777 == mode


@pytest.mark.parametrize("command", ["lookup", "moves"])
def test_results_never_replace_their_own_file(cli, command):
    cli(f"{command} --file mine.csv -o mine.csv").assert_error("holds the hands")


def test_a_random_choice_from_a_file_is_not_replaced(cli):
    for words in "", "-n 1 --seed 1", "-n 1 --yes":
        assert cli(f"deal --file mine.csv -o p.html {words}").status == 0
    cli("deal --file mine.csv -o p.html -n 1").assert_error("cannot be made again", "--yes")


def test_keys_replace_only_keys(cli):
    cli("deal --seed 1 -o mine.html").assert_error("mine-key.html", "--yes")
    with pytest.raises(s24db.InputError, match="yes=True"):
        s24db.save(s24db.deal(), "mine.html")
    assert Path("mine-key.html").read_text() == HANDS and not Path("mine.html").exists()
    assert cli("deal --seed 1 -o mine.html --yes").status == 0
    assert cli("deal --seed 2 -o mine.html").status == 0
