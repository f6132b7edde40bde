import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { film } from "./films.js";
import { assertShows, minePictures, mineopoly, musketeers, turnShown } from "./shown.js";
import {
  AWKWARD_NAME,
  PHONE,
  assertFitsWidth,
  buildEntry,
  folder,
  joust,
  visit,
} from "./support.js";

const entry = buildEntry("libawkward.so");
const mining = film("mining", "mineopoly", "miner", "miner", "--size", 14);
const duel = film("duel", "musketeers", "greedy", "random");
const forfeit = film("forfeit", "mineopoly", entry, entry, "--size", 32);

test("Mine-opoly shows the engine's state, forwards and backwards", () =>
  visit(mining.page, async (page) => {
    for (let turn = 0; turn <= 12; turn++) {
      await assertShows(page, mineopoly, mining.at(turn));
      await page.click("#forward");
    }
    for (const turn of [mining.turns, mining.turns - 1, 70, 31, 0]) {
      await page.fill("#scrubber", `${turn}`);
      assert.equal(await turnShown(page), turn);
      await assertShows(page, mineopoly, mining.at(turn));
    }
    assert.equal(await page.textContent("#player-0 .score span"), `0 / ${30 * 14 * 14}`);
    assert.match(await page.textContent("#result"), new RegExp(`${Math.max(...mining.scores)} to`));
  }));

test("ore cracks with each hit, and then leaves a gem", () => {
  const { red, tiles } = mining.at(0);
  const ores = tiles.flatMap((row, down) =>
    [...row.matchAll(/d/g)].map(({ index }) => ({ x: index, y: tiles.length - 1 - down })),
  );
  // Low on the board it is beyond the autominers, and on red's side the way avoids blue.
  const ore = ores.find(({ x, y }) => x <= red.x && y < red.y);
  const walk = [...Array(red.x - ore.x).fill(3), ...Array(red.y - ore.y).fill(1)];
  writeFileSync(join(folder, "course.txt"), `14\n7\n${[...walk, 4, 4, 4]}\n8`);
  joust("replay", "course.txt", "--html", "course.html");
  return visit("course.html", async (page) => {
    const stages = [
      ["ore-diamond"],
      ["ore-diamond", "hits-1"],
      ["ore-diamond", "hits-2"],
      ["gem-diamond"],
    ];
    for (const [hits, expected] of stages.entries()) {
      await page.fill("#scrubber", `${walk.length + hits}`);
      const here = (await minePictures(page)).pictures.filter(
        ({ x, y }) => x === ore.x && y === ore.y,
      );
      assert.deepEqual(
        here.map(({ name }) => name),
        expected,
      );
      assert.equal(
        await page.locator("#player-0 .place use").last().getAttribute("href"),
        `#${expected.at(-1)}`,
      );
      assert.equal(await page.textContent("#action-0"), hits < 3 ? "mine" : "nothing");
    }
  });
});

test("Three Musketeers shows every position, and its move list leads to them", () =>
  visit(duel.page, async (page) => {
    for (let turn = 0; turn <= duel.turns; turn++) {
      await assertShows(page, musketeers, duel.at(turn));
      await page.keyboard.press("ArrowRight");
    }
    assert.equal(await page.locator(".moves button").count(), duel.turns);
    await page.locator(".moves button").nth(4).click();
    await assertShows(page, musketeers, duel.at(4));
    assert.match(duel.at(duel.turns).board.join(""), /O/);
    assert.match(await page.textContent("#result"), /no guard is in reach/);
  }));

test("keys and buttons move through the game", () =>
  visit(mining.page, async (page) => {
    const end = mining.turns;
    const keys = {
      ArrowLeft: 0,
      "Shift+ArrowRight": 10,
      ArrowRight: 11,
      End: end,
      "Shift+ArrowLeft": end - 10,
      Home: 0,
    };
    for (const [key, turn] of Object.entries(keys)) {
      await page.keyboard.press(key);
      assert.equal(await turnShown(page), turn, key);
    }
    for (const [button, turn] of Object.entries({
      last: end,
      forward: end,
      back: end - 1,
      first: 0,
    })) {
      await page.click(`#${button}`);
      assert.equal(await turnShown(page), turn, button);
    }
    const plot = page.locator("[aria-label=Prices] .plot");
    await plot.click({ position: { x: (await plot.boundingBox()).width / 4, y: 10 } });
    assert(Math.abs((await turnShown(page)) - end / 4) <= 2);
  }));

