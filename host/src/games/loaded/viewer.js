// Draws any game from its pictures: a grid of cells, and lines of text.
/* global byId, html, moveList, startViewer, svg */

/**
 * @typedef {object} Cell
 * @property {"text" | "tile" | "disc" | "card"} shape
 * @property {string | null} color
 * @property {string} [text]
 * @property {boolean} [marked]
 *
 * @typedef {object} Picture
 * @property {(Cell | null)[][]} grid
 * @property {string | null} background
 * @property {string[]} columns
 * @property {string[]} rows
 * @property {string[]} lines
 *
 * @typedef {object} PictureFrame
 * @property {Picture} whole
 * @property {(Picture | null)[]} seats Null for a seat that sees the whole.
 * @property {number | null} toAct
 * @property {string | null} view What the seat to act was given.
 *
 * @typedef {{ colors: string[], script?: string | null, frames: PictureFrame[] }} PictureReel
 * @typedef {{ turn: number, seat: number | null, view: unknown }} Moment
 */

/** @type {Record<string, string>} */
const PAINTS = {
  red: "#dc2f35",
  orange: "#f58f29",
  yellow: "#ffd23f",
  green: "#1c7c4c",
  blue: "#1f5fd0",
  purple: "#8e4fd6",
  white: "#f4f6fa",
  black: "#15181f",
};
const [BARE_GROUND, BARE_SHAPE] = ["#252c3c", "#4a5673"];
/** A cell's width, in the picture's units. */
const CELL = 100;
/** The height of every cell of a game that has cards. */
const CARD_HEIGHT = 136;
/** More lines than this would crowd the grid, and go beside it. */
const MOST_LINES_BELOW = 4;

const ruler = document.createElement("canvas").getContext("2d");
if (ruler) ruler.font = `700 ${CELL}px ${getComputedStyle(document.body).fontFamily}`;

/** @param {string} paint As `#rrggbb`. */
function luminance(paint) {
  const light = (/** @type {number} */ at) => (parseInt(paint.slice(at, at + 2), 16) / 255) ** 2.2;
  return 0.2126 * light(1) + 0.7152 * light(3) + 0.0722 * light(5);
}

/** @param {string} paint */
function opposite(paint) {
  return luminance(paint) > 0.25 ? PAINTS.black : PAINTS.white;
}

/**
 * Text in the middle of a cell, as large as fits. It gets an edge if its ground would swallow it.
 * @param {string} text
 * @param {string} ink
 * @param {string} ground
 * @param {number} largest
 * @param {number} room
 */
function lettering(text, ink, ground, largest, room) {
  const size = Math.min(largest, (room * CELL) / (ruler?.measureText(text).width || 1));
  const [low, high] = [ink, ground].map(luminance).sort((a, b) => a - b);
  const isFaint = (high + 0.05) / (low + 0.05) < 2.2;
  const edge = { stroke: isFaint ? opposite(ground) : "none", "stroke-width": size / 10 };
  return svg("text", { fill: ink, "font-size": size, ...edge }, text);
}

/**
 * A cell's parts, around the origin.
 * @param {Cell} cell
 * @param {string} ground
 * @param {number} height
 */
function partsOfCell({ shape, color, text, marked }, ground, height) {
  /** @type {(inset: number, rx: number, look: Attributes) => SVGElement} */
  const box = (inset, rx, look) => {
    const [across, down] = [CELL - 2 * inset, height - 2 * inset];
    return svg("rect", { x: -across / 2, y: -down / 2, width: across, height: down, rx, ...look });
  };
  /** @param {Attributes} look */
  const outline = (look) =>
    shape === "disc" ? svg("circle", { r: 41, ...look }) : box(shape === "card" ? 7 : 3, 8, look);
  const paint = color === null ? null : PAINTS[color];
  const parts = [];
  if (shape === "text") {
    if (text) parts.push(lettering(text, paint ?? opposite(ground), ground, 58, 88));
  } else if (shape === "card") {
    parts.push(outline({ class: "shape", fill: PAINTS.white }));
    if (text) parts.push(lettering(text, paint ?? PAINTS.black, PAINTS.white, 36, 74));
    else
      parts.push(...[paint ?? PAINTS.blue, "url(#card-back)"].map((fill) => box(13, 4, { fill })));
  } else {
    const fill = paint ?? BARE_SHAPE;
    parts.push(outline({ class: "shape", fill }));
    if (text) parts.push(lettering(text, opposite(fill), fill, 46, shape === "disc" ? 66 : 80));
  }
  if (marked) parts.push(outline({ class: "ring" }), outline({ class: "ring" }));
  return parts;
}

