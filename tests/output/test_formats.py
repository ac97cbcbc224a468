import csv
import io
import json

import pytest


def test_many_late_columns_get_one_note(tmp_path, cli):
    rows = (json.dumps({"cards": "4 6", "answer": "4*6", f"key{n}": 1}) for n in range(50))
    (path := tmp_path / "a.jsonl").write_text("\n".join(rows))
    assert cli("check -t 24 --format csv --file", path).err.count("so it lacks") == 1


@pytest.fixture
def saved(tmp_path):
    def save(text):
        path = tmp_path / "input"
        path.write_bytes(text if isinstance(text, bytes) else text.encode())
        return path

    return save


def test_users_text_stays_text_in_a_spreadsheet(saved, cli):
    answers = ["=1*2*3*4", "+1", "-1", "@A1", " =A1", "\t1", "12-1-1", "a\r=A1", "1*2*3*4"]
    rows = [{"cards": "1234", "answer": answer, "=name": "=x"} for answer in answers]
    out = cli("check --format csv --file", saved(json.dumps(rows))).out
    written = list(csv.DictReader(io.StringIO(out, newline="")))
    expected = [f"'{answer}" for answer in answers[:-2]] + ["a\n=A1", "1*2*3*4"]
    assert [row["answer"] for row in written] == expected
    assert written[0]["'=name"] == "'=x"
