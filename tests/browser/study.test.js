// What a replay page adds to the game: the entries' drawings, and the solver's marks.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { film, withDrawings } from "./films.js";
import { middleOf, strokes, turnShown } from "./shown.js";
import { PHONE, assertFitsWidth, folder, joust, joustJson, visit } from "./support.js";

const NOTHING = { marks: [], paths: [] };
const mining = film("mining", "mineopoly", "miner", "miner", "--size", 14);
const duel = film("duel", "musketeers", "greedy", "random");

/** Builds an entry that uses Joust's header, and returns the library's path. */
function compile(name, ...flags) {
  const library = join(folder, `lib${name}${flags.join("")}.so`);
  const [source, headers] = [`${name}.c`, "../../host/src/languages/c/template"].map((path) =>
    join(import.meta.dirname, path),
  );
  execFileSync("cc", ["-shared", "-fPIC", ...flags, "-I", headers, "-o", library, source]);
  return library;
}

const fetcher = compile("fetcher");
const fetch = (entry, ...flags) =>
  film("fetch", "mineopoly", entry, "random", "--size", 12, ...flags);
const remark = (page) => page.getAttribute("#note-0", "data-note");

test("the page shows what a C entry drew", async () => {
  const artist = compile("artist");
  const walk = film("walk", "mineopoly", "random", artist, "--size", 12);
  await visit(walk.page, async (page) => {
    for (const turn of [0, 3, 999]) {
      await page.fill("#scrubber", `${turn}`);
      const { x, y } = walk.at(turn).blue;
      assert.deepEqual(await strokes(page, 1, 12, true), {
        marks: [{ ink: "yellow", tiles: `${x},${y}` }],
        paths: [{ ink: "purple", tiles: `${x},${y} ${x},0 ${turn % 12},0` }],
      });
      assert.equal(await page.textContent("#note-1"), `<b>turn</b> ${turn}`);
      assert.deepEqual(await strokes(page, 0, 12, true), NOTHING);
    }
  });

  const late = "musketeer/X_O_O/OOO_O/O_X_O/_O_O_/O__OX";
  const fight = film("fight", "musketeers", artist, artist, "--position", late);
  await visit(fight.page, async (page) => {
    for (const turn of [0, 1]) {
      await page.fill("#scrubber", `${turn}`);
      const cells = fight.at(turn + 1).last_move.split("-");
      const tiles = cells.map(([column, row]) => ["ABCDE".indexOf(column), row - 1]).join(" ");
      assert.deepEqual((await strokes(page, turn, 5, false)).paths, [{ ink: "white", tiles }]);
      assert.deepEqual(await strokes(page, 1 - turn, 5, false), NOTHING);
    }
  });
});

test("each seat's drawing shows at its turn, and has its own switch", async () => {
  const drawn = [
    { marks: [{ ink: "green", tiles: "1,2 4,0" }], paths: [{ ink: "red", tiles: "0,0 0,3 2,3" }] },
    { marks: [{ ink: "black", tiles: "1,2" }], paths: [] },
  ];
  for (const [game, size, rowsGoUp, names] of [
    [mining, 14, true, [1, 2]],
    [duel, 5, false, ["B", 3]],
  ]) {
    const file = withDrawings(
      game,
      ...drawn.map((it, seat) => [{ turn: 2, note: `n${seat}`, ...it }]),
    );
    await visit(file, async (page) => {
      const shown = () => Promise.all([0, 1].map((seat) => strokes(page, seat, size, rowsGoUp)));
      assert.deepEqual(await shown(), [NOTHING, NOTHING]);
      await page.fill("#scrubber", "2");
      assert.deepEqual(await shown(), drawn);
      assert.deepEqual(await page.locator(".note:visible").allTextContents(), ["n0", "n1"]);

      const { x, y } = await middleOf(page, ...names);
      const mark = await page.locator("#overlay .seat-1 .mark").boundingBox();
      assert(Math.hypot(mark.x + mark.width / 2 - x, mark.y + mark.height / 2 - y) < 2);
      await page.mouse.move(x, y);
      assert.match(await page.textContent("#details"), /green mark by .*black mark by /);

      await page.click("#toggle-0");
      assert.deepEqual(await shown(), [NOTHING, drawn[1]]);
      assert.deepEqual(await page.locator(".note:visible").allTextContents(), ["n1"]);
      for (const key of ["1", "2"]) await page.keyboard.press(key);
      assert.deepEqual(await shown(), [drawn[0], NOTHING]);
      assert.equal(await page.getAttribute("#toggle-1", "aria-checked"), "false");
      await page.click("#forward");
      assert.deepEqual(await shown(), [NOTHING, NOTHING]);
    });
  }
});

test("a tile has its last mark, and a path may leave the board on any side", async () => {
  const { page: file, replay } = fetch(fetcher);
  assert.equal(JSON.parse(readFileSync(join(folder, replay))).version, 2);
  joust(
    "replay",
    join(import.meta.dirname, "../frozen/replay-2/game.json"),
    "--html",
    "frozen.html",
  );
  for (const each of [file, "frozen.html"]) {
    await visit(each, async (page) => {
      assert.deepEqual(await strokes(page, 0, 12, true), {
        marks: [{ ink: "red", tiles: "1,1" }],
        paths: [{ ink: "white", tiles: "0,4 -1,5 0,6" }],
      });
      assert.match(await remark(page), /off the board/);
    });
  }
});

