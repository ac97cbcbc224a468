"""Every control and message of the board and the race is in view, however short the window is."""

import pytest
from playwright.sync_api import expect

from s24db.output.wording import LANGUAGES

# For each state of the board and the race: what is cut off, too small, or too close to another.
OUT_OF_VIEW = """() => {
  const faults = [];
  const look = (state) => {
    const shown = "button, #goal, #message, #working";
    const parts = [...document.querySelectorAll(shown)].filter((part) => part.offsetWidth);
    const name = (part) => part.id || part.className;
    parts.forEach((part, at) => {
      const box = part.getBoundingClientRect();
      const isOut = Math.min(box.top, box.left) < 0
        || box.bottom > innerHeight + 0.5 || box.right > innerWidth + 0.5;
      const isButton = part.matches("button");
      const isSmall = Math.min(box.width, box.height) < (isButton ? 43.5 : 17);
      const isCut = part.matches("#message, #working") && part.scrollHeight > part.clientHeight + 1;
      if (isOut || isSmall || isCut) faults.push(`${state}: ${name(part)}`);
      for (const other of parts.slice(0, at)) {
        const near = other.getBoundingClientRect();
        const gap = Math.max(
          near.left - box.right, box.left - near.right, near.top - box.bottom, box.top - near.bottom
        );
        const least = isButton && other.matches("button") ? 7.9 : -0.5;
        if (gap < least) faults.push(`${state}: ${name(part)} touches ${name(other)}`);
      }
    });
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
  for (const state of ["first way", "same way"]) {
    playLevel(1);
    const board = setBoard(puzzleOf("24:2 4 8 10"), (solution) =>
      showWin({ nextLabel: "next", next() {}, onWin() {} }, board.puzzle, solution, () => {}));
    finish(board, true);
    look(state);
  }
  playLevel(1);
  setBoard(puzzleOf("24:11 11 12 12"), () => {});
  for (const left of [2, 0]) current.board.play({ left, operator: "+", right: left + 1 });
  current.board.hint();
  current.board.tapOperator("+");
  look("lost");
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
        ("phone", 375),
        ("phone", 412),
        ("phone", 568),
        ("phone", 844),
        ("desktop", 500),
        ("desktop", 962),
        ("desktop", 1366),
    ],
)
def test_every_control_and_message_is_whole_and_apart(default_game, visit, language, device, width):
    page = visit(default_game, device, language, reduced_motion="reduce").page
    if device == "desktop":
        page.keyboard.press("Escape")  # Any key brings the keycaps, which take room.
    faults = {}
    for height in sorted({*range(320, 801, 8), 454, 500, 553, 593, 625, 705}):
        page.set_viewport_size({"width": width, "height": height})
        if found := page.evaluate(OUT_OF_VIEW):
            faults[height] = found
    assert faults == {}


@pytest.mark.parametrize("size", ["short-phone", "least-phone"])
def test_the_target_stands_between_the_puzzles_and_the_cards(default_game, visit, size):
    player = visit(default_game, size)
    player.press("play")
    dots, goal, cards = (
        player.page.locator(part).bounding_box() for part in ("#dots", "#goal", "#cards")
    )
    assert dots["y"] + dots["height"] <= goal["y"] <= cards["y"] - goal["height"]


@pytest.mark.parametrize(("width", "height"), [(1366, 625), (962, 400)])
def test_each_button_of_the_race_shows_its_key(default_game, visit, width, height):
    player = visit(default_game, "desktop")
    player.page.set_viewport_size({"width": width, "height": height})
    player.start_race()
    for number, key in enumerate("AL"):
        expect(player.page.locator(f"#player-{number} kbd")).to_have_text(key)
        expect(player.page.locator(f"#player-{number} kbd")).to_be_in_viewport()
