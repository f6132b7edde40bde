// The part of a replay page that is the same for every game: the controls and the link.
/* global byId, decisionPanes, gameBoard */
/* exported startViewer */

/**
 * @typedef {object} Film What `film.rs` writes.
 * @property {number} turns
 * @property {boolean} forfeited
 * @property {unknown} reel
 * @property {string[]} words
 * @property {(number | null)[][]} actions
 * @property {Output[]} output
 * @property {Drawing[][]} drawings
 * @property {Mistake[] | null} mistakes
 *
 * @typedef {{ turn: number, seat: number, move: string, winning_moves: string[] }} Mistake
 *
 * @typedef {object} Viewer What a game's script is given.
 * @property {Film} film
 * @property {HTMLElement[]} statuses A place in each player's card.
 * @property {HTMLElement} panels
 * @property {(frame: number) => void} seek Pauses at a frame.
 *
 * @typedef {object} Scene What it gives back.
 * @property {Grid} grid
 * @property {(frame: number) => void} draw
 */

const PLAY_ICON = "M7 4v16l13-8z";
const PAUSE_ICON = "M6 5h4v14H6zM14 5h4v14h-4z";

/**
 * The elements that have their own use for a key while they have the focus.
 * @param {string} key
 */
function ownersOf(key) {
  if (key === " ") return "select, button";
  return key === "Home" || key === "End" ? "select, .pane" : "select";
}

/** Only a control that was reached by keyboard keeps the focus, and with it Space. */
function dropFocusAfterClicks() {
  let pointing = false;
  addEventListener("pointerdown", () => (pointing = true));
  addEventListener("keydown", () => (pointing = false));
  /** @type {(controls: string) => () => void} */
  const drop = (controls) => () => {
    const focused = document.activeElement;
    if (pointing && focused instanceof HTMLElement && focused.matches(controls)) focused.blur();
  };
  addEventListener("click", drop("button"));
  addEventListener("change", drop("select"));
}

/**
 * Sends the keys that control playback to `actions`.
 * @param {Record<string, (stride: number) => void>} actions
 */
function bindKeys(actions) {
  document.addEventListener("keydown", (event) => {
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    if (event.target instanceof Element && event.target.matches(ownersOf(event.key))) return;
    if (!Object.hasOwn(actions, event.key)) return;
    event.preventDefault();
    actions[event.key](event.shiftKey ? 10 : 1);
  });
}

/**
 * Runs the page.
 * @param {number} framesPerSecond The pace at normal speed.
 * @param {(viewer: Viewer) => Scene} mount Builds the game's elements.
 */
function startViewer(framesPerSecond, mount) {
  /** @type {Film} */
  const film = JSON.parse(byId("film", HTMLScriptElement).text);
  const last = film.turns + Number(film.forfeited);
  const scrubber = byId("scrubber", HTMLInputElement);
  const speed = byId("speed", HTMLSelectElement);
  const playButton = byId("play", HTMLButtonElement);
  const link = byId("turn", HTMLAnchorElement);
  const opening = byId("viewer", HTMLElement).dataset.turn;
  let frame = 0;
  /** @type {number | null} The pending animation frame, while playing. */
  let playing = null;
  let addressTimer = 0;

  const scene = mount({
    film,
    statuses: [byId("status-0", HTMLElement), byId("status-1", HTMLElement)],
    panels: byId("panels", HTMLElement),
    seek,
  });
  const board = gameBoard(scene.grid);
  const panes = [0, 1].map((seat) => decisionPanes(film, seat, scene.grid, () => show(frame)));

  /** @param {number} wanted */
  function show(wanted) {
    frame = Math.max(0, Math.min(wanted, last));
    const failed = frame > film.turns;
    link.textContent = failed ? "Forfeit" : `Turn ${frame} / ${film.turns}`;
    link.hash = `turn=${failed ? "end" : frame}`;
    scrubber.valueAsNumber = frame;
    scrubber.ariaValueText = link.textContent;
    scene.draw(frame);
    panes.forEach(({ draw }) => draw(frame));
    board.draw(
      frame,
      panes.map(({ drawingAt }) => drawingAt(frame)),
    );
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
    // A page inside another has no address of its own.
    if (location.protocol === "about:") return;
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
    const turn = /^#turn=(\d+|end)$/.exec(location.hash)?.[1] ?? opening;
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
  /** @type {(turn: () => number) => (event: Event) => void} */
  const instead = (turn) => (event) => {
    event.preventDefault();
    seek(turn());
  };
  link.onclick = instead(() => frame);
  document.querySelector("#fault a")?.addEventListener(
    "click",
    instead(() => last),
  );
  dropFocusAfterClicks();
  bindKeys({
    " ": togglePlay,
    ArrowLeft: (stride) => seek(frame - stride),
    ArrowRight: (stride) => seek(frame + stride),
    Home: () => seek(0),
    End: () => seek(last),
    "+": () => changeSpeed(1),
    "=": () => changeSpeed(1),
    "-": () => changeSpeed(-1),
    1: panes[0].toggle,
    2: panes[1].toggle,
  });
  addEventListener("hashchange", followAddress);
  followAddress();
}
