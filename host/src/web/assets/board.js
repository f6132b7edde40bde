// What every game's board has: labels on its axes, the entries' drawings, and a tile's details.
/* global byId, drawnOn, html, placeOf, isOn, sketch, svg */
/* exported gameBoard */

/** The most labels that fit along an axis of a phone. */
const MOST_LABELS = 16;

/** Which way each key leads on the screen. @type {Record<string, number[]>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** @param {Grid} grid */
function axisLabels(grid) {
  return [grid.columns, grid.rows].flatMap((count, axis) => {
    const step = [1, 2, 5, 10].find((step) => count / step <= MOST_LABELS) ?? 20;
    return Array.from({ length: Math.ceil(count / step) }, (_, nth) => {
      const tile = [nth * step, nth * step];
      const share = (100 * (placeOf(grid, tile)[axis] + 0.5)) / count;
      const style = axis
        ? `top: ${share}%`
        : `left: ${share}%; max-width: ${(100 * step) / count}%`;
      const look = { class: `label ${axis ? "row" : "column"}`, style, "aria-hidden": "true" };
      return html("span", look, grid.names(tile)[axis]);
    });
  });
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
    const { left, top, width, height } = field.getBoundingClientRect();
    const across = ((clientX - left) / width) * grid.columns;
    const place = [across, ((clientY - top) / height) * grid.rows].map(Math.floor);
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
 * The same for the arrow keys, while the keyboard has given the board the focus.
 * @param {HTMLElement} field
 * @param {Grid} grid
 * @param {(tile: number[] | null) => void} point
 */
function onArrowKeys(field, grid, point) {
  let place = placeOf(grid, [0, 0]);
  // A click must leave the arrows to the turns.
  field.onmousedown = (event) => event.preventDefault();
  field.onfocus = () => point(placeOf(grid, place));
  field.onblur = () => point(null);
  field.onkeydown = (event) => {
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    if (event.key === "Escape") field.blur();
    else if (Object.hasOwn(ARROWS, event.key)) {
      const stride = event.shiftKey ? 10 : 1;
      place = [grid.columns, grid.rows].map((count, axis) =>
        Math.max(0, Math.min(place[axis] + stride * ARROWS[event.key][axis], count - 1)),
      );
      point(placeOf(grid, place));
    } else return;
    event.preventDefault();
    event.stopPropagation();
  };
}

/**
 * Puts the game's pictures on the page, with all that goes around and over them.
 * @param {Grid} grid
 */
function gameBoard(grid) {
  const { columns, rows } = grid;
  const sketches = svg("g");
  const outline = svg("rect", { id: "pointed", width: 1, height: 1 });
  const fit = { viewBox: `0 0 ${columns} ${rows}`, preserveAspectRatio: "none" };
  const overlay = svg("svg", { id: "overlay", ...fit, "aria-hidden": "true" }, sketches, outline);
  const labels = html("div");
  const details = html("div", { id: "details" });
  const field = html(
    "div",
    { id: "field", tabindex: 0, role: "application", "aria-label": "Board: arrows pick a tile" },
    ...grid.layers,
    overlay,
    labels,
    html("div", { role: "status" }, details),
  );
  const board = byId("board", HTMLElement);
  if (columns > 0) {
    board.prepend(field);
    document.body.style.setProperty("--aspect", `${columns / rows / (grid.tileHeight ?? 1)}`);
  }
  board.classList.toggle("rows-go-up", grid.rowsGoUp);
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
    /** @type {(at: number, count: number, past: number) => string[]} */
    const sides = (at, count, past) =>
      at < count / 2
        ? [`${(100 * (at + past)) / count}%`, ""]
        : ["", `${(100 * (count - 1 - at + past)) / count}%`];
    const [[left, right], [top, bottom]] = [sides(x, columns, 0), sides(y, rows, 1)];
    Object.assign(details.style, { left, right, top, bottom });
  }

  /** @param {number[] | null} tile */
  function point(tile) {
    if (`${tile}` === `${pointed}`) return;
    pointed = tile;
    showDetails();
  }
  onPointing(field, grid, point);
  onArrowKeys(field, grid, point);

  /**
   * @param {number} frame The game's own layers must show it already.
   * @param {(Drawing | undefined)[]} drawings
   */
  function draw(frame, drawings) {
    shown = { frame, drawings };
    labels.replaceChildren(...axisLabels(grid));
    sketches.replaceChildren(
      ...drawings.flatMap((drawing, seat) => (drawing ? [sketch(grid, drawing, seat)] : [])),
    );
    showDetails();
  }
  return { draw };
}