/**
 * What is in a cell, in words.
 * @param {Cell | null | undefined} cell
 */
function describeShape(cell) {
  if (!cell) return ["empty"];
  const { shape, color, text, marked } = cell;
  const kind = shape === "card" && !text ? "card, face down" : shape;
  return [color ? `${color} ${kind}` : kind, text ?? "", marked ? "marked" : ""].filter(Boolean);
}

/**
 * The cells. Each picture's grid starts at the top left of the largest.
 * @param {number} columns
 * @param {number} rows
 * @param {number} height
 */
function pictureLayer(columns, rows, height) {
  const look = { id: "picture", role: "img", "aria-label": "The game" };
  const element = svg("svg", { ...look, viewBox: `0 0 ${columns * CELL} ${rows * height}` });
  const places = Array.from({ length: columns * rows }, (_, at) => {
    const [column, row] = [at % columns, Math.floor(at / columns)];
    const transform = `translate(${(column + 0.5) * CELL} ${(row + 0.5) * height})`;
    const group = element.appendChild(svg("g", { transform }));
    return { column, row, group, shown: "", wasMarked: false };
  });

  /**
   * @param {Picture} picture
   * @param {boolean} isNext Whether it follows the one that is shown, so that changes should show.
   */
  function draw({ grid, background }, isNext) {
    const ground = background === null ? BARE_GROUND : PAINTS[background];
    element.style.background = ground;
    for (const place of places) {
      const cell = grid[place.row]?.[place.column];
      const shown = JSON.stringify([ground, cell?.shape, cell?.color, cell?.text]);
      if (shown === place.shown && !!cell?.marked === place.wasMarked) continue;
      const classes = `cell ${cell?.shape} ${isNext && shown !== place.shown ? "changed" : ""}`;
      const drawn = cell && svg("g", { class: classes }, ...partsOfCell(cell, ground, height));
      place.group.replaceChildren(...(drawn ? [drawn] : []));
      Object.assign(place, { shown, wasMarked: !!cell?.marked });
    }
  }
  return { element, draw };
}

/**
 * What the game's own script draws over the cells. Where that fails, they show, under a warning.
 * @param {string} script
 */
function ownLayer(script) {
  const element = html("div", { class: "own" });
  const warning = html("p", { id: "script-failure", class: "alert panel", role: "alert" });
  /** @type {unknown} */
  let loadFailure = null;
  /** @param {ErrorEvent} event */
  const note = (event) => {
    event.preventDefault();
    loadFailure = event.message;
  };
  addEventListener("error", note);
  document.head.append(html("script", {}, script));
  removeEventListener("error", note);

  /**
   * @param {Picture} picture
   * @param {Moment} moment
   */
  function draw(picture, moment) {
    try {
      if (loadFailure) throw loadFailure;
      const drawn = Reflect.get(window, "drawPicture")?.(structuredClone(picture), moment);
      if (!(drawn instanceof Element))
        throw new Error("it has no function drawPicture that returns an element");
      element.replaceChildren(drawn);
      warning.remove();
    } catch (error) {
      element.replaceChildren();
      warning.textContent = `The game’s own script failed: ${error}`;
      byId("panels", HTMLElement).prepend(warning);
    }
    return !warning.isConnected;
  }
  return { element, draw };
}

/**
 * The pictures' lines of text, in a place that suits how many there are.
 * @param {Picture[]} pictures
 * @param {boolean} hasGrid
 * @param {Viewer} viewer
 */
function linesPane(pictures, hasGrid, { board, panels }) {
  const element = html("pre", { id: "lines", class: "pane", tabindex: 0 });
  const count = most(pictures, ({ lines }) => lines.length);
  const letters = most(pictures, ({ lines }) => most(lines, (line) => line.length));
  element.style.setProperty("--letters", `${Math.max(1, letters)}`);
  element.style.setProperty("--lines", `${count}`);
  if (hasGrid && count > MOST_LINES_BELOW) {
    panels.append(html("section", { class: "panel" }, element));
  } else if (count > 0) {
    board.append(element);
    const caption = hasGrid ? `calc(${count * 27}px * var(--large) + 14px)` : "0px";
    document.body.style.setProperty("--caption", caption);
  }
  return element;
}

/**
 * @template T
 * @param {T[]} items
 * @param {(item: T) => number} measure
 */
