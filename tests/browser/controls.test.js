// The replay page under a mouse, a keyboard and a finger, on large screens and small.
/* global Range, document, scrollY -- in the functions that the page runs */
import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { film, withDrawings } from "./films.js";
import { isWhollyInView, middleOf, spills, turnShown } from "./shown.js";
import { PHONE, assertFitsWidth, buildEntry, folder, joust, visit } from "./support.js";

const LAPTOP = { width: 1280, height: 800 };
const wordy = buildEntry("libwordy.so", "-DWORDY");
const mining = film("mining", "mineopoly", "miner", "miner", "--size", 14);
const duel = film("duel", "musketeers", "greedy", "random");
const forfeit = film("forfeit", "mineopoly", wordy, wordy, "--size", 32);

const playButton = (page) => page.getAttribute("#play", "aria-label");
const details = (page) => page.locator("#details:visible > *").allTextContents();

/** Puts a finger down, moves it by `[dx, dy]`, and lifts it. */
async function touch(page, { x, y }, [dx, dy] = [0, 0]) {
  const device = await page.context().newCDPSession(page);
  await device.send("Emulation.setTouchEmulationEnabled", { enabled: true });
  const send = (type, ...touchPoints) =>
    device.send("Input.dispatchTouchEvent", { type, touchPoints });
  await send("touchStart", { x, y });
  for (let step = 1; step <= 10 && (dx || dy); step++)
    await send("touchMove", { x: x + (dx * step) / 10, y: y + (dy * step) / 10 });
  await send("touchEnd");
}

/** Whether the end of an element, or of its text, is on the screen with nothing over it. */
function endIsInView(page, selector) {
  return page.locator(selector).evaluate((element) => {
    let box = element.getBoundingClientRect();
    const text = element.lastChild;
    if (element.matches("pre, p")) {
      const range = new Range();
      const length = text.data.trimEnd().length;
      range.setStart(text, length - 1);
      range.setEnd(text, length);
      box = range.getBoundingClientRect();
    }
    return element.contains(document.elementFromPoint(box.x + box.width / 2, box.bottom - 3));
  });
}

test("Space plays after a click on a button, a move or a speed", () =>
  visit(duel.page, async (page) => {
    await page.clock.install({ time: 0 });
    await page.clock.pauseAt(60_000);
    const chooseSpeed = async () => {
      await page.focus("#speed");
      await page.dispatchEvent("#speed", "pointerdown");
      await page.selectOption("#speed", "2");
    };
    const clicks = ["#forward", ".moves li:nth-child(5) button"].map((on) => () => page.click(on));
    for (const click of [...clicks, chooseSpeed]) {
      await click();
      const turn = await turnShown(page);
      await page.keyboard.press("Space");
      assert.deepEqual([await playButton(page), await turnShown(page)], ["Pause", turn]);
      await page.keyboard.press("Space");
    }
  }));

test("Space presses a button that was reached by keyboard", () =>
  visit(mining.page, async (page) => {
    await page.focus("#play");
    for (const key of ["Tab", "Space", "Space"]) await page.keyboard.press(key);
    assert.deepEqual([await playButton(page), await turnShown(page)], ["Play", 2]);
  }));

test("Home and End scroll the printing pane, and leave the turn", () =>
  visit(forfeit.page, async (page) => {
    await page.fill("#scrubber", "3");
    await page.click("#output-0");
    const pane = await page.locator("#output-0").elementHandle();
    await page.keyboard.press("End");
    await page.waitForFunction((it) => it.scrollTop + it.clientHeight >= it.scrollHeight - 1, pane);
    await page.keyboard.press("Home");
    await page.waitForFunction((it) => it.scrollTop === 0, pane);
    assert.equal(await turnShown(page), 3);
  }));

test("a forfeit leaves the controls and the last lines in view", async () => {
  for (const viewport of [LAPTOP, PHONE]) {
    const check = async (page) => {
      assert.match(await page.textContent("#last-words"), /line 40$/);
      for (const part of ["#message", "#last-words", "#scrubber", "#play", "#speed"])
        assert(await endIsInView(page, part), `${part} at ${viewport.width}`);
      if (viewport === LAPTOP) assert(await endIsInView(page, "#field"));
      await page.locator("#output-1").evaluate((pane) => pane.scrollIntoView({ block: "center" }));
      for (const part of ["#output-1", "#play"]) assert(await endIsInView(page, part), part);
      await assertFitsWidth(page);
    };
    await visit(forfeit.page, check, { viewport, hash: "#turn=end" });
  }
});

