// One page of each kind must show in Firefox what it shows in Chromium, where the other tests run.
import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import puppeteer from "puppeteer-core";
import { playFinals } from "./finals.js";
import { PHONE, built, findBrowser, folder, joust, visit } from "./support.js";

const finals = playFinals("finals", 5);
joust("report", "finals-run", "--html", "site", "--feedback", "feedback", "--named");
joust("match", "mineopoly", "miner", "blocker", "--seed", 1, "--html", "mineopoly.html");
joust("match", "musketeers", "greedy", "random", "--seed", 1, "--html", "musketeers.html");
joust("match", built("sealed_bids"), "random", "random", "--seed", 1, "--html", "cards.html");
const [entryPage] = readdirSync(join(folder, "site/entries"));

const firefox = await puppeteer.launch({
  browser: "firefox",
  executablePath: findBrowser("FIREFOX", "firefox-esr", "firefox"),
  extraPrefsFirefox: {
    // The pages need no network, so Firefox's own services get none.
    "network.dns.disabled": true,
    // A touch screen, whatever this machine has.
    "ui.primaryPointerCapabilities": 1,
  },
});
after(() => firefox.close());
const [tab, trouble] = [await firefox.newPage(), []];
tab.on("console", (message) => trouble.push(message.text()));
tab.on("pageerror", (error) => trouble.push(error.message));

/* global document */
/** The page's words, and how many of its parts take up room. It runs in the browser. */
function shown() {
  const squeezed = (text) => text.replace(/\s+/g, "");
  let words = squeezed(document.body.innerText);
  // Only Chromium counts the options of a closed list as text.
  for (const list of document.querySelectorAll("select")) {
    words = words.replace(squeezed(list.textContent), "");
  }
  const parts = [...document.querySelectorAll("svg, svg use, table, button, a")];
  const drawn = parts.filter((part) => part.getBoundingClientRect().width > 0).length;
  const { scrollWidth, clientWidth } = document.documentElement;
  return { words, drawn, overflow: scrollWidth > clientWidth };
}

/** What a page shows at first, and after `use`. */
async function watch(page, use) {
  const before = await page.evaluate(shown);
  if (!use) return [before];
  await use(page);
  const later = await page.evaluate(shown);
  assert.notEqual(later.words, before.words);
  return [before, later];
}

const press =
  (...keys) =>
  async (page) => {
    for (const key of keys) await page.keyboard.press(key);
  };

for (const [kind, file, use] of [
  ["a Mine-opoly replay", "mineopoly.html", press("End", "ArrowLeft")],
  ["a Three Musketeers replay", "musketeers.html", press("End", "ArrowLeft")],
  ["a course's own game", "cards.html", press("ArrowRight", "v")],
  ["the standings", "site/index.html", (page) => page.type("input[type=search]", "miner")],
  ["an entry's page", `site/entries/${entryPage}`],
  ["the cross-table", "site/cross-table.html"],
  ["a feedback page", "feedback/student3/index.html"],
  ["the bracket", finals.page, press("PageDown", " ", "ArrowRight", "Enter")],
]) {
  test(`Firefox shows ${kind} as Chromium does`, async () => {
    for (const viewport of [{ width: 1280, height: 800 }, PHONE]) {
      await tab.setViewport(viewport);
      await tab.goto(pathToFileURL(join(folder, file)).href);
      const seen = await watch(tab, use);
      assert.deepEqual(trouble.splice(0), []);
      assert(seen.every(({ words, overflow }) => words.length > 50 && !overflow));
      await visit(file, async (other) => assert.deepEqual(seen, await watch(other, use)), {
        viewport,
        hasTouch: true,
      });
    }
  });
}

test("Firefox plays a game over the bracket, and comes back", async () => {
  await tab.goto(`${pathToFileURL(join(folder, finals.page)).href}#shown=1`);
  await tab.keyboard.press("w");
  const replay = await tab.waitForFrame((frame) => frame.url().includes("replays/"));
  await replay.waitForSelector("#mine");
  await tab.click("#theatre button");
  await tab.waitForSelector("#theatre iframe", { hidden: true });
  assert.deepEqual(trouble.splice(0), []);
});
