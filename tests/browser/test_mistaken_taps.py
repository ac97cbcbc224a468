"""What a child's fingers really do."""

import pytest
from playwright.sync_api import expect

import s24db


def test_a_double_tap_that_starts_the_race_takes_no_turn(default_game, visit):
    player = visit(default_game, "small-sideways")
    player.press("race")
    expect(player.page.locator("body")).not_to_have_class("settling")
    player.page.clock.install()
    player.page.clock.pause_at(2e9)
    player.page.locator("#race-start").dispatch_event("click")
    box = player.page.locator("#player-0").bounding_box()
    player.page.touchscreen.tap(box["x"] + 20, box["y"] + 20)
    assert player.page.evaluate("race.turn") == -1
    player.page.clock.run_for(700)
    player.page.touchscreen.tap(box["x"] + 20, box["y"] + 20)
    assert player.page.evaluate("race.turn") == 0


def test_a_held_key_counts_once(default_game, visit):
    player, keyboard = (player := visit(default_game, "desktop")), player.page.keyboard
    player.open_hand("3 3 8 8")
    for _ in range(3):
        keyboard.down("h")
    keyboard.up("h")
    assert player.page.evaluate("current.board.hinted.stage") == 1
    keyboard.press("Escape")
    player.start_race()
    keyboard.down("l")
    player.solve()
    player.key("Enter")
    keyboard.down("l")
    assert player.page.evaluate("[race.points[1], race.turn]") == [1, -1]


def test_focus_stays_in_the_question(default_game, visit):
    player, keyboard = (player := visit(default_game, "desktop")), player.page.keyboard
    player.start_race()
    keyboard.type("a1+2")
    keyboard.press("Escape")
    for key, focused in ("Tab", "leave"), ("Shift+Tab", "stay"), ("Tab", "leave"), ("Tab", "stay"):
        keyboard.press(key)
        expect(player.page.locator(f"#{focused}")).to_be_focused()
    keyboard.press("Enter")
    assert len(player.cards()) == 3


@pytest.mark.parametrize("key", ["undo", "restart"])
def test_the_rule_stays_and_advice_goes(tmp_path, visit, key):
    player = visit(s24db.play(tmp_path / "a.html", variant="whole", max_card=4))
    player.open_hand("1 2 3 4")
    player.click("#operators [value='+']")
    player.hears("card_first")
    player.click("#cards button >> nth=0")
    player.hears("how")
    player.press("restart")
    player.step("1 + 2")
    player.press(key)
    expect(player.page.locator("#message")).to_contain_text("whole number")


def test_the_ladder_goes_on_from_where_the_child_is(default_game, visit):
    player = visit(default_game)
    page, heading = player.page, player.page.locator("#heading")
    page.evaluate(
        "LEVELS[0].puzzles.concat(LEVELS[1].puzzles.slice(3)).map((key) => recordStars(key, 3))"
    )
    page.reload()
    for level in 2, 0, 1:
        page.locator(".level").nth(level).click()
        if level == 2:
            page.keyboard.type("1+2")
        player.press("home")
    player.press("play")
    expect(heading).to_contain_text("3 ·")
    player.press("home")
    page.locator(".level").first.click()
    player.click("#dots button >> nth=2")
    player.solve()
    player.press("next")
    expect(heading).to_contain_text("1 ·")
    expect(page.locator("#dots [aria-current=true]")).to_have_text("4")


def test_a_solution_that_is_not_new_says_why(default_game, visit):
    player = visit(default_game, "small-sideways")
    player.open_hand("3 3 12 12")
    for line in "12 + 12", "24 + 3", "27 - 3":
        player.step(line)
    player.press("another_way")
    for line in "3 / 3", "12 + 12", "1 * 24":
        player.step(line)
    player.hears("not_new", core="12 + 12")
    player.looks("not-new")


def test_the_sign_of_division_in_chinese(default_game, visit):
    player = visit(default_game, language="zh")
    player.press("play")
    expect(player.page.get_by_role("button", name="除以", exact=True)).to_have_text("÷")


