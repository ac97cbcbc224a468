"""Hints, stars and what a child is told."""

import gzip
import re
from datetime import datetime
from pathlib import Path

import pytest
from playwright.sync_api import expect

import s24db
from tests.helpers import DEFAULT_VARIANTS

# From every position that the page allows: hints win, or else no allowed moves do.
FOLLOW_EVERY_HINT = """() => {
  const faults = [];
  let positions = 0;
  const moves = [0, 1, 2, 3].flatMap((left) => [0, 1, 2, 3].filter((right) => right !== left)
    .flatMap((right) => [...OPERATORS].map((operator) => ({ left, operator, right }))));
  const canWin = (position) => {
    if (position.isOver) return position.textAt(0) === String(position.puzzle.target);
    positions += 1;
    const allowed = moves.filter((move) => position.seats[move.left] && position.seats[move.right])
      .filter((move) => !position.refusal(move));
    const winning = allowed.filter((move) => canWin(position.after(move))).map(letterOf);
    const hint = position.goodMove([]);
    const misleads = hint ? !winning.includes(letterOf(hint)) : winning.length > 0;
    if (misleads) faults.push([position.puzzle.key, position.letters]);
    return winning.length > 0;
  };
  for (const key of Object.keys(TABLES.puzzles)) {
    if (!canWin(new Position(puzzleOf(key)))) faults.push([key]);
  }
  return { faults: faults.slice(0, 5), positions };
}"""


@pytest.mark.parametrize("variant", DEFAULT_VARIANTS)
def test_hints_win_from_every_position(tmp_path, visit, variant):
    result = visit(s24db.play(tmp_path / "a.html", variant=variant)).page.evaluate(
        FOLLOW_EVERY_HINT
    )
    assert result["faults"] == [] and result["positions"] > 100_000


def test_a_hint_takes_no_needless_fraction(tmp_path, visit):
    player = visit(s24db.play(tmp_path / "a.html", variant="ordered", max_card=6))
    player.open_hand("4 1 2 4")
    player.page.keyboard.type("3+4hhh")
    player.hears("hint.step", step="4 × 1 = 4")


def first_level(player):
    return player.page.locator(".level").first


def test_each_game_has_its_own_stars(default_game, tmp_path, visit):
    player = visit(default_game)
    player.press("play")
    player.solve()
    for options, stars in (
        ({"deck": "0-9", "target": 10}, 0),
        ({"max_card": 10}, 0),
        ({"title": "New"}, 3),
    ):
        player.page.goto(s24db.play(tmp_path / "a.html", **options).as_uri())
        expect(first_level(player)).to_contain_text(f"{stars}/18")
        assert player.page.evaluate("Object.keys(TABLES.puzzles).filter(starsOf).length") == bool(
            stars
        )


def test_stars_of_version_0_1_are_still_there(default_game, visit):
    """What the default page of commit 3c96d29 saved after three wins, one of them with a hint."""
    saved = Path(__file__).with_name("saved-at-3c96d29.json").read_text()
    player = visit(default_game, script=f"Object.assign(localStorage, {saved})")
    expect(first_level(player)).to_contain_text("8/18")
    expect(player.page.locator(".level").nth(1)).to_be_enabled()
    player.press("play")
    player.page.click("#dots button >> nth=0")
    player.solve()
    expect(player.page.locator("#message")).to_contain_text("You found that one already")


def test_play_goes_on_where_the_child_was(default_game, visit):
    player = visit(default_game)
    player.page.locator(".level").nth(1).dispatch_event("click")
    expect(player.page.locator("#notice")).to_have_text(
        player.say("locked", number=2, count=3, before=1)
    )
    player.press("play")
    for _ in range(3):
        player.solve()
        player.press("next")
    player.press("home")
    for moves, level in ("", "1 · "), ("1+2", "2 · "):
        player.page.locator(".level").nth(1).click()
        player.page.keyboard.type(moves)
        player.page.reload()
        player.press("play")
        expect(player.page.locator("h1")).to_contain_text(level)
        player.press("home")


