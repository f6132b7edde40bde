// What every game's board has: labels on its axes, the entries' drawings, and a tile's details.
/* global byId, html, svg */
/* exported gameBoard, isOn, tilesOf */

/**
 * @typedef {object} Grid A game's square board. A tile is its column and its row, from 0.
 * @property {number} size
 * @property {boolean} rowsGoUp Whether row 0 is at the bottom.
 * @property {SVGElement[]} layers Its pictures, from the ground up. Each covers the whole board.
 * @property {string[]} seats
 * @property {(tile: number[]) => string[]} names What its column, its row and the tile are called.
 * @property {(tile: number[], frame: number) => string[]} describe What is there, a line each.
 *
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
/** The most labels that fit along an axis of a phone. */
const MOST_LABELS = 16;

/** @param {Stroke} stroke */
function tilesOf({ tiles }) {
  return tiles ? tiles.split(" ").map((tile) => tile.split(",").map(Number)) : [];
}

/**
 * @param {Grid} grid
 * @param {number[]} tile
 */
function isOn({ size }, tile) {
  return tile.every((index) => index >= 0 && index < size);
}

/**
 * A tile's top left corner, in tiles from the board's. The same turns a corner back into its tile.
 * @param {Grid} grid
 * @param {number[]} tile
 */
function placeOf({ size, rowsGoUp }, [column, row]) {
  return [column, rowsGoUp ? size - 1 - row : row];
}

/** @param {Grid} grid */
function axisLabels(grid) {
  const step = [1, 2, 5, 10].find((step) => grid.size / step <= MOST_LABELS) ?? 20;
  return Array.from({ length: Math.ceil(grid.size / step) }, (_, nth) => {
    const tile = [nth * step, nth * step];
    const [column, row] = grid.names(tile);
    const [left, top] = placeOf(grid, tile).map((place) => (100 * (place + 0.5)) / grid.size);
    const labels = [
      html("span", { class: "label column", style: `left: ${left}%` }, column),
      html("span", { class: "label row", style: `top: ${top}%` }, row),
    ];
    labels.forEach((label) => (label.ariaHidden = "true"));
    return labels;
  }).flat();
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
 * What a seat drew on a tile, in words.
 * @param {Drawing} drawing
 * @param {number[]} tile
 * @param {string} seat
 */
function drawnOn({ marks, paths }, tile, seat) {
  /** @param {Stroke[]} strokes */
  const inks = (strokes) => {
    const here = strokes.filter(({ tiles }) => tiles.split(" ").includes(`${tile}`));
    return [...new Set(here.map(({ ink }) => ink))];
  };
  return [
    ...inks(marks).map((ink) => `${ink} mark by ${seat}`),
    ...inks(paths).map((ink) => `${ink} path by ${seat}`),
  ];
}

/**
 * Reports the tile under the mouse, or the one that was tapped, and null when there is none.
 * @param {HTMLElement} field
 * @param {Grid} grid
 * @param {(tile: number[] | null) => void} point
 */
function onPointing(field, grid, point) {
  /** @param {PointerEvent} event */
  function report({ clientX, clientY }) {
    const { left, top, width } = field.getBoundingClientRect();
    const place = [clientX - left, clientY - top].map((at) => Math.floor((at / width) * grid.size));
    point(isOn(grid, place) ? placeOf(grid, place) : null);
  }
  field.onpointermove = (event) => event.pointerType === "mouse" && report(event);
  field.onpointerleave = (event) => event.pointerType === "mouse" && point(null);
  // A swipe ends in `pointercancel` instead. The details stay while the controls are used.
  addEventListener("pointerup", (event) => {
    if (event.target instanceof Element && event.target.closest(".transport")) return;
    if (event.pointerType !== "mouse") report(event);
  });
}

/**
 * Puts the game's pictures on the page, with all that goes around and over them.
 * @param {Grid} grid
 */
function gameBoard(grid) {
  const sketches = svg("g");
  const outline = svg("rect", { id: "pointed", width: 1, height: 1 });
  const viewBox = `0 0 ${grid.size} ${grid.size}`;
  const overlay = svg("svg", { id: "overlay", viewBox, "aria-hidden": "true" }, sketches, outline);
  const details = html("div", { id: "details", role: "tooltip" });
  const field = html("div", { id: "field" }, ...grid.layers, overlay, ...axisLabels(grid), details);
  byId("board", HTMLElement).append(field);
  /** @type {number[] | null} */
  let pointed = null;
  /** @type {{ frame: number, drawings: (Drawing | undefined)[] }} */
  let shown = { frame: 0, drawings: [] };

  function showDetails() {
    const tile = pointed;
    details.hidden = !tile;
    outline.style.display = tile ? "" : "none";
    if (!tile) return;
    const drawn = shown.drawings.flatMap((drawing, seat) =>
      drawing ? drawnOn(drawing, tile, grid.seats[seat]) : [],
    );
    const lines = [...grid.describe(tile, shown.frame), ...drawn];
    details.replaceChildren(
      html("b", {}, grid.names(tile)[2]),
      ...lines.map((line) => html("p", {}, line)),
    );
    const [x, y] = placeOf(grid, tile);
    outline.setAttribute("transform", `translate(${x} ${y})`);
    // They go on the side that has more room, and clear of the tile's row.
    /** @type {(tiles: number) => string} */
    const share = (tiles) => `${(100 * tiles) / grid.size}%`;
    const [left, right] = x < grid.size / 2 ? [share(x), ""] : ["", share(grid.size - 1 - x)];
    const [top, bottom] = y < grid.size / 2 ? [share(y + 1), ""] : ["", share(grid.size - y)];
    Object.assign(details.style, { left, right, top, bottom });
  }
  onPointing(field, grid, (tile) => {
    if (`${tile}` === `${pointed}`) return;
    pointed = tile;
    showDetails();
  });

  /**
   * @param {number} frame The game's own layers must show it already.
   * @param {(Drawing | undefined)[]} drawings
   */
  function draw(frame, drawings) {
    shown = { frame, drawings };
    sketches.replaceChildren(
      ...drawings.flatMap((drawing, seat) => (drawing ? [sketch(grid, drawing, seat)] : [])),
    );
    showDetails();
  }
  return { draw };
}