def test_a_hint_stays_when_the_sign_is_tapped_first(default_game, visit):
    player = visit(default_game)
    player.open_hand("2 2 2 3")
    player.press("hint")
    player.press("hint")
    hint = player.page.inner_text("#message")
    player.click("#operators .hinted")
    assert player.page.inner_text("#message") == f"{hint}\n{player.say('card_first')}"
    player.looks("hint-and-advice")
    player.click("#cards button >> nth=0")
    assert player.page.inner_text("#message") == hint


def test_the_other_way_round_is_advised_only_where_it_helps(tmp_path, visit):
    player = visit(s24db.play(tmp_path / "a.html", deck="-5..-4,1-5", variant="whole"))
    player.open_hand("-5 -4 1 4")
    for step, helps in ("-5 + 1", False), ("4 * -5", False), ("1 - 4", True), ("-5 - 4", True):
        player.step(step)
        told = player.page.inner_text("#message")
        assert "below zero" in told and ("other way round" in told) == helps


def test_the_keyboard_stays_where_it_was(default_game, visit):
    player, keyboard = (player := visit(default_game, "desktop")), player.page.keyboard
    player.page.focus("#language")
    for key, language in ("ArrowDown", "zh"), ("ArrowUp", "en"):
        keyboard.press(key)
        expect(player.page.locator("#language")).to_have_value(language)
        expect(player.page.locator("#language")).to_be_focused()
    player.start_race()
    keyboard.press("a")
    player.solve()
    for key in "Escape", "Enter", "Enter":
        player.key(key)
    player.hears("race.how")


def test_a_reload_asks_only_during_a_race(default_game, visit):
    player, asked = visit(default_game, "desktop"), []
    player.page.on("dialog", lambda dialog: (asked.append(dialog.type), dialog.accept()))
    player.start_race()
    player.page.keyboard.press("a")
    player.page.reload()
    player.press("play")
    player.page.reload()
    assert asked == ["beforeunload"]


def test_no_banned_sign_is_named(tmp_path, visit):
    player = visit(s24db.play(tmp_path / "a.html", variant="standard+no-addition"))
    assert "Add" not in (ladder := player.page.inner_text("#ladder")) and "Take it away" in ladder
    path = s24db.play(tmp_path / "b.html", variant="standard+no-multiplication", max_card=8)
    shown = visit(path).page.evaluate(
        "Object.keys(TABLES.puzzles).flatMap((k) => puzzleOf(k).cores)"
    )
    assert any(shown) and not any("*" in core for core in shown)


@pytest.mark.parametrize("key", ["Space", "Enter"])
def test_a_key_just_as_the_time_runs_out_does_not_skip_the_result(default_game, visit, key):
    player = visit(default_game, "desktop")
    player.page.clock.install(time=0)
    player.start_race()
    player.page.clock.pause_at(60)
    player.page.keyboard.press("a")
    player.page.clock.run_for(20_100)
    player.page.keyboard.press(key)
    player.hears("race.point", number=2)
    player.page.clock.run_for(1300)
    player.page.keyboard.press(key)
    player.hears("race.how")


@pytest.mark.parametrize("key", ["Enter", "Space", "Escape"])
@pytest.mark.parametrize("screen", ["daily", "race"])
def test_a_key_just_after_the_last_card_does_not_skip_the_result(default_game, visit, screen, key):
    player = visit(default_game, "desktop")
    page = player.page
    page.clock.install(time=0)
    if screen == "race":
        player.start_race()
        page.evaluate("race.points = [4, 0]")
        page.keyboard.press("a")
    else:
        player.press("daily")
    expect(page.locator(".settling")).to_have_count(0)
    page.clock.pause_at(15)
    player.solve()
    page.keyboard.press(key)
    expect(page.locator("#ending")).to_be_visible()
    page.clock.run_for(700)
    page.keyboard.press(key)
    expect(page.locator("#ending")).to_be_hidden()


def test_a_double_tap_spends_one_hint(default_game, visit):
    player = visit(default_game)
    player.open_hand("3 3 8 8")
    expect(player.page.locator(".settling")).to_have_count(0)
    box = player.page.locator("#hint").bounding_box()
    player.page.clock.install(time=0)
    player.page.clock.pause_at(60)
    for _ in range(2):
        player.page.touchscreen.tap(box["x"] + 20, box["y"] + 20)
    player.hears("hint.cards", left=8, right=3)
