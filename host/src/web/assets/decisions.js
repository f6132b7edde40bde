// What an entry does next, and what it prints and notes as it decides.
/* global byId, isOn, tilesOf */
/* exported decisionPanes */

/**
 * @typedef {object} Output
 * @property {{ turn: number, text: string, cut?: boolean }[]} printouts
 * @property {[number, number][]} gaps
 * @property {boolean} complete
 */

const IN_PART = " (not all of it was kept)";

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
  else if (gap)
    pane.dataset.note = `Turns ${gap[0]} to ${gap[1]} were not kept. Play the game again with --output-from ${turn}.`;
  else pane.dataset.note = complete ? "Nothing." : "Nothing that was kept.";
}

/**
 * What the page itself has to say of a turn's drawing.
 * @param {Drawing[]} drawings
 * @param {number} turn
 * @param {Grid} grid
 */
function remarkOn(drawings, turn, grid) {
  const drawing = drawings.find((drawing) => drawing.turn === turn);
  if (!drawing) {
    const last = drawings[drawings.length - 1];
    return last.cut && last.turn < turn ? `Nothing was kept after turn ${last.turn}.` : "Nothing.";
  }
  const tiles = [...drawing.marks, ...drawing.paths].flatMap(tilesOf);
  const strays = tiles.every((tile) => isOn(grid, tile)) ? "" : " (some of it is off the board)";
  return `${drawing.note ? "" : "No note."}${drawing.cut ? IN_PART : ""}${strays}`;
}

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

  function toggle() {
    if (!note || !button) return;
    note.hidden = !note.hidden;
    button.ariaChecked = `${!note.hidden}`;
    redraw();
  }
  button?.addEventListener("click", toggle);

  /** @param {number} frame */
  function drawingAt(frame) {
    if (note?.hidden) return undefined;
    return film.drawings[seat].find(({ turn }) => turn === Math.min(frame, film.turns));
  }

  /** @param {number} frame */
  function draw(frame) {
    const action = film.actions[frame]?.[seat] ?? null;
    byId(`action-${seat}`, HTMLElement).textContent = action === null ? "–" : film.words[action];
    const turn = Math.min(frame, film.turns);
    if (printing) {
      showPrinting(printing, film.output[seat], turn);
      // What came just before a failure matters most.
      if (film.forfeited && turn === film.turns) printing.scrollTop = printing.scrollHeight;
    }
    if (note) {
      note.textContent = drawingAt(frame)?.note.trimEnd() ?? "";
      note.dataset.note = remarkOn(film.drawings[seat], turn, grid);
    }
  }
  return { draw, drawingAt, toggle };
}
