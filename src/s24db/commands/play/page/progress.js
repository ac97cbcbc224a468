// What the player has done in this game.

const MS_A_DAY = 24 * 60 * 60 * 1000;
const MOST_STARS = 3;

/** The player's own day, so that the puzzle changes at their midnight. */
function dayNumber() {
  const now = new Date();
  return Date.UTC(now.getFullYear(), now.getMonth(), now.getDate()) / MS_A_DAY;
}

/** What is kept between visits. Where the browser keeps nothing, it lasts for this one. */
const memory = {
  /** @type {Map<string, string>} */
  visit: new Map(),

  /** @param {string} name */
  read(name) {
    try {
      return this.visit.get(name) ?? localStorage.getItem(`s24db ${name}`);
    } catch {
      return null;
    }
  },

  /** @param {string} name @param {string} value */
  write(name, value) {
    try {
      localStorage.setItem(`s24db ${name}`, value);
    } catch {
      this.visit.set(name, value);
    }
  },
};

function isStorageBlocked() {
  memory.write("check", "1");
  return memory.visit.has("check");
}

/** @param {string} what @param {string} key */
function saved(what, key = "") {
  return memory.read(`game ${TABLES.game} ${what} ${key}`) ?? "";
}

/** @param {string} what @param {string} key @param {string | number} value */
function save(what, key, value) {
  memory.write(`game ${TABLES.game} ${what} ${key}`, String(value));
}

/** Earlier releases kept one record for all games of a variant. It is only read. @param {string} what @param {string} key */
function savedEarlier(what, key) {
  return memory.read(`${what} ${TABLES.variant.name} ${key}`) ?? "";
}

/** @param {string} key */
function starsOf(key) {
  return Math.max(Number(saved("stars", key)) || 0, Number(savedEarlier("stars", key)) || 0);
}

/** The ladder that the child has played on, if any. @returns {Level[]} */
function savedLevels() {
  try {
    return JSON.parse(saved("ladder"));
  } catch {
    return TABLES.firstLevels.some(isBegun) ? TABLES.firstLevels : [];
  }
}

/**
 * A child keeps their levels, and the puzzles of each one begun, whatever a later page deals.
 * They also get that page's other levels. No puzzle stands in two.
 * @param {Level[]} played
 */
function keptLevels(played) {
  const taken = new Set();
  /** @type {Map<string, string[]>} */
  const levels = new Map();
  /** @param {string[]} keys */
  const free = (keys) => [...new Set(keys)].filter((key) => !taken.has(key));
  /** @param {string} name @param {string[]} puzzles */
  const add = (name, puzzles) => {
    if (puzzles.length && !levels.has(name)) levels.set(name, puzzles);
    levels.get(name)?.forEach((key) => taken.add(key));
  };
  for (const { name, puzzles } of played) {
    if (free(puzzles).some(starsOf)) add(name, free(puzzles));
  }
  for (const { name, puzzles } of [...TABLES.levels, ...played]) {
    const spare = played.find((level) => level.name === name)?.puzzles ?? [];
    add(name, free([...puzzles, ...spare]).slice(0, puzzles.length));
  }
  return TABLES.levelOrder.filter((name) => levels.has(name)).map((name) => ({ name, puzzles: levels.get(name) ?? [] }));
}

/** @param {Level} level */
function isBegun(level) {
  return level.puzzles.some(starsOf);
}

const PLAYED_LEVELS = savedLevels();
const LEVELS = keptLevels(PLAYED_LEVELS);

/** @param {string} key @param {number} stars */
function recordStars(key, stars) {
  save("stars", key, Math.max(stars, starsOf(key)));
  save("ladder", "", JSON.stringify(LEVELS));
}

/** The level last played, else the highest with a star. */
function lastLevel() {
  // Earlier releases saved its place in their ladder, and not its name.
  const name = PLAYED_LEVELS[parseInt(saved("level"))]?.name ?? saved("level");
  const level = LEVELS.findIndex((each) => each.name === name);
  return level >= 0 ? level : Math.max(0, LEVELS.map(isBegun).lastIndexOf(true));
}

/** The solutions that the player has found, in the forms that this page shows. @param {Puzzle} puzzle */
function foundOf(puzzle) {
  const found = `${saved("found", puzzle.key)},${savedEarlier("found", puzzle.key)}`.split(",");
  const solutions = found.filter(Boolean).map((expression) => solutionOf(puzzle, expression));
  return puzzle.solutions.filter((_, solution) => solutions.includes(solution));
}

/** The different hints since the last win, however often the puzzle was begun. @param {Puzzle} puzzle */
function hintsOf(puzzle) {
  return saved("hints", puzzle.key).split(",").filter(Boolean);
}

/** @param {Puzzle} puzzle @param {string} hint */
function recordHint(puzzle, hint) {
  save("hints", puzzle.key, [...new Set([...hintsOf(puzzle), hint])].join(","));
}

/** @param {Puzzle} puzzle @param {number} solution @returns {{stars: number, isNew: boolean}} */
function recordSolution(puzzle, solution) {
  const [hints, found] = [hintsOf(puzzle).length, foundOf(puzzle)];
  save("hints", puzzle.key, "");
  save("found", puzzle.key, [...found, puzzle.solutions[solution]].join(","));
  return { stars: MOST_STARS - Number(hints > 0) - Number(hints > 2), isNew: !found.includes(puzzle.solutions[solution]) };
}
