"""Files that people really have: each is read as it was meant, or named in an error."""

import csv
import io
import json
import os
import subprocess
import sys
from contextlib import suppress
from datetime import date

import openpyxl
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from s24db.reading import lines
from tests.helpers import S24DB

RIGHT = "8/(3-8/3)"


@pytest.fixture
def run(tmp_path, cli):
    def on(content, words="lookup"):
        path = tmp_path / "input"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return cli(f"{words} {'' if '--format' in words else '--format json'} --file", path)

    return on


def puzzles(outcome):
    return [(row["cards"], row["target"]) for row in outcome.json]


@pytest.mark.parametrize(
    "text", ["a,b,c,d,target\n3,3,8,8,24", "id,a,b,c,d\n1,3,3,8,8", "Week 2\n\n;a;b;c;d\n1;3;3;8;8"]
)
def test_unknown_columns_never_give_a_wrong_hand(run, text):
    run(text).assert_error("a, b, c, d", "--column")
    assert puzzles(run(text, "lookup --column cards=a,b,c,d")) == [([3, 3, 8, 8], 24)]


@pytest.mark.parametrize(
    ("text", "target"),
    [
        ("card1,card2,card3,card4\n3,3,8,8", 24),
        ("id,Card 1,Card 2,Card 3,Card 4,Card 5,Goal\n7,3,3,8,8,,10", 10),
        ("Cards,,,,Target\n3,3,8,8,10", 10),
        ("Cards,,,\n3,3,8,8", 24),
        ('name,cards\n"Ann\nLee",3 3 8 8', 24),
        ("```csv\ncards,note\n3 3 8 8,a\0b\n```", 24),
        ('// Mine\n```json\n[\n{"cards": "3388"}\n]\n```', 24),
        ("hand,target\n3 3 8 8,10", 10),
        ("Puzzle,Target number\n3388,10", 10),
        ("cards,input,target,goal\n3388,1234,10,5", 10),
        ('{"input": "3 3 8 8", "target": "10", "output": "..."}', 10),
        ('{\n "cards": [3, 3, 8, 8],\n "target": 10\n}', 10),
        ('{"cards": [3, 3, 8, 8],\n"target": 10}', 10),
        ('{"target": 10, "puzzles": [\n{"cards": "3388"}\n]}', 10),
        ('{"puzzles": ["3 3 8 8"]}', 24),
    ],
)
def test_common_layouts_need_no_option(run, text, target):
    outcome = run(text)
    assert (puzzles(outcome), outcome.status, outcome.err) == ([([3, 3, 8, 8], target)], 0, "")


def test_the_rows_of_a_wrapped_list(run):
    assert len(run('{"puzzles": [{"cards": "3388"}, {"cards": "1234"}]}').json) == 2


@pytest.mark.parametrize(
    ("text", "doubt"),
    [
        ("1,3,3,8,8\n2,1,1,1,1\n3,4,4,10,10", "count the lines"),
        ("3 3 8 8 24\n1 1 1 1 24", "targets"),
    ],
)
def test_a_column_that_may_be_no_card_is_an_error(run, text, doubt):
    outcome = run(text, "lookup -t 24")
    outcome.assert_error(doubt)
    option, otherwise = outcome.err.split("add ")[1].split(", and else ")
    assert len(run(text, f"lookup {otherwise}").json[0]["cards"]) == 5
    assert puzzles(run(text, f"lookup -t 24 {option}"))[:2] == [
        ([3, 3, 8, 8], 24),
        ([1, 1, 1, 1], 24),
    ]


def test_a_column_that_may_be_the_target_is_an_error(run):
    for command in "lookup", "moves", "deal":
        run("cards,my_goal\n1111,4", command).assert_error("--column target=my_goal")


@pytest.mark.parametrize(
    ("text", "options"),
    [
        ("cards,goal,answer\n1 1 1 1,4,1+1+1+1", ""),
        ("Puzzle,Target number,Answer\n1 1 1 1,4,1+1+1+1", ""),
        ('{"input": "1 1 1 1", "target": "4", "output": "1+1+1+1"}', ""),
        (
            '{"nums": [1,1,1,1], "target": 4, "answer": "1+1+1+1", "output": "no"}',
            "--column answer=answer",
        ),
        ('{"nums": [1,1,1,1], "target": 4, "generations": ["1+1+1+1"]}', ""),
        (
            '{"nums": [1,1,1,1], "target": 4,'
            ' "messages": [{"role": "assistant", "content": "1+1+1+1"}]}',
            "",
        ),
        (
            '{"doc": {"n": [1,1,1,1]}, "t": 4, "g": ["no", "1+1+1+1"]}',
            "--column cards=doc.n --column target=t --column answer=g.1",
        ),
        ("1 1 1 1,1+1+1+1", "-t 4 --column cards=1 --column answer=2"),
    ],
)
def test_logs_of_answers(run, text, options):
    (verdict,) = run(text, f"check {options}").json
    assert (verdict["target"], verdict["correct"]) == (4, True)


