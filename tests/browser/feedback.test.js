// What each kind of student reads after a night of a course.
import assert from "node:assert/strict";
import { readFileSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { night, openCourse, push, write } from "./course.js";
import { theatreOf } from "./shown.js";
import { PHONE, assertFitsWidth, folder, joust, visit } from "./support.js";

openCourse();
night();

/** Gives the last command of the next steps in the student's project. */
async function follow(page, student) {
  const words = (await page.locator("#next pre").last().textContent()).split(" ").slice(1);
  return joust(...words.map((word) => (word === "." ? `repos/${student}` : word)));
}

const read = (student, check) =>
  visit(
    `course/feedback/${student}/index.html`,
    async (page) => {
      await assertFitsWidth(page);
      assert.equal(await page.locator("main h2").last().textContent(), "What to do next");
      await check(page, await page.innerText("#next ol"));
    },
    { viewport: PHONE },
  );

test("a class's site has aliases, and does not say who is held", () =>
  visit("course/site/index.html", async (page) => {
    assert.equal(await page.locator("#standings tbody tr").count(), 5);
    assert.equal(await page.locator("#unranked li").count(), 4);
    assert.doesNotMatch(await page.innerText("main"), /idler|typist|held|pending|decided/);
  }));

test("a student who is held reads why, and has no score", () =>
  read("held", async (page, next) => {
    assert.match(next, /the staff have been told/);
    assert.equal((await page.innerText("main")).split("more than one project").length, 2);
    assert.match(await page.innerText("#pending"), /not a zero[^]*more than one project/);
    assert.equal(await page.locator("#grade").count(), 0);
  }));

test("a student whose case was decided reads the score and the reason", () =>
  read("decided", async (page, next) => {
    assert.doesNotMatch(next, /falls short/);
    assert.match(await page.innerText("#decision"), /Agreed in <b>office hours/);
    assert.match(await page.innerText("#grade .score"), /^80 of 100/);
  }));

test("a failed part says what fell short and by how much, and has a game to watch", () =>
  read("idler", async (page, next) => {
    const part = await page.locator("#grade li").first().innerText();
    assert.match(part, /reached the target of 5880 in 0 of 2 games, and needs 2 more/);
    assert.match(part, /Seed 70: Scored 0, which is 5880 short of 5880/);
    assert.equal(await page.locator("#grade .failure").count(), 1);
    assert.match(next, /falls short in the part “size 14”/);
    assert.match(await follow(page, "idler"), /seed 70: .*, short of the target of 5880/);
    await page.click("#grade .failure");
    const replay = await theatreOf(page);
    assert.match(
      await replay.innerText(".masthead"),
      /seed 70[^]*nobody reached the target of 5880/,
    );
  }));

test("a part with a fault shows the game of that fault", () =>
  read("faller", async (page, next) => {
    assert.match(next, /has a fault in the part/);
    await page.locator("#grade .failure").last().click();
    assert.match(await (await theatreOf(page)).innerText("#fault"), /faller saw gems/);
  }));

test("a crash only as blue comes with the command that shows it", () =>
  read("blue", async (page, next) => {
    assert.match(next, /3 faults in the competition, always as blue, a seat that the test never/);
    assert.match(await follow(page, "blue"), /blue.*lost <i>it/);
  }));

test("work that cannot play has its error once, and a next step", async () => {
  const missing = readdirSync(join(folder, "course/feedback")).find((name) => name.includes("~"));
  for (const [student, error, step] of [
    ["typist", "'semicolon' undeclared", /first error in the build log/],
    ["absent", "holds no", /Mend what the top of this page says\./],
    [missing, "does not exist", /found no work of yours/],
  ]) {
    await read(encodeURIComponent(student), async (page, next) => {
      assert.equal((await page.innerText("main")).split(error).length, 2, student);
      assert.match(next, step);
      assert.match(next, /joust check mineopoly \.\s+Hand in the new version/);
    });
  }
});

test("a page says that its repository was not reached, and is dated by its own news", async () => {
  const history = "course/results/history.json";
  write(history, readFileSync(join(folder, history), "utf8").replace(/"at": "\d+/, '"at": "2020'));
  push("idler", { "README.md": "It does nothing.\n" });
  const before = new Date();
  night({ cutOff: "remote" });
  const today = [before, new Date()].map((day) => day.toLocaleDateString("sv"));
  await read("remote", async (page) => {
    assert.match(await page.innerText("#pending"), /could not be reached/);
    assert.equal(await page.locator("#grade").count(), 0);
  });
  await read("idler", async (page) =>
    assert(today.includes(await page.getAttribute("time", "datetime"))),
  );
  await visit("course/site/index.html", async (page) =>
    assert.match(await page.innerText("time"), /2020/),
  );
});

test("after the deadline, nobody is told to hand in again", () => {
  const file = readFileSync(join(folder, "course.toml"), "utf8");
  write(
    "course.toml",
    file.replace("[grades]", `deadline = "${new Date().toISOString()}"\n[grades]`),
  );
  night();
  return read("typist", (page, next) => assert.match(next, /deadline has passed\. Ask[^.]*\.$/));
});
