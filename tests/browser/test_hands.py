"""Real hands: several fingers, resting thumbs, slaps and double taps."""

import re
import time

import pytest
from playwright.sync_api import expect


class Glass:
    def __init__(self, player):
        self.page, self._fingers = player.page, {}
        self._session = self.page.context.new_cdp_session(self.page)

    def _send(self, kind, fingers):
        points = [{"id": name, "x": x, "y": y} for name, (x, y) in fingers.items()]
        self._session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})

    def place_of(self, selector, across=0.5):
        expect(self.page.locator("body")).not_to_have_class(re.compile("settling"))
        box = self.page.locator(selector).bounding_box()
        return box["x"] + box["width"] * across, box["y"] + box["height"] / 2

    def down(self, finger, place):
        self._fingers[finger] = place
        self._send("touchStart", self._fingers)

    def slide(self, finger, pixels):
        x, y = self._fingers[finger]
        self._fingers[finger] = x + pixels, y - pixels
        self._send("touchMove", self._fingers)

    def up(self, finger):
        lifted = {finger: self._fingers.pop(finger)}
        self._send("touchEnd", lifted if self._fingers else {})

    def tap(self, place):
        self.down(9, place)
        self.up(9)


def solve_by_touch(player, glass):
    player.click = lambda selector: glass.tap(glass.place_of(selector))
    player.solve()


@pytest.mark.parametrize("first", [0, 1])
def test_the_first_finger_down_has_the_turn_and_may_stay(default_game, visit, first):
    glass = Glass(player := visit(default_game))
    player.start_race()
    glass.down(1, glass.place_of(f"#player-{first}"))
    glass.down(2, glass.place_of(f"#player-{1 - first}"))
    glass.up(1)
    player.hears("race.turn", number=first + 1)
    solve_by_touch(player, glass)
    player.hears("race.point", number=first + 1)
    glass.tap(glass.place_of("#ending button"))
    player.hears("race.how")


def test_a_resting_thumb_and_a_slap_that_slides(default_game, visit):
    glass = Glass(player := visit(default_game))
    player.start_race()
    glass.down(1, (5, 70))
    glass.down(2, glass.place_of("#player-1"))
    glass.slide(2, 40)
    glass.up(2)
    player.hears("race.turn", number=2)
    solve_by_touch(player, glass)
    player.hears("race.point", number=2)


def test_a_double_tap_on_next_takes_no_hint(default_game, visit):
    glass = Glass(player := visit(default_game))
    player.press("play")
    solve_by_touch(player, glass)
    hint = glass.place_of("#ending .main", across=0.9)
    player.page.clock.install()
    player.page.clock.pause_at(time.time() + 60)
    glass.tap(hint)
    player.page.clock.run_for(450)
    box = player.page.locator("#hint").bounding_box()
    glass.tap(place := (box["x"] + 10, box["y"] + 10))
    player.hears("how")
    player.page.clock.run_for(250)
    glass.tap(place)
    expect(player.page.locator(".card.hinted")).to_have_count(2)


def test_a_chosen_card_is_put_down(default_game, visit):
    glass = Glass(player := visit(default_game))
    player.press("play")
    for pressed in "true", "false":
        glass.tap(glass.place_of("#cards button >> nth=0"))
        expect(player.page.locator("#cards button").first).to_have_attribute(
            "aria-pressed", pressed
        )


def test_a_sign_tapped_as_time_runs_out_does_not_skip_the_result(default_game, visit):
    glass = Glass(player := visit(default_game))
    player.start_race()
    buzzer = glass.place_of("#player-0")
    player.page.clock.install()
    player.page.clock.pause_at(time.time() + 60)
    glass.tap(buzzer)
    player.page.clock.run_for(20_800)
    box = player.page.locator("#ending button").bounding_box()
    glass.tap(place := (box["x"] + 30, box["y"] + 10))
    player.hears("race.point", number=2)
    player.page.clock.run_for(500)
    glass.tap(place)
    player.hears("race.how")


def test_no_card_looks_chosen_after_a_buzz(default_game, visit):
    glass = Glass(player := visit(default_game))
    player.start_race()
    player.page.keyboard.press("Tab")
    glass.tap(glass.place_of("#player-0"))
    first_card = player.page.locator("#cards button").first
    expect(first_card).to_have_css("outline-style", "none")
    player.page.keyboard.press("ArrowDown")
    expect(first_card).to_have_css("outline-style", "solid")
