// The list of a game's moves, for games in which one seat acts at each turn.
/* global html, sprite, svg */
/* exported moveList */

/**
 * A move has the number of the turn at which it was chosen, and leads to that turn's board.
 * @param {Viewer} viewer
 */
function moveList({ film, seek }) {
  const moves = film.actions.flatMap((actions, turn) =>
    actions.flatMap((action, seat) => {
      if (action === null) return [];
      const look = { class: `seat-${seat}`, viewBox: "0 0 32 32", "aria-hidden": "true" };
      const [mover, words] = [svg("svg", look, sprite(`seat-${seat}`)), html("span")];
      const button = html("button", {}, html("small", {}, `${turn}`), mover, words);
      if (film.mistakes?.some((mistake) => mistake.turn === turn)) {
        button.append(html("b", { title: "Threw away a win" }, "??"));
      }
      button.onclick = () => seek(turn);
      return [{ turn, seat, action, button, words }];
    }),
  );
  const list = html("ol", { class: "moves" }, ...moves.map(({ button }) => html("li", {}, button)));
  const longest = Math.max(0, ...film.words.map((words) => words.length));
  list.style.setProperty("--words", `${Math.min(longest, 24) + (film.mistakes ? 2 : 0)}ch`);

  /**
   * @param {number} frame
   * @param {number | null} seenAs
   */
  function draw(frame, seenAs) {
    for (const { turn, seat, action, button, words } of moves) {
      const text = (seenAs ?? seat) === seat ? film.words[action] : "?";
      if (words.textContent !== text) words.textContent = text;
      button.ariaCurrent = `${turn === frame}`;
    }
    // Only the list scrolls: the board must stay where it is.
    const { offsetTop } = moves[Math.min(frame, moves.length - 1)]?.button ?? list;
    list.scrollTop = offsetTop - list.clientHeight / 2;
  }
  const title = html(
    "h2",
    {},
    moves.length ? "Moves, with the next one marked" : "No move was made",
  );
  return { element: html("section", { class: "panel" }, title, list), draw };
}
