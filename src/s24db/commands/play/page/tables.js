// Reads the tables that Python computed.

/** @typedef {{name: string, puzzles: string[]}} Level */
/** @typedef {[difficulty: number, grade: string, solutions: string[], wins: string, ...cores: string[]]} Entry */
/**
 * @typedef {object} Tables
 * @property {string} game Names the options that made this game.
 * @property {string | null} title
 * @property {string | null} lang
 * @property {Record<string, Record<string, string>>} wording
 * @property {number} target
 * @property {number} handSize
 * @property {Record<string, number>} deck How often a hand may hold each card.
 * @property {Record<string, number>} faces What A, J, Q and K count.
 * @property {Record<string, string>} names The letters on the cards that have one.
 * @property {boolean} suits
 * @property {{name: string, signs: string, ordered: boolean, leastStep: number | null,
 *   refusals: Record<string, Record<string, string>>}} variant
 * @property {string[]} solvableByStandardRules Ascending hands; none where those are the rules.
 * @property {Record<string, Entry>} puzzles The solvable ones, by `target:cards`.
 * @property {boolean} estimated Whether the grades are.
 * @property {string[]} levelOrder The names of all the levels that a ladder may have.
 * @property {Level[]} levels
 * @property {Level[]} firstLevels As the pages that did not save their ladder dealt them.
 * @property {string[]} daily
 * @property {string[]} race
 */
/**
 * A core is a solution without its spare cards, if it has any.
 * A win has a letter for each move, and the solution that it amounts to.
 * @typedef {{key: string, target: number, cards: number[], difficulty: number, grade: string,
 *   solutions: string[], cores: string[], wins: {moves: string, solution: number}[]}} Puzzle
 */

/** @type {Tables} */
const TABLES = JSON.parse(document.getElementById("tables")?.textContent ?? "");
const CARDS = Object.keys(TABLES.deck).map(Number).sort((a, b) => a - b);
const FIRST_LETTER = 65;
const MOST_SEATS = 4;

/** @param {Move} move */
function letterOf({ left, operator, right }) {
  const code = (left * MOST_SEATS + right) * OPERATORS.length + OPERATORS.indexOf(operator);
  return String.fromCharCode(FIRST_LETTER + code);
}

/** @param {string} letter @returns {Move} */
function moveOf(letter) {
  const code = letter.charCodeAt(0) - FIRST_LETTER;
  const seats = Math.floor(code / OPERATORS.length);
  const operator = OPERATORS[code % OPERATORS.length];
  return { left: Math.floor(seats / MOST_SEATS), operator, right: seats % MOST_SEATS };
}

/** @param {string} key @returns {Puzzle} */
function puzzleOf(key) {
  const [target, hand] = key.split(":");
  const cards = hand.split(" ").map(Number);
  const [difficulty, grade, solutions, letters, ...cores] = TABLES.puzzles[key];
  const wins = [];
  for (let start = 0; start < letters.length; start += cards.length) {
    const end = start + cards.length - 1;
    wins.push({ moves: letters.slice(start, end), solution: letters.charCodeAt(end) - FIRST_LETTER });
  }
  return { key, target: Number(target), cards, difficulty, grade, solutions, cores, wins };
}

/** A step as a text that is the same either way round for + and ×. @param {string} left @param {string} operator @param {string} right */
function shapeOf(left, operator, right) {
  return `[${(COMMUTATIVE.includes(operator) ? [left, right].sort() : [left, right]).join(operator)}]`;
}

/** Which solution an expression amounts to, whichever of its forms it is; -1 if none. @param {Puzzle} puzzle @param {string} expression */
function solutionOf(puzzle, expression) {
  const tokens = expression.match(/\(-\d+\)|\d+|./g) ?? [];
  /** @param {string[]} signs The loosest first. @returns {string} */
  const read = ([loosest, ...tighter]) => {
    if (!loosest) {
      const token = tokens.shift() ?? "";
      if (token !== "(") return token.replace(/[()]/g, "");
      const inside = read(["+-", "*/"]);
      tokens.shift();
      return inside;
    }
    let shape = read(tighter);
    while (tokens[0] && loosest.includes(tokens[0])) shape = shapeOf(shape, tokens.shift() ?? "", read(tighter));
    return shape;
  };
  const wanted = read(["+-", "*/"]);
  const isWanted = (/** @type {{moves: string}} */ win) => {
    const seats = puzzle.cards.map(String);
    for (const { left, operator, right } of [...win.moves].map(moveOf)) {
      seats[Math.min(left, right)] = shapeOf(seats[left], operator, seats[right]);
    }
    return seats[0] === wanted;
  };
  return puzzle.wins.find(isWanted)?.solution ?? -1;
}
