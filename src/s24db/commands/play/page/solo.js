// Playing one puzzle alone.

/**
 * @typedef {object} Round
 * @property {string} key
 * @property {string} title
 * @property {() => void} next
 * @property {() => void} [onTry] Told of each move and each hint.
 * @property {string} nextLabel A key of the wording.
 * @property {(stars: number) => string | void} onWin Gives the news of any greater moment.
 */

/** @param {Round} round */
function playAlone(round) {
  show("play", round.title);
  byId("dots").replaceChildren();
  const puzzle = puzzleOf(round.key);
  const start = () => {
    showEnding(null);
    const board = setBoard(puzzle, (solution) => {
      if (solution === null) return;
      board.locked = true;
      showWin(round, puzzle, solution, start);
    });
    board.prompt = `${say("how")}\n${ruleText()}`;
    board.onTry = round.onTry;
    tell(board.prompt, "quiet");
  };
  start();
}

/** @param {Round} round @param {Puzzle} puzzle @param {number} solution @param {() => void} again */
function showWin(round, puzzle, solution, again) {
  const { stars, isNew } = recordSolution(puzzle, solution);
  const news = round.onWin(stars);
  const [count, found] = [puzzle.solutions.length, foundOf(puzzle).length];
  const tally = count === 1 ? say("only_way") : found < count ? say("found", { found, count }) : say("all_found");
  const core = schoolText(puzzle.cores[solution] || puzzle.solutions[solution]);
  tell([say("won", { target: puzzle.target }), ...(isNew ? [] : [say("not_new", { core })]), tally].join("\n"), "good");
  const choices = element("div", "row", button("main", round.next, say(round.nextLabel)));
  if (found < count) choices.append(button("plain", again, say("another_way")));
  const prize = element("div", "prize", starRow(stars));
  if (news) prize.append(element("p", "news", icon("cup"), news));
  prize.setAttribute("role", "status");
  showEnding([prize, choices]);
  if (news || isNew) celebrate(news ? 3 * CONFETTI : CONFETTI);
}

function playDaily() {
  const day = dayNumber();
  const key = TABLES.daily[day % TABLES.daily.length];
  playAlone({ key, title: say("daily"), next: showHome, nextLabel: "done", onWin: () => save("daily", "", day) });
}

/** @param {string[]} keys */
function pickFrom(keys) {
  return keys[Math.floor(Math.random() * keys.length)];
}
