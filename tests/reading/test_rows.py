"""`lookup --file` and `check --file`."""

import subprocess
import zipfile

import openpyxl
import pytest

from s24db.reading.rows import read_rows
from tests.helpers import S24DB


@pytest.fixture
def saved(tmp_path):
    def save(text):
        path = tmp_path / "input"
        path.write_bytes(text if isinstance(text, bytes) else text.encode())
        return path

    return save


@pytest.mark.parametrize(
    "text",
    [
        "3 3 8 8\n1 1 1 1\n",
        "\ufeff3,3,8,8\r\n\r\n,,,\r\n1,1,1,1",
        "3388\r1111\r",
        "[3, 3, 8, 8]\n[1, 1, 1, 1]\n",
        "{3,3,8,8}\n{1,1,1,1}\n",
        '["3", "3", "8", "8"]\n["A", "A", "A", "A"]\n',
        'cards\n"3,3,8,8"\n1,1,1,1\n',
        "Puzzles,\n\ncards,target\n3388,2.400E+01\n1111,24.00\n",
        "Rank,Puzzles\n1,3 3 8 8\n2,1 1 1 1\n",
        '\ufeffMy hands, week 2;\r\n;\r\n" NUMS ";Target\r\n3,3,8,8;24.0\r\n;\r\n1 1 1 1;24\r\n',
        "sep=\t\nnumbers\tvariant\t\t\n[3, 3, 8, 8]\tStandard\t\t\n1 1 1 1\n",
        "cards,target\n3 3 8 8,24\ncards,target\n1 1 1 1,24\n",
        '{"cards": [3, 3, 8, 8]}\n\n{"Nums": "1 1 1 1", "target": 24.0, "variant": null}\n',
        '\ufeff[\r\n {"numbers": [3.0, 3, 8, "8"]},\r\n {"cards": 1111}\r\n]',
        "[[3, 3, 8, 8], [1, 1, 1, 1]]",
        '["3 3 8 8", "1 1 1 1"]',
    ],
)
def test_files_as_people_save_them(saved, cli, text):
    expected = cli("lookup 3388").out + "1 1 1 1 for 24: no solution\n"
    assert cli("lookup --file", saved(text)) == (0, expected, "")


def test_a_rows_own_target_and_variant_win(saved, cli):
    path = saved("cards,target,variant\n4321,0,ordered\n4321,,\n")
    rows = cli("lookup -t 10 -v chain --format json --file", path).json
    assert [(row["cards"], row["target"], row["variant"]) for row in rows] == [
        ([4, 3, 2, 1], 0, "ordered"),
        ([1, 2, 3, 4], 10, "chain"),
    ]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("3388\n\n3 3 8 x\n1111", "'x' is not a card"),
        ("3388\n\n3 3 8 8,24\n1111", "ambiguous"),
        ("cards,target\n3388,24\n3,3,8,8,24\n1111,24", "more cells"),
        ("cards,target\n3388,24\n3388,2.5\n1111,24", "not a target"),
        ("cards,target\n3388,24\n3388,1.000\n1111,24", "not a target"),
        ("cards,target\n3388,24\n3388,1.2E+03\n1111,24", "not a target"),
        ("cards,target\n3388,24\n,24\n1111,24", "no hand"),
        ('cards,note\n3388,a\n"3388"x,b\n1111,c', "quotation mark"),
        ('{"cards": "3388"}\n\n{"cards": \n{"cards": "1111"}', "not valid JSON"),
        ('{"cards": "3388"}\n\n{"cards": "1234", "nums": "1235"}\n"1111"', "more than one"),
        ('{"cards": "3388"}\n\n{"cards": "1234", "variant": 7}\n"1111"', "unknown variant"),
        ('[\n{"cards": "3388"}, \n{"cards": [true, 2]},\n"1111"]', "True is not a card"),
    ],
)
def test_a_bad_row_is_named_and_the_rest_are_answered(saved, cli, text, cause):
    outcome = cli("lookup --format json --file", saved(text))
    assert outcome.status == 2
    assert [row["cards"] for row in outcome.json] == [[3, 3, 8, 8], [1, 1, 1, 1]]
    assert outcome.err.startswith("Error: line 3: ") and cause in outcome.err


@pytest.mark.parametrize(
    ("command", "text", "cause"),
    [
        ("lookup", "cards\n3388".encode("utf-16"), "line 1, is not UTF-8"),
        ("lookup", '[{"cards": "3388"}', "not a valid JSON array"),
        ("lookup", "[" * 100_000, "not a valid JSON array"),
        ("lookup", "cards,target,Target\n3388,1,2", "two columns are named target"),
        ("check", "cards,wrote\n3388,1", "no column named answer"),
        ("check", "3 3 8 8\n", "no header"),
    ],
    ids=range(6),
)
def test_a_file_that_cannot_be_read(saved, cli, command, text, cause):
    cli(f"{command} --format json --file", saved(text)).assert_error(cause)


def test_a_file_without_rows_says_so(saved, cli):
    assert cli("lookup --format json --file", saved("")) == (0, "[\n]\n", "The file has no rows.\n")


def test_rows_are_read_as_they_are_needed(saved):
    rows = read_rows(str(saved(b"3388\n" * 100_000 + b"\xff")))
    assert next(rows).input == {"cards": "3388"}
    rows.close()


def test_standard_input():
    command = [*S24DB, "lookup", "--file", "-"]
    done = subprocess.run(command, input="\ufeff3，3，8，8\n".encode(), capture_output=True)
    assert done.returncode == 0 and b"8/(3-8/3)" in done.stdout


def test_long_answers_with_line_breaks_in_csv(saved, cli):
    path = saved('cards;answer\r\n1234;"' + "hm; so\r\n" * 30_000 + 'Answer: 1*2*3*4"\r\n')
    assert [row["correct"] for row in cli("check --format json --file", path).json] == [True]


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
