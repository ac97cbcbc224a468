"""What differs between Unix and Windows. `make test-windows` runs these there."""

import subprocess

import pytest

import s24db
from tests.helpers import ON_WINDOWS, S24DB, names_in, sql


@pytest.mark.parametrize("name", ["a b.db", "it's & (1).db", "练习 24.db", "100%.db"])
def test_advice_works_when_it_is_pasted(tmp_path, cli, name):
    path = s24db.build(tmp_path / name, hand_size=2, targets=3, variants="standard").path
    sql(path, "DROP VIEW puzzles")
    assert cli("", *cli("verify --db", path).advice).status == 0
    assert s24db.verify(path).ok and names_in(tmp_path) == [name]


@pytest.mark.parametrize("output", [[], ["-o", "-", "--format", "jsonl"]])
def test_a_closed_pipe_ends_quietly(default_db, output):
    command = [*S24DB, "export", "-t", "0-100", "--db", default_db, *output]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        process.stdout.readline()
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 141)


@pytest.mark.skipif(not ON_WINDOWS, reason="only Windows keeps an open file from being replaced")
def test_a_file_that_another_program_holds_open(tmp_path, cli):
    (path := tmp_path / "week.csv").write_text("kept")
    with path.open():
        cli("deal --yes -o", path).assert_error("close it and try again")
    assert path.read_text() == "kept" and names_in(tmp_path) == ["week.csv"]
