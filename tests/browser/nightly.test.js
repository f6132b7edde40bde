// The pages of a course: a site over three nights, and a student's feedback.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { cpSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { assertShows, mineopoly, spills, theatreCloses, theatreOf } from "./shown.js";
import { PHONE, assertFitsWidth, folder, joust, joustJson, visit } from "./support.js";

const TITLE = "Spring <b>cup";
const TELLTALE = join(import.meta.dirname, "../c/telltale.c");

function submit(id, name, ...flags) {
  const defines = [`-DWHO="${id}"`, `-DNAME="${name}"`, ...flags];
  const library = join(folder, "class", `${id}.so`);
  execFileSync("cc", ["-shared", "-fPIC", ...defines, "-o", library, TELLTALE], { stdio: "pipe" });
}

function night() {
  const run = ["run", "mineopoly", "class", "--staff", "miner", "--title", TITLE];
  return joustJson(...run, "--sizes", 10, "--rounds", 1, "--seed", 1, "--out", "run").standings;
}

mkdirSync(join(folder, "class"));
writeFileSync(join(folder, "class/s05.so"), "");
submit("s01", "Zoë", "-DFAILS");
submit("s02", "Indestructible Excavator");
submit("s03", "\u200b");
const nights = [night()];
submit("s04", "starter", "-DFAILS");
nights.push(night());
submit("s01", "Zoë");
submit("s02", "Indestructible Excavator", "-DFAILS");
submit("s06", "starter");
nights.push(night());

assert.throws(() => joust("grade", "mineopoly", "class", "--games", 2, "--out", "grades"), {
  status: 1,
});
joust("report", "run", "--html", "site", "--named");
const hidden = ["--html", "masked", "--feedback", "private", "--grades", "grades"];
const { aliases } = joustJson("report", "run", ...hidden);

const rowOf = (standings, id) => standings.find((row) => row.entry === id);
const shownNames = (page) => page.locator("[data-searched] .name:visible").allTextContents();

for (const [screen, viewport] of [
  ["a desk", { width: 1280, height: 800 }],
  ["a phone", PHONE],
]) {
  const open = (file, check) => visit(file, check, { viewport });

  test(`on ${screen}, the site has its title, its date, the staff and each change in rank`, () =>
    open("site/index.html", async (page) => {
      assert.equal(await page.textContent("h1"), TITLE);
      const { at } = JSON.parse(readFileSync(join(folder, "run/history.json"))).nights.at(-1);
      const date = new Date(at).toLocaleDateString("en-GB", { dateStyle: "long" });
      assert.equal(await page.textContent("time"), date);
      assert.deepEqual(await page.locator("#staff a:visible").allTextContents(), ["Miner"]);
      const moves = nights[2].map(({ entry, rank }) => {
        const climb = rowOf(nights[1], entry)?.rank - rank;
        return Number.isNaN(climb) ? "new" : [`▼${-climb}`, "–", `▲${climb}`][Math.sign(climb) + 1];
      });
      assert.deepEqual(new Set(moves.map((move) => move[0])), new Set("n▲▼–"));
      assert.deepEqual(await page.locator(".climb:visible").allTextContents(), moves);
      await page.getByLabel("Change in rank").click();
      const sorted = await page.locator(".climb").allTextContents();
      assert.deepEqual([sorted[0][0], sorted.at(-1)[0]], ["▲", "▼"]);
      await assertFitsWidth(page);
    }));

  test(`on ${screen}, the search finds ids, names and aliases, and opens the only match`, () =>
    open("site/index.html", async (page) => {
      const find = async (text) => {
        await page.getByRole("searchbox").fill(text);
        return shownNames(page);
      };
      assert.deepEqual((await find("START")).sort(), ["starter s04", "starter s06"]);
      assert(!(await page.isVisible("#hall")) && !(await page.isVisible("#staff")));
      assert.deepEqual(await find("s05"), ["s05"]);
      assert.deepEqual(await find("<nobody"), []);
      assert.equal(await page.textContent("#search output"), "0 of 7");
      assert.equal((await find("")).length, 7);
      assert.deepEqual(await find(" zoe "), ["Zoë s01"]);
      await page.keyboard.press("Enter");
      await page.waitForURL(/entries\/s01/);

      await page.goto(page.url().replace(/site\/entries.*/, "masked/cross-table.html"));
      assert.deepEqual(await find(aliases.s02), [aliases.s02]);
      await assertFitsWidth(page);
    }));

  test(`on ${screen}, an entry's page draws and lists its rating over the nights`, () =>
    open("site/entries/s01.html", async (page) => {
      const rows = nights.map((standings) => rowOf(standings, "s01"));
      await page.click("#nights summary");
      const cells = await page.locator("#nights td:not(.name):visible").allTextContents();
      const listed = rows.toReversed().flatMap((row) => [row.rank, Math.round(row.rating) || 0]);
      assert.deepEqual(cells.map(Number), listed);
      const dots = [...(await page.getAttribute(".dots", "d")).matchAll(/M\S+ ([\d.]+)/g)];
      const [top, , bottom] = await page.locator(".ratings span").allTextContents();
      assert.equal(dots.length, 3);
      for (const [index, [, y]] of dots.entries()) {
        assert(Math.abs(top - (y / 100) * (top - bottom) - rows[index].rating) < 2);
      }
      await assertFitsWidth(page);
    }));

  test(`on ${screen}, a student reads their feedback and watches their losses`, () =>
    open("private/s02/index.html", async (page) => {
      assert.equal(await page.textContent("#alias"), aliases.s02);
      assert.match(await page.textContent("#grade .score"), /^0 of 100 FAILED/);
      assert.equal(await page.locator(".failure:visible").count(), 4);
      assert.match(await page.textContent("#forfeits"), /s02 saw gems\/turn fall/);
      await assertFitsWidth(page);

      const watch = async (card) => {
        await card.click();
        return theatreOf(page);
      };
      const cards = page.locator("#losses button");
      assert.equal(await cards.count(), rowOf(nights[2], "s02").losses);
      const frame = await watch(
        cards.filter({ hasText: aliases.s01, has: page.getByText("as red") }),
      );
      assert.deepEqual(await frame.locator(".player h2").allTextContents(), [
        aliases.s02,
        aliases.s01,
      ]);
      assert.match(await frame.textContent("#output-0"), /printed by s02/);
      assert(!(await frame.content()).includes("s01"));
      await page.keyboard.press("End");
      const { id } = joust("games", "run", "--entry", "s02", "--opponent", "s01", "--json")
        .trim()
        .split("\n")
        .map(JSON.parse)
        .find(({ entries }) => entries[0] === "s02");
      await assertShows(frame, mineopoly, joustJson("replay", "run", "--game", id));
      await page.keyboard.press("Escape");
      await theatreCloses(page);

      const next = await watch(cards.first());
      await next.click("#fault a");
      assert.match(await next.textContent("#turn"), /forfeit|fail/i);
      await page.getByText("Back to your feedback").click();
      await theatreCloses(page);

      const address = page.url();
      await (await watch(cards.first())).click("#forward");
      await page.evaluate("history.back()");
      await theatreCloses(page);
      assert.equal(page.url(), address);
    }));
}

