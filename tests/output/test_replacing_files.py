"""No output replaces what the user needs, and no hand slips into the wrong set."""

import gzip
import json
import os
import shlex
import subprocess
from pathlib import Path

import pandas
import pytest

import s24db
from s24db.output.files import text_output
from tests.helpers import ROOT, S24DB, names_in, not_on_windows, sql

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
        assert cli(f"deal --file mine.csv -o p.md {words}").status == 0
    cli("deal --file mine.csv -o p.md -n 1").assert_error("cannot be made again", "--yes")


def test_a_worksheet_and_its_keys_are_replaced_together_or_not_at_all(cli):
    cli("deal --seed 1 -o mine.html").assert_error("mine-key.html", "--yes")
    with pytest.raises(s24db.InputError, match="yes=True"):
        s24db.save(s24db.deal(), "mine.html")
    assert Path("mine-key.html").read_text() == HANDS and not Path("mine.html").exists()
    assert cli("deal --seed 1 -o mine.html --yes").status == 0
    assert cli("deal --seed 1 -o mine.html").status == 0
    os.remove("mine-key.html")
    cli("deal --seed 2 -o mine.html").assert_error("replace mine.html;")
    assert not Path("mine-key.html").exists()


@pytest.mark.parametrize(
    "words",
    [
        *(f"{command} --file mine.csv -o book.xlsx" for command in ("check", "lookup", "moves")),
        *(f"{command} -o book.xlsx" for command in ("lookup 3388", "moves 4 6", "stats", "sql")),
        "check 3388 --answer 8/(3-8/3) -o book.xlsx",
        "check --file mine.csv --summary -o book.XLSX",
        "lookup 3388 --targets 1-30 -o book.xlsx",
        "export --max-card 4 -o book.xlsx",
        "deal --seed 5 -o book.xlsx",
        "deal --seed 5 -o term.html",
        "play --max-card 10 -o term.htm",
    ],
)
def test_a_document_gets_other_bytes_only_with_consent(cli, monkeypatch, words):
    (path := Path(words.split()[-1])).write_text("edited")
    cli(words).assert_error(f"would replace {path}", "--yes")
    assert path.read_text() == "edited"
    assert cli(f"{words} --yes").status == 0
    written = path.read_bytes()
    monkeypatch.setattr("time.time", lambda: 2e9)  # The time of day must make no difference.
    assert cli(words).status == 0 and path.read_bytes() == written != b"edited"


def test_the_game_is_no_document():
    released = ROOT / "tests" / "browser" / "three-cards-at-20f6578.html.gz"
    Path("game.html").write_bytes(gzip.decompress(released.read_bytes()))
    for most in 3, 4:
        assert b"tables" in s24db.play("game.html", max_card=most).read_bytes()


@pytest.mark.parametrize("name", ["a.md", "a.xlsx"])
@pytest.mark.parametrize(
    ("words", "has_them"), [("--sheets 2", False), ("--sheets 2 --answers", True), ("", True)]
)
def test_sheets_for_pupils_have_no_solutions(cli, name, words, has_them):
    cli(f"deal {words} -o {name}")
    assert ("solutions" in next(s24db.read_rows(name)).input) == has_them


@pytest.mark.parametrize("words", ["deal -n 2000000 -o d.xlsx", "lookup --file x --workers 62"])
def test_what_is_past_a_limit_is_refused_before_any_work(cli, words):
    cli(words).assert_error("1,048,576" if "xlsx" in words else "1 to 61")


def in_a_shell(words):
    return subprocess.run(f"{shlex.join(S24DB)} {words}", shell=True, capture_output=True)


@not_on_windows("needs a Unix shell")
@pytest.mark.parametrize("closed", [">&-", "2>&-", "<&- >&- 2>&-"])
@pytest.mark.parametrize(
    "words", ["lookup 3388", "lookup --file mine.csv", "check --file mine.csv"]
)
def test_a_closed_stream_does_not_keep_a_file_from_being_written(words, closed):
    assert in_a_shell(f"{words} -o a.csv {closed}").returncode == 0
    assert "3 3 8 8" in Path("a.csv").read_text()


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs a device that is always full")
@pytest.mark.parametrize("words", ["--format xlsx >/dev/full", "--format xlsx -o /dev/full", ">&-"])
def test_output_that_cannot_be_written_is_one_error(words):
    done = in_a_shell(f"export {words}")
    assert done.returncode == 2 and done.stderr.count(b"\n") == 1


def test_a_long_cell_with_windows_line_ends_is_whole_in_a_workbook(cli):
    Path("a.jsonl").write_text(json.dumps({"cards": "4 6", "text": "1234567x\r\n" * 3000}))
    cli("lookup --file a.jsonl -o a.xlsx")
    assert pandas.read_excel("a.xlsx")["text"][0] == "1234567x\n" * 3000
    Path("a.jsonl").write_text(json.dumps({"cards": "4 6", "text": "\x01" * 9000}))
    cli("lookup --file a.jsonl -o b.xlsx").assert_error("characters in a cell")


def test_equal_numbers_keep_their_own_spelling(cli):
    Path("a.jsonl").write_text(
        "\n".join(json.dumps({"cards": "4 6", "x": x}) for x in (-0.0, 0.0, 0))
    )
    lines = cli("lookup --file a.jsonl --format csv").out.splitlines()
    assert [line.rsplit(",", 1)[1] for line in lines] == ["x", "-0.0", "0.0", "0"]
