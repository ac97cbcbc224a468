// Any hand of the deck, with its solutions.

const MOST_KEYS = 30;

/** The text of a hand that was tapped in full, or whose solutions are shown. The next card that is typed replaces it. */
let finishedHand = "";

function handField() {
  return /** @type {HTMLInputElement} */ (byId("hand"));
}

function showLookup() {
  show("lookup", say("lookup"));
  byId("ask").textContent = say(CARDS[0] < 0 ? "lookup.ask_signed" : "lookup.ask", { count: TABLES.handSize });
  const faces = [..."JQK"].filter((name) => TABLES.suits && cardOf(name) in TABLES.deck);
  const redFaces = faces.map((name) => `${name}♥`).filter((name) => cardOf(name) < 0 && cardOf(name) in TABLES.deck);
  const names = [...CARDS.map((card) => valueText(fraction(card, 1))), ...faces, ...redFaces];
  const [red, black] = [names.filter((name) => cardOf(name) < 0), names.filter((name) => cardOf(name) >= 0)];
  const keys = [...black, ...red].map((name) => button(red.includes(name) ? "red" : "", () => addCard(name), name));
  byId("keypad").replaceChildren(...(CARDS.length <= MOST_KEYS ? keys : []));
  // With the keypad on show, a phone's own keyboard waits until the field is touched.
  handField().inputMode = CARDS.length <= MOST_KEYS ? "none" : "text";
  handField().focus();
  handField().select(); // So that the next hand takes the place of the last.
  drawLookup();
}

/** @param {string[]} words */
function setHand(words) {
  // With a space after each card, whatever is typed next is another card.
  handField().value = words.map((word) => `${word} `).join("");
  finishedHand = words.length === TABLES.handSize ? words.join(" ") : "";
  drawLookup();
  // After a click, the next space would press the button again. After a tap, a phone would raise its keyboard.
  if (!document.body.classList.contains("touched")) backToField();
}

/** Enter in the field shows the solutions, and typing anywhere else goes to the field. @param {KeyboardEvent} event */
function lookupKeyDown(event) {
  if (event.target === handField()) {
    if (event.key === "Enter") byId("solutions").querySelector(".plain")?.dispatchEvent(new MouseEvent("click"));
  } else if (/^(\S|Backspace)$/.test(event.key) && !event.ctrlKey && !event.metaKey) backToField();
}

/** @param {InputEvent} event */
function beginNextHand(event) {
  const { value, selectionStart } = handField();
  if (event.data?.trim() && value.trim() === finishedHand && selectionStart === value.length) handField().value = "";
}

function backToField() {
  const end = handField().value.length;
  handField().focus({ preventScroll: true });
  handField().setSelectionRange(end, end);
}

/** @param {string} card */
function addCard(card) {
  const typed = typedWords();
  handField().blur();
  setHand([...(typed.length < TABLES.handSize ? typed : []), card]);
}

function typedWords() {
  return readHand(handField().value).words;
}

/** Why the deck cannot deal these cards; null if it can. @param {string[]} words @param {number[]} cards */
function deckFault(words, cards) {
  const foreign = cards.findIndex((card) => !(card in TABLES.deck));
  if (Number.isNaN(cards[foreign])) return say("lookup.no_word", { word: words[foreign].toLowerCase() });
  if (foreign >= 0) {
    const runs = CARDS.filter((card) => !(card - 1 in TABLES.deck)).map((low) => {
      const high = CARDS.find((card) => card >= low && !(card + 1 in TABLES.deck));
      return high === low ? low : `${low}${low < 0 ? "…" : "–"}${high}`;
    });
    const deck = runs.join(", ").replace(/-/g, "−");
    return say("lookup.no_card", { card: words[foreign], deck });
  }
  if (cards.length > TABLES.handSize) return say("lookup.too_many", { count: TABLES.handSize });
  const card = cards.find((one) => cards.filter((each) => each === one).length > TABLES.deck[one]);
  return card === undefined ? null : say("lookup.copies", { card, count: TABLES.deck[card] });
}

