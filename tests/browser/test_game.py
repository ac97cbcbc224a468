"""Plays the page through in Chromium, at phone and desktop size and in each language."""

import os
import re
import shutil
from datetime import datetime, timedelta
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

import s24db
from s24db.game.variants import STANDARD, VARIANTS
from s24db.report.wording import LANGUAGES, wording

SIZES = {"phone": {"width": 360, "height": 640}, "desktop": {"width": 1280, "height": 800}}
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]


@pytest.fixture(scope="module")
def browser():
    program = (
        os.environ.get("CHROMIUM") or shutil.which("chromium") or shutil.which("google-chrome")
    )
    assert program, "install Chromium, or name it in CHROMIUM"
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=QUIET)


@pytest.fixture(scope="module")
def default_game(tmp_path_factory):
    return s24db.play(tmp_path_factory.mktemp("game") / "game.html", deck="standard")


class Player:
    def __init__(self, page, language, name):
        self.page, self.words, self.name = page, wording(language, STANDARD), name

    def say(self, key, **values):
        return self.words[key].format(**values)

    def press(self, key):
        self.page.get_by_role("button", name=self.say(key), exact=True).click()

    def cards(self):
        return [
            card.get_attribute("aria-label") for card in self.page.locator("#cards button").all()
        ]

    def step(self, line):
        left, sign, right = (word.strip("()").replace("-", "−") for word in line.split()[:3])
        cards = self.cards()
        first = cards.index(left)
        second = next(at for at, card in enumerate(cards) if card == right and at != first)
        self.page.locator("#cards button").nth(first).click()
        self.press(f"operator.{sign.replace('−', '-')}")
        self.page.locator("#cards button").nth(second).click()

    def solve(self):
        target = int(re.search(r"\d+", self.page.inner_text("#goal"))[0])
        for line in s24db.solve(self.cards(), target).solutions[0].steps:
            self.step(line)

    def open_hand(self, cards):
        self.page.keyboard.press("Escape")
        self.press("lookup")
        self.page.fill("#hand", cards)
        self.press("lookup.play")

    def hears(self, key, **values):
        expect(self.page.locator("#message")).to_contain_text(self.say(key, **values))

    def looks(self, screen):
        """Nothing sticks out, and every target is large. S24DB_PICTURES keeps a picture."""
        assert self.page.evaluate("document.documentElement.scrollWidth <= innerWidth")
        sizes = self.page.locator("button:visible").evaluate_all(
            "all => all.map(b => Math.min(b.offsetWidth, b.offsetHeight))"
        )
        assert min(sizes) >= 44
        if folder := os.environ.get("S24DB_PICTURES"):
            self.page.wait_for_timeout(600)
            self.page.screenshot(path=f"{folder}/{self.name}-{screen}.png")


