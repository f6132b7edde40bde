// Draws Mine-opoly from the reel that `frames.rs` writes.
/* global html, lineChart, sprite, startViewer, svg */

/**
 * @typedef {[x: number, y: number, charge: number, score: number, inventory: number[]]} Robot
 * @typedef {[robots: Robot[], prices: number[], changes: [place: number, look: number][]]} MineFrame
 *
 * @typedef {object} MineReel
 * @property {number} size
 * @property {number} target
 * @property {number} fullCharge
 * @property {number} inventorySize
 * @property {number[]} hitsToMine
 * @property {MineFrame[]} frames
 */

const TILE = 32;
const TRAIL_TURNS = 14;
const GEMS = ["diamond", "emerald", "ruby"];
const GEM_COLOURS = ["#b5effb", "#3fd68f", "#ff6f9f"];
const ITEMS = [...GEMS, "autominer"];
const SEATS = ["red", "blue"];
const GROUNDS = ["bare ground", "red’s market", "blue’s market", "recharger"];
const TILES = ["", "market-red", "market-blue", "recharger", ...GEMS.map((gem) => `ore-${gem}`)];

/** @param {number} look */
function partsOf(look) {
  const [autominer, gem, hits, tile] = [...`${look}`.padStart(4, "0")].map(Number);
  return { autominer, gem, hits, tile };
}

/**
 * The pictures in a cell, from the ground up.
 * @param {number} look
 */
function picturesOf(look) {
  const { autominer, gem, hits, tile } = partsOf(look);
  return [
    TILES[tile],
    hits ? `hits-${hits}` : "",
    gem ? `gem-${GEMS[gem - 1]}` : "",
    autominer ? "autominer" : "",
  ].filter(Boolean);
}

/**
 * What is in a cell, in words.
 * @param {MineReel} reel
 * @param {number} look
 * @param {number[]} tile
 * @param {number} frame
 */
function describeCell({ frames, hitsToMine }, look, [x, y], frame) {
  const { autominer, gem, hits, tile } = partsOf(look);
  const [robots, prices] = frames[frame];
  const ore = tile - GROUNDS.length;
  const lines =
    ore < 0
      ? [GROUNDS[tile]]
      : [`${GEMS[ore]} ore, price ${prices[ore]}`, `${hits} of ${hitsToMine[ore]} hits taken`];
  if (gem) lines.push(`loose ${GEMS[gem - 1]}, price ${prices[gem - 1]}`);
  if (autominer) lines.push("autominer");
  robots.forEach(([robotX, robotY, charge], seat) => {
    if (robotX === x && robotY === y) lines.push(`${SEATS[seat]} robot, charge ${charge}`);
  });
  return lines;
}

/** @param {string[]} pictures */
function icon(...pictures) {
  return svg("svg", { viewBox: `0 0 ${TILE} ${TILE}` }, ...pictures.map(sprite));
}

/**
 * The tiles and what lies on them.
 * @param {MineReel} reel
 */
function mineLayer({ size, frames }) {
  const side = size * TILE;
  const element = svg(
    "svg",
    { id: "mine", viewBox: `0 0 ${side} ${side}`, role: "img", "aria-label": "The mine" },
    svg("rect", { width: side, height: side, fill: "url(#ground)" }),
  );
  /** @type {Map<number, SVGElement>} Most cells stay bare, and get no element. */
  const cells = new Map();
  const shown = new Uint16Array(size * size);

  /** @param {number} place */
  function addCell(place) {
    const [x, y] = [place % size, Math.floor(place / size)];
    const cell = element.appendChild(svg("g", { transform: `translate(${x * TILE} ${y * TILE})` }));
    cells.set(place, cell);
    return cell;
  }

  /** @param {number} frame */
  function draw(frame) {
    const looks = new Uint16Array(shown.length);
    for (const [, , changes] of frames.slice(0, frame + 1)) {
      for (const [place, look] of changes) looks[place] = look;
    }
    looks.forEach((look, place) => {
      if (look === shown[place]) return;
      (cells.get(place) ?? addCell(place)).replaceChildren(...picturesOf(look).map(sprite));
    });
    shown.set(looks);
  }
  /** @type {(x: number, y: number) => number} */
  const lookAt = (x, y) => shown[(size - 1 - y) * size + x];
  return { element, draw, lookAt };
}

/**
 * The robots, and where they have just been.
 * @param {MineReel} reel
 */
