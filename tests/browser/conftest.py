"""Opens pages in Chromium, and plays them as a person does."""

import os
import re
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

import s24db
from s24db.game.variants import STANDARD
from s24db.output.wording import wording

SIZES = {
    "phone": {"width": 360, "height": 640},
    "short-phone": {"width": 375, "height": 553},
    "least-phone": {"width": 320, "height": 454},
    "sideways": {"width": 844, "height": 340},
    "small-sideways": {"width": 640, "height": 320},
    "desktop": {"width": 1280, "height": 800},
}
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
        self.click = page.click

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
        self.click(f"#cards button >> nth={first}")
        self.click(f"#operators [value='{sign.replace('−', '-')}']")
        self.click(f"#cards button >> nth={second}")

    def solve(self):
        target = int(re.search(r"\d+", self.page.inner_text("#goal"))[0])
        for line in s24db.solve(self.cards(), target).solutions[0].steps:
            self.step(line)

    def key(self, name):
        """Press a key once the screen has settled."""
        expect(self.page.locator(".settling")).to_have_count(0)
        self.page.keyboard.press(name)

    def open_hand(self, cards):
        self.key("Escape")
        self.press("lookup")
        self.page.fill("#hand", cards)
        self.press("lookup.play")

    def start_race(self):
        self.press("race")
        self.press("race.start")

    def hears(self, key, **values):
        expect(self.page.locator("#message")).to_contain_text(self.say(key, **values))

    def looks(self, screen, scrolls=False):
        """Nothing sticks out, and every target is large. S24DB_PICTURES keeps a picture."""
        if folder := os.environ.get("S24DB_PICTURES"):
            self.page.wait_for_timeout(1300)
            self.page.screenshot(path=f"{folder}/{self.name}-{screen}.png")
        assert self.page.evaluate("document.documentElement.scrollWidth <= innerWidth")
        assert scrolls or self.page.evaluate("document.documentElement.scrollHeight <= innerHeight")
        sizes = self.page.locator("button:visible").evaluate_all(
            "all => all.map(b => Math.min(b.offsetWidth, b.offsetHeight))"
        )
        assert min(sizes) >= 44


@pytest.fixture
def visit(browser):
    """Opens a page, and in the end checks that it had no error and made no request."""
    contexts, trouble = [], []

    def open_page(path, size="phone", language="en", script="", **options):
        options |= {"viewport": SIZES[size], "locale": language, "has_touch": size != "desktop"}
        contexts.append(browser.new_context(**options))
        page = contexts[-1].new_page()
        page.set_default_timeout(20_000)
        page.on("console", lambda message: trouble.append(message.text))
        page.on("pageerror", lambda error: trouble.append(error))
        page.on(
            "request",
            lambda request: not request.url.startswith("file:") and trouble.append(request),
        )
        page.add_init_script(script)
        page.goto(path.as_uri())
        return Player(page, language, f"{size}-{language}")

    yield open_page
    for context in contexts:
        context.close()
    assert trouble == []
