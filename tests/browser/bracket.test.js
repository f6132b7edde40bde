import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { playFinals } from "./finals.js";
import { assertShows, mineopoly, theatreCloses, theatreOf } from "./shown.js";
import { AWKWARD_NAME, PHONE, assertFitsWidth, folder, joustJson, visit } from "./support.js";

const PROJECTOR = { width: 1920, height: 1080 };
const six = playFinals("six", 6);
const sixteen = playFinals("sixteen", 16);

/** Each card that is no bye, as the seed, the points and the mark of each side. */
const cardsOf = (page) =>
  page
    .locator(".card:not(:has(.bye))")
    .evaluateAll((cards) =>
      cards.map((card) =>
        [...card.querySelectorAll(".side")].map((side) => [
          side.querySelector(".seed").textContent,
          side.querySelector(".points")?.textContent ?? "",
          side.classList.contains("won"),
        ]),
      ),
    );

/** Asserts that the page has the first `shown` results, and nothing that follows from the others. */
async function assertRevealed(page, { matches, finalists }, shown) {
  const seed = (id) => `${finalists.find((finalist) => finalist.entry === id).seeding}`;
  const expected = matches.map((match, index) =>
    match.entries.map((id, side) => {
      const points = `${match.points[side]}`.replace(/^0\.5|\.5/, "½");
      if (index < shown) return [seed(id), points, id === match.winner];
      const isHidden = matches.slice(shown, index).some((earlier) => earlier.winner === id);
      return [isHidden ? "?" : seed(id), "", false];
    }),
  );
  assert.deepEqual(await cardsOf(page), expected);
  assert.equal(await page.locator(".watch").count(), shown);
  assert.equal((await page.textContent("#champion")) !== "", shown === matches.length);
}

test("results come one at a time, and no later stage gives one away", () =>
  visit(six.page, async (page) => {
    assert.equal(await page.locator(".bye").count(), 2);
    assert.equal(await page.locator(".unknown .name, .unknown [title]").count(), 0);
    const keys = ["Space", "ArrowRight", "PageDown", "Enter", "ArrowDown"];
    for (const [shown, key] of keys.entries()) {
      await assertRevealed(page, six, shown);
      await page.keyboard.press(key);
    }
    await page.keyboard.press("Space");
    await assertRevealed(page, six, 5);
    const winner = six.finalists.find((finalist) => finalist.entry === six.winner);
    assert.equal(await page.textContent("#champion bdi"), winner.name);
    assert((await page.textContent("#announcement")).startsWith(`${winner.name} beats`));
    assert((await page.locator(".name").allTextContents()).includes(AWKWARD_NAME));

    for (const key of ["PageUp", "ArrowLeft"]) await page.keyboard.press(key);
    await page.reload();
    await assertRevealed(page, six, 3);
    await page.keyboard.press("Home");
    await assertRevealed(page, six, 0);
  }));

test("a key that is held reveals one result, and a click does not take the keys", () =>
  visit(six.page, async (page) => {
    for (let repeat = 0; repeat < 3; repeat++) await page.keyboard.down("PageDown");
    await assertRevealed(page, six, 1);
    await page.click("#hide");
    await page.keyboard.press("Space");
    await assertRevealed(page, six, 1);
    await page.focus("#reveal");
    await page.keyboard.press("Enter");
    await assertRevealed(page, six, 2);
  }));

