// The part of a replay page that is the same for every game: the controls and the link.
/* global byId, decisionPanes, gameBoard, signOverflow */
/* exported startViewer */

/**
 * @typedef {object} Film What `film.rs` writes.
 * @property {number} turns
 * @property {boolean} forfeited
 * @property {string[]} seats
 * @property {number[]} scores At the end.
 * @property {unknown} reel
 * @property {string[]} words
 * @property {(number | null)[][]} actions
 * @property {Output[]} output
 * @property {Drawings[]} drawings
 * @property {Mistake[] | null} mistakes
 *
 * @typedef {{ turn: number, seat: number, move: string, winning_moves: string[] }} Mistake
 *
 * @typedef {object} Viewer What a game's script is given.
 * @property {Film} film
 * @property {HTMLElement} board What the game adds to it goes below the grid.
 * @property {HTMLElement[]} statuses A place in each player's card.
 * @property {HTMLElement} panels
 * @property {(frame: number) => void} seek Pauses at a frame.
 *
 * @typedef {object} Scene What it gives back.
 * @property {Grid} grid
 * @property {boolean} [hasViewpoints] Whether a seat ever sees less than the whole.
 * @property {(frame: number, seenAs: number | null) => void} draw For a seat, or null for the whole.
 */

const PLAY_ICON = "M7 4v16l13-8z";
const PAUSE_ICON = "M6 5h4v14H6zM14 5h4v14h-4z";

/**
 * The elements that have their own use for a key while they have the focus.
 * @param {string} key
 */
function ownersOf(key) {
  if (key === " ") return "select, button, summary";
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
  addEventListener("click", drop("button, summary"));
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
  const eyes = [...byId("seen-as", HTMLElement).querySelectorAll("button")];
  const isInsideAnother = parent !== window;
  let frame = 0;
  /** @type {number | null} The seat as which the game is seen. */
  let seenAs = null;
  /** @type {number | null} The pending animation frame, while playing. */
  let playing = null;
  let addressTimer = 0;

  const scene = mount({
    film,
    board: byId("board", HTMLElement),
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
    link.hash = `turn=${failed ? "end" : frame}${seenAs === null ? "" : `&seat=${seenAs}`}`;
    eyes.forEach((eye, at) => (eye.ariaPressed = `${at === (seenAs ?? -1) + 1}`));
    scrubber.valueAsNumber = frame;
    scrubber.ariaValueText = link.textContent;
    scene.draw(frame, seenAs);
    panes.forEach(({ draw }, seat) => draw(frame, (seenAs ?? seat) !== seat));
    board.draw(
      frame,
      panes.map(({ drawingAt }) => drawingAt(frame)),
    );
    signOverflow();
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
    if (isInsideAnother) return;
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

  /** @param {number} eye 0 for the whole game, or a seat counted from 1. */
  function lookWith(eye) {
    if (!scene.hasViewpoints) return;
    seenAs = eye === 0 ? null : eye - 1;
    if (playing === null) seek(frame);
    else show(frame);
  }

  function leave() {
    if (isInsideAnother) parent.postMessage("leave", "*");
  }

  function followAddress() {
    const [, turn = opening, seat] = /^#turn=(\d+|end)(?:&seat=([01]))?$/.exec(location.hash) ?? [];
    seenAs = scene.hasViewpoints && seat ? Number(seat) : null;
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
  eyes.forEach((eye, at) => (eye.onclick = () => lookWith(at)));
  for (const part of document.querySelectorAll(".viewpoints")) {
    part.toggleAttribute("hidden", !scene.hasViewpoints);
  }
  // The page around it is the home already.
  if (isInsideAnother) document.querySelector(".logo")?.removeAttribute("href");
  dropFocusAfterClicks();
  bindKeys({
    " ": togglePlay,
    ArrowLeft: (stride) => seek(frame - stride),
    ArrowRight: (stride) => seek(frame + stride),
    // These also work while the arrows pick a tile.
    ",": () => seek(frame - 1),
    ".": () => seek(frame + 1),
    Home: () => seek(0),
    End: () => seek(last),
    "+": () => changeSpeed(1),
    "=": () => changeSpeed(1),
    "-": () => changeSpeed(-1),
    1: panes[0].toggle,
    2: panes[1].toggle,
    v: () => lookWith(((seenAs ?? -1) + 2) % eyes.length),
    Escape: leave,
    Backspace: leave,
  });
  addEventListener("hashchange", followAddress);
  followAddress();
}
