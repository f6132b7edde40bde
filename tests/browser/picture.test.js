// A course's own game on the pages: Connect Four, a game of hidden cards, and one with a script.
import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { isWhollyInView, spills, strokes, theatreOf } from "./shown.js";
import { PHONE, assertFitsWidth, built, folder, joust, joustJson, visit } from "./support.js";

const [connectFour, greedy] = [built("connect_four"), built("connect_four_greedy")];
const PAINTS = { "#f4f6fa": "white", "#dc2f35": "red", "#ffd23f": "yellow" };

/** Plays a game, and writes its replay and its page. */
function film(name, game, ...entries) {
  const [replay, page] = [`${name}.json`, `${name}.html`];
  const { turns } = joustJson(
    "match",
    game,
    ...entries,
    "--seed",
    3,
    "--save",
    replay,
    "--html",
    page,
  );
  const at = (turn) => joustJson("replay", replay, "--rules", game, "--turn", turn);
  return { turns, replay, page, at };
}
const four = film("four", connectFour, greedy, "random");
const bids = film("bids", built("sealed_bids"), "random", "random", "--size", 7);
const scripted = film("scripted", built("rogue_game"), "random", "random");

/** The page of the same game, with what `change` makes of its reel. */
function withReel({ page }, change) {
  const edit = (_, start, json) => {
    const film = JSON.parse(json);
    change(film.reel);
    return start + JSON.stringify(film).replaceAll("<", "\\u003c");
  };
  const html = readFileSync(join(folder, page), "utf8");
  writeFileSync(
    join(folder, "changed.html"),
    html.replace(/(<script id="film"[^>]*>)([^<]*)/, edit),
  );
  return "changed.html";
}

/** Asserts that the discs, their marks and the lines of text are those of the game's picture. */
async function assertDiscs(page, { picture }) {
  const discs = await page
    .locator("#picture .disc")
    .evaluateAll((all) =>
      all.map((it) => [it.firstChild.getAttribute("fill"), !!it.querySelector(".ring")]),
    );
  assert.deepEqual(
    discs.map(([paint, isMarked]) => [PAINTS[paint], isMarked]),
    picture.grid.flat().map(({ color, marked }) => [color, !!marked]),
  );
  assert.equal(await page.textContent("#lines"), picture.lines.join("\n"));
}

/** The text on each row of cards, with "#" for one that lies face down. */
const cardsOf = (page) =>
  page.locator("#picture .card").evaluateAll((cards) => {
    const rows = [[], [], [], []];
    for (const card of cards) {
      const row = Math.floor(card.parentNode.transform.baseVal[0].matrix.f / 136);
      rows[row].push(card.textContent || "#");
    }
    return rows;
  });

test("Connect Four shows the game's picture and the entry's view, forwards and backwards", () =>
  visit(four.page, async (page) => {
    for (const turn of [0, 1, 2, four.turns, 9]) {
      await page.fill("#scrubber", `${turn}`);
      const state = four.at(turn);
      await assertDiscs(page, state);
      if (state.to_act === null) assert.match(await page.innerText("#player-0"), /Won\s+1/);
      else assert.deepEqual(JSON.parse(await page.textContent("#view")), state.views[state.to_act]);
    }
    assert.deepEqual(await page.locator(".label.column").allTextContents(), [..."0123456"]);
    assert(!(await page.isVisible("#seen-as")), "both seats see everything");
  }));

test("a drawing and a tile's details find their cell on a board that is not square", () => {
  const file = JSON.parse(readFileSync(join(folder, four.replay)));
  const drawn = { marks: [{ ink: "green", tiles: "6,5" }], paths: [] };
  file.record.players[0].drawings = [{ turn: 0, ...drawn }];
  writeFileSync(join(folder, "drawn.json"), JSON.stringify(file));
  joust("replay", "drawn.json", "--rules", connectFour, "--html", "drawn.html");
  return visit("drawn.html", async (page) => {
    assert.deepEqual(await strokes(page, 0, 6, false), drawn);
    const [mark, disc] = await Promise.all(
      [".mark", "#picture .disc"].map((part) => page.locator(part).last().boundingBox()),
    );
    const [x, y] = [disc.x + disc.width / 2, disc.y + disc.height / 2];
    assert(Math.hypot(mark.x + mark.width / 2 - x, mark.y + mark.height / 2 - y) < 2);
    await page.mouse.move(x, y);
    assert.equal(await page.textContent("#details"), "(6, 5)white discgreen mark by red");
  });
});

