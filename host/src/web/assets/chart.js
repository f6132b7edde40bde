/* global html, svg */
/* exported lineChart */

/** @typedef {{ name: string, colour: string, values: number[] }} Series One value a frame. */

/** The lines of a chart differ in pattern as well as in colour. */
const DASHES = ["none", "6 3", "1.5 2.5"];

/** How far a finger moves sideways before it counts as scrubbing, in pixels. */
const SLOP = 8;

/**
 * Reports a click, a tap or a drag as a share of the element's width. A swipe up or down scrolls.
 * @param {SVGElement} element
 * @param {(share: number) => void} scrub
 */
function onScrub(element, scrub) {
  let [startX, startY, dragging] = [0, 0, false];
  /** @param {MouseEvent} event */
  const report = ({ clientX }) => {
    const { left, width } = element.getBoundingClientRect();
    scrub((clientX - left) / width);
  };
  element.addEventListener("click", report);
  element.addEventListener("pointerdown", (event) => {
    [startX, startY, dragging] = [event.clientX, event.clientY, event.pointerType === "mouse"];
    if (dragging && event.buttons === 1) report(event);
  });
  element.addEventListener("pointermove", (event) => {
    const [across, down] = [event.clientX - startX, event.clientY - startY].map(Math.abs);
    if (event.buttons !== 1) return;
    dragging ||= across > Math.max(SLOP, down);
    if (dragging) report(event);
  });
}

/**
 * A chart over the whole game, which also works as a scrubber.
 * @param {string} title
 * @param {Series[]} series
 * @param {number} leastTop The scale reaches at least this high.
 * @param {Viewer} viewer
 */
function lineChart(title, series, leastTop, { film, seek }) {
  const width = Math.max(1, series[0].values.length - 1);
  const top = Math.max(leastTop, ...series.flatMap(({ values }) => values));
  /** @type {(index: number, d: string) => SVGElement} */
  const line = (index, d) =>
    svg("path", { d, stroke: series[index].colour, "stroke-dasharray": DASHES[index] });
  /** @type {(value: number, frame: number) => string} */
  const point = (value, frame) => `${frame} ${(100 - (100 * value) / top).toFixed(1)}`;

  const now = svg(
    "g",
    {},
    svg("rect", { class: "future", y: -2, width, height: 104 }),
    svg("path", { class: "cursor", d: "M0-2V102" }),
  );
  const plot = svg(
    "svg",
    { class: "plot", viewBox: `0 -2 ${width} 104`, preserveAspectRatio: "none" },
    svg("path", { class: "rule", d: `M0 50H${width}` }),
    ...series.map(({ values }, index) => line(index, `M${values.map(point).join(" ")}`)),
    now,
  );
  onScrub(plot, (share) => seek(Math.round(share * width)));

  const readings = series.map(() => html("b"));
  const keys = series.map(({ name }, index) =>
    html("span", { class: "key" }, svg("svg", {}, line(index, "M0 2H22")), name, readings[index]),
  );
  /** @type {(kind: string, labels: (string | number)[]) => HTMLElement} */
  const axis = (kind, labels) =>
    html("div", { class: `axis ${kind}` }, ...labels.map((label) => html("span", {}, `${label}`)));
  const element = html(
    "section",
    { class: "chart panel", "aria-label": title },
    html("header", {}, html("h2", {}, title), ...keys),
    html(
      "div",
      { class: "frame", "aria-hidden": "true" },
      axis("values", [top, Math.round(top / 2), 0]),
      plot,
      axis("turns", ["turn 0", film.turns]),
    ),
  );

  /** @param {number} frame */
  function draw(frame) {
    now.setAttribute("transform", `translate(${frame})`);
    series.forEach(({ values }, index) => (readings[index].textContent = `${values[frame]}`));
  }
  return { element, draw };
}