def test_winning_the_ladder(tmp_path, visit):
    player = visit(s24db.play(tmp_path / "a.html", hand_size=2, max_card=8))
    player.press("play")
    player.solve()
    expect(player.page.locator("#dots .solved .earned")).to_have_count(3)
    for _ in range(player.page.evaluate("TABLES.daily.length") - 1):
        player.press("next")
        player.solve()
    expect(player.page.locator(".news")).to_have_text(player.say("ladder_done"))
    player.looks("ladder-done")


def test_hints_are_counted_fairly(default_game, visit):
    player = visit(default_game)
    player.press("play")
    for _ in range(3):
        player.press("hint")
    player.page.click("#dots button >> nth=0")
    player.solve()
    expect(player.page.locator("#ending .earned")).to_have_count(1)
    player.open_hand("3 3 8 8")
    player.step("3 * 8")
    player.hears("left_over", target=24, cards="3 and 8")
    for _ in range(3):
        player.press("hint")
    player.hears("hint.lost", target=24)
    player.press("undo")
    player.solve()
    expect(player.page.locator("#ending .earned")).to_have_count(2)


def test_the_tick_goes_by_date(default_game, visit):
    player = visit(default_game)
    player.page.clock.install(time=datetime(2027, 1, 1, 23, 58))
    player.press("daily")
    player.solve()
    player.press("done")
    expect(player.page.locator("#daily")).to_have_class("done")
    player.page.clock.run_for("03:00")
    expect(player.page.locator("#daily")).not_to_have_class("done")


def test_back_goes_home_and_asks_in_a_race(default_game, visit):
    player = visit(default_game)
    player.press("play")
    player.page.evaluate("history.back()")
    player.start_race()
    player.page.click("#player-0")
    player.page.evaluate("history.back()")
    player.press("race.stay")
    player.solve()
    player.hears("race.point", number=1)
    player.page.evaluate("history.back()")
    player.press("race.quit")
    expect(player.page.locator("#start")).to_be_visible()


@pytest.mark.parametrize(
    ("typed", "said"),
    [
        ("A56", "A hand needs 4 cards."),
        ("KQ6K", "This game has no K. Its cards are 1–10."),
        ("10♠ 10h, 4♦ 4", "Solutions: 1"),
        ("1555", "not by this game's rule"),
        ("1111", "These cards cannot make 24."),
    ],
)
def test_looking_up(tmp_path, visit, typed, said):
    player = visit(s24db.play(tmp_path / "a.html", max_card=10, variant="whole"), "desktop")
    player.press("lookup")
    player.page.keyboard.type(typed)
    verdict = player.page.inner_text("#verdict")
    assert said in verdict
    player.press("lookup.erase")
    assert len(player.page.input_value("#hand").split()) == (2 if "needs" in said else 3)


@pytest.mark.parametrize(
    "browser_that_cannot",
    [{"java_script_enabled": False}, {"script": "delete Element.prototype.replaceChildren"}],
)
def test_a_browser_that_cannot_play_is_told_what_to_do(tmp_path, visit, browser_that_cannot):
    page = visit(s24db.play(tmp_path / "a.html", max_card=4, lang="zh"), **browser_that_cannot).page
    assert page.inner_text("body").strip().startswith("游戏无法在这里运行")
    assert page.locator("button:visible, select:visible").count() == 0


def test_blocked_storage_is_told(default_game, visit):
    player = visit(default_game, script="Storage.prototype.setItem = () => { throw new Error(); }")
    expect(player.page.locator("#notice")).to_have_text(player.say("not_saved"))
    player.press("play")
    player.solve()
    player.press("home")
    expect(first_level(player)).to_contain_text("3/18")


def ladder_of(player):
    player.key("Escape")
    return player.page.locator(".level").evaluate_all("all => all.map(each => each.ariaLabel)")


