// Draws Three Musketeers from the reel that `frames.rs` writes.
/* global html, sprite, startViewer, svg */

/**
 * @typedef {object} BoardFrame
 * @property {number[][]} pieces
 * @property {[from: number, to: number] | null} lastMove
 * @property {number | null} toAct
 */

const SQUARE = 32;
const MARGIN = 8;
const COLUMNS = [..."ABCDE"];
const PIECES = ["musketeer", "guard"];

/** @param {number} cell */
function cornerOf(cell) {
  return { x: (cell % COLUMNS.length) * SQUARE, y: Math.floor(cell / COLUMNS.length) * SQUARE };
}

/** @param {number} cell */
function nameOf(cell) {
  return `${COLUMNS[cell % COLUMNS.length]}${Math.floor(cell / COLUMNS.length) + 1}`;
}

/**
 * An arrow in the square that a piece left, pointing at where it went.
 * @param {[number, number]} move
 */
function arrowOf(move) {
  const [from, to] = move.map(cornerOf);
  const [dx, dy] = [to.x - from.x, to.y - from.y];
  const tail = [from.x + SQUARE / 2 - dx / 6, from.y + SQUARE / 2 - dy / 6];
  return svg("path", {
    id: "arrow",
    d: `M${tail}l${dx / 2} ${dy / 2}`,
    "marker-end": "url(#arrowhead)",
  });
}

/**
 * @param {number} seat
 * @param {number} cell
 * @param {number | undefined} origin The cell that it slides in from.
 */
function pieceAt(seat, cell, origin) {
  const { x, y } = cornerOf(cell);
  const label = `${PIECES[seat]} on ${nameOf(cell)}`;
  const piece = svg("use", { href: `#seat-${seat}`, x, y, role: "img", "aria-label": label });
  if (origin !== undefined) {
    const from = cornerOf(origin);
    piece.classList.add("arriving");
    piece.style.setProperty("--from", `${from.x - x}px ${from.y - y}px`);
  }
  return piece;
}

/** @param {BoardFrame[]} frames */
function checkeredBoard(frames) {
  const squares = Array.from({ length: COLUMNS.length ** 2 }, (_, cell) =>
    svg("rect", { class: "square", ...cornerOf(cell), width: SQUARE, height: SQUARE }),
  );
  const labels = COLUMNS.flatMap((letter, index) => [
    svg("text", { x: (index + 0.5) * SQUARE, y: -MARGIN / 2 }, letter),
    svg("text", { x: -MARGIN / 2, y: (index + 0.5) * SQUARE }, `${index + 1}`),
  ]);
  const pieceLayer = svg("g", { id: "pieces" });
  const side = COLUMNS.length * SQUARE + 2 * MARGIN;
  const viewBox = `${-MARGIN} ${-MARGIN} ${side} ${side}`;
  const element = svg("svg", { viewBox }, svg("g", {}, ...squares), ...labels, pieceLayer);
  let shown = NaN;

  /** @param {number} frame */
  function draw(frame) {
    const { pieces, lastMove } = frames[frame];
    const [from, to] = frame === shown + 1 && lastMove ? lastMove : [];
    shown = frame;
    squares.forEach((square, cell) => square.classList.toggle("moved", !!lastMove?.includes(cell)));
    pieceLayer.replaceChildren(
      ...(lastMove ? [arrowOf(lastMove)] : []),
      ...pieces.flatMap((cells, seat) =>
        cells.map((cell) => pieceAt(seat, cell, cell === to ? from : undefined)),
      ),
    );
  }
  return { element, draw };
}

/** @param {Viewer} viewer */
function moveList({ film, seek }) {
  const buttons = film.actions.flatMap((actions, turn) =>
    actions.flatMap((action, seat) => {
      if (action === null) return [];
      const mover = svg("svg", { viewBox: `0 0 ${SQUARE} ${SQUARE}` }, sprite(`seat-${seat}`));
      const number = html("small", {}, `${turn + 1}`);
      const button = html("button", {}, number, mover, html("span", {}, film.words[action]));
      button.onclick = () => seek(turn + 1);
      return [button];
    }),
  );
  const list = html("ol", { class: "moves" }, ...buttons.map((button) => html("li", {}, button)));

  /** @param {number} frame */
  function draw(frame) {
    const played = Math.min(frame, film.turns);
    buttons.forEach((button, index) => (button.ariaCurrent = `${index + 1 === played}`));
  }
  const title = html("h2", {}, buttons.length ? "Moves" : "No move was made");
  return { element: html("section", { class: "panel" }, title, list), draw };
}

startViewer(1.25, (viewer) => {
  const frames = /** @type {BoardFrame[]} */ (viewer.film.reel);
  const board = checkeredBoard(frames);
  const moves = moveList(viewer);
  viewer.board.append(board.element);
  viewer.panels.append(moves.element);
  return (frame) => {
    board.draw(frame);
    moves.draw(frame);
    const { pieces, toAct } = frames[frame];
    viewer.statuses.forEach((status, seat) => {
      const count = html("b", { class: "big" }, `${pieces[seat].length}`);
      const label = seat === toAct ? "Pieces · to move" : "Pieces";
      status.replaceChildren(html("p", { class: "fact" }, label, count));
    });
  };
});
