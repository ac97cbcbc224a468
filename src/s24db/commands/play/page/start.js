// Connects the buttons and the keyboard, and opens the home screen.

function applyLanguage() {
  const values = { count: TABLES.handSize, signs: [...TABLES.variant.signs].join(" ").replace("-", "−") };
  document.documentElement.lang = say("tag");
  document.title = TABLES.title ?? say("make", { target: TABLES.target });
  for (const part of /** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll("[data-say], [data-label]"))) {
    if (part.dataset.say) part.textContent = say(part.dataset.say, values);
    if (part.dataset.label) part.setAttribute("aria-label", say(part.dataset.label));
  }
  showHome();
}

/** @param {string} key @returns {(() => void) | undefined} */
function actionOf(key) {
  const board = current.board;
  if (key === "escape") return goHome;
  if (!byId("asking").hidden) {
    return key === "tab" ? () => byId(document.activeElement?.id === "stay" ? "leave" : "stay").focus() : undefined;
  }
  if (!board) return undefined;
  const operator = { x: "*", ":": "/", "=": "+" }[key] ?? key;
  if (/^[1-9]$/.test(key)) return () => board.tapCard(Number(key) - 1);
  if (TABLES.variant.signs.includes(operator)) return () => board.tapOperator(operator);
  if (["backspace", "u", "z"].includes(key)) return () => board.undo();
  if (document.body.dataset.screen === "race") return { a: () => buzz(0), l: () => buzz(1) }[key];
  return { h: () => board.hint(), r: () => board.undo(Infinity) }[key];
}

/** @param {KeyboardEvent} event */
function keyDown(event) {
  document.body.classList.remove("touched");
  if (document.body.dataset.screen === "lookup") lookupKeyDown(event);
  const action = event.key && actionOf(event.key.toLowerCase());
  // A held key counts once, also where it would press a button.
  if (event.repeat && (action || event.key === "Enter")) return event.preventDefault();
  if (!action || event.ctrlKey || event.metaKey || event.altKey) return;
  document.body.classList.add("keyboard");
  event.preventDefault();
  action();
}

/** @type {Record<string, () => void>} */
const CLICKS = {
  back: goHome,
  start: playOn,
  daily: playDaily,
  race: showRaceRules,
  "race-start": startRace,
  stay: () => ask(false),
  leave: showHome,
  lookup: showLookup,
  undo: () => current.board?.undo(),
  restart: () => current.board?.undo(Infinity),
  hint() {
    current.board?.hint();
    settle(); // Each hint costs, so a double tap must count once.
  },
  skip: nextRound,
  "player-0": () => buzz(0),
  "player-1": () => buzz(1),
  erase: () => setHand(typedWords().slice(0, -1)),
  clear: () => setHand([]),
};

function start() {
  for (const [id, action] of Object.entries(CLICKS)) byId(id).addEventListener("click", action);
  for (const key of byId("operators").querySelectorAll("button")) {
    key.addEventListener("click", () => current.board?.tapOperator(key.value));
  }
  handField().addEventListener("beforeinput", beginNextHand);
  handField().addEventListener("input", drawLookup);
  handField().addEventListener("touchstart", () => (handField().inputMode = "text"), { passive: true });
  for (const input of ["click", "keydown"]) document.addEventListener(input, waitAfterResult, { capture: true });
  document.addEventListener("pointerdown", (event) => document.body.classList.toggle("touched", event.pointerType !== "mouse"));
  document.addEventListener("keydown", keyDown);
  document.addEventListener("touchstart", fingersDown, { passive: false });
  document.addEventListener("touchend", fingersUp);
  window.addEventListener("popstate", historyMoved);
  window.addEventListener("beforeunload", (event) => {
    if (!isRaceUnderWay()) return;
    event.preventDefault();
    event.returnValue = true; // Chrome before 119 asks only if this is set.
  });
  history.replaceState(null, "");

  const languages = /** @type {HTMLSelectElement} */ (byId("language"));
  for (const [code, words] of Object.entries(TABLES.wording)) {
    languages.add(new Option(words.language, code, false, code === settings.language));
  }
  languages.addEventListener("change", () => {
    settings.language = languages.value;
    memory.write(`language ${TABLES.lang}`, languages.value);
    applyLanguage();
    languages.focus(); // Each arrow key changes the language, and there may be more to come.
  });
  applyLanguage();
  byId("cannot-run").remove();
}

// The newest thing that the script needs. Without it, the page goes on saying what to do.
if ("replaceChildren" in Element.prototype) start();
