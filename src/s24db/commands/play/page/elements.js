// Words, and the small things that every screen is made of.

const SUITS = ["spade", "heart", "club", "diamond"];
const CONFETTI = 36;

function firstLanguage() {
  const browser = navigator.languages.map((tag) => tag.split("-")[0]);
  const wishes = [memory.read(`language ${TABLES.lang}`), TABLES.lang, ...browser];
  return wishes.find((code) => code && code in TABLES.wording) ?? "en";
}

const settings = { language: firstLanguage() };

/** @param {string} key @param {Record<string, string | number>} values */
function say(key, values = {}) {
  const text = TABLES.wording[settings.language][key];
  return text.replace(/\{(\w+)\}/g, (_, name) => String(values[name]).replace(/^-/, "−"));
}

function ruleText() {
  return [say("rule"), ...(CARDS[0] < 0 ? [say("red_note")] : [])].join(say("sentence_gap"));
}

/** @param {string} id */
function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag @param {string} classes @param {(Node | string)[]} children
 */
function element(tag, classes, ...children) {
  const made = document.createElement(tag);
  made.className = classes;
  made.append(...children);
  return made;
}

/** @param {string} classes @param {() => void} action @param {(Node | string)[]} children */
function button(classes, action, ...children) {
  const made = element("button", classes, ...children);
  made.type = "button";
  made.addEventListener("click", action);
  return made;
}

/** @param {string} name @param {string} classes */
function icon(name, classes = "") {
  const drawing = /** @type {HTMLTemplateElement} */ (byId("icon")).content.children[0];
  const copy = /** @type {Element} */ (drawing.cloneNode(true));
  copy.setAttribute("class", `icon ${classes}`);
  copy.children[0].setAttribute("href", `#${name}`);
  return copy;
}

/** @param {number} count */
function starRow(count) {
  const stars = Array.from({ length: MOST_STARS }, (_, at) => icon("star", at < count ? "earned" : ""));
  const row = element("span", "stars", ...stars);
  row.setAttribute("role", "img");
  row.setAttribute("aria-label", say("stars", { count, most: MOST_STARS }));
  return row;
}

/** Make an element look like a playing card. @param {HTMLElement} card @param {number} value @param {number} seat */
function asCard(card, value, seat) {
  // In a deck with negative cards, those are the red ones.
  const suit = SUITS[(CARDS[0] < 0 ? 2 * seat + Number(value < 0) : seat) % SUITS.length];
  const text = valueText(fraction(value, 1));
  const corners = ["top", "bottom"].map((place) => {
    const corner = element("span", `corner ${place}`, TABLES.suits ? (TABLES.names[Math.abs(value)] ?? String(Math.abs(value))) : text);
    corner.setAttribute("aria-hidden", "true");
    if (TABLES.suits) corner.append(icon(suit));
    return corner;
  });
  card.classList.add("card", suit);
  card.append(...corners, element("span", `value digits-${text.length}`, text));
  return card;
}

/** Make an element show a number that the player made. @param {HTMLElement} card @param {Fraction} value */
function asResult(card, value) {
  const parts = valueText(value).split("/");
  const digits = Math.max(...parts.map((part) => part.length), parts.length === 2 ? 3 : 0);
  const lines = parts.map((part) => element("span", "", part));
  card.classList.add("card", "result");
  card.append(element("span", `value digits-${Math.min(digits, 7)}`, ...lines));
  return card;
}

/** @param {number} count More for a greater moment. */
function celebrate(count = CONFETTI) {
  if (matchMedia("(prefers-reduced-motion: reduce)").matches) return;
  const pieces = Array.from({ length: count }, (_, at) => {
    const piece = icon(at % 3 ? SUITS[at % SUITS.length] : "star", `piece hue-${at % 4}`);
    const [angle, reach] = [(at / count) * 2 * Math.PI, 45 + Math.random() * 35];
    const place = `--x:${Math.cos(angle) * reach}vmin;--y:${Math.sin(angle) * reach}vmin`;
    piece.setAttribute("style", `${place};--turn:${Math.random() * 720 - 360}deg`);
    piece.addEventListener("animationend", () => piece.remove());
    return piece;
  });
  byId("confetti").replaceChildren(...pieces);
}
