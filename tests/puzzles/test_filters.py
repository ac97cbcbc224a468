from pathlib import Path

from hypothesis import given, settings
from hypothesis import strategies as st

import s24db
from s24db.game.questions import Question
from s24db.game.scales import SKILLS
from s24db.game.trees import has_whole_steps
from s24db.game.variants import VARIANTS, variant_named
from s24db.puzzles.filters import Filter
from s24db.solving.one_solution import one_solution


@settings(max_examples=150)
@given(
    st.lists(st.integers(-3, 9), min_size=2, max_size=4),
    st.integers(-2, 24),
    st.sampled_from([*VARIANTS, "standard+no-addition", "countdown+no-addition"]),
)
def test_one_solution_never_rules_out_a_puzzle_that_has_the_skill(hand, target, name):
    puzzle, variant = s24db.solve(hand, target, name), variant_named(name)
    question = Question(variant.key(tuple(hand)), target, variant)
    solution = one_solution(question)
    for skill in SKILLS if puzzle else ():
        for wanted in Filter(None, skill, None, {}), Filter(None, None, skill, {}):
            may_stay_open = skill in ("division", "fractions") and not has_whole_steps(solution)
            early = wanted.surely_failed(question, solution)
            assert early == wanted.failed(puzzle) or (may_stay_open and not early)


def test_every_exclude_counts(cli, small_db, tmp_path, monkeypatch):
    monkeypatch.setenv("S24DB_PATH", str(small_db))
    monkeypatch.chdir(tmp_path)
    Path("mine.csv").write_text("cards\n3 3 8 8\n")
    Path("other.txt").write_text("3 3 7 7\n")
    words = "export --skill fractions --format json --exclude"
    assert len(cli(f"{words} mine.csv --exclude other.txt").json) == 16 - 2
    assert (
        len(list(s24db.export(skill="fractions", exclude=["mine.csv", "other.txt", "1555"]))) == 13
    )
    for text in "3,3,8,8,24\n", "cards\n3 3 8 8 24\n", "1 2 3 4\n1 2 3 5\n3 3 8 8 10\n":
        Path("other.txt").write_text(text)
        cli(f"{words} other.txt").assert_error("--column target=last")
    Path("other.txt").write_text("3,3,8,8,24\n")
    assert len(cli(f"{words} other.txt --column target=last").json) == 16 - 1
