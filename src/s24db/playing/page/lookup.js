// Any hand of the deck, with its solutions.

const MOST_KEYS = 30;

function handField() {
  return /** @type {HTMLInputElement} */ (byId("hand"));
}

function showLookup() {
  show("lookup", say("lookup"));
  byId("ask").textContent = say("lookup.ask", { count: TABLES.handSize });
  const cards = Object.keys(TABLES.deck);
  const keys = cards.map((card) => button("", () => addCard(card), card));
  byId("keypad").replaceChildren(...(cards.length <= MOST_KEYS ? keys : []));
  drawLookup();
}

/** @param {string} card */
function addCard(card) {
  const typed = typedWords();
  handField().value = [...(typed.length < TABLES.handSize ? typed : []), card].join(" ");
  drawLookup();
}

/** `3388` is four cards. */
function typedWords() {
  const words = handField().value.normalize("NFKC").toLowerCase().split(/[\s,;、]+/).filter(Boolean);
  const letters = words.length === 1 ? (words[0].match(/10|./g) ?? []) : [];
  return letters.length === TABLES.handSize ? letters : words;
}

function drawLookup() {
  const cards = typedWords().map((word) => (/^\d+$/.test(word) ? Number(word) : Number(TABLES.faces[word])));
  if (!TABLES.variant.ordered) cards.sort((a, b) => a - b);
  const inDeck = cards.every((card) => cards.filter((each) => each === card).length <= (TABLES.deck[card] ?? -1));
  const key = `${TABLES.target}:${cards.join(" ")}`;
  const isDealt = inDeck && cards.length <= TABLES.handSize;
  byId("chosen").replaceChildren(...(isDealt ? cards.map((card, seat) => asCard(element("span", ""), card, seat)) : []));
  byId("solutions").replaceChildren();
  if (!isDealt) byId("verdict").textContent = say("lookup.unknown", { count: TABLES.handSize });
  else if (cards.length < TABLES.handSize) byId("verdict").textContent = "";
  else if (key in TABLES.puzzles) drawSolutions(puzzleOf(key));
  else byId("verdict").textContent = say("lookup.none", { target: TABLES.target });
}

/** @param {Puzzle} puzzle */
function drawSolutions(puzzle) {
  byId("verdict").textContent = [
    say("lookup.found", { count: puzzle.solutions.length }),
    say(`grade.${puzzle.grade}`),
    say("lookup.difficulty", { score: puzzle.difficulty }),
  ].join(" · ");
  const items = puzzle.solutions.map((expression, solution) => {
    let seats = dealt(puzzle.cards);
    const steps = [...(puzzle.ways.find((way) => way.solution === solution)?.moves ?? "")].map((letter) => {
      const after = afterMove(seats, moveOf(letter));
      seats = after?.seats ?? seats;
      return element("span", "", after?.text ?? "");
    });
    return element("li", "", element("b", "", schoolText(expression)), element("div", "", ...steps));
  });
  const play = button("main", () => playAlone(puzzle.key, say("lookup"), showLookup), say("lookup.play"));
  byId("solutions").replaceChildren(element("ol", "", ...items), play);
}
