"""Every control of the board and the race is in view, however short the window is."""

import pytest
from playwright.sync_api import expect

from s24db.output.wording import LANGUAGES

# For each state of the board and the race: the controls that are cut off or too small.
OUT_OF_VIEW = """() => {
  const faults = [];
  const look = (state) => {
    for (const part of document.querySelectorAll("button, #goal, #message")) {
      const box = part.getBoundingClientRect();
      const isOut = Math.min(box.top, box.left) < 0
        || box.bottom > innerHeight + 0.5 || box.right > innerWidth + 0.5;
      const isSmall = Math.min(box.width, box.height) < (part.matches("button") ? 43.5 : 17);
      if (box.width && (isOut || isSmall)) faults.push(`${state}: ${part.id || part.className}`);
    }
  };
  const finish = (board, isRight) => {
    while (!board.now.isOver) {
      const move = board.now.goodMove([]);
      const isSlip = !isRight && board.history.length === board.now.seats.length - 1;
      board.play(isSlip ? { ...move, operator: move.operator === "+" ? "*" : "+" } : move);
    }
  };
  localStorage.clear();
  LEVELS[8].puzzles.slice(0, 5).forEach((key) => recordStars(key, 3));
  playLevel(8);
  look("start");
  current.board.play(current.board.now.goodMove([]));
  current.board.hint();
  current.board.tapOperator("+");
  look("hint");
  finish(current.board, true);
  look("won");
  [race.points, race.waiting] = [[0, 0], ["24:2 4 8 10"]];
  nextRound();
  look("race");
  buzz(0);
  look("buzzed");
  finish(current.board, false);
  look("missed");
  return faults;
}"""


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize(
    ("device", "width"),
    [
        ("phone", 320),
        ("phone", 412),
        ("phone", 568),
        ("phone", 844),
        ("desktop", 500),
        ("desktop", 962),
        ("desktop", 1366),
    ],
)
def test_every_control_is_in_view(default_game, visit, language, device, width):
    page = visit(default_game, device, language, reduced_motion="reduce").page
    if device == "desktop":
        page.keyboard.press("Escape")  # Any key brings the keycaps, which take room.
    faults = {}
    for height in sorted({*range(320, 801, 8), 454, 500, 593, 625, 705}):
        page.set_viewport_size({"width": width, "height": height})
        if found := page.evaluate(OUT_OF_VIEW):
            faults[height] = found
    assert faults == {}


@pytest.mark.parametrize(("width", "height"), [(1366, 625), (962, 400)])
def test_each_button_of_the_race_shows_its_key(default_game, visit, width, height):
    player = visit(default_game, "desktop")
    player.page.set_viewport_size({"width": width, "height": height})
    player.start_race()
    for number, key in enumerate("AL"):
        expect(player.page.locator(f"#player-{number} kbd")).to_have_text(key)
        expect(player.page.locator(f"#player-{number} kbd")).to_be_in_viewport()
