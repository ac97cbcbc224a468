import html
import re

import pytest

import s24db
from s24db.game.variants import VARIANTS
from tests import brute_force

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
    assert cli(words).out == "1. 4 6 for 24  easy\n"
    assert cli(f"{words} --answers").out == "1. 4 6 for 24  easy    4*6\n"


def test_the_worksheet(tmp_path, cli):
    path = tmp_path / "sheet.html"
    words = f"deal -n 20 {CHILD} --seed 1 --format html -o"
    assert cli(words, path, "--title", "<b>Tom & Ann</b>").status == 0
    page = path.read_text(encoding="utf-8")
    assert "<h1>&lt;b&gt;Tom &amp; Ann&lt;/b&gt;</h1>" in page and "<b>" not in page
    assert not re.search(r'src=|url\(|href="[^#]', page)

    sheet, key = page.split('<section class="key">')
    cards = re.findall(r'aria-label="(\d+) of', sheet)
    answers = re.findall(r'class="answer">(.*?)<', key)
    assert (len(cards), len(answers)) == (80, 20) and max(map(int, cards)) <= 10
    assert "÷" not in page and "×" in key
    for number, answer in enumerate(answers):
        verdict = s24db.check(cards[4 * number : 4 * number + 4], html.unescape(answer))
        assert verdict.correct and answer not in sheet
        assert not brute_force.has_negative_step(brute_force.read(verdict.expression))


@pytest.mark.parametrize("variant", VARIANTS.values(), ids=lambda variant: variant.name)
def test_the_worksheet_tells_the_variants_rule(cli, variant):
    others = {each.sentence for each in VARIANTS.values() if each is not variant}
    assert variant.sentence not in others
    assert variant.sentence in cli(f"deal -n 1 -v {variant.name} --format html").out
