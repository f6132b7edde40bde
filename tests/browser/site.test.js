import assert from "node:assert/strict";
import { existsSync, readFileSync, readdirSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { test } from "node:test";
import { assertShows, mineopoly, musketeers } from "./shown.js";
import {
  AWKWARD_NAME,
  PHONE,
  assertFitsWidth,
  buildEntry,
  folder,
  joust,
  joustJson,
  visit,
} from "./support.js";

const RUN_SEED = "8675309123";
const AWKWARD_ID = "A <b>#?%2f";
const awkward = buildEntry(`lib${AWKWARD_ID}.so`);
const broken = join(folder, "libbroken.so");
writeFileSync(broken, "not a library");

/** Runs a competition and writes its site. */
function publish(site, game, ...run) {
  const results = `${site}-results`;
  joust("run", game, ...run, "--seed", RUN_SEED, "--out", results);
  return { site, results, ...joustJson("report", results, "--html", site, "--named") };
}

const mining = publish(
  "mining",
  "mineopoly",
  "miner",
  "random",
  awkward,
  broken,
  "--sizes",
  "14,20",
  "--rounds",
  3,
);
const duels = publish("duels", "musketeers", "greedy", "random", awkward, "--rounds", 6);

const cellsOf = (page, table) =>
  page
    .locator(`${table} tbody tr`)
    .evaluateAll((rows) =>
      rows.map((row) => [...row.cells].map((cell) => cell.textContent.trim())),
    );
// Halves round away from zero.
const whole = (number) => Math.sign(number) * Math.round(Math.abs(number)) || 0;

for (const [run, read] of [
  [mining, mineopoly],
  [duels, musketeers],
]) {
  const { site, standings } = run;

  test(`${site}: the Hall of Fame and the standings are the report's`, () =>
    visit(`${site}/index.html`, async (page) => {
      const famous = standings.filter((row) => row.hall_of_fame).map((row) => row.name);
      assert(famous.includes(AWKWARD_NAME));
      assert.deepEqual(await page.locator("#hall b").allTextContents(), famous);
      const expected = standings.map((row) => [
        row.rank,
        row.name === row.entry ? row.name : `${row.name} ${row.entry}`,
        ...[row.points, row.wins, row.draws, row.losses, row.forfeits, whole(row.rating)],
        `${whole(row.rating_low)} to ${whole(row.rating_high)}`,
        "",
      ]);
      assert.deepEqual(
        await cellsOf(page, "#standings"),
        expected.map((cells) => cells.map(String)),
      );
    }));

  test(`${site}: the cross-table is the report's`, () =>
    visit(`${site}/index.html`, async (page) => {
      await page.click("text=Cross-table");
      await page.waitForURL(/cross-table/);
      const gamesPerPair = standings[0].games / (standings.length - 1);
      const label = ({ rank, entry, name }) =>
        `${rank}. ${entry}${name === entry ? "" : ` ${name}`}`;
      const expected = run.cross_table.map((against, index) => [
        label(standings[index]),
        ...against.map((points) =>
          points === null ? "·" : `${whole((100 * points) / gamesPerPair)}`,
        ),
      ]);
      assert.deepEqual(await cellsOf(page, "#cross-table"), expected);
    }));

  test(`${site}: each entry's page has its results, and its replays are the stored games`, () =>
    visit(
      `${site}/index.html`,
      async (page) => {
        const follow = async (link, destination) => {
          await link.click();
          await page.waitForURL(destination);
          await assertFitsWidth(page);
        };
        for (const [index, row] of standings.entries()) {
          await follow(page.locator("#standings a").nth(index), /entries\//);
          assert.equal(await page.textContent("h1"), row.name);
          const figures = [row.rank, row.points, whole(row.rating), row.forfeits];
          assert.deepEqual(await page.locator("#figures b").allTextContents(), figures.map(String));
          const opponents = await cellsOf(page, "#opponents");
          const points = opponents.map(([, , wins, draws]) => Number(wins) + draws / 2);
          assert.deepEqual(
            points,
            run.cross_table[index].filter((points) => points !== null),
          );
          assert.equal(await page.locator("#forfeits li").count(), Math.min(row.forfeits, 10));

          await follow(page.locator("#replays a").first(), /replays\//);
          assert((await page.locator(".player h2").allTextContents()).includes(row.name));
          await page.keyboard.press("End");
          const game = basename(new URL(page.url()).pathname, ".html");
          await assertShows(page, read, joustJson("replay", run.results, "--game", game));
          await follow(page.locator(".logo"), /index/);
        }
        await follow(page.locator("text=Cross-table"), /cross-table/);
      },
      { viewport: PHONE },
    ));

  test(`${site}: no page has printing, a panic's words, a local path or the run's seed`, () => {
    const everything = (name) =>
      readdirSync(join(folder, name), { recursive: true, withFileTypes: true })
        .filter((file) => file.isFile())
        .map((file) => readFileSync(join(file.parentPath, file.name), "utf8"))
        .join("");
    const [stored, published] = [everything(run.results), everything(site)];
    for (const secret of ["private note", "student/secret", "entry.c:7:1", folder, RUN_SEED]) {
      assert(stored.includes(secret), `the run should hold ${secret}`);
      assert(!published.includes(secret), `the site holds ${secret}`);
    }
  });
}

test("the standings sort by any column, both ways", () =>
  visit("mining/index.html", async (page) => {
    const sortedBy = async (title, column) => {
      await page.locator("#standings button", { hasText: title }).click();
      return (await cellsOf(page, "#standings")).map((cells) => cells[column]);
    };
    const ratings = mining.standings
      .map((row) => whole(row.rating))
      .sort((a, b) => b - a)
      .map(String);
    assert.deepEqual(await sortedBy("Rating", 7), ratings);
    assert.deepEqual(await sortedBy("Rating", 7), ratings.toReversed());
    const names = await sortedBy("Entry", 1);
    assert.deepEqual(names, names.toSorted(new Intl.Collator("en").compare));
    assert.deepEqual(await sortedBy("Rank", 0), ["1", "2", "3"]);
  }));

test("rejected files are listed without the reason", () =>
  visit("mining/index.html", async (page) => {
    assert.deepEqual(await page.locator("#unranked li").allTextContents(), ["broken"]);
  }));

test("an entry that is disqualified loses its pages, and other files stay", () => {
  const entries = ["greedy", "random", awkward, "--rounds", 1];
  publish("again", "musketeers", ...entries);
  const own = join(folder, "again/entries/notes.html");
  writeFileSync(own, "mine");
  publish("again", "musketeers", ...entries, "--no-printing");
  publish("fresh", "musketeers", ...entries, "--no-printing");
  assert(existsSync(own));
  const files = (site) => readdirSync(join(folder, site), { recursive: true }).sort();
  assert.deepEqual(files("again"), [...files("fresh"), "entries/notes.html"].sort());
  return visit("again/index.html", async (page) => {
    assert.deepEqual(await page.locator("#unranked li").allTextContents(), [AWKWARD_ID]);
  });
});
