// The cards and signs that a player taps.

const HINT_STAGES = ["cards", "operator", "step"];

class Board {
  /**
   * @param {Puzzle} puzzle
   * @param {(solution: number | null) => void} onEnd Told which solution it was; null for a miss.
   */
  constructor(puzzle, onEnd) {
    this.puzzle = puzzle;
    this.onEnd = onEnd;
    this.history = [new Position(puzzle)];
    /** @type {number | null} */
    this.seat = null;
    this.wasTapped = false; // A new result is chosen without a tap, so one tap does not put it down.
    /** @type {string | null} */
    this.operator = null;
    /** @type {{move: Move | null, stage: number}} A null move says to undo. */
    this.hinted = { move: null, stage: 0 };
    this.hintText = "";
    this.locked = false;
    this.prompt = say("how");
    /** @type {(() => void) | undefined} */
    this.onTry = undefined;
  }

  get now() {
    return this.history[this.history.length - 1];
  }

  /** @param {number} seat */
  tapCard(seat) {
    if (this.locked || !this.now.seats[seat]) return;
    if (this.seat !== null && this.operator && seat !== this.seat) {
      this.play({ left: this.seat, operator: this.operator, right: seat });
      return;
    }
    this.seat = seat === this.seat && this.wasTapped ? null : seat;
    [this.operator, this.wasTapped] = [null, true];
    if (byId("message").textContent?.endsWith(say("card_first"))) {
      if (this.hinted.stage) tell(this.hintText);
      else tell(this.prompt, "quiet");
    }
    this.draw();
  }

  /** @param {string} operator */
  tapOperator(operator) {
    if (this.locked) return;
    if (this.seat === null) this.advise(say("card_first"));
    else this.operator = operator;
    this.draw();
  }

  /** @param {Move} move */
  play(move) {
    const refusal = this.now.refusal(move);
    this.operator = null;
    if (refusal) {
      this.seat = null;
      this.advise(say(refusal, { step: afterMove(this.now.seats, move)?.text ?? "" }), "bad");
      this.draw();
      return;
    }
    const now = this.now.after(move);
    const seat = Math.min(move.left, move.right);
    this.history.push(now);
    this.onTry?.();
    [this.seat, this.wasTapped, this.hinted] = [seat, false, { move: null, stage: 0 }];
    const win = now.winsLeft[0];
    if (now.isOver && !win) tell(say("not_yet", { value: now.textAt(seat), target: this.puzzle.target }), "bad");
    else if (now.unused.length && !win) tell(this.lostText(), "bad");
    else tell(now.unused.length ? this.unusedText("unused") : now.lastStep);
    this.draw(seat);
    if (now.isOver) this.onEnd(win ? win.solution : null);
  }

  /** A hint has cost a star, so it stays above any advice. @param {string} text */
  advise(text, mood = "") {
    tell(this.hinted.stage ? `${this.hintText}\n${text}` : text, mood);
  }

  /** @param {string} key */
  unusedText(key) {
    return say(key, { target: this.puzzle.target, cards: this.now.unused.join(say("and")) });
  }

  lostText() {
    const lost = say("hint.lost", { target: this.puzzle.target });
    return this.now.unused.length ? `${this.unusedText("left_over")}\n${lost}` : lost;
  }

  /** @param {number} moves */
  undo(moves = 1) {
    if (this.locked) return;
    this.seat = this.operator = null;
    if (this.history.length > 1) {
      const wasToldToUndo = this.hinted.stage > 0 && !this.hinted.move;
      this.history.length = Math.max(this.history.length - moves, 1);
      const isStillLost = wasToldToUndo && !this.now.goodMove(foundOf(this.puzzle));
      this.hinted = { move: null, stage: Number(isStillLost) };
      this.hintText = say(this.now.winsLeft.length ? "hint.found" : "hint.still_lost", { target: this.puzzle.target });
      if (isStillLost) tell(this.hintText, "bad");
      else tell(this.prompt, "quiet");
    }
    this.draw();
  }

  /** Each hint from one position tells more: the cards, then the sign, then the step. */
  hint() {
    if (this.locked) return;
    this.onTry?.();
    const found = foundOf(this.puzzle);
    const move = this.now.goodMove(found);
    this.hinted = { move, stage: Math.min(this.hinted.stage + 1, move ? HINT_STAGES.length : 1) };
    // Being told to undo is one hint, however many moves have followed the one that lost the game.
    const asked = this.history.find((each) => !each.goodMove(found)) ?? this.now;
    recordHint(this.puzzle, `${asked.letters} ${this.hinted.stage}`);
    this.seat = this.operator = null;
    if (move) {
      const [left, right] = [move.left, move.right].map((seat) => this.now.textAt(seat));
      const values = { left, right, operator: schoolText(move.operator), step: this.now.after(move).lastStep };
      this.hintText = say(`hint.${HINT_STAGES[this.hinted.stage - 1]}`, values);
    } else {
      this.hintText = this.now.winsLeft.length ? say("hint.found") : this.lostText();
    }
    tell(this.hintText, move ? "" : "bad");
    this.draw();
  }

  /** @param {number | null} fresh The seat of a result that has just been made. */
  draw(fresh = null) {
    const hadFocus = byId("cards").contains(document.activeElement);
    const cards = this.now.seats.map((held, seat) => this.drawSeat(held, seat));
    byId("cards").replaceChildren(...cards);
    byId("cards").dataset.count = String(cards.length);
    byId("cards").classList.toggle("over", this.now.isOver);
    if (fresh !== null) cards[fresh].classList.add("fresh");
    if (hadFocus) cards[this.seat ?? this.now.seats.findIndex(Boolean)].focus();
    const { move, stage } = this.hinted;
    for (const key of byId("operators").querySelectorAll("button")) {
      key.setAttribute("aria-pressed", String(key.value === this.operator));
      key.classList.toggle("hinted", stage > 1 && key.value === move?.operator);
      key.disabled = this.locked;
    }
    byId("undo").classList.toggle("hinted", stage > 0 && !move);
    const steps = this.history.slice(1).map(({ lastStep }) => element("li", "", lastStep));
    byId("working").replaceChildren(...steps);
  }

  /** @param {Held | null} held @param {number} seat */
  drawSeat(held, seat) {
    if (!held) return element("span", "card gone");
    const card = button("instant", () => this.tapCard(seat), element("kbd", "", String(seat + 1)));
    card.setAttribute("aria-label", this.now.textAt(seat));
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
