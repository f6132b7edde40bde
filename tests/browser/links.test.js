// Private links, on a course's site. The test itself answers every request, so none leaves the browser.
import assert from "node:assert/strict";
import { readFileSync, readdirSync } from "node:fs";
import { basename, join, relative } from "node:path";
import { test } from "node:test";
import { night, openCourse } from "./course.js";
import { theatreOf } from "./shown.js";
import { browser, folder } from "./support.js";

const ADDRESS = "https://example.edu/cup/";
openCourse(`url = "${ADDRESS}"\nprivate_links = true`);
night();

const site = join(folder, "course/site");
const rows = readFileSync(join(folder, "course/links.csv"), "utf8").trim().split("\n").slice(1);
const cells = rows.map((row) => row.replaceAll('"', "").split(","));
const links = new Map(cells.map((row) => [row[0], row.at(-1)]));

/** Runs `check` with a page to which the site is served, and the addresses that it has asked for. */
async function online(check) {
  const page = await browser.newPage({ offline: true });
  const asked = [];
  await page.route("**", (route) => {
    const url = route.request().url();
    asked.push(url);
    if (!url.startsWith(ADDRESS))
      return route.fulfill({ contentType: "text/html", body: "Elsewhere" });
    const place = decodeURIComponent(url.slice(ADDRESS.length)).replace(/(^|\/)$/, "$1index.html");
    return route.fulfill({ path: join(site, place) });
  });
  try {
    await check(page, asked);
  } finally {
    await page.close();
  }
}

test("each link opens its own student's feedback, which search engines are told to leave", () =>
  online(async (page) => {
    assert.equal(new Set(links.values()).size, 9);
    for (const [id, link] of links) {
      await page.goto(link);
      assert.equal(await page.textContent("#submission bdi"), id);
      assert.match(await page.getAttribute("meta[name=robots]", "content"), /noindex/);
    }
  }));

test("no file holds a link's secret, and no public page leads to a private one", () => {
  const secrets = [...links.values()].map((link) => basename(link, ".html"));
  const files = readdirSync(site, { recursive: true, withFileTypes: true })
    .filter((file) => file.isFile())
    .map((file) => join(file.parentPath, file.name));
  for (const file of files) {
    const text = readFileSync(file, "utf8");
    const others = secrets.filter((secret) => secret !== basename(file, ".html"));
    assert.deepEqual(
      others.filter((secret) => text.includes(secret)),
      [],
      file,
    );
  }
  return online(async (page) => {
    // A server lists a folder that has no first page.
    await page.goto(new URL(".", links.get("idler")).href);
    assert.equal(await page.locator("a").count(), 0);
    const found = new Set([`${ADDRESS}index.html`]);
    for (const address of found) {
      await page.goto(address);
      const targets = await page
        .locator("a[href]")
        .evaluateAll((all) => all.map(({ href }) => href));
      for (const target of targets) found.add(target.split("#")[0]);
    }
    const everyPage = files.map((file) => ADDRESS + relative(site, file));
    assert.deepEqual(found, new Set(everyPage.filter((address) => !address.includes("/private/"))));
  });
});

test("a private page asks for nothing, and tells no other page its address", () =>
  online(async (page, asked) => {
    const link = links.get("faller");
    await page.goto(link);
    await page.locator("#losses button").first().click();
    await (await theatreOf(page)).click("#last");
    assert.deepEqual(asked, [link]);
    for (const frame of page.frames()) {
      const targets = await frame
        .locator("a[href]")
        .evaluateAll((all) => all.map((it) => it.getAttribute("href")));
      assert.deepEqual(
        targets.filter((target) => !target.startsWith("#") && !target.startsWith(link)),
        [],
      );
    }

    /** What `target` is told if the page, or a replay in it, ever gets a link there. */
    async function referrerAt(target, start, fromReplay) {
      await page.goto(start);
      if (fromReplay) await page.locator("#losses button").first().click();
      const frame = fromReplay ? await theatreOf(page) : page;
      await frame.locator("body").evaluate((body, href) => {
        Object.assign(body.ownerDocument.createElement("a"), { href, target: "_top" }).click();
      }, target);
      await page.waitForURL(target);
      return page.evaluate(() => globalThis.document.referrer);
    }
    // A neighbour on the same server would be told the whole address.
    const [neighbour, stranger] = ["https://example.edu/~someone/", "https://example.org/"];
    assert.equal(await referrerAt(neighbour, ADDRESS), ADDRESS);
    for (const target of [neighbour, stranger]) {
      for (const fromReplay of [false, true])
        assert.equal(await referrerAt(target, link, fromReplay), "");
    }
  }));