function robotLayer({ size, frames }) {
  const side = size * TILE;
  const middle = TILE / 2;
  const trails = [0, 1].map((seat) =>
    svg("polyline", { class: `trail seat-${seat}`, transform: `translate(${middle} ${middle})` }),
  );
  const robots = [0, 1].map((seat) =>
    svg(
      "g",
      { class: `robot seat-${seat}`, role: "img" },
      // The halo grows with the board, so that a robot can be found on any size.
      svg("circle", { cx: middle, cy: middle, r: middle + size * 0.45 }),
      sprite(`seat-${seat}`),
    ),
  );
  const element = svg(
    "svg",
    { id: "robots", viewBox: `0 0 ${side} ${side}` },
    ...trails,
    ...robots,
  );
  /** @param {Robot} robot */
  const corner = ([x, y]) => [x * TILE, (size - 1 - y) * TILE];

  /** @param {number} frame */
  function draw(frame) {
    const recent = frames.slice(Math.max(0, frame - TRAIL_TURNS), frame + 1);
    frames[frame][0].forEach((robot, seat) => {
      const [left, top] = corner(robot);
      robots[seat].style.translate = `${left}px ${top}px`;
      robots[seat].ariaLabel = `${["Red", "Blue"][seat]} robot at ${robot[0]}, ${robot[1]}`;
      trails[seat].setAttribute("points", recent.map(([both]) => corner(both[seat])).join(" "));
    });
  }
  return { element, draw };
}

/**
 * A number against its goal, in figures and as a bar.
 * @param {string} label
 * @param {number} full
 * @param {Attributes} figureAttributes
 */
function gauge(label, full, figureAttributes = {}) {
  const figure = html("b", figureAttributes);
  const bar = html("div");
  const element = html(
    "div",
    { class: label.toLowerCase() },
    html("p", { class: "fact" }, label, html("span", {}, figure, ` / ${full}`)),
    html("div", { class: "meter" }, bar),
  );
  /** @param {number} value */
  function show(value) {
    figure.textContent = `${value}`;
    bar.style.width = `${Math.min(100, (100 * Math.max(0, value)) / full)}%`;
  }
  return { element, show };
}

/**
 * A robot's score, battery and inventory, and the cell that it hides on the board.
 * @param {MineReel} reel
 * @param {number} seat
 * @param {ReturnType<typeof mineLayer>} mine It must be drawn first.
 */
function robotStatus({ frames, target, fullCharge, inventorySize }, seat, mine) {
  const score = gauge("Score", target, { class: "big" });
  const battery = gauge("Battery", fullCharge);
  const slots = html("div", { class: "inventory", role: "img" });
  const place = html("p", { class: "fact place" });

  /** @param {number} frame */
  function draw(frame) {
    const [x, y, charge, points, inventory] = frames[frame][0][seat];
    score.show(points);
    battery.show(charge);
    const items = inventory.flatMap((count, item) => Array(count).fill(ITEMS[item]));
    const free = Array.from({ length: inventorySize - items.length }, () => icon());
    slots.replaceChildren(...items.map((item) => icon(item)), ...free);
    slots.ariaLabel = slots.title = `Carries ${items.join(", ") || "nothing"}`;
    const ground = icon(...picturesOf(mine.lookAt(x, y)));
    place.replaceChildren("Stands on", ground, html("b", {}, `${x}, ${y}`));
  }
  return { element: html("div", {}, score.element, battery.element, slots, place), draw };
}

function legend() {
  const entries = [
    ...GEMS.map((gem) => [`${gem} ore`, `ore-${gem}`]),
    ["cracked", "rock", "hits-1"],
    ["loose gem", "gem-diamond"],
    ["red’s market", "market-red"],
    ["blue’s market", "market-blue"],
    ["recharger", "recharger"],
    ["autominer", "autominer"],
  ];
  const items = entries.map(([name, ...pictures]) => html("li", {}, icon(...pictures), name));
  return html("ul", { class: "legend panel", "aria-label": "Legend" }, ...items);
}

startViewer(12, (viewer) => {
  const reel = /** @type {MineReel} */ (viewer.film.reel);
  const scores = SEATS.map((name, seat) => ({
    name,
    colour: `var(--${name})`,
    values: reel.frames.map(([robots]) => robots[seat][3]),
  }));
  const prices = GEMS.map((name, gem) => ({
    name,
    colour: GEM_COLOURS[gem],
    values: reel.frames.map(([, prices]) => prices[gem]),
  }));
  const mine = mineLayer(reel);
  const layers = [mine, robotLayer(reel)];
  const statuses = [robotStatus(reel, 0, mine), robotStatus(reel, 1, mine)];
  const charts = [
    lineChart("Scores", scores, reel.target, viewer),
    lineChart("Prices", prices, 0, viewer),
  ];
  statuses.forEach(({ element }, seat) => viewer.statuses[seat].append(element));
  viewer.panels.append(...charts.map(({ element }) => element), legend());
  return {
    grid: {
      columns: reel.size,
      rows: reel.size,
      rowsGoUp: true,
      layers: layers.map(({ element }) => element),
      seats: SEATS,
      names: ([x, y]) => [`${x}`, `${y}`, `(${x}, ${y})`],
      describe: ([x, y], frame) => describeCell(reel, mine.lookAt(x, y), [x, y], frame),
    },
    draw: (frame) => [...layers, ...statuses, ...charts].forEach(({ draw }) => draw(frame)),
  };
});