def test_a_fault_of_the_whole_file_is_reported_once(run):
    text = '{"q": "3388", "said": "x"}\n' * 500
    run(text).assert_error("only: q, said", "--column cards=NAME")
    run(text, "check --column cards=q").assert_error("--column answer=NAME")
    run(text, "lookup --column cards=q --column target=t").assert_error("no column named t")
    run(text, "lookup --column hand=q").assert_error("unknown role")


@pytest.mark.parametrize(
    ("delimiter", "later"), [(",", RIGHT), ("\t", RIGHT + '"'), (",", f'"{RIGHT}"')]
)
def test_a_stray_quotation_mark_spoils_only_its_row(run, delimiter, later):
    answers = [RIGHT] * 1000
    answers[9], answers[499] = '"' + RIGHT, later
    rows = [f"cards{delimiter}answer", *(f"3 3 8 8{delimiter}{answer}" for answer in answers)]
    outcome = run("\n".join(rows), "check")
    assert (len(outcome.json), outcome.status) == (999, 2)
    assert outcome.err.startswith("Error: line 11: a quotation mark")
    assert outcome.err.endswith(": 1 of 1,000\n")


def test_nan_is_null_in_the_output(run):
    out = run('{"cards": [3,3,8,8], "target": NaN, "score": [NaN, 1e999]}', "lookup -t 24").out
    (row,) = json.loads(out, parse_constant=pytest.fail)
    assert row["input"] == {"cards": [3, 3, 8, 8], "target": None, "score": [None, None]}


@pytest.mark.parametrize(
    ("encoding", "line"), [("utf-16", 1), ("utf-16-le", 1), ("gbk", 2002), ("cp1252", 2002)]
)
def test_other_encodings(run, encoding, line):
    content = ("cards,name\n" + "4 6,Ann\n" * 2000 + "4 6,José\n").encode(encoding)
    refused = run(content)
    assert refused.status == 2 and f"line {line}," in refused.err and "--encoding" in refused.err
    assert len(json.loads(refused.out or "[]")) == max(line - 2, 0)
    assert run(content, f"lookup --encoding {encoding}").json[-1]["input"]["name"] == "José"
    run(content, "lookup --encoding klingon").assert_error("unknown encoding")


@pytest.mark.parametrize(
    ("head", "row"), [("", "{}"), ("cards,target\n", "{},24"), ("", '{{"cards": "{}"}}')]
)
def test_a_line_past_the_limit_is_skipped(run, monkeypatch, head, row):
    monkeypatch.setattr(lines, "MAX_LINE", 1000)
    outcome = run(head + "\n".join(map(row.format, ["3388", "9" * 4321, "1111"])))
    assert len(outcome.json) == 2 and "longer than 1,000 characters" in outcome.err
    run("9" * 100_000).assert_error("longer than 1,000")


@pytest.mark.parametrize("column", ["target", "variant", "nums"])
def test_a_huge_cell_gets_a_short_message(run, column):
    hand = {} if column == "nums" else {"cards": "3388"}
    outcome = run(
        json.dumps(hand | {column: ["x" * 5_000_000] if column == "nums" else "7" * 5_000_000})
    )
    assert outcome.status == 2 and len(outcome.err) < 400


@pytest.mark.parametrize("command", ["lookup", "moves"])
def test_the_users_columns_come_through(run, command):
    text = "id,cards,split\n7,3 3 8 8,test"
    assert run(text, command).json[0]["input"] == {"id": "7", "cards": "3 3 8 8", "split": "test"}
    (row,) = csv.DictReader(run(text, f"{command} --format csv").out.splitlines())
    assert (row["id"], row["split"]) == ("7", "test")
    later = run('{"cards": "4 6"}\n{"cards": "4 6", "note": 1}', f"{command} --format csv")
    assert later.out.splitlines()[0].endswith(",note") and not later.err


