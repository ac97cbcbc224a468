"""The examples in the manual work, and it leaves no command out."""

import doctest
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import openpyxl
import pytest

import s24db
from s24db.cli.main import COMMANDS
from s24db.cli.main import s24db as group
from s24db.solving.countdown import SHOW
from s24db.solving.weights import HAND_WEIGHTS, STEP_WEIGHTS, WAY_WEIGHTS
from tests.helpers import ROOT

PAGES = [*sorted(ROOT.glob("*.md")), *sorted(ROOT.glob("docs/*.md")), ROOT / "data" / "README.md"]
BLOCK = re.compile(r"^```(console|pycon|sh)\n(.*?)^```", re.MULTILINE | re.DOTALL)
# A table that the examples read stands under a line that names its file.
TABLE = re.compile(r"`(\w+\.xlsx)`[^\n]*:\n\n((?:\|.*\n)+)")


def save_as_a_workbook(table, name):
    book = openpyxl.Workbook()
    for line in table.splitlines():
        if "---" not in line:
            book.active.append([cell.strip() for cell in line.split("|")[1:-1]])
    book.save(name)


def text_of(page):
    return (ROOT / page).read_text(encoding="utf-8")


@pytest.mark.parametrize(
    "page", [page for page in PAGES if BLOCK.search(text_of(page))], ids=lambda page: page.name
)
@pytest.mark.slow
def test_examples(page, default_db, tmp_path, monkeypatch):
    for program in "sqlite3", "sha256sum":
        if f" {program}" in text_of(page).partition("```console")[2] and not shutil.which(program):
            pytest.skip(f"needs {program}")
    monkeypatch.chdir(tmp_path)
    if page.name != "README.md":  # That starts from no file.
        monkeypatch.setenv("S24DB_PATH", str(shutil.copy(default_db, tmp_path)))
    monkeypatch.setenv("PATH", str(Path(sys.executable).parent), prepend=os.pathsep)
    monkeypatch.setenv("BROWSER", "true")
    for name, table in TABLE.findall(text_of(page)):
        save_as_a_workbook(table, name)
    for kind, block in BLOCK.findall(text_of(page)):
        if kind == "pycon":
            examples = doctest.DocTestParser().get_doctest(block, {}, page.name, None, 0)
            assert doctest.DocTestRunner().run(examples).failed == 0
            continue
        if kind == "sh":
            script = block.replace("python -m pip install .", "")  # test_packaging.py installs it.
            done = subprocess.run(["sh", "-ec", script], capture_output=True, text=True)
            assert done.returncode == 0, done.stderr
            continue
        for example in re.split(r"^\$ ", block, flags=re.MULTILINE)[1:]:
            command, shown = example.split("\n", 1)
            done = subprocess.run(
                command, shell=True, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True
            )
            assert done.returncode in (0, 1), done.stdout
            assert doctest.OutputChecker().check_output(shown, done.stdout, doctest.ELLIPSIS), (
                f"{command}\n{done.stdout}"
            )


@pytest.mark.parametrize("name", COMMANDS)
def test_every_command_and_option_is_documented(name):
    manual = text_of("docs/commands.md")
    assert f"## `s24db {name}`" in manual
    for option in group.get_command(None, name).params:
        for flag in option.opts + option.secondary_opts:
            assert not flag.startswith("-") or re.search(f"`{flag}[` ]", manual)


def test_each_shared_option_lists_the_commands_that_have_it():
    rows = re.findall(
        r"^\| `(--[a-z-]+)`[^|]*\|[^|]*\|[^|]*\| ([a-z, ]+) \|$", text_of("docs/commands.md"), re.M
    )
    assert len(rows) > 10
    for flag, said in rows:
        named = set(re.findall("[a-z]+", said)) & set(COMMANDS)
        assert (set(COMMANDS) - named if said.startswith("all") else named) == {
            name
            for name in COMMANDS
            if any(flag in option.opts for option in group.get_command(None, name).params)
        }


def test_every_public_name_is_documented():
    manual = text_of("docs/programming.md")
    assert [name for name in s24db.__all__ if f"`{name}" not in manual] == []


def test_the_documented_weights_are_current():
    parts = text_of("docs/difficulty.md").split("## Countdown")
    fitted = STEP_WEIGHTS | WAY_WEIGHTS | HAND_WEIGHTS, SHOW.weights
    for part, weights in zip(parts, fitted, strict=True):
        rows = re.findall(r"^\| `(\w+)` \| (-?\d+) \|", part, re.MULTILINE)
        assert {name: int(weight) for name, weight in rows} == weights


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))
def test_links_lead_somewhere(page):
    for path, anchor in re.findall(r"\]\(([^)#]*)#?([^)]*)\)", text_of(page)):
        if "://" in path:
            continue
        linked = page.parent / path if path else page
        assert linked.exists()
        if anchor:
            headings = re.findall(r"^#+ (.*)", text_of(linked), re.MULTILINE)
            assert anchor in [
                re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings
            ]


@pytest.mark.slow
def test_no_query_changes_when_the_file_gains_other_games(default_db, tmp_path, cli):
    grown = shutil.copy(default_db, tmp_path)
    s24db.build(grown, hand_size=5)
    s24db.build(grown, variants="standard+no-division")
    text = "".join(map(text_of, PAGES)) + cli("sql --help").out + cli("sql").out
    queries = re.findall(r'"(SELECT [^"]*FROM [^"]*)"', text)
    assert len(queries) > 10
    for query in queries:
        query = query.replace("ORDER BY random()", "ORDER BY cards")
        before, after = (s24db.sql(query, {"d": 90}, db=path) for path in (default_db, grown))
        # A query with a row for each variant rightly gains one.
        after = [row for row in after if row.get("variant") != "standard+no-division"]
        assert before == after != [], query