test("on a chart, a swipe up or down scrolls, and a tap or a drag sideways seeks", () =>
  visit(
    mining.page,
    async (page) => {
      const plot = page.locator("[aria-label=Scores] .plot");
      const at = async (share) => {
        await plot.evaluate((plot) => plot.scrollIntoView({ block: "center" }));
        const { x, y, width, height } = await plot.boundingBox();
        return { x: x + share * width, y: y + height / 2, width };
      };
      const isNear = async (share) =>
        Math.abs((await turnShown(page)) / mining.turns - share) < 0.03;
      await touch(page, await at(0.5));
      await page.waitForURL(/#turn=[1-9]/);
      assert(await isNear(0.5));
      const start = await at(0.2);
      await touch(page, start, [0.6 * start.width, 4]);
      assert(await isNear(0.8));
      const before = await page.evaluate(() => scrollY);
      await touch(page, start, [5, 150]);
      await page.waitForFunction((before) => scrollY < before, before);
      assert(await isNear(0.8));
    },
    { viewport: PHONE },
  ));

test("the axes lead to a tile, which gives its details under the mouse", async () => {
  await visit(mining.page, async (page) => {
    const { red, tiles, prices } = mining.at(0);
    const hover = async (column, row) => {
      const { x, y } = await middleOf(page, column, row);
      await page.mouse.move(x, y);
      return details(page);
    };
    const down = tiles.findIndex((row) => row.includes("d"));
    const ore = [tiles[down].indexOf("d"), tiles.length - 1 - down];
    assert.deepEqual(await hover(...ore), [
      `(${ore.join(", ")})`,
      `diamond ore, price ${prices.diamond}`,
      "0 of 3 hits taken",
    ]);
    const market = [`(${red.x}, ${red.y})`, "red’s market"];
    assert.deepEqual(await hover(red.x, red.y), [...market, "red robot, charge 80"]);
    await page.keyboard.press("ArrowRight");
    assert.deepEqual(await details(page), market);
    await page.mouse.move(1, 1);
    assert.deepEqual(await details(page), []);
  });
  await visit(duel.page, async (page) => {
    const { x, y } = await middleOf(page, "E", 1);
    await page.mouse.move(x, y);
    assert.deepEqual(await details(page), ["E1", "musketeer"]);
  });
});

test("the keyboard alone picks a tile, and reads its details over the turns", () =>
  visit(mining.page, async (page) => {
    const press = async (...keys) => {
      for (const key of keys) await page.keyboard.press(key);
      return details(page);
    };
    assert.equal((await press("Tab", "ArrowLeft", "ArrowDown"))[0], "(0, 0)");
    const { x, y } = mining.at(0).red;
    const market = [`(${x}, ${y})`, "red’s market"];
    const there = await press(...Array(x).fill("ArrowRight"), ...Array(y).fill("ArrowUp"));
    assert.deepEqual([there, await turnShown(page)], [[...market, "red robot, charge 80"], 0]);
    assert.deepEqual([await press("."), await turnShown(page)], [market, 1]);
    assert.deepEqual([await press("Escape", "ArrowRight"), await turnShown(page)], [[], 2]);
    await page.click("#field");
    await press("ArrowRight");
    assert.equal(await turnShown(page), 3, "a click leaves the arrows to the turns");
  }));

test("a phone shows the whole board, the controls and the note together, and no text spills", async () => {
  const note = "heading for the ruby at (3, 4)\nbattery is fine";
  const screens = [
    { width: 844, height: 390 },
    { width: 667, height: 375 },
    { width: 390, height: 720 },
    { width: 320, height: 640 },
  ];
  for (const game of [mining, duel]) {
    const file = withDrawings(game, [{ turn: game.turns, note }]);
    const check = async (page) => {
      for (const screen of screens) {
        await page.setViewportSize(screen);
        await assertFitsWidth(page);
        assert.deepEqual(await spills(page), [], `at ${screen.width}`);
        // The heading may have to go by first.
        await page.locator("#board").evaluate((board) => board.scrollIntoView());
        await page.locator("#note-0").evaluate((note) => note.scrollIntoView({ block: "nearest" }));
        for (const part of ["#field", "#play", "#speed", "#note-0"])
          assert(await isWhollyInView(page, part), `${part} at ${screen.width}`);
        assert((await page.locator("#field").boundingBox()).width >= 260);
      }
    };
    await visit(file, check, { hash: "#turn=end" });
  }
});

test("a tap shows a tile's details, inside the board, until a tap elsewhere", async () => {
  for (const [game, column, row, name] of [
    [mining, 13, 0, "(13, 0)"],
    [duel, "A", 1, "A1"],
  ]) {
    const check = async (page) => {
      await touch(page, await middleOf(page, column, row));
      assert.equal((await details(page))[0], name);
      const [inner, outer] = await Promise.all(
        ["#details", "#board"].map((id) => page.locator(id).boundingBox()),
      );
      assert(inner.x >= outer.x && inner.x + inner.width <= outer.x + outer.width);
      assert(inner.y >= outer.y && inner.y + inner.height <= outer.y + outer.height);
      await touch(page, { x: 200, y: 5 });
      assert.deepEqual(await details(page), []);
    };
    await visit(game.page, check, { viewport: PHONE });
  }
});

test("a page opens at --turn, unless its address names another", async () => {
  joust("replay", mining.replay, "--turn", 12, "--html", "at.html");
  for (const [hash, turn] of Object.entries({ "": 12, "#turn=0": 0 }))
    await visit("at.html", async (page) => assert.equal(await turnShown(page), turn), { hash });
});

test("the page works inside another", () => {
  const inner = readFileSync(join(folder, forfeit.page), "utf8");
  const quoted = inner.replaceAll("&", "&amp;").replaceAll('"', "&quot;");
  writeFileSync(
    join(folder, "outer.html"),
    `<meta charset="utf-8"><iframe width="1000" height="700" srcdoc="${quoted}"></iframe>`,
  );
  return visit("outer.html", async (page) => {
    const frame = page.frameLocator("iframe");
    for (const link of ["#fault a", "#turn"]) await frame.locator(link).click();
    // The address would follow after a moment.
    await page.waitForTimeout(300);
    assert.equal(await frame.locator("#turn").textContent(), "Forfeit");
  });
});
