// Plays a replay over the page, which stays as it is. The browser's Back closes it.
/* global byId, html */
/* exported theatre, watch */

const theatre = byId("theatre", HTMLDialogElement);

/** @param {{ src: string } | { srcdoc: string }} page The replay's address, or all its markup. */
function watch(page) {
  const frame = /** @type {HTMLIFrameElement} */ (html("iframe", { title: "Replay", ...page }));
  frame.onload = () => frame.contentWindow?.focus();
  theatre.querySelector("iframe")?.remove();
  theatre.append(frame);
  theatre.showModal();
  history.pushState("watching", "");
}

theatre.onclose = () => {
  if (theatre.open) return;
  theatre.querySelector("iframe")?.remove();
  if (history.state === "watching") history.back();
};
addEventListener("popstate", () => theatre.close());
// The keys belong to the replay, which may count as another site, so it tells when to leave.
addEventListener("message", ({ source, data }) => {
  if (source === theatre.querySelector("iframe")?.contentWindow && data === "leave")
    theatre.close();
});
