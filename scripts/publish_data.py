"""Write the files in data/ from a fresh default build."""

import csv
import sqlite3
import sys
import tempfile
from contextlib import closing
from pathlib import Path

import s24db
from s24db.cli.main import run


def publish(database, folder):
    table = str(folder / "standard-24.csv")
    if run(["export", "--include-unsolvable", "--db", str(database), "-o", table]):
        sys.exit("the export failed")
    s24db.play(folder / "game.html", deck="standard")
    with (
        closing(sqlite3.connect(database)) as connection,
        (folder / "digests.csv").open("w", newline="") as file,
    ):
        rows = connection.execute("SELECT * FROM stored_digest ORDER BY 1, 2, 3")
        header = [column[0] for column in rows.description]
        csv.writer(file, lineterminator="\n").writerows([header, *rows])


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        built = s24db.build(Path(scratch, "default.sqlite"), progress=True)
        publish(built.path, Path(__file__).parents[1] / "data")
