// Exact fractions, and the moves that join them.

/** @typedef {{above: number, below: number}} Fraction In lowest terms, with `below` positive. */
/** @typedef {{value: Fraction, size: number}} Held A number in hand, made from so many cards. */
/** @typedef {{left: number, operator: string, right: number}} Move The operands are seats. */

const OPERATORS = "+-*/";
const COMMUTATIVE = "+*";

/** @param {number} above @param {number} below @returns {Fraction} */
function fraction(above, below) {
  let [common, rest] = [Math.abs(above), Math.abs(below)];
  while (rest) [common, rest] = [rest, common % rest];
  common *= Math.sign(below);
  return { above: above / common + 0, below: below / common }; // Adding 0 turns -0 into 0.
}

/**
 * Four cards of up to 1,000 keep every product far below 2^53, so this is exact.
 * @param {Fraction} a @param {string} operator @param {Fraction} b
 * @returns {Fraction | null} Null for a division by zero.
 */
function calculate(a, operator, b) {
  const [left, right, both] = [a.above * b.below, b.above * a.below, a.below * b.below];
  if (operator === "+") return fraction(left + right, both);
  if (operator === "-") return fraction(left - right, both);
  if (operator === "*") return fraction(a.above * b.above, both);
  return right ? fraction(left, right) : null;
}

/** @param {Fraction} value */
function valueText({ above, below }) {
  return (below === 1 ? `${above}` : `${above}/${below}`).replace("-", "−");
}

/** An expression or an operator with the signs of school. @param {string} text */
function schoolText(text) {
  return text.replace(/\(-/g, "(−").replace(/[-+*/]/g, (sign) => ` ${"+−×÷"[OPERATORS.indexOf(sign)]} `).trim();
}

/** The same move with its operands the other way round. @param {Move} move */
function turned(move) {
  return { ...move, left: move.right, right: move.left };
}

/** @param {number[]} cards @returns {(Held | null)[]} */
function dealt(cards) {
  return cards.map((card) => ({ value: fraction(card, 1), size: 1 }));
}

/**
 * The seats after a move, whose result takes the lower of its two.
 * @param {(Held | null)[]} seats @param {Move} move
 * @returns {{seats: (Held | null)[], result: Fraction, text: string} | null}
 */
function afterMove(seats, { left, operator, right }) {
  const [a, b] = [seats[left], seats[right]];
  const result = a && b && calculate(a.value, operator, b.value);
  if (!a || !b || !result) return null;
  const after = [...seats];
  after[Math.max(left, right)] = null;
  after[Math.min(left, right)] = { value: result, size: a.size + b.size };
  const [first, second] = [a.value, b.value].map((value) =>
    value.below === 1 && value.above >= 0 ? valueText(value) : `(${valueText(value)})`,
  );
  const text = `${first} ${schoolText(operator)} ${second} = ${valueText(result)}`;
  return { seats: after, result, text };
}
