// What each kind of student reads after a night of a course.
import assert from "node:assert/strict";
import { test } from "node:test";
import { night, openCourse } from "./course.js";
import { PHONE, assertFitsWidth, visit } from "./support.js";

openCourse();
night();

const read = (student, check) =>
  visit(
    `course/feedback/${student}/index.html`,
    async (page) => {
      await assertFitsWidth(page);
      await check(page);
    },
    { viewport: PHONE },
  );

test("a class's site has aliases, and does not say who is held", () =>
  visit("course/site/index.html", async (page) => {
    assert.equal(await page.locator("#standings tbody tr").count(), 5);
    assert.equal(await page.locator("#unranked li").count(), 3);
    assert.doesNotMatch(await page.innerText("main"), /idler|typist|held|pending|decided/);
  }));

test("a student who is held reads why, and has no score", () =>
  read("held", async (page) => {
    assert.match(await page.innerText("#pending"), /not a zero[^]*more than one project/);
    assert.equal(await page.locator("#grade").count(), 0);
  }));

test("a student whose case was decided reads the score and the reason", () =>
  read("decided", async (page) => {
    assert.match(await page.innerText("#decision"), /Agreed in <b>office hours/);
    assert.match(await page.innerText("#grade .score"), /^80 of 100/);
  }));
