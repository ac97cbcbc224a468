// Two players on one screen. Whoever sees it first hits their button, and then has to show it.

const POINTS_TO_WIN = 5;
const SECONDS_TO_SHOW = 20;

/** @type {{points: number[], waiting: string[], canBuzz: boolean, turn: number}} */
const race = { points: [0, 0], waiting: [], canBuzz: false, turn: -1 };

function showRaceRules() {
  show("race-rules", say("race"));
  const values = { seconds: SECONDS_TO_SHOW, points: POINTS_TO_WIN };
  const rules = [ruleText(), say("race.how"), say("race.clock", values), say("race.goal", values)];
  byId("race-rules").replaceChildren(...rules.map((rule) => element("li", "", rule)));
}

function startRace() {
  race.points = [0, 0];
  nextRound();
}

function isRaceUnderWay() {
  if (document.body.dataset.screen !== "race") return false;
  const most = Math.max(...race.points);
  return race.turn >= 0 || (most > 0 && most < POINTS_TO_WIN);
}

function nextRound() {
  if (!race.waiting.length) race.waiting = [...TABLES.race];
  const [key] = race.waiting.splice(Math.floor(Math.random() * race.waiting.length), 1);
  show("race", say("race"));
  const board = setBoard(puzzleOf(key), (solution) => endRound(solution !== null));
  [board.locked, race.canBuzz, race.turn] = [true, true, -1];
  board.draw();
  tell(say("race.how"));
  drawRace();
}

/** @param {number} player */
function buzz(player) {
  if (!race.canBuzz || !current.board) return;
  [race.canBuzz, race.turn, current.board.locked] = [false, player, false];
  current.board.draw();
  tell(say("race.turn", { number: player + 1 }));
  let left = SECONDS_TO_SHOW;
  current.timer = setInterval(() => {
    if (byId("asking").hidden) left -= 1;
    if (left) drawRace(left);
    else {
      endRound(false);
      settle(SURPRISE_MS);
    }
  }, 1000);
  drawRace(left);
  byId("cards").querySelector("button")?.focus();
}

/** @param {boolean} shown A player who cannot show it gives the point away. */
function endRound(shown) {
  const board = current.board;
  if (!board) return;
  clearInterval(current.timer);
  const scorer = shown ? race.turn : 1 - race.turn;
  const isOver = ++race.points[scorer] === POINTS_TO_WIN;
  [board.locked, race.turn] = [true, -1];
  const result = say(isOver ? "race.won" : "race.point", { number: scorer + 1 });
  const missed = say("race.missed", { solution: schoolText(board.puzzle.solutions[0]) });
  tell(shown ? result : `${result}\n${missed}`, "good");
  drawRace();
  showEnding([button("main", isOver ? startRace : nextRound, say(isOver ? "race.again" : "next"))]);
  if (shown || isOver) celebrate(isOver ? 3 * CONFETTI : CONFETTI);
}

function drawRace(secondsLeft = 0) {
  byId("skip").hidden = !race.canBuzz;
  byId("undo").hidden = race.canBuzz;
  race.points.forEach((points, player) => {
    const pad = byId(`player-${player}`);
    const isTurn = player === race.turn;
    const pips = Array.from({ length: POINTS_TO_WIN }, (_, at) => icon("star", at < points ? "earned" : ""));
    const [name, call] = [say("player", { number: player + 1 }), isTurn ? String(secondsLeft) : say("buzz")];
    const key = element("kbd", "", pad.getAttribute("aria-keyshortcuts") ?? "");
    pad.replaceChildren(element("small", "", name, key), element("b", "", call), element("span", "stars", ...pips));
    pad.classList.toggle("turn", isTurn);
    const score = say("stars", { count: points, most: POINTS_TO_WIN });
    pad.setAttribute("aria-label", `${name}, ${score}, ${isTurn ? say("race.seconds", { count: secondsLeft }) : call}`);
    pad.setAttribute("aria-disabled", String(!race.canBuzz && !isTurn));
  });
}
