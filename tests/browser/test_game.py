"""Plays the page through in Chromium, at each size and in each language."""

import os
import re
from datetime import datetime, timedelta
from pathlib import Path

import pytest
from playwright.sync_api import expect

import s24db
from s24db.output.wording import LANGUAGES
from tests.browser.conftest import SIZES


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("size", SIZES)
def test_a_whole_visit(default_game, visit, size, language):
    player = visit(default_game, size, language)
    page = player.page
    player.looks("home", scrolls=size.endswith("-phone"))
    expect(page.locator(".level").nth(1)).to_be_disabled()
    player.press("play")
    assert len(player.cards()) == 3
    player.looks("first")
    for won in range(3):
        player.solve()
        player.hears("won", target=10)
        if won == 2:
            expect(page.locator(".news")).to_have_text(player.say("level_open", number=2))
            player.looks("level-open")
        player.press("next")
    page.reload()
    expect(page.locator(".level").first).to_contain_text("9/18")
    expect(page.locator(".level").nth(1)).to_be_enabled()

    player.open_hand("3 3 8 8")
    player.step("3 + 3")
    player.press("hint")
    player.hears("hint.lost", target=24)
    player.press("undo")
    player.step("8 / 3")
    for key, values in (
        ("cards", {}),
        ("operator", {"operator": "−", "operation": player.say("operator.-")}),
        ("step", {"step": "3 − (8/3) = 1/3"}),
    ):
        player.press("hint")
        player.hears(f"hint.{key}", left=3, right="8/3", **values)
    player.looks("hint")
    player.step("3 - 8/3")
    player.step("8 / 1/3")
    player.hears("only_way")
    expect(page.locator("#ending .earned")).to_have_count(1)

    player.open_hand("1234")
    for line in "4 * 3", "12 * 2", "1 * 24":
        player.step(line)
    player.hears("found", found=1, count=3)
    player.looks("won")
    player.press("another_way")
    for line in "1 + 3", "2 + 4", "4 * 6":
        player.step(line)
    player.hears("found", found=2, count=3)

    player.press("home")
    player.press("lookup")
    player.press("lookup.clear")
    for card in "1555":
        page.locator("#keypad").get_by_text(card, exact=True).click()
    player.press("lookup.show")
    expect(page.locator("#solutions")).to_contain_text("(5 − 1 ÷ 5) × 5")
    expect(page.locator("#solutions")).to_contain_text("5 − (1/5) = 24/5")
    expect(page.locator("#verdict")).to_contain_text(str(s24db.solve("1555").difficulty))
    player.looks("lookup", scrolls=True)
    for typed, key in ("A a 1 1", "lookup.none"), ("1 2 3 14", "lookup.no_card"):
        page.fill("#hand", typed)
        expect(page.locator("#verdict")).to_contain_text(
            player.say(key, target=24, card=14, deck="1–13")
        )

    player.press("home")
    player.press("race")
    player.looks("race-rules")
    player.press("race.start")
    player.looks("race")
    for point in range(5):
        page.click("#player-1")
        player.solve()
        if point < 4:
            player.hears("race.point", number=2)
            player.press("next")
        if point == 0:
            player.press("home")
            player.looks("leaving")
            player.press("race.stay")
    player.hears("race.won", number=2)
    player.looks("race-won")


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("size", ["phone", "small-sideways"])
def test_rounds_of_the_race_fit_the_screen(default_game, visit, size, language):
    """The race draws at random, and some hands have longer steps: play every tenth."""
    page = visit(default_game, size, language, reduced_motion="reduce").page
    page.keyboard.press("Escape")  # Any key brings the keycaps, which take room.
    too_tall = page.evaluate(
        """() => TABLES.race.filter((key, at) => at % 10 === 0 && [true, false].some((isShown) => {
          [race.points, race.waiting] = [[0, 0], [key]];
          nextRound();
          buzz(0);
          const board = current.board;
          while (!board.now.isOver) {
            const move = board.now.goodMove([]);
            const isSlip = !isShown && board.history.length === 3;
            board.play(isSlip ? { ...move, operator: move.operator === "+" ? "*" : "+" } : move);
          }
          return document.documentElement.scrollHeight > innerHeight;
        }))"""
    )
    assert too_tall == []


def test_the_keyboard_alone(default_game, visit):
    player = visit(default_game, "desktop")
    player.open_hand("1 2 3 4")
    player.page.keyboard.type("1+2+3-4")
    player.hears("not_yet", value=2, target=24)
    player.page.keyboard.press("Backspace")
    player.page.keyboard.type("1x4")
    player.hears("won", target=24)
    player.key("Enter")
    expect(player.page.locator("#hand")).to_be_visible()


def test_the_clock_of_the_race_and_of_the_daily_puzzle(default_game, visit):
    player = visit(default_game)
    player.page.clock.install()
    player.start_race()
    player.page.keyboard.press("a")
    player.page.clock.run_for(21_000)
    player.hears("race.point", number=2)
    player.press("home")
    player.press("race.quit")
    hands = []
    for day in 0, 0, 1, 365:
        player.page.clock.set_fixed_time(datetime(2027, 1, 1, 9) + timedelta(day))
        player.page.keyboard.press("Escape")
        player.press("daily")
        hands.append(tuple(player.cards()))
    assert hands[0] == hands[1] and len(set(hands)) == 3


