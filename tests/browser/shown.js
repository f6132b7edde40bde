// Reads what a replay page shows, in the form in which `joust replay --json` prints it.
/* global document, history -- in the functions that the page runs */
import assert from "node:assert/strict";

const TILE = 32;
const SYMBOLS = {
  "market-red": "R",
  "market-blue": "B",
  recharger: "+",
  "ore-diamond": "d",
  "ore-emerald": "e",
  "ore-ruby": "r",
};

/** Every picture in the mine, with its place counted from the bottom left. */
export async function minePictures(page) {
  return page.locator("#mine").evaluate((mine, tile) => {
    const size = mine.viewBox.baseVal.width / tile;
    const pictures = [...mine.querySelectorAll("use")].map((use) => {
      const { e, f } = use.parentNode.transform.baseVal[0].matrix;
      const name = use.href.baseVal.slice(1);
      if (use.getBBox().width === 0) throw new Error(`${name} draws nothing`);
      return { name, x: e / tile, y: size - 1 - f / tile };
    });
    return { size, pictures: pictures.sort((a, b) => a.x - b.x || a.y - b.y) };
  }, TILE);
}

async function robot(page, seat, size) {
  const place = await page
    .locator(`.robot.seat-${seat}`)
    .evaluate((robot) => robot.style.translate);
  const [left, top = 0] = place.split(" ").map(parseFloat);
  const card = page.locator(`#player-${seat}`);
  const inventory = { diamond: 0, emerald: 0, ruby: 0, autominer: 0 };
  const items = card.locator(".inventory use");
  for (const href of await items.evaluateAll((uses) => uses.map((use) => use.href.baseVal))) {
    inventory[href.slice(1)] += 1;
  }
  const score = Number(await card.locator(".score b").textContent());
  assert.equal(await page.locator("[aria-label=Scores] b").nth(seat).textContent(), `${score}`);
  const charge = Number(await card.locator(".battery b").textContent());
  return { x: left / TILE, y: size - 1 - top / TILE, charge, score, inventory };
}

export async function mineopoly(page) {
  const { size, pictures } = await minePictures(page);
  const rows = Array.from({ length: size }, () => Array(size).fill("."));
  for (const { name, x, y } of pictures)
    rows[size - 1 - y][x] = SYMBOLS[name] ?? rows[size - 1 - y][x];
  const named = (prefix) => pictures.filter(({ name }) => name.startsWith(prefix));
  const prices = await page.locator("[aria-label=Prices] b").allTextContents();
  const [diamond, emerald, ruby] = prices.map(Number);
  return {
    red: await robot(page, 0, size),
    blue: await robot(page, 1, size),
    prices: { diamond, emerald, ruby },
    tiles: rows.map((row) => row.join("")),
    gems: named("gem-").map(({ name, x, y }) => [x, y, name.slice("gem-".length)]),
    autominers: named("autominer").map(({ x, y }) => [x, y]),
  };
}

export async function musketeers(page) {
  const pieces = await page
    .locator("#pieces use")
    .evaluateAll((uses) =>
      uses.map((use) => [use.href.baseVal, use.x.baseVal.value, use.y.baseVal.value]),
    );
  const rows = Array.from({ length: 5 }, () => Array(5).fill("_"));
  for (const [href, x, y] of pieces) rows[y / TILE][x / TILE] = href === "#seat-0" ? "X" : "O";
  const moves = await page.locator(".moves span").allTextContents();
  const next = await page.locator(".moves [aria-current=true] small").allTextContents();
  const last_move = moves[Number(next[0] ?? moves.length) - 1] ?? null;
  return { board: rows.map((row) => row.join("")), last_move };
}

/** Asserts that all that `read` finds on the page is as the engine has it. */
export async function assertShows(page, read, state) {
  const shown = await read(page);
  assert.deepEqual(shown, Object.fromEntries(Object.keys(shown).map((key) => [key, state[key]])));
}

export async function turnShown(page) {
  return Number((await page.textContent("#turn")).match(/\d+/)[0]);
}

/** The middle of a tile on the screen, found by the labels on the axes, as a person would. */
export async function middleOf(page, column, row) {
  const box = (axis, name) =>
    page.locator(`.label.${axis}`).getByText(`${name}`, { exact: true }).boundingBox();
  const [across, down] = [await box("column", column), await box("row", row)];
  return { x: across.x + across.width / 2, y: down.y + down.height / 2 };
}

/** A seat's marks and paths on a board of `size`, in the form in which a replay file has them. */
export function strokes(page, seat, size, rowsGoUp) {
  const read = (paths, { size, rowsGoUp }) =>
    paths.map((path) => {
      const points = [...path.getAttribute("d").matchAll(/(-?[\d.]+),(-?[\d.]+)/g)];
      const tiles = points.map(([, x, y]) => [
        Math.floor(x),
        rowsGoUp ? size - 1 - Math.floor(y) : Math.floor(y),
      ]);
      return { ink: path.dataset.ink, tiles: tiles.join(" ") };
    });
  const all = (kind) =>
    page.locator(`#overlay .seat-${seat} .${kind}`).evaluateAll(read, { size, rowsGoUp });
  return Promise.all([all("mark"), all("path")]).then(([marks, paths]) => ({ marks, paths }));
}

/** The replay that has opened over a page, once it has the keys. */
export async function theatreOf(page) {
  const frame = await (await page.waitForSelector("#theatre iframe")).contentFrame();
  await frame.waitForFunction(() => document.querySelector("#turn")?.text && document.hasFocus());
  return frame;
}

export const theatreCloses = (page) =>
  page.waitForFunction(() => !document.querySelector("iframe") && history.state === null);

/** Whether an element is on the screen from its top to its bottom, with nothing over it. */
export function isWhollyInView(page, selector) {
  return page.locator(selector).evaluate((element) => {
    const { x, width, top, bottom } = element.getBoundingClientRect();
    const at = (y) => element.ownerDocument.elementFromPoint(x + width / 2, y);
    return [top + 2, (top + bottom) / 2, bottom - 2].every((y) => element.contains(at(y)));
  });
}

/** The text of each panel, button or line of facts that is wider than its box. */
export function spills(page) {
  return page
    .locator(".panel, .fact, .fact b, button")
    .evaluateAll((all) =>
      all
        .filter((it) => it.clientWidth && it.scrollWidth > it.clientWidth + 1)
        .map((it) => it.innerText),
    );
}
