// The marks and paths that an entry drew on the board.
/* global isOn, placeOf, svg */
/* exported drawnOn, sketch, tilesOf */

/**
 * @typedef {{ ink: string, tiles: string }} Stroke
 * @typedef {{ turn: number, marks: Stroke[], paths: Stroke[], note: string, cut: boolean }} Drawing
 */

/** @type {Record<string, string>} */
const INKS = {
  red: "#ff4d4d",
  orange: "#ff9f2e",
  yellow: "#ffe94d",
  green: "#35e06a",
  blue: "#3d9bff",
  purple: "#c77dff",
  white: "#fff",
  black: "#000",
};

/** @param {Stroke} stroke */
function tilesOf({ tiles }) {
  return tiles ? tiles.split(" ").map((tile) => tile.split(",").map(Number)) : [];
}

/**
 * One seat's drawing. The two seats keep to different parts of a tile, so neither hides the other.
 * @param {Grid} grid
 * @param {Drawing} drawing
 * @param {number} seat
 */
function sketch(grid, { marks, paths }, seat) {
  const [inset, middle] = seat === 0 ? [0.06, 0.44] : [0.18, 0.56];
  const side = 1 - 2 * inset;
  /** @type {(tile: number[], offset: number) => string} */
  const point = (tile, offset) => `${placeOf(grid, tile).map((place) => place + offset)}`;
  /** @type {(kind: string, ink: string, d: string) => SVGElement[]} */
  const inked = (kind, ink, d) => [
    svg("path", { class: ink === "black" ? "edge pale" : "edge", d }),
    svg("path", { class: kind, "data-ink": ink, color: INKS[ink], d }),
  ];
  const element = svg("g", { class: `seat-${seat}` });
  for (const stroke of marks) {
    const tiles = tilesOf(stroke).filter((tile) => isOn(grid, tile));
    const squares = tiles.map((tile) => `M${point(tile, inset)}h${side}v${side}h${-side}z`);
    if (tiles.length) element.append(...inked("mark", stroke.ink, squares.join("")));
  }
  for (const stroke of paths) {
    const points = tilesOf(stroke).map((tile) => point(tile, middle));
    if (!points.length) continue;
    element.append(...inked("path", stroke.ink, `M${points.join(" ")}`));
    element.append(...inked("goal", stroke.ink, `M${points.at(-1)}h.001`));
  }
  return element;
}

/**
 * Whether the line between two tiles comes within half a tile of a third one's middle.
 * @param {number[]} from
 * @param {number[]} to
 * @param {number[]} tile
 */
function crosses([fromX, fromY], [toX, toY], [x, y]) {
  const [dx, dy] = [toX - fromX, toY - fromY];
  const along = ((x - fromX) * dx + (y - fromY) * dy) / (dx * dx + dy * dy || 1);
  const nearest = Math.max(0, Math.min(along, 1));
  return Math.hypot(fromX + nearest * dx - x, fromY + nearest * dy - y) < 0.5;
}

/**
 * What a seat drew on a tile, in words.
 * @param {Drawing} drawing
 * @param {number[]} tile
 * @param {string} seat
 */
function drawnOn({ marks, paths }, tile, seat) {
  const marked = marks.filter(({ tiles }) => tiles.split(" ").includes(`${tile}`));
  const crossed = paths.filter((path) =>
    tilesOf(path).some((to, at, all) => crosses(all[at - 1] ?? to, to, tile)),
  );
  const lines = [
    ...marked.map(({ ink }) => `${ink} mark by ${seat}`),
    ...crossed.map(({ ink }) => `${ink} path by ${seat}`),
  ];
  return [...new Set(lines)];
}
