// Draws a knockout, and reveals its results one at a time. What is hidden is not in the document.
/* global byId, html, theatre, watch */

/**
 * @typedef {{ name: string, id: string | null }} Contender
 * @typedef {{ points: number[], remark: string, replay: string }} Score
 * @typedef {{ sides: number[], winner: number, result: Score | null }} Tie
 * @typedef {{ finalists: Contender[], stages: { title: string, ties: Tie[] }[] }} Knockout
 */

/** @param {number} points */
function inHalves(points) {
  return points === 0.5 ? "½" : `${points}`.replace(".5", "½");
}

/**
 * One side of a tie. Its finalist is undefined while the match before it is hidden.
 * @param {Knockout} knockout
 * @param {number | undefined} finalist
 * @param {string} outcome
 * @param {string} points
 */
function sideOf(knockout, finalist, outcome = "", points = "") {
  if (finalist === undefined) {
    return html("div", { class: "side unknown" }, html("span", { class: "seed" }, "?"));
  }
  const { name, id } = knockout.finalists[finalist];
  const who = html("span", { class: "who", title: name }, html("bdi", { class: "name" }, name));
  if (id !== null) who.append(html("bdi", { class: "id" }, id));
  return html(
    "div",
    { class: `side ${outcome}` },
    html("span", { class: "seed", title: "Seed" }, `${finalist + 1}`),
    who,
    html("b", { class: "points" }, points),
  );
}

/**
 * Makes text that is too wide for its place smaller, down to half its size.
 * @param {Element} element
 */
function shrinkToFit(element) {
  if (!(element instanceof HTMLElement)) return;
  element.style.fontSize = "";
  const size = parseFloat(getComputedStyle(element).fontSize);
  for (let share = 0.95; share > 0.49 && element.scrollWidth > element.clientWidth; share -= 0.05) {
    element.style.fontSize = `${size * share}px`;
  }
}

