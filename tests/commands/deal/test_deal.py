import html
import json
import re
from pathlib import Path

import pytest

import s24db
from s24db.game.cards import hand_text
from s24db.game.operators import BANS, EXTRAS
from s24db.game.variants import VARIANTS
from s24db.output.wording import LANGUAGES
from tests import brute_force
from tests.helpers import ROOT, sql

CHILD = "--max-skill multiplication --max-card 10 --grade easy"


@pytest.mark.parametrize("options", [CHILD, "--grade hard -v ordered -t 36"])
def test_a_seed_gives_the_same_deal_with_or_without_a_database(default_db, cli, options):
    def deal(seed, *more):
        rows = cli(f"deal -n 20 {options} --seed {seed} --format json", *more).json
        return [row | {"source": None} for row in rows]

    assert deal(1) == deal(1, "--db", default_db) != deal(-1, "--db", default_db)
    assert len({tuple(row["cards"]) for row in deal(1)}) == 20


def test_too_few_says_how_many_match(default_db, cli):
    cli("deal -n 78 --max-skill addition --db", default_db).assert_error("only 77 puzzles match")
    assert len(cli("deal -n 77 --max-skill addition --db", default_db).out.splitlines()) == 77


def test_max_skill_leaves_out_negative_steps(default_db):
    with s24db.Database(default_db) as database:
        every = database.deal(
            database.stats(24, "ordered", max_card=5).solvable, 24, "ordered", max_card=5
        )
        gentle = {
            puzzle
            for puzzle in every
            if not brute_force.has_negative_step(brute_force.read(puzzle.solutions[0].expression))
        }
        assert len(gentle) < len(every)
        options = {"variant": "ordered", "max_card": 5, "max_skill": "fractions"}
        assert set(database.deal(len(gentle), **options)) == gentle
        with pytest.raises(s24db.InputError, match=f"only {len(gentle)} puzzles"):
            database.deal(len(gentle) + 1, **options)


def test_text_keeps_the_answers_back_unless_asked(cli):
    words = "deal --hand-size 2 --max-card 6"
    assert cli(words).out == "1. 4 6 for 24  easy    (an estimate)\n"
    assert cli(f"{words} --answers").out == "1. 4 6 for 24  easy    (an estimate)  4*6\n"


def test_the_worksheet(worksheet):
    sheet, key = worksheet(f"-n 20 {CHILD} --seed 1 --title", "<b>Tom & Ann</b>")
    page = sheet + key
    assert "<h1>&lt;b&gt;Tom &amp; Ann&lt;/b&gt;</h1>" in page and "<b>" not in page
    assert not re.search(r'src=|url\(|href="[^#]', page)

    cards = re.findall(r'aria-label="(\d+)"', sheet)
    answers = re.findall(r'class="answer">(.*?)<', key)
    assert (len(cards), len(answers)) == (80, 20) and max(map(int, cards)) <= 10
    assert "÷" not in page and "×" in key
    for number, answer in enumerate(answers):
        verdict = s24db.check(cards[4 * number : 4 * number + 4], html.unescape(answer))
        assert verdict.correct and answer not in sheet
        assert not brute_force.has_negative_step(brute_force.read(verdict.expression))


@pytest.mark.parametrize("variant", VARIANTS.values(), ids=lambda variant: variant.name)
def test_the_worksheet_tells_the_variants_rule(worksheet, variant):
    others = {each.base.sentence for each in VARIANTS.values() if each is not variant}
    assert variant.base.sentence not in others
    assert variant.base.sentence in worksheet(f"-n 1 -v {variant.name}")[0]


def test_a_term_of_sheets(small_db, cli, worksheet):
    rows = cli(
        "deal -n 5 --sheets 3 --grade easy --grade hard --seed 1 --format json --db", small_db
    ).json
    assert [row["sheet"] for row in rows] == [1] * 5 + [2] * 5 + [3] * 5
    assert [row["difficulty"] for row in rows] == sorted(row["difficulty"] for row in rows)
    assert len({tuple(row["cards"]) for row in rows}) == 15
    assert {row["grade"] for row in rows} == {"easy", "hard"}
    page = "".join(worksheet("--sheets 3 --lang zh --db", small_db))
    assert (page.count("姓名"), page.count("参考答案"), page.count('class="puzzle"')) == (3, 4, 30)


def test_exactly_one_skill_and_which_option_to_loosen(small_db, cli):
    rows = cli("deal -n 16 --skill fractions --format json --db", small_db).json
    assert {row["skill"] for row in rows} == {"fractions"}
    cli("deal -n 17 --skill fractions --db", small_db).assert_error(
        "only 16 puzzles", "loosen --skill"
    )
    cli("deal -n 20 --grade expert --max-skill fractions --max-card 6 --db", small_db).assert_error(
        "loosen --grade"
    )


def test_a_teachers_own_hands(tmp_path, cli):
    (own := tmp_path / "own.csv").write_text(
        "cards,target\n0 25 100 4,200\n1 1 1 1,\n3 3 8 8,\n1 2 3 4,-2\n"
    )
    (done := tmp_path / "done.txt").write_text("8 3 8 3\n")
    outcome = cli("deal -t 24 -o", page := tmp_path / "a.html", "--file", own, "--exclude", done)
    outcome = outcome._replace(out=page.read_text("utf-8"))
    assert outcome.err == "line 3: 1 1 1 1 cannot make 24, so it is left out.\n"
    assert re.findall("</i> = (.*?)<", outcome.out) == ["200", "−2"]
    assert "Make the number beside each hand" in outcome.out and "<use" not in outcome.out


