"""House operators: the search, the judge, the file, and the figures."""

import re
from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import s24db
from s24db.arrays.blocks import Block
from s24db.arrays.kernel.stages import solve_block
from s24db.arrays.sweep.packed import Style
from s24db.arrays.sweep.search import Sweep
from s24db.game.notation import parse
from s24db.game.targets import read_targets
from s24db.game.trees import has_whole_steps, school_text
from s24db.game.variants import variant_named
from s24db.solving.all_trees import TreeSearch
from s24db.solving.reach import one_tree
from tests.helpers import sql
from tests.solving import brute_extras

NAMES = ["power", "factorial", "root", "join", "minus"]


def made(cards, variant, targets="1-100"):
    return [puzzle.target for puzzle in s24db.solve(cards, targets=targets, variant=variant)]


def first_gap(targets):
    return min(set(range(1, len(targets) + 2)) - set(targets))


def assert_agrees(hand, base, extras, targets):
    variant = "+".join([base, *extras])
    best = brute_extras.fewest(hand, base, extras)
    puzzles = s24db.solve(hand, targets=targets, variant=variant)
    wanted = read_targets(targets)
    assert [each.target for each in puzzles] == sorted(
        each for each in best if each.denominator == 1 and int(each) in wanted
    )
    for puzzle in puzzles[:: len(puzzles) // 150 + 1]:
        (solution,) = puzzle.solutions
        text = solution.expression
        numerals = Counter(map(int, re.findall("[0-9]+", text)))
        joined = numerals - Counter(hand)
        cards = numerals.total() + sum(len(str(each)) - 1 for each in joined.elements())
        uses = joined.total() + len(re.findall(r"[!^]|sqrt|(?<![0-9)!])-", text))
        assert (cards, uses) == best[puzzle.target], text
        assert s24db.check(hand, text, puzzle.target, variant).expression == text
        for answer in text, school_text(parse(text)), "; ".join(solution.steps) or text:
            verdict = s24db.check(
                hand, f"<answer>{answer}</answer>", puzzle.target, variant, strict=True
            )
            assert verdict.correct, (answer, verdict)
    for puzzle in puzzles[:3]:
        assert s24db.solve(hand, puzzle.target, variant) == puzzle


games = {
    "base": st.sampled_from(["standard", "ordered", "whole", "countdown"]),
    "extras": st.sets(st.sampled_from(NAMES), min_size=1).map(sorted),
    "targets": st.sampled_from(["-20..120", "all", "0", "24"]),
}
card = st.integers(0, 9) | st.integers(0, 13)


@pytest.mark.slow
@settings(max_examples=80)
@given(hand=st.lists(card, min_size=2, max_size=3), **games)
def test_the_search_agrees_with_a_brute_force(hand, base, extras, targets):
    assert_agrees(hand, base, extras, targets)


@pytest.mark.slow
@settings(max_examples=40)
@given(hand=st.lists(card, min_size=4, max_size=4), **games)
def test_the_search_agrees_with_a_brute_force_on_four_cards(hand, base, extras, targets):
    assert_agrees(hand, base, extras, targets)


@pytest.mark.parametrize(
    ("cards", "counts"),
    [("4 4 4 4", [23, 26, 58, 36, 29, 82]), ("2 0 2 6", [13, 31, 48, 13, 36, 77])],
)
def test_the_targets_that_a_hand_makes(cards, counts):
    extras = ["", "+power", "+factorial", "+root", "+join", "+all"]
    assert [len(made(cards, f"standard{each}")) for each in extras] == counts


def test_the_four_fours_and_the_year_game():
    assert first_gap(made("4 4 4 4", "standard+all")) == 39
    assert len(made("2 0 2 6", "ordered+all")) == 58


@pytest.mark.parametrize(
    ("n", "gap"), [(2, 4), (3, 11), (4, 34), (5, 178), pytest.param(6, 926, marks=pytest.mark.slow)]
)
def test_oeis_a071794(n, gap):
    assert first_gap(made(range(1, n + 1), "countdown+power", "1-1000")) == gap


def solvable(path, variant, **options):
    s24db.build(path, variants=variant, **options)
    with s24db.Database(path) as database:
        rows = database.stats(by="target", variant=variant, hand_size=options.get("hand_size"))
    return sum(row["solvable"] for row in rows)


def test_three_dice(tmp_path):
    dice = {"deck": "1-6", "hand_size": 3, "targets": "1-144"}
    assert [
        solvable(tmp_path / "a.db", each, **dice) for each in ("standard", "standard+power")
    ] == [627, 939]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("base", "options", "counts"),
    [
        ("standard", {"targets": 24}, [1362, 1416, 1769, 1673, 1435, 1362, 1810]),
        ("ordered", {"targets": 10, "deck": "0-9"}, [5878, 7014, 8947, 8290, 6341, 6891]),
    ],
)
def test_solvable_hands(tmp_path, base, options, counts):
    names = [base, *(f"{base}+{name}" for name in [*NAMES, "all"])][: len(counts)]
    assert [solvable(tmp_path / "a.db", name, **options) for name in names] == counts