test("seen as one seat, nothing on the page shows the other's cards", () =>
  visit(
    bids.page,
    async (page) => {
      const whole = bids
        .at(1)
        .picture.grid.map((row) => row.filter(Boolean).map(({ text }) => text));
      assert.deepEqual(await cardsOf(page), whole);
      await page.click("summary");
      const [north, south] = [[...whole[0], ...whole[1]], whole[3]];
      for (const [seat, name, others] of [
        [0, "north", south],
        [1, "south", north],
      ]) {
        await page.getByRole("button", { name, exact: true }).click();
        const expected = whole.map((row) =>
          row.map((card) => (others.includes(card) ? "#" : card)),
        );
        assert.deepEqual(await cardsOf(page), expected);
        for (const turn of [0, 1]) {
          await page.fill("#scrubber", `${turn}`);
          const text = await page.textContent("#viewer");
          assert.deepEqual(
            others.filter((card) => text.includes(card)),
            [],
          );
          assert.equal((await page.textContent("#view")) === "Hidden.", turn !== seat);
        }
      }
      await page.waitForURL(/#turn=1&seat=1$/);
      await page.reload();
      assert.equal(await page.textContent("[aria-pressed=true]"), "south");
      await page.keyboard.press("v");
      assert.deepEqual(await cardsOf(page), whole);
    },
    { hash: "#turn=1" },
  ));

test("the picture and the controls are whole on a projector and on a phone, and do not move", async () => {
  for (const game of [four, bids]) {
    await visit(game.page, async (page) => {
      for (const screen of [{ width: 1920, height: 1080 }, { width: 844, height: 390 }, PHONE]) {
        await page.setViewportSize(screen);
        await page.keyboard.press("Home");
        const board = await page.locator("#board").boundingBox();
        await page.keyboard.press("End");
        assert.deepEqual(await page.locator("#board").boundingBox(), board);
        assert(board.width > 0.4 * screen.width);
        for (const part of ["#field", "#lines", "#play"])
          assert(await isWhollyInView(page, part), `${part} at ${screen.width}`);
        assert.deepEqual(await spills(page), []);
        await assertFitsWidth(page);
      }
    });
  }
});

test("a picture's text stays text and fits its cell, and its grid may change its size", () => {
  const text = "</svg><b>WWW";
  const file = withReel(four, ({ frames }) => {
    const grid = [["text", "tile", "disc", "card"].map((shape) => ({ shape, color: null, text }))];
    frames.at(-1).whole = {
      grid,
      background: null,
      columns: Array(4).fill(text),
      rows: [text],
      lines: [text],
    };
  });
  return visit(file, async (page) => {
    await page.keyboard.press("End");
    assert.deepEqual(
      await page.locator("#picture text, #lines").allTextContents(),
      Array(5).fill(text),
    );
    const widths = await page
      .locator("#picture text")
      .evaluateAll((all) => all.map((it) => it.getBBox().width));
    assert(
      widths.every((width) => width > 50 && width < 100),
      `${widths}`,
    );
    const { x, y } = await page.locator("#picture .card").boundingBox();
    await page.mouse.move(x + 20, y + 20);
    assert.equal(await page.textContent("#details"), `(3, 0)card${text}`);
    await page.keyboard.press("ArrowLeft");
    await assertDiscs(page, four.at(four.turns - 1));
  });
});

test("a game's own script draws in place of the grid", () =>
  visit(scripted.page, async (page) => {
    await page.fill("#scrubber", "3");
    assert.equal(await page.innerText("#field .own"), "</script> at turn 3, with 2 actions");
  }));

test("a script that fails is reported, and the grid shows", async () => {
  for (const [script, cause] of [
    ["function drawPicture( {", /SyntaxError/],
    ["function drawPicture() { throw new Error('no paint'); }", /no paint/],
    ["function draw() {}", /no function drawPicture/],
  ]) {
    await visit(
      withReel(four, (reel) => (reel.script = script)),
      async (page) => {
        assert.match(await page.innerText("#script-failure"), cause);
        assert(await page.isVisible("#picture"));
      },
    );
  }
});

test("a game without a picture shows its views", () =>
  visit(
    withReel(scripted, (reel) => (reel.script = null)),
    async (page) => {
      assert.equal(await page.locator("#field").count(), 0);
      assert.match(await page.innerText("#lines"), /legal_actions/);
      await assertFitsWidth(page);
    },
    { viewport: PHONE },
  ));

test("the commands in the feedback do not say where the staff keep the game", () => {
  const source = join(folder, "crasher/entry.c");
  joust("new", connectFour, "crasher", "--lang", "c");
  const crash = "__attribute__((constructor)) static void crash(void) { __builtin_trap(); }";
  writeFileSync(source, `${readFileSync(source, "utf8")}\n${crash}\n`);
  joust("run", connectFour, "crasher", "random", "--rounds", 1, "--seed", 1, "--out", "crashes");
  joust("report", "crashes", "--rules", connectFour, "--feedback", "told");
  return visit("told/crasher/index.html", async (page) => {
    assert.match(
      await page.innerText("#next"),
      /joust match connect_four [^]*In place of connect_four/,
    );
    assert(!(await page.content()).includes(connectFour));
  });
});

test("the site, the feedback and the bracket all play the game", async () => {
  joust("run", connectFour, greedy, "random", "--rounds", 1, "--seed", 1, "--out", "run");
  const rules = ["--rules", connectFour];
  joust("report", "run", ...rules, "--html", "site", "--feedback", "feedback");
  joust("finals", "run", ...rules, "--out", "finals", "--rounds", 1, "--seed", 1);
  const assertPlays = async (replay) => {
    await replay.click("#last");
    assert.match(await replay.textContent("#lines"), /has four in a line/);
    assert((await replay.locator(".disc:has(.ring)").count()) >= 4);
  };
  await visit("site/index.html", async (page) => {
    await page.locator("#standings a").first().click();
    await page.locator("#replays a").first().click();
    await assertPlays(page);
  });
  await visit("feedback/random/index.html", async (page) => {
    await page.locator("#losses button").first().click();
    await assertPlays(await theatreOf(page));
  });
  await visit("finals/bracket/index.html", async (page) => {
    for (const key of ["Space", "w"]) await page.keyboard.press(key);
    await assertPlays(await theatreOf(page));
  });
});
