// Plays a loss over the feedback page. Each is a whole replay page, kept as a JSON string.

const theatre = /** @type {HTMLDialogElement} */ (document.getElementById("theatre"));

/** @param {string} page */
function watch(page) {
  const frame = Object.assign(document.createElement("iframe"), { title: "Replay", srcdoc: page });
  frame.onload = () => {
    // The keys belong to the replay now, and the dialog no longer hears them.
    frame.contentWindow?.addEventListener("keydown", ({ key }) => {
      if (key === "Escape") theatre.close();
    });
    frame.contentWindow?.focus();
  };
  theatre.querySelector("iframe")?.remove();
  theatre.append(frame);
  theatre.showModal();
}

theatre.onclose = () => {
  if (!theatre.open) theatre.querySelector("iframe")?.remove();
};

for (const card of document.querySelectorAll("[data-page]")) {
  const page = document.getElementById(card.getAttribute("data-page") ?? "");
  card.addEventListener("click", () => watch(JSON.parse(page?.textContent ?? '""')));
}