@pytest.fixture
def visit(browser):
    """Opens a page, and in the end checks that it had no error and made no request."""
    contexts, trouble = [], []

    def open_page(path, size="phone", language="en", **options):
        contexts.append(browser.new_context(viewport=SIZES[size], locale=language, **options))
        page = contexts[-1].new_page()
        page.set_default_timeout(20_000)
        page.on("console", lambda message: trouble.append(message.text))
        page.on("pageerror", lambda error: trouble.append(error))
        page.on("request", lambda request: request.url != path.as_uri() and trouble.append(request))
        page.goto(path.as_uri())
        return Player(page, language, f"{size}-{language}")

    yield open_page
    for context in contexts:
        context.close()
    assert trouble == []


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("size", SIZES)
def test_a_whole_visit(default_game, visit, size, language):
    player = visit(default_game, size, language)
    page = player.page
    player.looks("home")
    expect(page.locator(".level").nth(1)).to_be_disabled()
    player.press("play")
    assert len(player.cards()) == 3
    player.looks("first")
    for _ in range(3):
        player.solve()
        player.hears("won", target=10)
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
        ("operator", {"operator": "−"}),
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
    rank = s24db.check("1234", "4*3*2*1", explain=True).solution_rank
    player.hears("which", rank=rank, count=3)
    player.hears("left", count=2)
    player.looks("won")
    player.press("another_way")
    for line in "1 + 3", "2 + 4", "4 * 6":
        player.step(line)
    player.hears("left", count=1)

    player.press("home")
    player.press("lookup")
    player.press("lookup.clear")
    for card in "1555":
        page.locator("#keypad").get_by_text(card, exact=True).click()
    expect(page.locator("#solutions")).to_contain_text("(5 − 1 ÷ 5) × 5")
    expect(page.locator("#solutions")).to_contain_text("5 − (1/5) = 24/5")
    expect(page.locator("#verdict")).to_contain_text(str(s24db.solve("1555").difficulty))
    player.looks("lookup")
    for typed, key in ("A a 1 1", "lookup.none"), ("1 2 3 14", "lookup.unknown"):
        page.fill("#hand", typed)
        expect(page.locator("#verdict")).to_have_text(player.say(key, target=24, count=4))

    player.press("home")
    player.press("race")
    player.looks("race")
    for point in range(5):
        page.click("#player-1")
        player.solve()
        if point < 4:
            player.hears("race.point", number=2)
            player.press("next")
    player.hears("race.won", number=2)
    player.looks("race-won")


def test_the_keyboard_alone(default_game, visit):
    player = visit(default_game, "desktop")
    player.open_hand("1 2 3 4")
    player.page.keyboard.type("1+2+3-4")
    player.hears("not_yet", value=2, target=24)
    player.page.keyboard.press("Backspace")
    player.page.keyboard.type("1x4")
    player.hears("won", target=24)
    player.page.keyboard.press("Enter")
    expect(player.page.locator("#hand")).to_be_visible()


def test_the_clock_of_the_race_and_of_the_daily_puzzle(default_game, visit):
    player = visit(default_game)
    player.page.clock.install()
    player.press("race")
    player.page.keyboard.press("a")
    player.page.clock.run_for(21_000)
    player.hears("race.point", number=2)
    hands = []
    for day in 0, 0, 1, 365:
        player.page.clock.set_fixed_time(datetime(2027, 1, 1, 9) + timedelta(day))
        player.press("home")
        player.press("daily")
        hands.append(tuple(player.cards()))
    assert hands[0] == hands[1] and len(set(hands)) == 3


@pytest.mark.parametrize(
    ("variant", "steps"),
    [
        ("whole", ["1 - 2"]),
        ("whole", ["3 / 2"]),
        ("ordered", ["1 + 3"]),
        ("ordered", ["2 + 1"]),
        ("left-to-right", ["2 * 4", "3 * 8"]),
        ("chain", ["1 + 4", "2 * 3", "5 + 6"]),
    ],
)
def test_the_variants_rules_are_kept(tmp_path, visit, variant, steps):
    player = visit(s24db.play(tmp_path / "a.html", variant=variant, max_card=4))
    player.open_hand("1 2 3 4")
    for line in steps:
        player.step(line)
    assert len(player.cards()) == 5 - len(steps)
    expect(player.page.locator("#message")).to_have_text(VARIANTS[variant].sentence)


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
    player.hears("no_zero")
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
    ],
)
def test_each_sheet_and_each_key_prints_on_one_page(tmp_path, visit, paper, language, options):
    with s24db.Database() as database:
        s24db.save(
            database.deal(10, sheets=2, seed=1, **options), tmp_path / "a.html", lang=language
        )
    printed = visit(tmp_path / "a.html", "desktop").page.pdf(format=paper)
    assert len(re.findall(rb"/Type /Page\b", printed)) == 4
    if folder := os.environ.get("S24DB_PICTURES"):
        Path(folder, f"{paper}-{language}-{next(iter(options))}.pdf").write_bytes(printed)