def test_a_game_goes_on_under_another_model(default_game, tmp_path, visit):
    address = tmp_path / "game.html"
    address.write_bytes(
        gzip.decompress(Path(__file__).with_name("game-at-6a63a32.html.gz").read_bytes())
    )
    player = visit(address, "desktop")
    player.open_hand("1 1 4 6")
    player.solve()
    for level in range(7):
        ladder_of(player)
        player.page.locator(".level").nth(level).click()
        for place in range(3):
            player.page.click(f"#dots button >> nth={place}")
            player.solve()
    before = ladder_of(player)
    assert "0 of 18" in before[7] and "To open" in before[8]

    address.write_bytes(default_game.read_bytes())
    player.page.reload()
    assert ladder_of(player) == before
    player.open_hand("1 1 4 6")
    player.solve()
    player.hears("not_new", core="4 × 6")
    ladder_of(player)
    player.page.locator(".level").nth(7).click()
    player.solve()
    before = ladder_of(player)

    # A later model, which deals other hands and levels, and has forgotten the first.
    page = default_game.read_text("utf-8")
    other = '"levels":[{"name":"hard","puzzles":["24:3 3 8 8"]}],"firstLevels":[],"daily"'
    address.write_text(re.sub('"levels":.*?"daily"(?=:\\[)', other, page, count=1), "utf-8")
    player.page.reload()
    assert ladder_of(player) == before and player.page.evaluate("TABLES.levels.length") == 1


@pytest.mark.parametrize("commit", ["6a63a32", "20f6578"])
def test_stars_stay_and_no_puzzle_stands_in_two_levels(tmp_path, visit, commit):
    address = tmp_path / "game.html"
    released = Path(__file__).with_name(f"three-cards-at-{commit}.html.gz")
    address.write_bytes(gzip.decompress(released.read_bytes()))
    player = visit(address, "desktop")
    for level in 0, 1:
        ladder_of(player)
        player.page.locator(".level").nth(level).click()
        for place in range(player.page.locator("#dots button").count()):
            player.page.click(f"#dots button >> nth={place}")
            player.solve()
    before = ladder_of(player)

    s24db.play(address, hand_size=3, max_card=10)
    player.page.reload()
    after = ladder_of(player)
    assert after[:2] == before[:2] and all(re.search(r"(\d+) of \1 ", each) for each in after[:2])
    assert "0 of" in after[2] and "To open" in after[3]
    levels = player.page.evaluate("LEVELS")
    keys = [key for level in levels for key in level["puzzles"]]
    assert len(keys) == len(set(keys))
    assert {level["name"] for level in player.page.evaluate("TABLES.levels")} <= {
        level["name"] for level in levels
    }
    player.press("play")
    expect(player.page.locator("h1")).to_contain_text("3 · ")


def test_each_solution_is_known_by_its_text(tmp_path, visit):
    page = visit(s24db.play(tmp_path / "a.html", deck="-3..4")).page
    assert page.evaluate(
        """() => Object.keys(TABLES.puzzles).map(puzzleOf).every(
          (puzzle) => puzzle.solutions.every((text, at) => solutionOf(puzzle, text) === at))"""
    )


def won_before(default_game, visit, *counts):
    """A player who has three stars for so many puzzles of each level."""
    player = visit(default_game, "desktop")
    player.page.evaluate(
        """(counts) => counts.forEach((count, level) =>
          LEVELS[level].puzzles.slice(0, count).forEach((key) => recordStars(key, 3)))""",
        counts,
    )
    player.page.reload()
    return player


def test_next_leads_to_a_puzzle_that_is_unsolved(default_game, visit):
    player = won_before(default_game, visit, 5, 6, 1)
    first_level(player).click()
    player.solve()
    player.press("next")
    expect(player.page.locator("h1")).to_contain_text("3 · ")
    expect(player.page.locator("#dots [aria-current=true]")).to_have_text("2")


