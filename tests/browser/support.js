import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join, resolve } from "node:path";
import { after } from "node:test";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

export const AWKWARD_NAME = "</script><b>x";
export const PHONE = { width: 360, height: 740 };

assert(process.env.JOUST, "set JOUST to the path of the joust binary");
const binary = resolve(process.env.JOUST);
const executablePath =
  process.env.CHROMIUM ??
  process.env.PATH.split(delimiter)
    .map((folder) => join(folder, "chromium"))
    .find(existsSync);
assert(executablePath, "put chromium on the PATH, or set CHROMIUM to a browser's path");

/** Where the commands run. */
export const folder = mkdtempSync(join(tmpdir(), "joust-browser-"));
process.on("exit", () => rmSync(folder, { recursive: true }));
const browser = await chromium.launch({
  executablePath,
  args: ["--disable-gpu", "--disable-quic"],
});
after(() => browser.close());

export function joust(...words) {
  return execFileSync(binary, words.map(String), { cwd: folder, encoding: "utf8", stdio: "pipe" });
}

export function joustJson(...words) {
  return JSON.parse(joust(...words, "--json"));
}

/** Builds `entry.c`, and returns the library's path. */
export function buildEntry(file, ...flags) {
  const library = join(folder, file);
  const source = join(import.meta.dirname, "entry.c");
  execFileSync("cc", ["-shared", "-fPIC", ...flags, "-o", library, source]);
  return library;
}

/** Runs `check` on a page, and fails if the page logs anything or asks for anything but pages. */
export async function visit(file, check, { hash = "", viewport } = {}) {
  const page = await browser.newPage({ viewport, offline: true });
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
