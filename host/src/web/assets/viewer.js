// The part of a replay page that is the same for every game: the controls, the link and the output.
/* global byId */
/* exported startViewer */

/**
 * @typedef {object} Output
 * @property {{ turn: number, text: string, cut?: boolean }[]} printouts
 * @property {[number, number][]} gaps
 * @property {boolean} complete
 *
 * @typedef {object} Film What `film.rs` writes.
 * @property {number} turns
 * @property {boolean} forfeited
 * @property {unknown} reel
 * @property {string[]} words
 * @property {(number | null)[][]} actions
 * @property {Output[]} output
 *
 * @typedef {object} Viewer What a game's script is given.
 * @property {Film} film
 * @property {HTMLElement} board
 * @property {HTMLElement[]} statuses A place in each player's card.
 * @property {HTMLElement} panels
 * @property {(frame: number) => void} seek Pauses at a frame.
 */

const PLAY_ICON = "M7 4v16l13-8z";
const PAUSE_ICON = "M6 5h4v14H6zM14 5h4v14h-4z";

/**
 * Shows what a seat does next, and what it prints as it decides.
 * @param {Film} film
 * @param {number} seat
 * @param {number} frame
 */
function showDecision(film, seat, frame) {
  const action = film.actions[frame]?.[seat] ?? null;
  byId(`action-${seat}`, HTMLElement).textContent = action === null ? "–" : film.words[action];

  const pane = document.getElementById(`output-${seat}`);
  if (!pane) return;
  const { printouts, gaps, complete } = film.output[seat];
  const turn = Math.min(frame, film.turns);
  const printout = printouts.find((printout) => printout.turn === turn);
  pane.textContent = printout?.text ?? "";
  const gap = gaps.find(([first, last]) => first <= turn && turn <= last);
  if (printout) pane.dataset.note = printout.cut ? " (not all of it was kept)" : "";
  else if (gap)
    pane.dataset.note = `Turns ${gap[0]} to ${gap[1]} were not kept. Play the game again with --output-from ${turn}.`;
  else pane.dataset.note = complete ? "Nothing." : "Nothing that was kept.";
}

/**
 * Sends the keys that control playback to `actions`.
 * @param {Record<string, (stride: number) => void>} actions
 */
function bindKeys(actions) {
  document.addEventListener("keydown", (event) => {
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    // Space presses a button or opens a list, and the list has its own use for the other keys.
    const owners = event.key === " " ? "button, select" : "select";
    if (event.target instanceof Element && event.target.matches(owners)) return;
    if (!Object.hasOwn(actions, event.key)) return;
    event.preventDefault();
    actions[event.key](event.shiftKey ? 10 : 1);
  });
}

/**
 * Runs the page.
 * @param {number} framesPerSecond The pace at normal speed.
 * @param {(viewer: Viewer) => (frame: number) => void} mount Builds the game's elements, and
 *   returns the function that draws a frame in them.
 */
function startViewer(framesPerSecond, mount) {
  /** @type {Film} */
  const film = JSON.parse(byId("film", HTMLScriptElement).text);
  const last = film.turns + Number(film.forfeited);
  const scrubber = byId("scrubber", HTMLInputElement);
  const speed = byId("speed", HTMLSelectElement);
  const playButton = byId("play", HTMLButtonElement);
  const link = byId("turn", HTMLAnchorElement);
  let frame = 0;
  /** @type {number | null} The pending animation frame, while playing. */
  let playing = null;
  let addressTimer = 0;

  const draw = mount({
    film,
    board: byId("board", HTMLElement),
    statuses: [byId("status-0", HTMLElement), byId("status-1", HTMLElement)],
    panels: byId("panels", HTMLElement),
    seek,
  });

  /** @param {number} wanted */
  function show(wanted) {
    frame = Math.max(0, Math.min(wanted, last));
    const failed = frame > film.turns;
    link.textContent = failed ? "Forfeit" : `Turn ${frame} / ${film.turns}`;
    link.hash = `turn=${failed ? "end" : frame}`;
    scrubber.valueAsNumber = frame;
    scrubber.ariaValueText = link.textContent;
    for (const seat of [0, 1]) showDecision(film, seat, frame);
    draw(frame);
  }

  /** @param {number | null} request */
  function setPlaying(request) {
    if (playing !== null) cancelAnimationFrame(playing);
    clearTimeout(addressTimer);
    playing = request;
    playButton.ariaLabel = playing === null ? "Play" : "Pause";
    playButton.title = `${playButton.ariaLabel} (Space)`;
    playButton.querySelector("path")?.setAttribute("d", playing === null ? PLAY_ICON : PAUSE_ICON);
  }

  /** @param {number} wanted */
  function seek(wanted) {
    setPlaying(null);
    show(wanted);
    // Browsers limit how often the address may change, so it follows once the scrubbing rests.
    addressTimer = setTimeout(() => history.replaceState(null, "", link.hash), 150);
  }

  function togglePlay() {
    if (playing !== null) return seek(frame);
    if (frame === last) show(0);
    let position = frame;
    let before = performance.now();
    const tick = () => {
      const now = performance.now();
      // A tab that was hidden carries on from where it was.
      position += (Math.min(now - before, 250) / 1000) * framesPerSecond * Number(speed.value);
      before = now;
      if (position >= last) return seek(last);
      if (Math.floor(position) > frame) show(Math.floor(position));
      playing = requestAnimationFrame(tick);
    };
    setPlaying(requestAnimationFrame(tick));
  }

  /** @param {number} steps */
  function changeSpeed(steps) {
    speed.selectedIndex = Math.max(0, Math.min(speed.selectedIndex + steps, speed.length - 1));
  }

  function followAddress() {
    const turn = /^#turn=(\d+|end)$/.exec(location.hash)?.[1] ?? 0;
    setPlaying(null);
    show(turn === "end" ? last : Number(turn));
  }

  scrubber.max = `${last}`;
  scrubber.oninput = () => seek(scrubber.valueAsNumber);
  playButton.onclick = togglePlay;
  byId("first", HTMLElement).onclick = () => seek(0);
  byId("back", HTMLElement).onclick = () => seek(frame - 1);
  byId("forward", HTMLElement).onclick = () => seek(frame + 1);
  byId("last", HTMLElement).onclick = () => seek(last);
  // While playing, the address may already be the link's, and then no `hashchange` would come.
  document.querySelector("#fault a")?.addEventListener("click", () => seek(last));
  bindKeys({
    " ": togglePlay,
    ArrowLeft: (stride) => seek(frame - stride),
    ArrowRight: (stride) => seek(frame + stride),
    Home: () => seek(0),
    End: () => seek(last),
    "+": () => changeSpeed(1),
    "=": () => changeSpeed(1),
    "-": () => changeSpeed(-1),
  });
  addEventListener("hashchange", followAddress);
  followAddress();
}