def test_names():
    assert s24db.solve("1234", variant="Whole+JOIN+power").variant == "whole+power+join"
    assert s24db.solve("1234", variant="standard+all").variant == "+".join(["standard", *NAMES])


def test_whole_steps_come_first_among_the_fewest_uses():
    for puzzle in s24db.solve("1 2 5 8", targets="1-100", variant="whole+power"):
        free = s24db.solve("1 2 5 8", puzzle.target, "standard+power").solutions[0].expression
        if free.count("^") == puzzle.solutions[0].expression.count("^"):
            assert has_whole_steps(parse(free))


@pytest.mark.parametrize(
    ("cards", "target", "variant", "answer", "reason"),
    [
        ("1 5 11 13", 24, "standard+power", "5**(13-11)-1", "correct"),
        ("1 5 11 13", 24, "standard+power", "13-11=2, 5²=25, 25-1=24", "correct"),
        ("1 5 11 13", 24, "standard+power", "5²-1", "wrong_cards"),
        ("2 3 8", 4, "standard+power", "8^{2/3}", "correct"),
        ("2 3 2", 512, "standard+power", "2^3^2", "correct"),
        ("2 2", -4, "standard+all", "-2^2", "correct"),
        ("0 0", 1, "standard+power", "0^0", "illegal_step"),
        ("1 1 3 9", 2, "standard+power", "(1-9)^(1/3)", "illegal_step"),
        ("1 2 3 4", 1, "whole+power", "2^(1-3)*4", "illegal_step"),
        ("4 4 4 4", 19, "standard+factorial", "4! - 4 - 4/4", "correct"),
        ("4 4 4 4", 19, "standard+factorial", "4!=24, 4/4=1, 24-4-1=19!", "correct"),
        ("1 2 4", 24, "standard+factorial", "(1+2)!=6, 6*4=24", "correct"),
        ("4 23", 24, "standard+factorial", "(4!)!/23!", "correct"),
        ("3 1", 720, "standard+factorial", "3!!*1", "illegal_operator"),
        ("13 1", 1, "standard+factorial", "(13!)!*1", "unreadable"),
        ("9 9 9 9", 1, "standard+power", "9^9^9^9", "unreadable"),
        ("9 8", 24, "standard+root", "8√9", "correct"),
        ("9 8", 24, "standard+root", r"\sqrt{9} \times 8", "correct"),
        ("9 8", 6, "standard+root", r"\sqrt[9]{8}", "illegal_operator"),
        ("2 8", 4, "standard+root", "sqrt(2)*sqrt(8)", "illegal_step"),
        ("1 2 12", 24, "standard+join", "12+12", "correct"),
        ("1 2 2 0", 22, "ordered+join", "12+20", "wrong_value"),
        ("1 2 1 2", 33, "ordered+join", "21+12", "wrong_order"),
        ("0 5 1", 6, "standard+join", "05+1", "wrong_cards"),
        ("10 1 1", 102, "standard+join", "101+1", "wrong_cards"),
        ("2 0 2 6", 2026, "ordered+join", "2026", "correct"),
        ("5 9 20", 24, "standard+minus", "<answer>- 5 + 20 + 9</answer>", "correct"),
        ("5 9 20", 24, "standard+minus", "-5+20=15, 15+9=24", "correct"),
        ("5 9 20", 24, "whole+minus", "-5+20+9", "illegal_step"),
        ("4 7 9", 24, "countdown+factorial", "4!", "correct"),
        ("1 1 1 1", 24, "standard+power", "none", "correct"),
        ("1 1 1 1", 24, "standard+factorial", "none", "solvable"),
        ("1 1 1 1 1", 24, "standard+all", "none", "unreadable"),
        ("1 1 1 1 1 1 1", 7, "standard+all", "1+1+1+1+1+1+1!", "correct"),
    ],
)
def test_the_judge(cards, target, variant, answer, reason):
    assert s24db.check(cards, answer, target, variant, explain=True).reason == reason
    tagged = answer if "<" in answer else f"<answer>{answer}</answer>"
    assert s24db.check(cards, tagged, target, variant, strict=True).reason == reason


@pytest.mark.parametrize(
    ("answer", "variant", "named"),
    [
        ("2^3+1+4", "standard", "standard+power"),
        ("4!+sqrt(1)+2-3", "whole+root", "whole+factorial+root"),
        ("-1+2+3+4", "ordered", "ordered+minus"),
        ("12+3*4", "standard", "standard+join"),
        ("2^3+1+4", "chain", "+power, which chain cannot take"),
    ],
)
def test_the_extra_that_would_allow_it_is_named(answer, variant, named):
    assert s24db.check("1 2 3 4", answer, 24, variant).message.endswith(named)