function drawLookup() {
  if (handField().value.trim() !== finishedHand) finishedHand = "";
  const { words, isUnclear } = readHand(handField().value);
  const cards = words.map(cardOf);
  const ascending = [...cards].sort((a, b) => a - b);
  const key = `${TABLES.target}:${(TABLES.variant.ordered ? cards : ascending).join(" ")}`;
  const fault = deckFault(words, cards);
  byId("chosen").replaceChildren(...(fault ? [] : cards.map((card, seat) => asCard(element("span", ""), card, seat))));
  byId("solutions").replaceChildren();
  // The last word may still be being typed.
  const finished = /[\s,;、，]$/.test(handField().value) ? cards : cards.slice(0, -1);
  const tooFew = cards.length ? say("lookup.too_few", { count: TABLES.handSize }) : "";
  // Something other than spaces stands between the cards, as in `3.3.8.8`.
  const isRunTogether = (handField().value.match(/[\p{L}\p{N}]+/gu) ?? []).length >= TABLES.handSize;
  if (cards.length < TABLES.handSize && isRunTogether) byId("verdict").textContent = say("lookup.unclear");
  else if (cards.length < TABLES.handSize) byId("verdict").textContent = deckFault(words, finished) ?? tooFew;
  else if (fault || isUnclear) byId("verdict").textContent = fault ?? say("lookup.unclear");
  else if (key in TABLES.puzzles) drawYes(puzzleOf(key));
  else {
    const isTheRule = TABLES.solvableByStandardRules.includes(ascending.join(" "));
    const no = say(isTheRule ? "lookup.rule" : "lookup.none", { target: TABLES.target, rule: say("rule") });
    const nearest = nearestNumber(cards);
    byId("verdict").textContent = nearest === undefined ? no : `${no}\n${say("lookup.nearest", { number: nearest })}`;
  }
  if (cards.length >= TABLES.handSize) byId("verdict").scrollIntoView({ block: "nearest" });
}

/** The whole number closest to the target that the cards make; the lower of two. @param {number[]} cards */
function nearestNumber(cards) {
  const start = new Position({ key: "", target: TABLES.target, cards, difficulty: 0, grade: "", solutions: [], cores: [], wins: [] });
  const distance = (/** @type {number} */ number) => Math.abs(number - TABLES.target);
  return [...new Set(start.wholeResults())].sort((a, b) => distance(a) - distance(b) || a - b)[0];
}

/** Someone may only want to know that there is a solution, so those wait behind a button. @param {Puzzle} puzzle */
function drawYes(puzzle) {
  const facts = [
    say("lookup.found", { count: puzzle.solutions.length }),
    say(`grade.${puzzle.grade}`),
    say("lookup.difficulty", { score: puzzle.difficulty }),
    ...(TABLES.estimated ? [say("estimate")] : []),
  ];
  byId("verdict").textContent = `${say("lookup.yes", { target: puzzle.target })}\n${facts.join(" · ")}`;
  const reveal = () => {
    const list = solutionList(puzzle);
    showButton.replaceWith(list);
    finishedHand = handField().value.trim();
    // With the focus here, Space and the arrows scroll the page.
    list.tabIndex = -1;
    list.focus({ preventScroll: true });
    list.firstElementChild?.scrollIntoView({ block: "nearest" });
  };
  const showButton = button("plain", reveal, say("lookup.show"));
  const round = { key: puzzle.key, title: say("lookup"), next: showLookup, nextLabel: "done", onWin() {} };
  byId("solutions").replaceChildren(button("main", () => playAlone(round), say("lookup.play")), showButton);
}

/** @param {Puzzle} puzzle */
function solutionList(puzzle) {
  const items = puzzle.solutions.map((expression, solution) => {
    let seats = dealt(puzzle.cards);
    const steps = [...(puzzle.wins.find((win) => win.solution === solution)?.moves ?? "")].map((letter) => {
      const after = afterMove(seats, moveOf(letter));
      seats = after?.seats ?? seats;
      return element("span", "", after?.text ?? "");
    });
    return element("li", "", element("b", "", schoolText(expression)), element("div", "", ...steps));
  });
  return element("ol", "", ...items);
}
