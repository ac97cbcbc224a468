"""The game's file and tables. tests/browser plays it."""

import hashlib
import json
import re
import webbrowser
from itertools import permutations

import pytest

import s24db
from s24db.game.variants import VARIANTS
from tests import brute_force
from tests.helpers import DEFAULT_VARIANTS, ON_WINDOWS, names_in


def tables_of(page):
    return json.loads(re.search('type="application/json">(.*?)</script>', page)[1])


def test_the_default_game(tmp_path, monkeypatch, cli):
    opened = []
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(webbrowser, "open", lambda address: opened.append(address) or True)
    assert cli("play").status == 0
    (path,) = tmp_path.iterdir()
    assert opened == [str(path) if ON_WINDOWS else path.as_uri()] and path.stat().st_size <= 400_000
    tables = tables_of(path.read_text(encoding="utf-8"))
    assert len(set(tables["daily"])) == len(tables["daily"]) == 1362
    for key in tables["levels"][0]["puzzles"]:
        assert re.fullmatch(r"\d[-+]\d[-+]\d", tables["puzzles"][key][2][0])
    assert {tables["puzzles"][key][1] for key in tables["levels"][-2]["puzzles"]} == {"expert"}


def games(seats, letters=""):
    """Every game that can be tapped, as its letters and its tree."""
    held = [at for at, tree in enumerate(seats) if tree is not None]
    if len(held) == 1:
        yield letters, seats[held[0]]
    for left, right in permutations(held, 2):
        for number, sign in enumerate("+-*/"):
            if sign != "/" or brute_force.value(seats[right]):
                after = list(seats)
                after[max(left, right)], after[min(left, right)] = (
                    None,
                    (sign, seats[left], seats[right]),
                )
                first, second = sorted((left, right)) if sign in "+*" else (left, right)
                yield from games(after, letters + chr(65 + (first * 4 + second) * 4 + number))


@pytest.mark.parametrize(
    "variant", [name for name in DEFAULT_VARIANTS if not VARIANTS[name].ordered]
)
def test_the_table_has_every_winning_game_with_its_solution(cli, variant):
    tables = tables_of(cli(f"play --deck 2x2,4x1,8x1 -t 8 -v {variant} -o -").out)
    letters = tables["puzzles"]["8:2 2 4 8"][3]
    listed = {letters[at : at + 3]: ord(letters[at + 3]) - 64 for at in range(0, len(letters), 4)}
    expected = {}
    for moves, tree in games([2, 2, 4, 8]):
        if brute_force.value(tree) == 8 and brute_force.is_legal(tree, [2, 2, 4, 8], variant):
            text = brute_force.syntactic(tree, "ordered")
            expected[moves] = s24db.check("2248", text, 8, variant, explain=True).solution_rank
    assert listed == expected != {}


def test_filters_choose_what_is_set_but_not_what_is_looked_up(cli):
    outcome = cli("play --max-card 6 --grade medium --max-skill multiplication -o -")
    tables = tables_of(outcome.out)
    set_keys = [*tables["daily"], *(key for level in tables["levels"] for key in level["puzzles"])]
    assert {tables["puzzles"][key][1] for key in set_keys} == {"medium"}
    assert "24:1 5 5 5" in tables["puzzles"] and "repeats every" in outcome.err


@pytest.mark.parametrize(
    ("options", "name"),
    [
        ("-v countdown", "variant countdown"),
        ("--deck krypto", "deck krypto"),
        ("--deck 1-100", "deck 1-100"),
        ("-t 1-9", "--target"),
        ("--max-card 1", "no puzzle matches"),
    ],
)
def test_what_the_page_cannot_serve_is_refused_by_name(tmp_path, cli, options, name):
    cli(f"play {options} -o", tmp_path / "a.html").assert_error(name)
    assert names_in(tmp_path) == []


@pytest.mark.slow
@pytest.mark.parametrize(
    ("options", "game", "ladder"),
    [
        ({"max_card": 10, "variant": "whole", "seed": 3}, "2e51a637", "1093357a231d"),
        ({"grade": ["hard", "expert"]}, "baa0f69c", "fe052d37ce5b"),
        ({"max_skill": "multiplication", "max_card": 9}, "67250715", "06bd8b39f4c7"),
        ({"variant": "ordered", "max_card": 6, "grade": "easy"}, "4692ac35", "8d0ee406423c"),
    ],
)
def test_the_ladder_of_commit_6a63a32_is_dealt_again(tmp_path, options, game, ladder):
    """The figures are that commit's own. If they change, children lose their stars."""
    page = s24db.play(tmp_path / "a.html", **options).read_text("utf-8")
    tables = json.loads(re.search('id="tables"[^>]*>(.*?)</script>', page)[1])
    digest = hashlib.sha256(json.dumps(tables["firstLevels"]).encode()).hexdigest()
    assert (tables["game"], digest[:12]) == (game, ladder)


def test_a_pool_writes_the_same_page(tmp_path, monkeypatch, cli):
    cli("play --max-card 6 -o", tmp_path / "alone.html")
    monkeypatch.setattr("s24db.commands.play.tables.LEAST_FOR_A_POOL", 1)
    monkeypatch.setattr("s24db.commands.play.tables.HANDS_PER_TASK", 20)
    cli("play --max-card 6 -o", tmp_path / "pool.html")
    assert (tmp_path / "pool.html").read_bytes() == (tmp_path / "alone.html").read_bytes()
