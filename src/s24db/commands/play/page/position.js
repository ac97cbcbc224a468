// A game in progress, apart from how it is shown.

class Position {
  /** @param {Puzzle} puzzle @param {(Held | null)[]} seats @param {string} letters The moves so far. */
  constructor(puzzle, seats = dealt(puzzle.cards), letters = "", lastStep = "") {
    this.puzzle = puzzle;
    this.seats = seats;
    this.letters = letters;
    this.lastStep = lastStep;
  }

  get isOver() {
    return this.letters.length === this.seats.length - 1;
  }

  /** The winning games that begin with the moves so far, easiest first. */
  get winsLeft() {
    return this.puzzle.wins.filter((win) => win.moves.startsWith(this.letters));
  }

  /** The numbers that are still unused, if a result is the target too soon. */
  get unused() {
    const held = this.seats.flatMap((each) => (each ? [each] : []));
    const made = held.find((each) => each.size > 1 && valueText(each.value) === valueText(fraction(this.puzzle.target, 1)));
    return made ? held.filter((each) => each !== made).map((each) => valueText(each.value)) : [];
  }

  /** @param {number} seat */
  textAt(seat) {
    const held = this.seats[seat];
    return held ? valueText(held.value) : "";
  }

  /** Why a move is not allowed, as a key of the wording; null if it is. @param {Move} move */
  refusal(move) {
    const { refusals, leastStep } = TABLES.variant;
    const ofSeats = refusals[this.seats.map((held) => held?.size ?? 0).join("")];
    const reason = Object.keys(ofSeats).find((each) => ofSeats[each].includes(letterOf(move)));
    if (reason) return reason;
    const result = afterMove(this.seats, move)?.result;
    if (!result) return "refused.zero";
    if (leastStep === null) return null;
    if (result.below > 1) return "refused.fraction";
    if (result.above >= leastStep) return null;
    // The other way round, a difference changes its sign, and nothing else does.
    return move.operator === "-" && -result.above >= leastStep ? "refused.turn" : "refused.negative";
  }

  /** @param {Move} move An allowed one. */
  after(move) {
    const after = afterMove(this.seats, move);
    // The tables name a sum or a product by its two seats, the lower first.
    const [left, right] = [move.left, move.right].sort();
    const letter = letterOf(COMMUTATIVE.includes(move.operator) ? { ...move, left, right } : move);
    return new Position(this.puzzle, after?.seats, this.letters + letter, after?.text);
  }

  /** Every whole number in which a game from here can end. @returns {number[]} */
  wholeResults() {
    const last = this.seats[0]?.value;
    if (this.isOver) return last?.below === 1 ? [last.above] : [];
    const held = [...this.seats.keys()].filter((seat) => this.seats[seat]);
    const pairs = held.flatMap((left) => held.filter((right) => right !== left).map((right) => ({ left, right })));
    const moves = pairs.flatMap((pair) => [...TABLES.variant.signs].map((operator) => ({ ...pair, operator })));
    return moves.filter((move) => !this.refusal(move)).flatMap((move) => this.after(move).wholeResults());
  }

  /** Whether a move multiplies or divides by 1, which is no help as a hint. @param {Move} move */
  isByOne({ left, operator, right }) {
    return ("*/".includes(operator) && this.textAt(right) === "1") || (operator === "*" && this.textAt(left) === "1");
  }

  /** How awkward a way on from here is: 2 with a fraction, 1 with a negative number, or 0. @param {string} moves @returns {number} */
  roughness(moves) {
    if (this.isOver) return 0;
    const move = moveOf(moves[this.letters.length]);
    const { above, below } = afterMove(this.seats, move)?.result ?? fraction(0, 1);
    return Math.max(below > 1 ? 2 : Number(above < 0), this.after(move).roughness(moves));
  }

  /** A winning move, towards a new solution while the puzzle has one; null if there is none. @param {string[]} found */
  goodMove(found) {
    const isAllFound = found.length === this.puzzle.solutions.length;
    const open = this.winsLeft.filter((each) => isAllFound || !found.includes(this.puzzle.solutions[each.solution]));
    const roughness = open.map((each) => this.roughness(each.moves));
    const least = Math.min(...roughness);
    const wins = open.filter((_, at) => roughness[at] === least);
    if (!wins.length) return null;
    const moves = wins.filter((each) => each.solution === wins[0].solution).map((each) => moveOf(each.moves[this.letters.length]));
    const move = moves.find((each) => !this.isByOne(each)) ?? moves[0];
    const [left, right] = [move.left, move.right].map((seat) => this.seats[seat]?.size ?? 0);
    // People say the running result first.
    return COMMUTATIVE.includes(move.operator) && left < right && !this.refusal(turned(move)) ? turned(move) : move;
  }
}