test("each match has one of its games to watch, and a way back", () =>
  visit(six.page, async (page) => {
    for (const [index, match] of six.matches.entries()) {
      await page.keyboard.press("Space");
      await page.keyboard.press("w");
      const replay = await theatreOf(page);
      await page.keyboard.press("End");
      const heading = await replay.textContent(".masthead");
      const isCandidate = (file) => {
        const { start, players, outcome } = JSON.parse(readFileSync(join(folder, file))).record;
        const isWinners = outcome.winner === null || players[outcome.winner].entry === match.winner;
        return heading.includes(start.seed) && isWinners;
      };
      const shows = (file) => assertShows(replay, mineopoly, joustJson("replay", file));
      const checks = await Promise.allSettled(match.games.filter(isCandidate).map(shows));
      assert(checks.some(({ status }) => status === "fulfilled"));
      assert(!/private note|student\/secret/.test(await replay.content()));
      const waysBack = [
        () => page.evaluate("history.back()"),
        () => page.keyboard.press("Backspace"),
        () => page.getByText("Back to the bracket").click(),
      ];
      await waysBack[index % waysBack.length]();
      await theatreCloses(page);
      await assertRevealed(page, six, index + 1);
    }
  }));

test("after an earlier match is watched, the show goes on where it was, on the full screen", () =>
  visit(six.page, async (page) => {
    for (const key of ["f", "Space", "Space", "Space"]) await page.keyboard.press(key);
    await page.waitForFunction(() => globalThis.document.fullscreenElement);
    await page.locator(".watch").first().click();
    await theatreOf(page);
    await page.keyboard.press("Space");
    await page.keyboard.press("Backspace");
    await theatreCloses(page);
    await assertRevealed(page, six, 3);
    assert(await page.evaluate("!!document.fullscreenElement"));
    await page.keyboard.press("Space");
    await assertRevealed(page, six, 4);
  }));

test("a double click reveals one result", () =>
  visit(six.page, async (page) => {
    await page.dblclick("#reveal");
    await assertRevealed(page, six, 1);
    await page.dblclick(".next");
    await assertRevealed(page, six, 2);
  }));

test("long names and aliases are whole on a projector", async () => {
  for (const name of ["Muhammad Wong", "Tranquil Kingfisher"]) {
    const renamed = readFileSync(join(folder, sixteen.page), "utf8").replaceAll(
      /\{"name":"[^"]*"/g,
      `{"name":"${name}"`,
    );
    writeFileSync(join(folder, "renamed.html"), renamed);
    const check = async (page) => {
      assert.equal(await page.textContent("#champion bdi"), name);
      const cut = await page
        .locator(".who, .who bdi, #champion bdi, #announcement > span")
        .evaluateAll((all) => all.filter((it) => it.scrollWidth > it.clientWidth).length);
      assert.equal(cut, 0, name);
    };
    await visit("renamed.html", check, { viewport: PROJECTOR, hash: "#shown=15" });
  }
});

test("sixteen entries fill a projector in large type, and nothing moves as results come", () =>
  visit(
    sixteen.page,
    async (page) => {
      const places = () =>
        page
          .locator(".card")
          .evaluateAll((cards) => cards.map((card) => card.getBoundingClientRect().toJSON()));
      const before = await places();
      for (let shown = 0; shown < 15; shown++) await page.click(".next");
      await assertRevealed(page, sixteen, 15);
      assert.deepEqual(await places(), before);
      await assertFitsWidth(page);
      assert.equal(await page.evaluate("document.documentElement.scrollHeight"), PROJECTOR.height);
      const size = await page.evaluate(
        "getComputedStyle(document.querySelector('.side')).fontSize",
      );
      assert(parseFloat(size) >= 28, size);
    },
    { viewport: PROJECTOR },
  ));

test("on a phone, a tap reveals each result and brings it into view", () =>
  visit(
    sixteen.page,
    async (page) => {
      for (let shown = 1; shown <= 15; shown++) {
        await page.tap(shown % 2 ? "#reveal" : ".next");
        await assertRevealed(page, sixteen, shown);
        await assertFitsWidth(page);
        const [card, desk] = await Promise.all(
          [".latest", ".desk"].map((part) => page.locator(part).boundingBox()),
        );
        assert(card.y >= 0 && card.y + card.height <= desk.y, `result ${shown} is out of sight`);
      }
      await page.tap(".latest .watch");
      assert.match((await theatreOf(page)).url(), /replays\/final/);
    },
    { viewport: PHONE, hasTouch: true },
  ));
