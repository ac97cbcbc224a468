"""A whole level and a whole race in WebKit and in Firefox, where their drivers are installed."""

import os
import re
import shutil

import pytest
from selenium import webdriver
from selenium.common import ElementClickInterceptedException, ElementNotInteractableException
from selenium.webdriver.support.wait import WebDriverWait

import s24db


def webkit():
    program = shutil.which("WebKitWebDriver")
    if not program or not os.environ.get("DISPLAY"):
        pytest.skip("needs WebKitWebDriver and a display, as xvfb-run gives")
    return webdriver.WebKitGTK(service=webdriver.WebKitGTKService(program))


def firefox():
    if not (program := shutil.which("geckodriver")):
        pytest.skip("needs geckodriver")
    options = webdriver.FirefoxOptions()
    options.add_argument("-headless")
    options.binary_location = shutil.which("firefox") or shutil.which("firefox-esr")
    return webdriver.Firefox(options, webdriver.FirefoxService(program))


@pytest.mark.parametrize("start", [webkit, firefox])
def test_a_level_and_a_race(default_game, start):
    with start() as driver:
        passing = ElementClickInterceptedException, ElementNotInteractableException
        waiting = WebDriverWait(driver, 10, 0.05, passing)

        def find(selector):
            return driver.find_elements("css selector", selector)

        def click(selector, place=0):
            waiting.until(lambda _: not find(".settling") and not find(selector)[place].click())

        def cards():
            return [card.get_dom_attribute("aria-label") for card in find("#cards button")]

        def solve():
            target = int(re.search(r"\d+", find("#goal")[0].text)[0])
            for line in s24db.solve(cards(), target).solutions[0].steps:
                left, sign, right = (word.strip("()") for word in line.split()[:3])
                held = [card.replace("−", "-") for card in cards()]
                first = held.index(left)
                click("#cards button", first)
                click(f"#operators [value='{sign}']")
                click(
                    "#cards button",
                    next(at for at, card in enumerate(held) if card == right and at != first),
                )

        driver.get(default_game.as_uri())
        for button in ["#start", *["#ending button"] * 5]:
            click(button)
            solve()
        assert find(".news")[0].text == "You finished level 1!"
        for button in "#back", "#race", "#race-start":
            click(button)
        for point in range(5):
            if point:
                click("#ending button")
            click("#player-0")
            solve()
        assert find("#message")[0].text == "Player 1 wins!"
