// What a replay page adds to the game: the entries' drawings, and the solver's marks.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { test } from "node:test";
import { film, withDrawings } from "./films.js";
import { middleOf, strokes, turnShown } from "./shown.js";
import { PHONE, assertFitsWidth, folder, joustJson, visit } from "./support.js";

const NOTHING = { marks: [], paths: [] };
const mining = film("mining", "mineopoly", "miner", "miner", "--size", 14);
const duel = film("duel", "musketeers", "greedy", "random");

test("the page shows what a C entry drew", async () => {
  const artist = join(folder, "libartist.so");
  const [source, headers] = ["artist.c", "../../host/src/languages/c/template"].map((path) =>
    join(import.meta.dirname, path),
  );
  execFileSync("cc", ["-shared", "-fPIC", "-I", headers, "-o", artist, source]);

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
    const remark = () => page.getAttribute("#note-0", "data-note");
    assert.match(await remark(), /not all of it was kept.*off the board/);
    assert.equal(await page.locator("#toggle-1").count(), 0);
    await assertFitsWidth(page);
    await page.click("#forward");
    assert.equal(await remark(), "Nothing was kept after turn 0.");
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