/** @param {Knockout} knockout */
function showBracket(knockout) {
  const { stages, finalists } = knockout;
  const matches = stages.flatMap((stage) => stage.ties).filter((tie) => tie.result !== null);
  const bracket = byId("bracket", HTMLElement);
  const [hide, reveal] = ["hide", "reveal"].map((id) => byId(id, HTMLButtonElement));
  let shown = 0;

  /** A bye is known from the start. @param {Tie} tie */
  const isShown = (tie) => matches.indexOf(tie) < shown;

  /**
   * @param {Tie} tie
   * @param {Tie[]} feeders The ties that its sides come from, after the first stage.
   */
  function cardOf(tie, feeders) {
    const score = isShown(tie) ? tie.result : null;
    const sides = tie.sides.map((finalist, side) => {
      if (feeders.length > 0 && !isShown(feeders[side])) return sideOf(knockout, undefined);
      if (score === null) return sideOf(knockout, finalist);
      const outcome = finalist === tie.winner ? "won" : "lost";
      return sideOf(knockout, finalist, outcome, inHalves(score.points[side]));
    });
    const card = html("div", { class: "card" }, ...sides);
    if (tie.result === null) card.append(html("div", { class: "side bye" }, "bye"));
    card.classList.toggle("next", tie === matches[shown]);
    card.classList.toggle("latest", tie === matches[shown - 1]);
    if (score !== null) {
      const label = "Watch a game of this match";
      card.append(
        html("a", { class: "watch", href: score.replay, title: label, "aria-label": label }),
      );
      if (score.remark) card.append(html("span", { class: "remark" }, score.remark));
    }
    return html("div", { class: "tie" }, card);
  }

  function announcement() {
    const tie = matches[shown - 1];
    if (!tie?.result) return `${finalists.length} entries, ${matches.length} to knock out`;
    const side = tie.sides.indexOf(tie.winner);
    const both = [side, 1 - side].map((at) => finalists[tie.sides[at]]);
    const areNamesakes = both[0].name === both[1].name;
    const [winner, loser] = both.map(({ name, id }) => (areNamesakes ? (id ?? name) : name));
    const { points, remark } = tie.result;
    const score = `${inHalves(points[side])}–${inHalves(points[1 - side])} ${remark}`.trim();
    return html(
      "span",
      {},
      html("bdi", {}, winner),
      " beats ",
      html("bdi", {}, loser),
      `, ${score}`,
    );
  }

  function champion() {
    const place = html("div", { id: "champion" });
    if (shown < matches.length) return place;
    const { name, id } = finalists[matches[shown - 1].winner];
    place.append(html("small", {}, "Champion"), html("bdi", {}, name));
    if (id !== null) place.append(html("small", { class: "id" }, id));
    return place;
  }

  function draw() {
    const columns = stages.map(({ title, ties }, depth) => {
      const before = stages[depth - 1]?.ties ?? [];
      const cards = ties.map((tie, at) => cardOf(tie, before.slice(2 * at, 2 * at + 2)));
      const column = html("div", { class: "ties" }, ...cards);
      if (ties.length === 1) column.append(champion());
      return html("section", { class: "stage" }, html("h2", {}, title), column);
    });
    bracket.replaceChildren(...columns);
    byId("announcement", HTMLElement).replaceChildren(announcement());
    hide.ariaDisabled = `${shown === 0}`;
    reveal.ariaDisabled = `${shown === matches.length}`;
    fitNames();
  }

  function fitNames() {
    document.querySelectorAll(".who, #champion bdi, #announcement > span").forEach(shrinkToFit);
  }

  /** @param {number} count */
  function show(count) {
    shown = Math.max(0, Math.min(count, matches.length));
    history.replaceState(null, "", `#shown=${shown}`);
    draw();
    const news = shown === matches.length ? "#champion" : ".latest";
    bracket.querySelector(news)?.scrollIntoView({ block: "nearest" });
  }

  function followAddress() {
    shown = Math.min(Number(/^#shown=(\d+)$/.exec(location.hash)?.[1] ?? 0), matches.length);
    draw();
  }

  function watchLatest() {
    const link = bracket.querySelector(".latest .watch");
    if (link instanceof HTMLElement) link.click();
  }

  function toggleFullScreen() {
    if (document.fullscreenElement) document.exitFullscreen();
    else document.documentElement.requestFullscreen();
  }

  const [forward, back] = [() => show(shown + 1), () => show(shown - 1)];
  /** A clicker sends the page keys or the arrows. @type {Record<string, () => void>} */
  const keys = {
    ...{ " ": forward, enter: forward, arrowright: forward, arrowdown: forward, pagedown: forward },
    ...{ backspace: back, arrowleft: back, arrowup: back, pageup: back },
    ...{ home: () => show(0), w: watchLatest, f: toggleFullScreen },
  };
  addEventListener("keydown", (event) => {
    if (theatre.open) return;
    const key = event.key.toLowerCase();
    const isControls = [" ", "enter"].includes(key) && document.activeElement?.matches("a, button");
    if (!keys[key] || isControls || event.ctrlKey || event.altKey || event.metaKey) return;
    event.preventDefault();
    // A key that is held a moment too long must not give the next result away.
    if (!event.repeat) keys[key]();
  });
  addEventListener("click", (event) => {
    const { target, detail } = event;
    if (!(target instanceof Element) || event.ctrlKey || event.metaKey || event.shiftKey) return;
    const replay = target.closest(".watch")?.getAttribute("href");
    if (replay) event.preventDefault();
    // Nor must the second half of a double click.
    if (detail > 1) return;
    if (replay) watch({ src: replay });
    else if (target.closest(".next, #reveal")) forward();
    else if (target.closest("#hide")) back();
  });
  // The link that was clicked gets the focus back, and would take Space and Enter.
  theatre.addEventListener("close", () => {
    if (document.activeElement instanceof HTMLAnchorElement) document.activeElement.blur();
  });
  // After a click on Back, Space should still reveal.
  for (const button of [hide, reveal]) button.onmousedown = (event) => event.preventDefault();

  document.body.style.setProperty("--ties", `${stages[0].ties.length}`);
  document.body.style.setProperty("--stages", `${stages.length}`);
  addEventListener("resize", fitNames);
  addEventListener("hashchange", followAddress);
  followAddress();
}

showBracket(JSON.parse(byId("knockout", HTMLElement).textContent));