function most(items, measure) {
  return items.reduce((largest, item) => Math.max(largest, measure(item)), 0);
}

/**
 * What stands in a player's card.
 * @param {Film} film
 * @param {number} seat
 * @param {boolean} isOver
 * @param {boolean} isToAct
 */
function standingOf({ scores }, seat, isOver, isToAct) {
  if (!isOver) return html("p", { class: "fact" }, html("b", {}, isToAct ? "To move" : ""));
  const result = ["Lost", "Drew", "Won"][Math.sign(scores[seat] - scores[1 - seat]) + 1];
  const score = html("b", { class: "big" }, `${scores[seat]}`);
  return html("p", { class: "fact" }, html("b", {}, result), score);
}

/**
 * Puts back each row that was left empty because the frame before has it.
 * @param {PictureFrame[]} frames
 */
function restoreRows(frames) {
  /** @type {Picture[]} */
  let before = [];
  for (const { whole, seats } of frames) {
    const now = [whole, ...seats.map((it) => it ?? whole)];
    now.forEach((picture, nth) => {
      picture.grid = picture.grid.map((row, y) => (row.length ? row : before[nth].grid[y]));
    });
    before = now;
  }
}

startViewer(1.25, (viewer) => {
  const { film } = viewer;
  const { colors, script, frames } = /** @type {PictureReel} */ (film.reel);
  restoreRows(frames);
  const pictures = frames.flatMap(({ whole, seats }) => [whole, ...seats.map((it) => it ?? whole)]);
  const least = script ? 1 : 0;
  const columns = most(pictures, ({ grid }) => grid[0]?.length || least);
  const rows = most(pictures, ({ grid }) => grid.length || least);
  const hasCards = pictures.some(({ grid }) => grid.flat().some((cell) => cell?.shape === "card"));
  const height = hasCards ? CARD_HEIGHT : CELL;
  const longestLabel = most(pictures, (picture) => most(picture.rows, (label) => label.length));
  const gutter = longestLabel
    ? `calc(${Math.min(longestLabel, 12) * 9 + 14}px * var(--large))`
    : "8px";
  document.body.style.setProperty("--gutter", gutter);
  if (pictures.every(({ columns }) => !columns.length))
    document.body.style.setProperty("--eaves", "8px");
  colors.forEach((color, seat) => document.body.style.setProperty(`--seat-${seat}`, PAINTS[color]));

  const cells = pictureLayer(columns, rows, height);
  const own = script ? ownLayer(script) : null;
  const lines = linesPane(pictures, columns > 0, viewer);
  const moves = moveList(viewer);
  const viewPane = html("pre", { id: "view", class: "pane", tabindex: 0 });
  const summary = html("summary", {}, "The view that the entry to move was given");
  viewer.panels.append(moves.element, html("details", { class: "panel" }, summary, viewPane));
  let [picture, shown] = [frames[0].whole, NaN];

  return {
    hasViewpoints: frames.some(({ seats }) => seats.some(Boolean)),
    grid: {
      columns,
      rows,
      tileHeight: height / CELL,
      rowsGoUp: false,
      layers: own ? [cells.element, own.element] : [cells.element],
      seats: film.seats,
      names: ([x, y]) => [picture.columns[x] ?? "", picture.rows[y] ?? "", `(${x}, ${y})`],
      describe: ([x, y]) => describeShape(picture.grid[y]?.[x]),
    },
    draw(frame, seenAs) {
      const { whole, seats } = frames[frame];
      const turn = Math.min(frame, film.turns);
      const { toAct, view } = frames[turn];
      const visible = (seenAs ?? toAct) === toAct ? view : null;
      picture = (seenAs === null ? null : seats[seenAs]) ?? whole;
      cells.draw(picture, frame === shown + 1);
      shown = frame;
      const isCovered = own?.draw(picture, { turn, seat: seenAs, view: JSON.parse(`${visible}`) });
      cells.element.style.visibility = isCovered ? "hidden" : "";
      lines.textContent = picture.lines.join("\n");
      viewPane.textContent = visible ?? (view === null ? "Nobody is to move." : "Hidden.");
      moves.draw(frame, seenAs);
      const isOver = frame === frames.length - 1;
      viewer.statuses.forEach((status, seat) => {
        status.replaceChildren(standingOf(film, seat, isOver, seat === toAct));
        status.parentElement?.classList.toggle("to-act", !isOver && seat === toAct);
      });
    },
  };
});
