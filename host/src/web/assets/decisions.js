// What an entry does next, and what it prints and notes as it decides.
/* global byId, isOn, tilesOf */
/* exported decisionPanes, signOverflow */

/**
 * @typedef {object} Output
 * @property {{ turn: number, text: string, cut?: boolean }[]} printouts
 * @property {[number, number][]} gaps
 * @property {boolean} complete
 *
 * @typedef {object} Drawings
 * @property {Drawing[]} kept
 * @property {[number, number] | null} gap The first and last turn that --output-from left out.
 * @property {number | null} lost The turn at which its process ended, with what it was drawing.
 */

const IN_PART = " (not all of it was kept)";
const HIDDEN = "Hidden from the other seat.";
/** A note's pane is as tall as the game's longest note, up to so many lines. */
const MOST_NOTE_LINES = 8;

/**
 * @param {[number, number]} gap
 * @param {number} turn
 */
function notKept([first, last], turn) {
  return `Turns ${first} to ${last} were not kept. Play the game again with --output-from ${turn}.`;
}

/**
 * @param {HTMLElement} pane
 * @param {Output} output
 * @param {number} turn
 */
function showPrinting(pane, { printouts, gaps, complete }, turn) {
  const printout = printouts.find((printout) => printout.turn === turn);
  pane.textContent = printout?.text ?? "";
  const gap = gaps.find(([first, last]) => first <= turn && turn <= last);
  if (printout) pane.dataset.note = printout.cut ? IN_PART : "";
  else if (gap) pane.dataset.note = notKept(gap, turn);
  else pane.dataset.note = complete ? "Nothing." : "Nothing that was kept.";
}

/**
 * What the page itself has to say of a turn's drawing.
 * @param {Drawings} drawings
 * @param {number} turn
 * @param {Grid} grid
 */
function remarkOn({ kept, gap, lost }, turn, grid) {
  const drawing = kept.find((drawing) => drawing.turn === turn);
  const loss = turn === lost ? "What it drew in the call that failed was not kept." : "";
  if (gap && gap[0] <= turn && turn <= gap[1]) return notKept(gap, turn);
  if (!drawing) {
    const last = kept.at(-1);
    if (last?.cut && last.turn < turn) return `Nothing was kept after turn ${last.turn}.`;
    return loss || "Nothing.";
  }
  const tiles = [...drawing.marks, ...drawing.paths].flatMap(tilesOf);
  const strays = tiles.every((tile) => isOn(grid, tile)) ? "" : " (some of it is off the board)";
  return `${drawing.note ? "" : "No note."}${drawing.cut ? IN_PART : ""}${strays} ${loss}`.trimEnd();
}

/** Says of each pane whether it holds more than it shows, since a scroll bar may be invisible. */
function signOverflow() {
  for (const pane of document.querySelectorAll(".pane")) {
    const isAbove = pane.scrollTop > 2;
    const isBelow = pane.scrollTop + pane.clientHeight < pane.scrollHeight - 2;
    const sign = `${isAbove ? "▲" : ""}${isBelow ? "▼" : ""}`;
    if (sign) pane.parentElement?.setAttribute("data-more", `${sign} more`);
    else pane.parentElement?.removeAttribute("data-more");
  }
}
for (const change of ["scroll", "resize", "toggle"]) addEventListener(change, signOverflow, true);

/**
 * One seat's panes. A page has only those for which the entry gave it something.
 * @param {Film} film
 * @param {number} seat
 * @param {Grid} grid
 * @param {() => void} redraw
 */
function decisionPanes(film, seat, grid, redraw) {
  const [printing, note, button] = ["output", "note", "toggle"].map((name) =>
    document.getElementById(`${name}-${seat}`),
  );
  const lastWords = document.querySelector(`#last-words[data-seat="${seat}"]`);
  if (lastWords) {
    lastWords.textContent = film.output[seat].printouts.at(-1)?.text.trimEnd() ?? "";
    lastWords.scrollTop = lastWords.scrollHeight;
  }

  const { kept } = film.drawings[seat];
  const noteLines = kept.map((drawing) => drawing.note.trimEnd().split("\n").length);
  note?.style.setProperty("--lines", `${Math.min(Math.max(2, ...noteLines), MOST_NOTE_LINES)}`);
  let isHidden = false;

  function toggle() {
    if (!note || !button) return;
    note.hidden = !note.hidden;
    button.ariaChecked = `${!note.hidden}`;
    redraw();
  }
  button?.addEventListener("click", toggle);

  /** @param {number} frame */
  function drawingAt(frame) {
    if (note?.hidden || isHidden) return undefined;
    return kept.find(({ turn }) => turn === Math.min(frame, film.turns));
  }

  /**
   * @param {number} frame
   * @param {boolean} isSeenByOther Whether the game is shown as the other seat saw it.
   */
  function draw(frame, isSeenByOther) {
    isHidden = isSeenByOther;
    const action = film.actions[frame]?.[seat] ?? null;
    const words = action === null ? "–" : isHidden ? "?" : film.words[action];
    byId(`action-${seat}`, HTMLElement).textContent = words;
    const turn = Math.min(frame, film.turns);
    if (lastWords instanceof HTMLElement) lastWords.style.visibility = isHidden ? "hidden" : "";
    if (printing && isHidden) {
      printing.textContent = "";
      printing.dataset.note = HIDDEN;
    } else if (printing) {
      showPrinting(printing, film.output[seat], turn);
      // What came just before a failure matters most.
      if (film.forfeited && turn === film.turns) printing.scrollTop = printing.scrollHeight;
    }
    if (note) {
      note.textContent = drawingAt(frame)?.note.trimEnd() ?? "";
      note.dataset.note = isHidden ? HIDDEN : remarkOn(film.drawings[seat], turn, grid);
    }
  }
  return { draw, drawingAt, toggle };
}
