// Reads a typed hand as game/cards.py does. A test holds the two to one table of cases.

const SUIT_SIGNS = "♠♥♦♣♤♡♢♧❤";
const RED_SUITS = "♥♦♡♢❤hd";
const WORD_HAND_SIZE = 4;
const FULL_WIDTH_SHIFT = 0xfee0;
const CARD_NAME = new RegExp(`^(-?)([${SUIT_SIGNS}]?)(?!0\\d\\d)(\\d+|[atjqk])([${SUIT_SIGNS}shdc]?)$`);
const CARD_IN_WORD = new RegExp(`[${SUIT_SIGNS}]?(?:10|[0-9atjqk])[${SUIT_SIGNS}shdc]?`, "gi");
const NUMBER = /^([-+]?(?!0\d\d|[1-9]\d{0,2}\.000$)\d+(?:\.\d+|(?=\/)|$))(?:\/(0*[1-9]\d*))?$/;
const JOINED_BY_DASHES = /^[\p{L}\p{N}]+((-[\p{L}\p{N}]+){3,}|( - [\p{L}\p{N}]+){3,})$/u;
/** @type {Record<string, string>} */
const CLOSERS = { "(": ")", "[": "]", "{": "}", "【": "】", '"': '"', "'": "'" };

/**
 * A word for each card. They are unclear where the command line would ask for spaces.
 * @param {string} typed @returns {{words: string[], isUnclear: boolean}}
 */
function readHand(typed) {
  let text = typed.trim().replace(/[.。]+$/, "");
  text = text.replace(/, and /g, ", ").replace(/ and /g, text.includes(",") ? ", " : " ");
  if (JOINED_BY_DASHES.test(text)) text = text.replace(/-/g, " ");
  text = plainCharacters(text).trim();
  while (text.length > 1 && CLOSERS[text[0]] === text.slice(-1) && !text.slice(1, -1).includes(text[0])) {
    text = text.slice(1, -1).trim();
  }
  const groups = text.split(/[,;\t、]/).map((group) => group.match(/\S+/g) ?? []).filter((group) => group.length);
  const words = groups.flat();
  if (words.length === 1) return cardsInWord(words[0]);
  const isFourInTwos = words.length === WORD_HAND_SIZE && groups.every((group) => group.length <= 2);
  return { words, isUnclear: groups.length > 1 && groups.length < words.length && !isFourInTwos };
}

/** Full-width forms become ASCII, and invisible marks go. @param {string} text */
function plainCharacters(text) {
  return text
    .replace(/[\uff01-\uff5e]/g, (sign) => String.fromCharCode(sign.charCodeAt(0) - FULL_WIDTH_SHIFT))
    .replace(/\ufe0e|\ufe0f|\ufeff|\u200b/g, "");
}

/** `3388` and `KQ6K`. @param {string} word */
function cardsInWord(word) {
  const names = [...(word.match(CARD_IN_WORD) ?? [])];
  if (names.join("") !== word || cardOf(word) in TABLES.deck) return { words: [word], isUnclear: false };
  const digits = names.flatMap((name) => (name === "10" ? ["1", "0"] : [name]));
  // In a deck without a 0, `KQ10` can only be a hand whose last card is still to come.
  const words = digits.length === WORD_HAND_SIZE && 0 in TABLES.deck ? digits : names;
  return { words, isUnclear: words.length !== WORD_HAND_SIZE };
}

/** NaN if it is none. @param {string} word @returns {number} */
function cardOf(word) {
  const plain = word.replace(/−/g, "-").replace(/^["']+|["']+$/g, "").toLowerCase();
  const bare = /^\([\d.]+\)$/.test(plain) ? plain : plain.replace(/^\((.*)\)$/, "$1");
  const card = bare.match(CARD_NAME);
  if (!card) {
    const number = bare.match(NUMBER);
    return number ? Number(number[1]) / Number(number[2] ?? 1) + 0 : NaN;
  }
  const [, minus, suitBefore, name, suitAfter] = card;
  const [size, suit] = [TABLES.faces[name] ?? Number(name), suitBefore || suitAfter];
  if (!suit || CARDS[0] >= 0) return minus ? 0 - size : size;
  if (RED_SUITS.includes(suit)) return 0 - size;
  return minus ? NaN : size;
}
