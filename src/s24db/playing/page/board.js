// The cards and signs that a player taps.

class Board {
  /**
   * @param {Puzzle} puzzle
   * @param {(solution: number | null) => void} onEnd Told which solution it was; null for a miss.
   */
  constructor(puzzle, onEnd) {
    this.puzzle = puzzle;
    this.onEnd = onEnd;
    /** @type {{seats: (Held | null)[], letters: string, text: string}[]} */
    this.history = [{ seats: dealt(puzzle.cards), letters: "", text: "" }];
    /** @type {number | null} */
    this.seat = null;
    /** @type {string | null} */
    this.operator = null;
    /** @type {{move: Move | null, stage: number}} A null move says to undo. */
    this.hinted = { move: null, stage: 0 };
    this.hintsTaken = 0;
    this.locked = false;
  }

  get now() {
    return this.history[this.history.length - 1];
  }

  /** The winning games that begin with the moves so far, easiest first. */
  get waysLeft() {
    return this.puzzle.ways.filter((way) => way.moves.startsWith(this.now.letters));
  }

  /** @param {number} seat */
  tapCard(seat) {
    if (this.locked || !this.now.seats[seat]) return;
    if (this.seat !== null && this.operator && seat !== this.seat) {
      this.play({ left: this.seat, operator: this.operator, right: seat });
    } else {
      [this.seat, this.operator] = [seat, null];
      this.draw();
    }
  }

  /** @param {string} operator */
  tapOperator(operator) {
    if (this.locked) return;
    if (this.seat === null) tell(say("how"));
    else this.operator = operator;
    this.draw();
  }

  /** @param {Move} move @param {Fraction} result */
  keepsTheRules({ left, right }, result) {
    const { ordered, leastStep, joins } = TABLES.variant;
    const seats = this.now.seats;
    const neighbours = left < right && !seats.slice(left + 1, right).some(Boolean);
    return (
      joins.includes(`${seats[left]?.size} ${seats[right]?.size}`) &&
      (neighbours || !ordered) &&
      (leastStep === null || (result.below === 1 && result.above >= leastStep))
    );
  }

  /** @param {Move} move */
  play(move) {
    const after = afterMove(this.now.seats, move);
    this.operator = null;
    if (!after || !this.keepsTheRules(move, after.result)) {
      tell(say(after ? "rule" : "no_zero"), "bad");
      this.draw();
      return;
    }
    // The tables name a sum or a product by its two seats, the lower first.
    const [left, right] = [move.left, move.right].sort();
    const letter = letterOf("+*".includes(move.operator) ? { ...move, left, right } : move);
    this.history.push({ seats: after.seats, letters: this.now.letters + letter, text: after.text });
    this.seat = left;
    this.hinted = { move: null, stage: 0 };
    const isOver = this.history.length === this.puzzle.cards.length;
    const way = this.waysLeft[0];
    if (isOver && !way) {
      tell(say("not_yet", { value: valueText(after.result), target: this.puzzle.target }), "bad");
    } else {
      tell(after.text);
    }
    this.draw(left);
    if (isOver) this.onEnd(way ? way.solution : null);
  }

  /** @param {number} moves */
  undo(moves = 1) {
    if (this.locked) return;
    this.history.length = Math.max(this.history.length - moves, 1);
    this.seat = this.operator = null;
    this.hinted = { move: null, stage: 0 };
    tell(say("how"));
    this.draw();
  }

  /** Each hint from one position tells more: the cards, then the sign, then the step. */
  hint() {
    if (this.locked) return;
    const [ways, found] = [this.waysLeft, foundOf(this.puzzle)];
    const way = ways.find((each) => !found.includes(this.puzzle.solutions[each.solution])) ?? ways[0];
    const move = way ? moveOf(way.moves[this.now.letters.length]) : null;
    this.hinted = { move, stage: Math.min(this.hinted.stage + 1, 3) };
    this.hintsTaken += 1;
    this.seat = this.operator = null;
    if (move) {
      const [left, right] = [move.left, move.right].map((seat) => this.textAt(seat));
      const step = afterMove(this.now.seats, move)?.text ?? "";
      const stage = ["cards", "operator", "step"][this.hinted.stage - 1];
      tell(say(`hint.${stage}`, { left, right, step, operator: schoolText(move.operator) }));
    } else {
      tell(say("hint.lost", { target: this.puzzle.target }), "bad");
    }
    this.draw();
  }

  /** @param {number} seat */
  textAt(seat) {
    const held = this.now.seats[seat];
    return held ? valueText(held.value) : "";
  }

  /** @param {number | null} fresh The seat of a result that has just been made. */
  draw(fresh = null) {
    const focused = document.activeElement;
    const hadFocus = byId("cards").contains(focused);
    const cards = this.now.seats.map((held, seat) => this.drawSeat(held, seat));
    byId("cards").replaceChildren(...cards);
    byId("cards").dataset.count = String(cards.length);
    byId("cards").classList.toggle("over", this.history.length === cards.length);
    if (fresh !== null) cards[fresh].classList.add("fresh");
    if (hadFocus) cards[this.seat ?? 0].focus();
    const { move, stage } = this.hinted;
    for (const key of byId("operators").querySelectorAll("button")) {
      key.setAttribute("aria-pressed", String(key.value === this.operator));
      key.classList.toggle("hinted", stage > 1 && key.value === move?.operator);
      key.disabled = this.locked;
    }
    byId("undo").classList.toggle("hinted", stage > 0 && !move);
    const steps = this.history.slice(1).map(({ text }) => element("li", "", text));
    byId("working").replaceChildren(...steps);
  }

  /** @param {Held | null} held @param {number} seat */
  drawSeat(held, seat) {
    if (!held) return element("span", "card gone");
    const card = button("", () => this.tapCard(seat));
    card.setAttribute("aria-label", this.textAt(seat));
    card.setAttribute("aria-pressed", String(seat === this.seat));
    card.setAttribute("aria-keyshortcuts", String(seat + 1));
    card.setAttribute("aria-disabled", String(this.locked));
    card.classList.toggle("hinted", [this.hinted.move?.left, this.hinted.move?.right].includes(seat));
    return held.size === 1 ? asCard(card, held.value.above, seat) : asResult(card, held.value);
  }
}

/** Show a line, which a screen reader also says. @param {string} text @param {string} mood */
function tell(text, mood = "") {
  byId("message").textContent = text;
  byId("message").className = mood;
}
