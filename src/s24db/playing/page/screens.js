// Home, and playing alone: the ladder and the daily puzzle.

const SOLVED_TO_OPEN = 3;

/** @type {{board: Board | null, timer: number | undefined}} */
const current = { board: null, timer: undefined };

/** Show a screen's parts and hide all others. @param {string} screen @param {string} title */
function show(screen, title) {
  clearInterval(current.timer);
  current.board = null;
  document.body.dataset.screen = screen;
  for (const part of /** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll("[data-on]"))) {
    part.hidden = !part.dataset.on?.split(" ").includes(screen);
  }
  showEnding(null);
  byId("heading").textContent = title;
  byId("heading").focus();
  scrollTo(0, 0);
}

/** The panel that takes the place of the signs when a game is over. @param {Node[] | null} parts */
function showEnding(parts) {
  byId("ending").replaceChildren(...(parts ?? []));
  byId("ending").hidden = !parts;
  byId("controls").hidden = Boolean(parts);
  byId("ending").querySelector("button")?.focus();
}

/** @param {Puzzle} puzzle @param {(solution: number | null) => void} onEnd */
function setBoard(puzzle, onEnd) {
  current.board = new Board(puzzle, onEnd);
  byId("goal").textContent = say("make", { target: puzzle.target });
  current.board.draw();
  return current.board;
}

/** @param {number} level */
function isOpen(level) {
  const before = TABLES.levels[level - 1]?.puzzles ?? [];
  return before.filter(starsOf).length >= Math.min(SOLVED_TO_OPEN, before.length);
}

/** The first unsolved puzzle of a level, from some place on; -1 if none. @param {number} level */
function firstUnsolved(level, from = 0) {
  return TABLES.levels[level].puzzles.findIndex((key, at) => at >= from && !starsOf(key));
}

function showHome() {
  show("home", TABLES.title ?? say("make", { target: TABLES.target }));
  const fan = puzzleOf(TABLES.race[0]).cards.map((card, seat) => asCard(element("span", ""), card, seat));
  byId("fan").replaceChildren(...fan);
  byId("ladder").replaceChildren(...TABLES.levels.map((_, level) => element("li", "", levelTile(level))));
  byId("daily").classList.toggle("done", starsOf(dailyKey()) > 0);
}

/** @param {number} level */
function levelTile(level) {
  const { name, puzzles } = TABLES.levels[level];
  const count = puzzles.reduce((sum, key) => sum + starsOf(key), 0);
  const most = puzzles.length * MOST_STARS;
  const score = isOpen(level) ? [icon("star", "earned"), `${count}/${most}`] : [icon("lock")];
  const tile = button(
    "level",
    () => playLevel(level, Math.max(firstUnsolved(level), 0)),
    element("b", "", String(level + 1)),
    element("span", "", say(`level.${name}`)),
    element("small", "", ...score),
  );
  const state = isOpen(level) ? say("stars", { count, most }) : say("locked", { count: SOLVED_TO_OPEN });
  tile.disabled = !isOpen(level);
  tile.title = state;
  tile.setAttribute("aria-label", `${say("level", { number: level + 1 })}, ${say(`level.${name}`)}, ${state}`);
  return tile;
}

/** Go on where the player left off. */
function playOn() {
  const level = TABLES.levels.findIndex((_, at) => firstUnsolved(at) >= 0);
  if (level < 0) playAlone(pickFrom(TABLES.daily), say("play"), playOn);
  else playLevel(level, firstUnsolved(level));
}

/** @param {string[]} keys */
function pickFrom(keys) {
  return keys[Math.floor(Math.random() * keys.length)];
}

/** @param {number} level @param {number} place */
function playLevel(level, place) {
  const { name, puzzles } = TABLES.levels[level];
  const next = () => {
    const later = firstUnsolved(level, place + 1);
    if (later >= 0) playLevel(level, later);
    else if (level + 1 < TABLES.levels.length && isOpen(level + 1)) {
      playLevel(level + 1, Math.max(firstUnsolved(level + 1), 0));
    } else playOn();
  };
  playAlone(puzzles[place], `${level + 1} · ${say(`level.${name}`)}`, next);
  const dots = puzzles.map((key, at) => {
    const dot = button(starsOf(key) ? "solved" : "", () => playLevel(level, at), starsOf(key) ? icon("star") : String(at + 1));
    const stars = say("stars", { count: starsOf(key), most: MOST_STARS });
    dot.setAttribute("aria-label", `${say("puzzle", { number: at + 1 })}, ${stars}`);
    dot.setAttribute("aria-current", String(at === place));
    return dot;
  });
  byId("dots").replaceChildren(...dots);
}

function dailyKey() {
  return TABLES.daily[dayNumber() % TABLES.daily.length];
}

/** @param {string} key @param {string} title @param {() => void} next */
function playAlone(key, title, next) {
  show("play", title);
  byId("dots").replaceChildren();
  const puzzle = puzzleOf(key);
  const start = () => {
    showEnding(null);
    const board = setBoard(puzzle, (solution) => {
      if (solution === null) return;
      const stars = MOST_STARS - Number(board.hintsTaken > 0) - Number(board.hintsTaken > 2);
      board.locked = true;
      recordWin(puzzle, solution, stars);
      showWin(puzzle, solution, stars, next, start);
    });
    tell(`${say("how")}\n${say("rule")}`, "quiet");
  };
  start();
}

/**
 * @param {Puzzle} puzzle @param {number} solution @param {number} stars
 * @param {() => void} next @param {() => void} again
 */
function showWin(puzzle, solution, stars, next, again) {
  const count = puzzle.solutions.length;
  const left = count - foundOf(puzzle).length;
  const rest = left ? say("left", { count: left }) : say("all_found");
  const which = count === 1 ? say("only_way") : `${say("which", { rank: solution + 1, count })}\n${rest}`;
  const choices = element("div", "row", button("main", next, say("next")));
  if (left) choices.append(button("plain", again, say("another_way")));
  tell(`${say("won", { target: puzzle.target })}\n${which}`, "good");
  showEnding([starRow(stars), choices]);
  celebrate();
}