@pytest.mark.parametrize("solved_in_level_1", [6, 4])
def test_playing_a_puzzle_again_does_not_move_the_players_place(
    default_game, visit, solved_in_level_1
):
    player = won_before(default_game, visit, solved_in_level_1, 3)
    player.page.locator(".level").nth(2).click()
    player.solve()
    player.press("home")
    first_level(player).click()
    player.page.click("#dots button >> nth=0")
    player.solve()
    player.press("home")
    player.press("play")
    expect(player.page.locator("h1")).to_contain_text("3 · ")


def test_a_game_that_is_still_lost_after_an_undo_says_so_at_no_cost(default_game, visit):
    player = visit(default_game, "desktop")
    player.open_hand("11 11 12 12")
    player.step("11 * 11")
    player.step("121 * 12")
    player.press("hint")
    player.press("undo")
    player.hears("hint.still_lost", target=24)
    player.press("hint")
    player.press("undo")
    player.hears("how")
    player.press("hint")
    player.solve()
    expect(player.page.locator("#ending .earned")).to_have_count(2)


def test_the_target_with_a_number_that_cannot_be_used_is_lost(default_game, visit):
    player = visit(default_game, "desktop")
    player.open_hand("11 11 12 12")
    player.step("12 + 12")
    player.hears("unused", target=24, cards="11 and 11")
    player.step("11 + 11")
    player.hears("hint.lost", target=24)


@pytest.mark.parametrize("key", ["Backspace", "r"])
def test_with_nothing_to_undo_a_hint_stays(default_game, visit, key):
    player = visit(default_game, "desktop")
    player.open_hand("3 3 8 8")
    player.page.keyboard.type("hh")
    player.page.keyboard.press(key)
    player.hears("hint.operator", operator="÷", left=8, right=3)
    expect(player.page.locator(".hinted")).to_have_count(3)


def test_stars_of_version_0_2_are_still_there(default_game, visit):
    """What the default page of commit a49701f saved after four wins, one of them with a hint."""
    saved = Path(__file__).with_name("saved-at-a49701f.json").read_text()
    player = visit(default_game, script=f"Object.assign(localStorage, {saved})")
    expect(first_level(player)).to_contain_text("11/18")
    player.press("play")
    expect(player.page.locator("#dots [aria-current=true]")).to_have_text("5")


def test_stars_of_version_0_3_are_still_there(default_game, visit):
    """What the default page of commit 0edf5d9 saved after eight wins, one of them with a hint."""
    saved = Path(__file__).with_name("saved-at-0edf5d9.json").read_text()
    player = visit(default_game, script=f"Object.assign(localStorage, {saved})")
    expect(first_level(player)).to_contain_text("17/18")
    expect(player.page.locator(".level").nth(1)).to_contain_text("6/18")
    player.press("play")
    expect(player.page.locator("h1")).to_contain_text("2 · ")
    expect(player.page.locator("#dots [aria-current=true]")).to_have_text("3")


@pytest.mark.parametrize(("keys", "place"), [("1+2", "4"), ("h", "4"), ("", "1"), (None, "5")])
def test_play_goes_on_with_the_puzzle_that_was_last_tried(default_game, visit, keys, place):
    player = visit(default_game, "desktop")
    player.press("play")
    player.click("#dots button >> nth=3")
    if keys is None:
        player.solve()
    else:
        player.page.keyboard.type(keys)
    player.page.reload()
    player.press("play")
    expect(player.page.locator("#dots [aria-current=true]")).to_have_text(place)


def test_hints_lead_to_a_new_solution_while_there_is_one(default_game, visit):
    player = visit(default_game, "desktop")
    player.open_hand("1 2 3 4")
    for line in "1 + 3", "2 + 4", "4 * 6":
        player.step(line)
    player.press("another_way")
    player.step("1 + 3")
    player.step("2 + 4")
    player.press("hint")
    player.hears("hint.found")
    player.press("undo")
    while player.page.locator("#ending").is_hidden():
        player.page.keyboard.type("h")
        player.page.evaluate("current.board.play(current.board.hinted.move)")
    player.hears("found", found=2, count=3)
