// The home screen and its levels.

const SOLVED_TO_OPEN = 3;
const DAILY_CHECK_MS = 10000;

/** How many more of the level before must be solved. @param {number} level */
function neededToOpen(level) {
  const before = LEVELS[level - 1]?.puzzles ?? [];
  return Math.max(Math.min(SOLVED_TO_OPEN, before.length) - before.filter(starsOf).length, 0);
}

/** @param {number} level */
function isOpen(level) {
  return level < LEVELS.length && (!neededToOpen(level) || isBegun(LEVELS[level]));
}

/** The first unsolved puzzle of a level, from some place on; -1 if none. @param {number} level */
function firstUnsolved(level, from = 0) {
  return LEVELS[level].puzzles.findIndex((key, at) => at >= from && !starsOf(key));
}

/** @param {number} level */
function isDone(level) {
  return firstUnsolved(level) < 0;
}

function isLadderDone() {
  return LEVELS.every((_, level) => isDone(level));
}

function showHome() {
  show("home", TABLES.title ?? say("make", { target: TABLES.target }));
  const fan = puzzleOf(TABLES.race[0]).cards.map((card, seat) => asCard(element("span", ""), card, seat));
  byId("fan").replaceChildren(...fan);
  byId("ladder").replaceChildren(...LEVELS.map((_, level) => element("li", "", levelTile(level))));
  byId("notice").textContent = isStorageBlocked() ? say("not_saved") : isLadderDone() ? say("ladder_done") : "";
  const tick = () => byId("daily").classList.toggle("done", saved("daily") === String(dayNumber()));
  tick();
  current.timer = setInterval(tick, DAILY_CHECK_MS);
}

/** @param {number} level */
function levelTile(level) {
  const { name, puzzles } = LEVELS[level];
  const count = puzzles.reduce((sum, key) => sum + starsOf(key), 0);
  const most = puzzles.length * MOST_STARS;
  const open = isOpen(level);
  const state = open ? say("stars", { count, most }) : say("locked", { count: neededToOpen(level), before: level, number: level + 1 });
  const score = open ? [icon(isDone(level) ? "cup" : "star", "earned"), `${count}/${most}`] : [icon("lock")];
  const tile = button(
    isDone(level) ? "level done" : "level",
    () => (open ? playLevel(level) : (byId("notice").textContent = state)),
    element("b", "", String(level + 1)),
    element("span", "", say(`level.${name}`)),
    element("small", "", ...score),
  );
  tile.setAttribute("aria-disabled", String(!open));
  tile.setAttribute("aria-label", `${say("level", { number: level + 1 })}, ${say(`level.${name}`)}, ${state}`);
  return tile;
}

/** Go on where the player left off. */
function playOn() {
  playFrom(lastLevel());
}

/** The next unsolved puzzle: in this level or a later one, and else in an earlier one. @param {number} first */
function playFrom(first) {
  const levels = [...LEVELS.keys()];
  const level = [...levels.slice(first), ...levels].find((each) => isOpen(each) && !isDone(each));
  if (level !== undefined) playLevel(level);
  else playAlone({ key: pickFrom(TABLES.daily), title: say("play"), next: playOn, nextLabel: "next", onWin() {} });
}

/** The unsolved puzzle that was last tried, or the next after it, or else the first. @param {number} level */
function placeIn(level) {
  const tried = LEVELS[level].puzzles.indexOf(saved("puzzle"));
  return [firstUnsolved(level, tried), firstUnsolved(level)].find((place) => place >= 0) ?? 0;
}

/** @param {number} level @param {number} place */
function playLevel(level, place = placeIn(level)) {
  const { name, puzzles } = LEVELS[level];
  const key = puzzles[place];
  const isReplay = isDone(level);
  const next = () => {
    const later = isReplay ? place + 1 : firstUnsolved(level, place + 1);
    if (later in puzzles) playLevel(level, later);
    else playFrom(level + 1);
  };
  /** @param {number} stars */
  const onWin = (stars) => {
    const before = milestones(level);
    recordStars(key, stars);
    drawDots(level, place);
    return milestones(level).find((news) => !before.includes(news));
  };
  // Neither a mere look at a level nor playing a solved puzzle again moves the player's place.
  const onTry = () => {
    if (starsOf(key)) return;
    save("level", "", name);
    save("puzzle", "", key);
  };
  playAlone({ key, title: `${level + 1} · ${say(`level.${name}`)}`, next, nextLabel: "next", onWin, onTry });
  drawDots(level, place);
}

/** What has been reached around a level, the greatest first. @param {number} level */
function milestones(level) {
  return [
    isLadderDone() ? say("ladder_done") : "",
    isDone(level) ? say("level_done", { number: level + 1 }) : "",
    isOpen(level + 1) ? say("level_open", { number: level + 2 }) : "",
  ].filter(Boolean);
}

/** @param {number} level @param {number} place */
function drawDots(level, place) {
  const dots = LEVELS[level].puzzles.map((key, at) => {
    const stars = starsOf(key);
    const dot = button(stars ? "solved" : "", () => playLevel(level, at), String(at + 1));
    if (stars) dot.append(starRow(stars));
    dot.setAttribute("aria-label", `${say("puzzle", { number: at + 1 })}, ${say("stars", { count: stars, most: MOST_STARS })}`);
    dot.setAttribute("aria-current", String(at === place));
    return dot;
  });
  byId("dots").replaceChildren(...dots);
}