test("the search finds a name in the cross-table, a plain spelling, and s1 beside s10", async () => {
  mkdirSync(join(folder, "alike"));
  submit("../alike/s1", "Łukasz Søren Işık");
  submit("../alike/s10", "Weiß");
  joust("run", "mineopoly", "alike", "--sizes", 10, "--rounds", 1, "--out", "alike-run");
  joust("report", "alike-run", "--html", "alike-site", "--named");
  for (const file of ["index", "cross-table"]) {
    await visit(`alike-site/${file}.html`, async (page) => {
      const find = async (text) => {
        await page.getByRole("searchbox").fill(text);
        return page.textContent("#search output");
      };
      for (const text of ["lukasz", "soren isik", "WEISS"])
        assert.equal(await find(text), "1 of 2", text);
      assert.equal(await find("s1"), "2 of 2");
      await page.keyboard.press("Enter");
      await page.waitForURL(/entries\/s1\.html/);
    });
  }
});

test("a phone shows the draws against each entry", () =>
  visit("site/entries/s01.html", async (page) => {
    for (const width of [320, 390]) {
      await page.setViewportSize({ width, height: 700 });
      const headings = await page.locator("#opponents th:visible").allTextContents();
      assert.deepEqual(headings, ["Rank", "Opponent", "Won", "Drawn", "Lost", "Share"]);
      assert.deepEqual(await spills(page), []);
    }
  }));

test("at any width the standings are whole, no word is broken, and the headings stay in view", () =>
  visit("site/index.html", async (page) => {
    for (const width of [360, 390, 601, 741, 1041, 1181]) {
      await page.setViewportSize({ width, height: 300 });
      const [table, sheet] = await page
        .locator("#standings")
        .evaluate((table) => [table.offsetWidth, table.parentElement.clientWidth]);
      assert(table <= sheet, `at ${width}, the table takes ${table} of ${sheet}`);
      const lines = await page.locator("#standings a", { hasText: "Indes" }).evaluate((link) => {
        const word = link.ownerDocument.createRange();
        word.setStart(link.firstChild, 0);
        word.setEnd(link.firstChild, "Indestructible".length);
        return word.getClientRects().length;
      });
      assert.equal(lines, 1, `at ${width}`);
      await page
        .locator("#standings td.name")
        .nth(1)
        .evaluate((cell) => cell.scrollIntoView());
      const heading = await page.locator("#standings th.name").boundingBox();
      assert(Math.abs(heading.y) < 1, `at ${width}, the headings are at ${heading.y}`);
    }
    assert((await page.getByRole("link", { name: "s03", exact: true }).boundingBox()).width > 10);
  }));

test("on a phone, a held student reads that their grade is pending, and sees no credit", () => {
  const run = join(folder, "held");
  cpSync(join(import.meta.dirname, "../frozen/held"), run, { recursive: true });
  joust("report", run, "--feedback", "pending");
  return visit(
    "pending/s01/index.html",
    async (page) => {
      assert.match(await page.innerText("#pending"), /grade is pending[^]*cannot be reached/);
      assert.doesNotMatch(await page.innerText("main"), /credit/i);
      await assertFitsWidth(page);
    },
    { viewport: PHONE },
  );
});

test("a gauntlet's cross-table has a column for each of the staff", () => {
  const run = ["run", "mineopoly", "class", "--staff", "miner", "--staff", "random", "--gauntlet"];
  joust(...run, "--sizes", 10, "--rounds", 1, "--seed", 1, "--out", "gauntlet");
  joust("report", "gauntlet", "--html", "gauntlet-site");
  return visit("gauntlet-site/cross-table.html", async (page) => {
    const headings = await page.locator("thead th").allTextContents();
    assert.deepEqual(headings, ["Staff: miner", "Staff: random"]);
    assert.equal(await page.locator("tbody td").count(), 2 * nights[2].length);
  });
});
