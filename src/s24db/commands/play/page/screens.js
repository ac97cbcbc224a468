// Going from screen to screen.

/** @type {{board: Board | null, timer: number | undefined, isGoingBack: boolean}} */
const current = { board: null, timer: undefined, isGoingBack: false };

/** Show a screen's parts and hide all others. @param {string} screen @param {string} title */
function show(screen, title) {
  clearInterval(current.timer);
  current.board = null;
  document.body.dataset.screen = screen;
  for (const part of /** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll("[data-on]"))) {
    part.hidden = !part.dataset.on?.split(" ").includes(screen);
  }
  showEnding(null);
  byId("asking").hidden = true;
  document.body.classList.remove("asking");
  byId("confetti").replaceChildren();
  byId("heading").textContent = title;
  byId("heading").focus();
  scrollTo(0, 0);
  matchHistory();
}

/** Away from home there is one more page of history, so that the browser's Back leads home. */
function matchHistory() {
  const isAway = document.body.dataset.screen !== "home";
  if (current.isGoingBack || isAway === Boolean(history.state)) return;
  current.isGoingBack = !isAway;
  if (isAway) history.pushState("away", "");
  else history.back();
}

function historyMoved() {
  if (current.isGoingBack) current.isGoingBack = false;
  else goHome();
  matchHistory();
}

/** A race that has begun is not dropped without asking. */
function goHome() {
  if (!isRaceUnderWay()) showHome();
  else ask(byId("asking").hidden);
}

/** @param {boolean} isShown */
function ask(isShown) {
  byId("asking").hidden = !isShown;
  document.body.classList.toggle("asking", isShown);
  (isShown ? byId("stay") : (byId("ending").querySelector("button") ?? byId("heading"))).focus();
  settle();
}

/** The panel that takes the place of the signs when a game is over. @param {Node[] | null} parts */
function showEnding(parts) {
  byId("ending").replaceChildren(...(parts ?? []));
  byId("ending").hidden = !parts;
  byId("controls").hidden = Boolean(parts);
  byId("ending").querySelector("button")?.focus();
  settle();
}

/** @param {Puzzle} puzzle @param {(solution: number | null) => void} onEnd */
function setBoard(puzzle, onEnd) {
  current.board = new Board(puzzle, onEnd);
  byId("goal").textContent = say("make", { target: puzzle.target });
  current.board.draw();
  return current.board;
}