@pytest.mark.parametrize(
    ("variant", "steps", "said"),
    [
        ("whole", ["1 - 2"], "1 − 2 = −1 is below zero"),
        ("whole", ["3 / 2"], "3 ÷ 2 = 3/2 is a fraction"),
        ("ordered", ["1 + 3"], "side by side"),
        ("ordered", ["2 + 1"], "the left one first"),
        ("ordered-left-to-right", ["2 + 3"], "the first two cards"),
        ("left-to-right", ["2 * 4", "3 * 8", "1 - 24"], "Your result comes first"),
        ("chain", ["1 + 4", "2 * 3"], "Go on from your result"),
    ],
)
def test_a_refused_move_is_told_why(tmp_path, visit, variant, steps, said):
    player = visit(s24db.play(tmp_path / "a.html", variant=variant, max_card=4))
    player.open_hand("1 2 3 4")
    for line in steps:
        player.step(line)
    assert len(player.cards()) == 5 - len(steps)
    expect(player.page.locator("#message")).to_contain_text(said)


def test_language_title_and_reduced_motion(tmp_path, visit):
    title = '</script><img src=x onerror="alert(1)"> & {target} <!--'
    path = s24db.play(tmp_path / "a.html", deck="0-4,100", title=title, lang="zh")
    player = visit(path, reduced_motion="reduce")
    assert player.page.title() == player.page.inner_text("h1") == title
    expect(player.page.locator("#start")).to_have_text("开始")
    player.page.select_option("#language", "en")
    player.page.reload()
    player.open_hand("0 1 4 100")
    player.step("4 / 0")
    player.hears("refused.zero")
    player.looks("large-cards")
    player.solve()
    player.hears("won", target=24)
    assert player.page.evaluate("document.getAnimations().length") == 0


@pytest.mark.parametrize("paper", ["A4", "Letter"])
@pytest.mark.parametrize(
    ("language", "options"),
    [
        ("en", {"max_card": 10, "max_skill": "multiplication"}),
        ("zh", {"variant": "ordered-left-to-right"}),
        ("en", {"deck": "countdown", "one": True}),
        ("en", {"variant": "ordered-left-to-right+no-addition+no-division"}),
    ],
)
@pytest.mark.parametrize("sheets", [1, 2])
def test_each_sheet_and_each_key_prints_on_one_page(
    tmp_path, visit, paper, language, options, sheets
):
    with s24db.Database() as database:
        s24db.save(
            database.deal(10, sheets=sheets, seed=1, **options), tmp_path / "a.html", lang=language
        )
    for name in "a", "a-key":
        printed = visit(tmp_path / f"{name}.html", "desktop").page.pdf(format=paper)
        assert len(re.findall(rb"/Type /Page\b", printed)) == sheets
        if folder := os.environ.get("S24DB_PICTURES"):
            picture = f"{name}-{paper}-{language}-{next(iter(options))}.pdf"
            Path(folder, picture).write_bytes(printed)


@pytest.mark.parametrize("words", [8, 14, 40])
@pytest.mark.parametrize(
    "options", [{"variant": "whole+all+no-division"}, {"deck": "red-negative"}]
)
def test_a_long_heading_does_not_push_a_sheet_onto_another_page(tmp_path, visit, options, words):
    puzzles = s24db.deal(10, sheets=2, seed=1, max_card=6, **options)
    s24db.save(puzzles, tmp_path / "a.html", title="Homework " * words)
    page = visit(tmp_path / "a.html", "desktop").page
    assert len(re.findall(rb"/Type /Page\b", page.pdf(format="Letter"))) == 2
    assert ("A red card is negative." in page.inner_text("header >> nth=0")) == ("deck" in options)


def test_a_puzzle_with_a_ban(tmp_path, visit):
    variant = "standard+no-division"
    for language, ban in ("en", "You may not use division"), ("zh", "不能用除法"):
        player = visit(
            s24db.play(tmp_path / "a.html", variant=variant, max_card=8), language=language
        )
        player.open_hand("2 3 4 8")
        expect(player.page.locator("#operators button")).to_have_text(["+", "−", "×"])
        expect(player.page.locator("#message")).to_contain_text(ban)
        player.page.keyboard.type("4/1")
        assert len(player.cards()) == 4
        player.press("restart")
        player.looks("ban")
        for line in s24db.solve("2 3 4 8", variant=variant).solutions[0].steps:
            player.step(line)
        player.hears("won", target=24)


def test_a_puzzle_with_negative_cards(tmp_path, visit):
    player = visit(s24db.play(tmp_path / "a.html", deck="red-negative", max_card=6))
    player.press("lookup")
    player.page.fill("#hand", "-6 -2 3 4")
    player.press("lookup.show")
    expect(player.page.locator("#solutions b").first).to_contain_text("(−6)")
    player.looks("negative-lookup", scrolls=True)
    player.press("lookup.play")
    assert player.cards() == ["−6", "−2", "3", "4"]
    colours = player.page.locator("#cards button").evaluate_all(
        "all => all.map(each => getComputedStyle(each).color)"
    )
    assert colours == ["rgb(198, 40, 57)"] * 2 + ["rgb(29, 43, 58)"] * 2
    player.looks("negative")
    player.solve()
    player.hears("won", target=24)