test("a drawing that was lost to a crash, or left out, is not called nothing", async () => {
  const crash = fetch(compile("fetcher", "-DCRASH_IN_ACTION"));
  await visit(crash.page, async (page) => {
    await page.fill("#scrubber", "2");
    assert.match(await remark(page), /^What it drew in the call that failed was not kept/);
  });
  await visit(fetch(fetcher, "--output-from", 900).page, async (page) => {
    assert.match(await remark(page), /^Turns 0 to \d+ were not kept.*--output-from 0/);
    await page.fill("#scrubber", "900");
    assert.equal(await remark(page), "Nothing.");
  });
});

test("what a notice prints and draws is under its own turn, also after a crash and in a run", async () => {
  /** Goes to the turn at which the entry picked up its gem, and reads one of its panes. */
  const assertFiled = (file, ...panes) =>
    visit(file, async (page) => {
      const [, turn] = /got it at turn (\d+)/.exec(await page.textContent("#film"));
      await page.fill("#scrubber", turn);
      assert.match(await page.textContent("#action-0"), /pick/);
      for (const pane of panes) assert.match(await page.textContent(pane), /got it/, file);
    });
  await assertFiled(fetch(fetcher).page, "#output-0", "#note-0");
  await assertFiled(fetch(compile("fetcher", "-DCRASH_IN_NOTICE")).page, "#output-0");

  joust(
    "run",
    "mineopoly",
    fetcher,
    "random",
    "--sizes",
    12,
    "--rounds",
    2,
    "--seed",
    1,
    "--out",
    "run",
  );
  const games = joust("games", "run", "--json").trim().split("\n").map(JSON.parse);
  const { id } = games.findLast(({ entries }) => entries[0] === "fetcher");
  joust("replay", "run", "--game", id, "--html", "of-run.html");
  await assertFiled("of-run.html", "#output-0");
});

test("a path has details along its straight parts", () => {
  const paths = [{ ink: "red", tiles: "0,0 0,4 3,7" }];
  return visit(withDrawings(mining, [{ turn: 0, paths }]), async (page) => {
    const isCrossed = { "0,2": true, "2,6": true, "3,7": true, "1,2": false, "4,8": false };
    for (const [tile, expected] of Object.entries(isCrossed)) {
      const { x, y } = await middleOf(page, ...tile.split(","));
      await page.mouse.move(x, y);
      assert.equal(/red path by red/.test(await page.textContent("#details")), expected, tile);
    }
  });
});

test("a note shows all its lines, or a sign of more", () => {
  const notes = [4, 40].map((lines, turn) => ({ turn, note: "line\n".repeat(lines) }));
  return visit(withDrawings(mining, notes), async (page) => {
    const state = () =>
      page
        .locator("#note-0")
        .evaluate((it) => [it.scrollHeight > it.clientHeight, it.parentElement.dataset.more]);
    assert.deepEqual(await state(), [false, undefined]);
    await page.click("#forward");
    assert.deepEqual(await state(), [true, "▼ more"]);
    await page.locator("#note-0").press("End");
    await page.waitForSelector('[data-more="▲ more"]');
  });
});

test("a note stays text, and a drawing stays on the board", () => {
  const note = `</script><img src=x onerror=alert(1)>\u202e${"w".repeat(5000)}`;
  const far = [
    { ink: "white", tiles: "3,3 255,255 14,0" },
    { ink: "blue", tiles: "" },
  ];
  const file = withDrawings(mining, [
    { turn: 4294967295, note: "never" },
    { turn: 0, note, marks: far, paths: far, cut: true },
  ]);
  const check = async (page) => {
    assert.equal(await page.textContent("#note-0"), note.replace("\u202e", "\ufffd"));
    assert.deepEqual((await strokes(page, 0, 14, true)).marks, [{ ink: "white", tiles: "3,3" }]);
    assert.match(await remark(page), /not all of it was kept.*off the board/);
    assert.equal(await page.locator("#toggle-1").count(), 0);
    await assertFitsWidth(page);
    await page.click("#forward");
    assert.equal(await remark(page), "Nothing was kept after turn 0.");
  };
  return visit(file, check, { viewport: PHONE });
});

test("each move that threw away a win is marked, with the moves that kept it", () => {
  const { mistakes } = joustJson("replay", duel.replay);
  assert(mistakes.length > 0);
  return visit(duel.page, async (page) => {
    const marked = await page.locator(".moves button:has(b) small").allTextContents();
    assert.deepEqual(
      marked.map(Number),
      mistakes.map(({ turn }) => turn),
    );
    const hints = (kind) =>
      page.locator(`.hint.${kind}`).evaluateAll((all) => all.map((it) => it.ariaLabel));
    assert.deepEqual(await hints("losing"), []);
    for (const [nth, { turn, move, winning_moves }] of mistakes.entries()) {
      assert.match(
        await page.locator("#mistakes button").nth(nth).innerText(),
        RegExp(`turn ${turn},`),
      );
      for (const list of [".moves button:has(b)", "#mistakes button"]) {
        await page.click("#last");
        await page.locator(list).nth(nth).click();
        assert.equal(await turnShown(page), turn);
        assert.equal(await page.textContent(".moves [aria-current=true] span"), move);
        assert.deepEqual([await hints("losing"), await hints("winning")], [[move], winning_moves]);
      }
      const [from, to] = await Promise.all(move.split("-").map((cell) => middleOf(page, ...cell)));
      const { x, y, width, height } = await page.locator(".hint.losing").boundingBox();
      assert(Math.hypot(2 * x + width - from.x - to.x, 2 * y + height - from.y - to.y) < 8);
    }
  });
});