test("it plays at the chosen speed, pauses, and stops at the end", () =>
  visit(duel.page, async (page) => {
    await page.clock.install({ time: 0 });
    await page.clock.pauseAt(60_000);
    const turnAfter = async (key, milliseconds) => {
      await page.keyboard.press(key);
      await page.clock.runFor(milliseconds);
      return turnShown(page);
    };
    assert.equal(await turnAfter("Space", 2000), 2);
    assert.equal(await turnAfter("+", 2000), 7);
    assert.equal(await turnAfter("Space", 2000), 7);
    await page.selectOption("#speed", "8");
    assert.equal(await turnAfter("Space", 5000), duel.turns);
    assert.equal(await page.getAttribute("#play", "aria-label"), "Play");
  }));

test("the address links to a turn", async () => {
  const followsAndLeads = async (page) => {
    await assertShows(page, mineopoly, mining.at(40));
    await page.click("#forward");
    assert.equal(
      await page.getAttribute("#turn", "href").then((href) => href.split("#")[1]),
      "turn=41",
    );
    await page.waitForURL(/#turn=41$/);
  };
  await visit(mining.page, followsAndLeads, { hash: "#turn=40" });
  for (const [hash, turn] of Object.entries({
    "#turn=99999": mining.turns,
    "#turn=-3": 0,
    "#%": 0,
  })) {
    await visit(mining.page, async (page) => assert.equal(await turnShown(page), turn), { hash });
  }
});

test("an entry's name, printing and fault appear as text", () =>
  visit(forfeit.page, async (page) => {
    assert.equal(await page.textContent("#player-1 h2"), AWKWARD_NAME);
    assert((await page.title()).includes(AWKWARD_NAME));
    await page.fill("#scrubber", "3");
    assert.equal(await page.textContent("#output-1"), "private note 3 <!-- </script>\n");
    assert((await page.textContent("#fault")).includes(forfeit.fault.message));
    await page.click("#fault a");
    assert.equal(await page.textContent("#turn"), "Forfeit");
    assert.match(await page.textContent("#output-1"), /note 6/);
    const [lastTurn, failure] = [forfeit.at(6), forfeit.at(7)];
    assert.notDeepEqual(failure, lastTurn, "the failure should come in the middle of a turn");
    await assertShows(page, mineopoly, failure);
    await page.click("#back");
    await assertShows(page, mineopoly, lastTurn);
  }));

test("a link to a forfeit shows its score of -1, on an empty meter", () =>
  visit(
    forfeit.page,
    async (page) => {
      assert.equal(await page.textContent("#player-1 .score b"), "-1");
      assert.equal((await page.locator("#player-1 .score .meter div").boundingBox()).width, 0);
    },
    { hash: "#turn=7" },
  ));

test("a game that is forfeited before its first move has a page", () => {
  const unplayed = film("unplayed", "musketeers", entry, "random");
  return visit(unplayed.page, async (page) => {
    await page.keyboard.press("End");
    await assertShows(page, musketeers, unplayed.at(0));
    assert.equal(await page.textContent("#output-0"), "private note\n");
  });
});

test("1000 turns on size 32 stay under 500 KB, whatever is printed", () => {
  const flood = buildEntry("libflood.so", "-DFLOOD");
  const long = film("long", "mineopoly", flood, flood, "--size", 32);
  assert.equal(long.turns, 1000);
  assert(long.bytes < 500_000, `${long.bytes} bytes`);
  return visit(long.page, async (page) => {
    assert.match(await page.textContent("#output-0"), /note 0 /);
    await page.fill("#scrubber", "500");
    assert.match(await page.getAttribute("#output-0", "data-note"), /not kept.*--output-from 500/);
    await page.fill("#scrubber", "999");
    assert.match(await page.textContent("#output-1"), /note 999 /);
    await assertShows(page, mineopoly, long.at(999));
  });
});

test("the pages fit a phone", async () => {
  for (const { page } of [mining, duel, forfeit])
    await visit(page, assertFitsWidth, { viewport: PHONE });
});
