// Each game on a feedback page is a whole replay page, kept as a JSON string.
/* global byId, watch */

for (const card of document.querySelectorAll("[data-page]")) {
  const { text } = byId(card.getAttribute("data-page") ?? "", HTMLScriptElement);
  card.addEventListener("click", () => watch({ srcdoc: JSON.parse(text) }));
}
