// Draws Three Musketeers from the reel that `frames.rs` writes.
/* global html, moveList, startViewer, svg */

/**
 * @typedef {object} BoardFrame
 * @property {number[][]} pieces
 * @property {[from: number, to: number] | null} lastMove
 * @property {number | null} toAct
 */

const SQUARE = 32;
const COLUMNS = [..."ABCDE"];
const SIDES = ["musketeers", "guards"];
const PIECES = ["musketeer", "guard"];

/** @param {number} cell */
function cornerOf(cell) {
  return { x: (cell % COLUMNS.length) * SQUARE, y: Math.floor(cell / COLUMNS.length) * SQUARE };
}

/** @param {number} cell */
function nameOf(cell) {
  return `${COLUMNS[cell % COLUMNS.length]}${Math.floor(cell / COLUMNS.length) + 1}`;
}

/** @param {string} move Such as `A1-A2`. */
function cellsOf(move) {
  const cells = move.split("-");
  return cells.map(([column, row]) => COLUMNS.indexOf(column) + (Number(row) - 1) * COLUMNS.length);
}

/**
 * An arrowhead on the edge that a move crosses.
 * @param {string} move
 * @param {string} kind
 */
function hintOf(move, kind) {
  const [from, to] = cellsOf(move).map(cornerOf);
  const [x, y] = [(from.x + to.x + SQUARE) / 2, (from.y + to.y + SQUARE) / 2];
  const angle = (Math.atan2(to.y - from.y, to.x - from.x) * 180) / Math.PI;
  const transform = `translate(${x} ${y}) rotate(${angle})`;
  const d = "M-5-1.5H0V-4L5 0 0 4V1.5H-5z";
  return svg("path", { class: `hint ${kind}`, d, transform, role: "img", "aria-label": move });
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

/**
 * @param {BoardFrame[]} frames
 * @param {Film} film
 */
function checkeredBoard(frames, { mistakes, actions, words }) {
  const squares = Array.from({ length: COLUMNS.length ** 2 }, (_, cell) =>
    svg("rect", { class: "square", ...cornerOf(cell), width: SQUARE, height: SQUARE }),
  );
  const pieceLayer = svg("g", { id: "pieces" });
  const hints = svg("g");
  const viewBox = `0 0 ${COLUMNS.length * SQUARE} ${COLUMNS.length * SQUARE}`;
  const element = svg("svg", { viewBox }, svg("g", {}, ...squares), pieceLayer, hints);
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
    const mistake = mistakes?.find(({ turn }) => turn === frame);
    const next = actions[frame]?.filter((action) => action !== null) ?? [];
    hints.replaceChildren(
      ...(mistake?.winning_moves.map((move) => hintOf(move, "winning")) ?? []),
      ...next.map((action) => hintOf(words[action], mistake ? "losing" : "next")),
    );
  }
  return { element, draw };
}

/**
 * The moves that threw away a win. Each leads to the board on which it was chosen.
 * @param {Viewer} viewer
 * @param {Mistake[]} mistakes
 */
function mistakeList({ seek }, mistakes) {
  const buttons = mistakes.map(({ turn, seat, move, winning_moves }) => {
    const words = [
      `At turn ${turn}, the ${SIDES[seat]} played `,
      html("b", { class: "losing" }, move),
      winning_moves.length > 1 ? ". They had a win with any of " : ". They had a win with ",
      html("b", { class: "winning" }, winning_moves.join(", ")),
      ".",
    ];
    const button = html("button", {}, ...words);
    button.onclick = () => seek(turn);
    return button;
  });
  const list = html("ol", {}, ...buttons.map((button) => html("li", {}, button)));

  /** @param {number} frame */
  function draw(frame) {
    buttons.forEach((button, index) => (button.ariaCurrent = `${mistakes[index].turn === frame}`));
  }
  const title = html("h2", {}, `${mistakes.length ? "Moves that" : "No move"} threw away a win`);
  return { element: html("section", { id: "mistakes", class: "panel" }, title, list), draw };
}

/**
 * What is in a cell, in words.
 * @param {BoardFrame} frame
 * @param {number} cell
 */
function describeSquare({ pieces, lastMove }, cell) {
  const lines = [PIECES[pieces.findIndex((cells) => cells.includes(cell))] ?? "empty"];
  if (lastMove?.[0] === cell) lines.push(`just left for ${nameOf(lastMove[1])}`);
  if (lastMove?.[1] === cell) lines.push(`just came from ${nameOf(lastMove[0])}`);
  return lines;
}

startViewer(1.25, (viewer) => {
  const { reel, mistakes } = viewer.film;
  const frames = /** @type {BoardFrame[]} */ (reel);
  const board = checkeredBoard(frames, viewer.film);
  const lists = [...(mistakes ? [mistakeList(viewer, mistakes)] : []), moveList(viewer)];
  viewer.panels.append(...lists.map(({ element }) => element));
  /** @param {number[]} tile */
  const cellAt = ([column, row]) => row * COLUMNS.length + column;
  return {
    grid: {
      columns: COLUMNS.length,
      rows: COLUMNS.length,
      rowsGoUp: false,
      layers: [board.element],
      seats: SIDES,
      names: (tile) => [COLUMNS[tile[0]], `${tile[1] + 1}`, nameOf(cellAt(tile))],
      describe: (tile, frame) => describeSquare(frames[frame], cellAt(tile)),
    },
    draw(frame, seenAs) {
      [board, ...lists].forEach(({ draw }) => draw(frame, seenAs));
      const { pieces, toAct } = frames[frame];
      viewer.statuses.forEach((status, seat) => {
        const count = html("b", { class: "big" }, `${pieces[seat].length}`);
        const label = seat === toAct ? "Pieces · to move" : "Pieces";
        status.replaceChildren(html("p", { class: "fact" }, label, count));
      });
    },
  };
});
