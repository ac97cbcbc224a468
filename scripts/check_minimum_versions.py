"""Installs the lowest version that each requirement allows, and runs the main jobs with them."""

import gzip
import os
import subprocess
import tomllib
import venv
from pathlib import Path
from tempfile import TemporaryDirectory

ROOT = Path(__file__).parents[1]
JOBS = (
    "build",
    "verify",
    "lookup 3 3 8 8",
    "stats --by card --plot cards.png",
    "export -o puzzles.parquet",
    "lookup --file puzzles.parquet --format csv",
    "lookup --file hands.xlsx",
    "deal -o sheet.html",
    "play --max-card 5 -o game.html",
    "build -t 24 -v standard --db format-1.sqlite",
)
WORKBOOK = "import openpyxl; b = openpyxl.Workbook(); b.active.append(['cards'])"


def main() -> None:
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    extras = project["optional-dependencies"]
    requirements = project["dependencies"] + extras["plot"] + extras["tables"]
    lowest = [requirement.replace(">=", "==") for requirement in requirements]
    with TemporaryDirectory() as name:
        folder = Path(name)
        environment = os.environ | {"S24DB_PATH": str(folder / "s24db.sqlite")}

        def run(*words: str) -> None:
            command = [folder / "env/bin/python", *words]
            subprocess.run(command, cwd=folder, env=environment, check=True, stdout=subprocess.PIPE)

        venv.create(folder / "env", with_pip=True)
        run("-m", "pip", "install", "--quiet", "--no-compile", str(ROOT), *lowest)
        run("-c", f"{WORKBOOK}; b.active.append(['1 2 3 4']); b.save('hands.xlsx')")
        frozen = (ROOT / "tests/store/format-1.sqlite.gz").read_bytes()
        (folder / "format-1.sqlite").write_bytes(gzip.decompress(frozen))
        for job in JOBS:
            run("-m", "s24db", *job.split())
    print(f"{len(JOBS)} jobs ran with {', '.join(lowest)}.")


if __name__ == "__main__":
    main()
