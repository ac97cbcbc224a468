import csv
import json
import subprocess
import sys
from collections import Counter
from io import StringIO

import pytest

import s24db
from s24db.output.files import text_output
from tests.helpers import S24DB, names_in, sql


def test_filters(default_db, cli):
    def cards(options):
        rows = cli(f"export {options} --format json --db", default_db).json
        return {" ".join(map(str, row["cards"])) for row in rows}

    assert len(cards("")) == 1362
    assert len(cards("--include-unsolvable")) == 1820
    assert len(cards("--max-card 10")) == 566
    assert len(cards("--max-skill subtraction")) == 77 + 143
    assert len(cards("--max-skill addition --include-unsolvable")) == 77 + 458
    query = "SELECT cards FROM puzzles WHERE variant = 'chain' AND target = 10 AND grade = 'hard'"
    assert cards("--grade hard -v chain -t 10") == {row for (row,) in sql(default_db, query)}
    assert cards("--max-card 1") == set()


@pytest.mark.parametrize("extension", ["csv", "json", "jsonl"])
def test_an_export_reads_back(default_db, tmp_path, cli, extension):
    options = "-t 10,24 -v ordered-left-to-right --max-card 4 --include-unsolvable"
    path = tmp_path / f"out.{extension}"
    assert cli(f"export {options} -o", path, "--db", default_db) == (0, "", "")
    again = cli(f"lookup --format {extension} --file", path, "--db", default_db)
    read = {"csv": csv.DictReader, "json": json.load, "jsonl": lambda file: map(json.loads, file)}
    exported, found = (
        list(read[extension](StringIO(text))) for text in (path.read_text(), again.out)
    )
    assert len(exported) == 2 * 4**4
    assert [{name: row[name] for name in exported[0]} for row in found] == exported


def test_no_multiset_falls_in_two_splits(default_db, cli):
    def splits(options, seed=1, shares="train=0.8,test=0.2"):
        words = f"export {options} --split {shares} --split-seed {seed} --format jsonl --db"
        rows = map(json.loads, cli(words, default_db).out.splitlines())
        return {(tuple(sorted(row["cards"])), row["split"]) for row in rows}

    whole = splits("--include-unsolvable")
    assert Counter(split for _, split in whole) == {"train": 1456, "test": 364}
    assert set() < splits("-v ordered -v chain -t 7,36 --max-card 6") < whole
    assert splits("--include-unsolvable", shares="test=.2,train=.8") == whole
    assert splits("--include-unsolvable", seed=2) != whole


def test_a_failed_export_keeps_the_old_file(tmp_path):
    (path := tmp_path / "out.csv").write_text("old")
    with pytest.raises(KeyboardInterrupt), text_output(str(path)) as stream:
        stream.write("half")
        raise KeyboardInterrupt
    assert (path.read_text(), names_in(tmp_path)) == ("old", ["out.csv"])


@pytest.mark.parametrize("command", ["deal --format csv -o", "export --format csv -o"])
def test_output_never_replaces_a_database_of_a_newer_format(default_db, small_db, cli, command):
    sql(small_db, "PRAGMA user_version = 99")
    before = small_db.read_bytes()
    cli(command, small_db, "--db", default_db).assert_error("is an s24db database")
    assert small_db.read_bytes() == before


def test_bad_outputs(small_db, tmp_path, cli):
    words = "export --format csv --db"
    cli(words, small_db, "-o", small_db).assert_error("is an s24db database")
    cli(words, small_db, "-o", tmp_path / "no" / "a.csv").assert_error("cannot write")
    cli(words, small_db, "-o", tmp_path).assert_error("cannot write")


@pytest.mark.skipif(sys.platform != "linux", reason="needs /dev/fd and /proc")
@pytest.mark.parametrize("name", ["/dev/stdout", "/dev/fd/1", "/proc/self/fd/1", "link"])
def test_output_to_a_stream_by_its_name_is_appended(tmp_path, name):
    (log := tmp_path / "log.txt").write_text("earlier\n")
    (tmp_path / "link").symlink_to("/dev/stdout")
    with log.open("a") as stream:
        command = [*S24DB, "deal", "--hand-size", "2", "--max-card", "6", "-o", name]
        subprocess.run(command, stdout=stream, cwd=tmp_path, check=True)
    assert log.read_text() == "earlier\n1. 4 6 for 24  easy    (an estimate)\n"


@pytest.mark.parametrize("split", [None, "1-2=0.5,b=0.5"])
def test_csv_straight_from_the_rows_is_the_same(tmp_path, split):
    path = s24db.build(tmp_path / "a.db", targets="-5..5", hand_size=3, deck="0-6").path
    with s24db.Database(path) as database:
        export = database.export("-5..0,4", ["standard", "ordered"], hand_size=3, split=split)
        s24db.save(export, tmp_path / "direct.csv")
        s24db.save(list(export), tmp_path / "objects.csv")
    direct = (tmp_path / "direct.csv").read_text()
    assert direct == (tmp_path / "objects.csv").read_text() and ",'1-2-3" in direct


def test_every_row_of_an_export_has_the_same_keys(default_db, cli):
    words = "export -v ordered -v ordered-left-to-right --max-card 4 --format jsonl --db"
    rows = list(map(json.loads, cli(words, default_db).out.splitlines()))
    assert {tuple(each) for row in rows for each in row["solutions"]} == {
        ("expression", "sequence")
    }
