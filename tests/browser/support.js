import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, dirname, join, resolve } from "node:path";
import { after } from "node:test";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

export const AWKWARD_NAME = "</script><b>x";
export const PHONE = { width: 360, height: 740 };

assert(process.env.JOUST, "set JOUST to the path of the joust binary");
export const binary = resolve(process.env.JOUST);

/** The browser that a variable names, or else the first of these programs on the PATH. */
export function findBrowser(variable, ...names) {
  const places = process.env.PATH.split(delimiter);
  const paths = names.flatMap((name) => places.map((place) => join(place, name)));
  const path = process.env[variable] ?? paths.find(existsSync);
  assert(path, `put ${names[0]} on the PATH, or set ${variable} to a browser's path`);
  return path;
}

/** Where the commands run. */
export const folder = mkdtempSync(join(tmpdir(), "joust-browser-"));
process.on("exit", () => rmSync(folder, { recursive: true }));
export const browser = await chromium.launch({
  executablePath: findBrowser("CHROMIUM", "chromium"),
  args: ["--disable-gpu", "--disable-quic"],
});
after(() => browser.close());

export function joust(...words) {
  return execFileSync(binary, words.map(String), { cwd: folder, encoding: "utf8", stdio: "pipe" });
}

export function joustJson(...words) {
  return JSON.parse(joust(...words, "--json"));
}

/** A library of the workspace, which Cargo has built beside the binary. */
export function built(name) {
  const library = join(dirname(binary), `lib${name}.so`);
  assert(existsSync(library), `${library} is missing: run \`cargo build --workspace\``);
  return library;
}

/** Builds `entry.c`, and returns the library's path. */
export function buildEntry(file, ...flags) {
  const library = join(folder, file);
  const source = join(import.meta.dirname, "entry.c");
  execFileSync("cc", ["-shared", "-fPIC", ...flags, "-o", library, source]);
  return library;
}

/** Runs `check` on a page, and fails if the page logs anything or asks for anything but pages. */
export async function visit(file, check, { hash = "", viewport, hasTouch } = {}) {
  const page = await browser.newPage({ viewport, hasTouch, offline: true });
  const trouble = [];
  page.on("console", (message) => trouble.push(message.text()));
  page.on("pageerror", (error) => trouble.push(error.message));
  page.on("request", (request) => {
    const opensPage = request.isNavigationRequest() && request.url().startsWith("file:");
    if (!opensPage) trouble.push(`request for ${request.url()}`);
  });
  try {
    await page.goto(pathToFileURL(join(folder, file)) + hash);
    await check(page);
  } finally {
    await page.close();
  }
  assert.deepEqual(trouble, []);
}

export async function assertFitsWidth(page) {
  const width = await page.locator("html").evaluate((root) => root.scrollWidth);
  assert.equal(width, page.viewportSize().width, page.url());
}