def test_a_solution_stays_text_in_a_spreadsheet(cli):
    assert cli("lookup 12 3 -t 4 --format csv").out.endswith(",'12/3\n")


def as_parquet(rows):
    pq.write_table(pa.Table.from_pylist(rows), buffer := io.BytesIO())
    return buffer.getvalue()


def as_xlsx(rows):
    book = openpyxl.Workbook()
    for row in ["My class"], [], list(rows[0]), *(list(each.values()) for each in rows):
        book.active.append(row)
    book.save(buffer := io.BytesIO())
    return buffer.getvalue()


@pytest.mark.parametrize("saved", [as_parquet, as_xlsx])
def test_parquet_and_xlsx(run, monkeypatch, saved):
    row = {"cards": "3 3 8 8", "target": 24.0, "answer": f'So,\n"{RIGHT}"', "day": date(2026, 1, 2)}
    content = saved([row, row | {"target": None}, row | {"cards": "x"}])
    outcome = run(content, "check -t 24")
    assert [verdict["correct"] for verdict in outcome.json] == [True, True]
    assert outcome.json[0]["input"]["day"].startswith("2026-01-02") and ": 'x' is" in outcome.err
    run(content[:-20]).assert_error("cannot be read as")
    for module in "pyarrow.parquet", "openpyxl":
        monkeypatch.setitem(sys.modules, module, None)
    run(content).assert_error("`tables` extra")


@pytest.mark.parametrize(
    "command", ["export --include-unsolvable --max-card 4", "deal -n 5 --seed 1"]
)
def test_parquet_output_has_real_types(small_db, tmp_path, cli, command):
    path = tmp_path / "out.parquet"
    assert cli(f"{command} --db", small_db, "-o", path) == (0, "", "")
    table = pq.read_table(path)
    assert table.schema.field("cards").type == pa.list_(pa.int64())
    assert table.schema.field("target").type == pa.int64()
    rows = cli(f"{command} --format json --db", small_db).json
    for solution in (each for row in rows for each in row["solutions"]):
        solution["sequence"] = None
    assert table.to_pylist() == rows
    assert len(cli("lookup --format json --file", path).json) == len(rows)


def test_the_sheet_with_the_hands_is_read(run):
    book = openpyxl.load_workbook(io.BytesIO(as_xlsx([{"cards": "3388"}])))
    book.create_sheet("Notes", 0).append(["Read me"])
    book.save(buffer := io.BytesIO())
    outcome = run(buffer.getvalue())
    assert len(outcome.json) == 1 and outcome.err == ""


def test_accuracy_for_each_pupil(run):
    text = f"pupil,cards,answer\nAnn,3388,{RIGHT}\nBo,3388,none\nAnn,1234,1+2"
    outcome = run(text, "check --by Pupil --format text")
    assert outcome.err.endswith("Ann: 1 of 2 (50.00%)\nBo: 0 of 1 (0.00%)\n")
    assert outcome.out == run(text, "check --format text").out
    assert outcome.out.startswith("Ann: 3 3 8 8 for 24: Correct")
    run(text, "check --by model").assert_error("no column 'model'", "pupil")


def test_moves_from_the_command_line_and_a_file(run, cli):
    assert cli("moves -5 3 8 -t 16").out.startswith("-5 3 8 for 16: ")
    assert cli("moves 1 1 1") == (1, "1 1 1 for 24: cannot be made\n", "")
    assert len(cli("moves 1 2 3 4 5 6").out.splitlines()) <= 15
    assert [row["solvable"] for row in run("8/3 3 8\n2.5 4\n24", "moves").json] == [
        True,
        False,
        True,
    ]


def test_a_long_file_gets_a_progress_bar_on_a_terminal(tmp_path):
    termios = pytest.importorskip("termios")
    ours, theirs = os.openpty()
    termios.tcsetwinsize(theirs, (24, 80))
    os.set_blocking(ours, False)
    command = [*S24DB, "lookup", "--file", "-"]
    with subprocess.Popen(
        command, stdin=subprocess.PIPE, stdout=subprocess.DEVNULL, stderr=theirs
    ) as lookup:
        seen = b""
        for _ in range(10_000):
            os.write(lookup.stdin.fileno(), b"1 1 1 1\n" * 1000)
            with suppress(BlockingIOError):
                seen += os.read(ours, 4096)
            if b" rows" in seen:
                break
        lookup.kill()
    os.close(ours)
    os.close(theirs)
    assert b" rows" in seen