@pytest.mark.parametrize("language", LANGUAGES)
def test_each_language_is_complete(language):
    def read(code):
        texts = json.loads((ROOT / f"src/s24db/output/languages/{code}.json").read_bytes())
        return {key: set(re.findall("{(.*?)}", text)) for key, text in texts.items()}

    rules = {f"rule.{name}": set() for name in VARIANTS if language != "en"}
    extras = {f"extra.{name}": set() for name in EXTRAS if language != "en"}
    bans = {f"ban.{name}": set() for name in BANS if language != "en"}
    assert read(language) == read("en") | rules | extras | bans


def test_a_term_has_pages_of_ten(small_db, cli, worksheet):
    page = "".join(worksheet("--sheets 2 -n 12 --seed 1 --db", small_db))
    assert re.findall('<section class="(sheet|key)">', page) == ["sheet"] * 4 + ["key"] * 2
    assert page.count("Name <i>") == 4 and "Sheet 2 of 2 · page 2 of 2" in page
    rows = cli("deal --sheets 2 -n 12 --seed 1 --format json --db", small_db).json
    dots = [{"easy": 1, "medium": 2}.get(row["grade"], 3) for row in rows]
    assert list(map(len, re.findall("●+(?=</span>)", page))) == dots * 2


def test_a_key_shows_a_sequence_where_brackets_are_not_allowed(worksheet):
    page = "".join(worksheet("-v ordered-left-to-right --lang zh --seed 1"))
    answers = re.findall('class="answer">(.*?) =', page)
    assert len(answers) == 10 and "(" not in "".join(answers) and "。 " not in page
    assert all(
        s24db.check(re.findall("[0-9]+", each), each, 24, "ordered-left-to-right")
        for each in answers
    )


def test_an_excluded_worksheet_gives_no_repeats(tmp_path, monkeypatch, cli):
    monkeypatch.chdir(tmp_path)
    cli("deal --max-card 4 -o week1.html")
    cli("deal --max-card 4 -n 10 --exclude week1.html -o week2.csv")
    cards = re.findall(r'aria-label="(\d+)"', Path("week1.html").read_text(encoding="utf-8"))
    first = {hand_text(cards[at : at + 4]) for at in range(0, len(cards), 4)}
    second = {row.input["cards"] for row in s24db.read_rows("week2.csv")}
    assert len(first) == len(second) == 10 and not first & second


def test_a_file_that_another_model_scored_does_not_change_a_deal(small_db, cli):
    sql(small_db, "UPDATE stored_model SET name = 'older'")
    sql(small_db, "UPDATE stored_puzzle SET difficulty_tenths = 1000 - difficulty_tenths")
    words = "deal -n 5 --grade hard --seed 1"
    assert cli(f"{words} --db", small_db) == cli(words)


def test_no_deal_has_five_of_a_kind(cli):
    dealt = s24db.deal(2, 6, hand_size=5, max_card=2, one=True)
    assert all(len(set(each.cards)) == 2 for each in dealt)
    cli("deal -n 7 -t 6 --hand-size 5 --max-card 2").assert_error("only 4 puzzles exist")
    cli("deal -t 5 --hand-size 5 --max-card 1").assert_error("cannot deal 5 cards")


def test_unsolvable_puzzles_are_those_of_export(small_db, cli, tmp_path):
    exported = {each.cards: each for each in s24db.export(unsolvable=True, db=small_db)}
    stored = s24db.deal(458, unsolvable=True, seed=3, db=small_db)
    assert {each.cards: each for each in stored} == exported
    solved = s24db.deal(458, unsolvable=True, seed=3)
    assert [each.to_dict() | {"source": "database"} for each in solved] == [
        *map(s24db.Puzzle.to_dict, stored)
    ]
    cli("deal --unsolvable -n 459").assert_error("only 458 puzzles match")
    assert cli("deal --unsolvable --steps").out.endswith("  no solution\n")
    (path := tmp_path / "hands.txt").write_text("3 3 8 8\n1 1 1 1")
    outcome = cli("deal --unsolvable --file", path)
    assert outcome.out == "1. 1 1 1 1 for 24\n" and "3 3 8 8 can make 24" in outcome.err


@pytest.mark.parametrize(
    "words",
    [
        "--deck 1-100 --targets all",
        "--deck countdown",
        "--deck 1-100 --hand-size 5 -t 100-999 --one",
    ],
)
def test_unsolvable_puzzles_of_a_large_game(cli, words):
    dealt = cli(f"deal --unsolvable -n 8 --seed 1 --split a=0.5,b=0.5 --format json {words}").json
    assert len(dealt) == 8
    assert all(s24db.check(x["cards"], "none", x["target"], x["variant"]) for x in dealt)


@pytest.mark.parametrize(
    "words", ["--grade easy", "--max-skill division", "--sheets 2", "-o a.html", "-v standard+root"]
)
def test_what_cannot_go_with_unsolvable(cli, words):
    cli(f"deal --unsolvable {words}").assert_error("--unsolvable")