@pytest.mark.parametrize(
    ("words", "said"),
    [
        ("moves 1 2 3 4 -v standard+power", "only + - * and /"),
        ("play -v standard+power", "only + - * and /"),
        ("lookup 1 1 1 1 2 -t 97 -v standard+power+root", "up to 4 cards"),
        ("lookup 1 1 1 1 1 2 -t 97 -v standard+power", "up to 5 cards"),
        ("build --hand-size 6 -v countdown+root", "up to 5 cards"),
        ("lookup 1234 -v chain+power", "may add any of +power"),
        ("lookup 1234 -v standard+modulo", "may add any of +power"),
        ("build -v standard+power --all", "one solution a puzzle"),
        ("deal -v standard+power --grade easy", "no grades"),
        ("deal -v standard+power --targets all", "narrow --targets"),
    ],
)
def test_what_is_declined(cli, words, said):
    cli(words).assert_error(said)


@pytest.mark.parametrize(
    "search",
    [
        lambda variant: TreeSearch((1, 2), variant),
        lambda variant: one_tree((1, 2), 3, variant),
        lambda variant: Sweep(Style(variant, False), 2, read_targets(3), (1, 2)),
        lambda variant: list(solve_block(Block.of((1, 2)), [variant], read_targets(3))),
    ],
)
def test_the_faster_searches_decline(search):
    with pytest.raises(s24db.InputError, match="knows only"):
        search(variant_named("standard+power"))


@pytest.mark.slow
def test_a_file_with_extras(tmp_path, cli):
    path, name = tmp_path / "a.db", "standard+factorial+join"
    for words in f"-v {name} -t 1-9", "-v ordered+power -v whole -t 24", f"-v {name} -t 1-30":
        assert cli(f"build --deck 1-4 {words} --db", path).status == 0
    at_once = s24db.build(tmp_path / "b.db", deck="1-4", variants=name, targets="1-30", workers=1)
    digests = s24db.verify(path, full=True).digests
    assert s24db.verify(at_once.path).digests == [
        each for each in digests if each["variant"] == name
    ]
    found = cli(f"lookup 1111 -v {name} --targets 23-40 --format json --db", path).json
    assert [(each["target"], each["source"]) for each in found] == [(24, "database")]
    assert cli(f"export -v {name} --db", path).out.count("\n") == 36
    assert [row["variant"] for row in cli("stats --by variant --format json --db", path).json] == [
        "whole",
        name,
        "ordered+power",
    ]
    of_ones = "hand_id IN (SELECT id FROM stored_hand WHERE cards = '1 1 1 1') AND target = 24"
    for change, fault in (
        ("UPDATE stored_puzzle SET one_solution = '(1!+1+1+1)!'", "fewer cards or extras"),
        ("UPDATE stored_puzzle SET one_solution = '11+11'", "is not a solution"),
        ("DELETE FROM stored_puzzle", "missing, but it is solvable"),
    ):
        sql(path, f"{change} WHERE {of_ones}")
        assert fault in cli("verify --full --db", path).out
    assert cli("build --repair --db", path).status == 0
    assert s24db.verify(path).digests == digests


def test_a_file_has_room_for_nine_variants_with_extras(cli):
    names = [f"-v {base}+{extra}" for base in ("standard", "whole") for extra in NAMES]
    words = "build --deck 1-3 --hand-size 2 -t 2"
    assert cli(f"{words} {' '.join(names[:9])}").status == 0 == cli("verify --full").status
    cli(f"{words} {names[9]}").assert_error("at most 9 variants with extras")


@pytest.mark.parametrize(("language", "rule"), [("en", "square roots"), ("zh", "开平方")])
def test_steps_and_worksheets_use_school_signs(tmp_path, worksheet, language, rule):
    assert s24db.Solution("5^2-sqrt(9)+4!").steps[:2] == ["5² = 25", "√9 = 3"]
    (path := tmp_path / "own.csv").write_text("cards,target\n5 2,25\n9 8,24\n")
    page = "".join(worksheet(f"-v standard+power+root --lang {language} --file", path))
    assert rule in page and "5²" in page and "√9" in page and "sqrt" not in page


@pytest.mark.parametrize(
    ("cards", "target", "variant", "uses"),
    [
        ("2 3 5 7 9", 68, "standard+power+root", 0),
        ("1 1 1 2 9", 515, "standard+power+root", 1),
        ("1 1 1 1 1 6", 725, "whole+factorial", 1),
    ],
)
def test_a_large_hand_is_solved_where_one_use_of_an_extra_will_do(cards, target, variant, uses):
    (solution,) = s24db.solve(cards, target, variant).solutions
    assert s24db.check(cards, solution.expression, target, variant)
    assert sum(map(solution.expression.count, ["^", "!", "sqrt"])) == uses
