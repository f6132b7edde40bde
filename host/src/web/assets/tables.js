// Sorts a table by the column whose heading is pressed, and finds entries as the reader types.

const NAME_ORDER = new Intl.Collator(undefined, { numeric: true });
const LETTER_ORDER = new Intl.Collator("en", { sensitivity: "base" });
const PLAIN_LETTERS = [..."abcdefghijklmnopqrstuvwxyz", "ae", "oe"];

/**
 * Ties keep the order of the ranking.
 * @param {HTMLTableCellElement} heading
 * @param {HTMLTableRowElement[]} ranked The table's rows as the page came.
 */
function sortedBy(heading, ranked) {
  const sign = heading.ariaSort === "ascending" ? 1 : -1;
  // Staff have no rank, and come after those who do.
  /** @param {string} text */
  const number = (text) => (isNaN(parseFloat(text)) ? Number.MAX_VALUE : parseFloat(text));
  /** @type {(a: string, b: string) => number} */
  const compare = heading.matches(".name") ? NAME_ORDER.compare : (a, b) => number(a) - number(b);
  /** @param {HTMLTableRowElement} row */
  const text = ({ cells: { [heading.cellIndex]: cell } }) => cell.dataset.value ?? cell.textContent;
  return [...ranked].sort((a, b) => sign * compare(text(a), text(b)));
}

/** @param {HTMLTableElement} table */
function makeSortable(table) {
  const ranked = [...table.tBodies[0].rows];
  const headings = [...table.rows[0].cells].filter((heading) => heading.dataset.first);
  for (const heading of headings) {
    heading.onclick = () => {
      const reversed = heading.ariaSort === "ascending" ? "descending" : "ascending";
      const order = heading.ariaSort ? reversed : heading.getAttribute("data-first");
      for (const other of headings) other.ariaSort = other === heading ? order : null;
      table.tBodies[0].append(...sortedBy(heading, ranked));
    };
  }
}

/**
 * Text without the case and the accents, which a reader should not have to type.
 * @param {string} text
 */
function folded(text) {
  const bare = text.normalize("NFKD").replace(/\p{M}/gu, "").toUpperCase().toLowerCase();
  // Unicode does not take ł or ø apart, but sorts them as their letters.
  /** @param {string} letter */
  const plain = (letter) => PLAIN_LETTERS.find((it) => !LETTER_ORDER.compare(it, letter)) ?? letter;
  return bare.replace(/[^ -~]/gu, plain);
}

/** @param {HTMLFormElement} form */
function makeSearch(form) {
  const [box, answer] = /** @type {HTMLInputElement[]} */ ([...form.elements]);
  /** @param {string} text */
  const wordsOf = (text) => folded(text).split(/\s+/).filter(Boolean);
  const items = [...document.querySelectorAll("[data-searched] > *")].map((item) => {
    const parts = [...item.querySelectorAll("a, small, bdi")];
    return { item, names: parts.map((part) => wordsOf(part.textContent).join(" ")) };
  });
  const shown = () => items.filter(({ item }) => !item.hasAttribute("hidden"));
  box.oninput = () => {
    const words = wordsOf(box.value);
    for (const { item, names } of items) {
      item.toggleAttribute("hidden", !words.every((word) => names.join(" ").includes(word)));
    }
    document.body.classList.toggle("searching", words.length > 0);
    answer.value = words.length > 0 ? `${shown().length} of ${items.length}` : "";
  };
  form.onsubmit = (event) => {
    event.preventDefault();
    const exact = shown().filter(({ names }) => names.includes(wordsOf(box.value).join(" ")));
    const best = exact.length > 0 ? exact : shown();
    const link = best[0]?.item.querySelector("a");
    if (best.length === 1) link?.click();
    else link?.focus();
  };
  form.hidden = false;
}

document.querySelectorAll("table").forEach(makeSortable);
[...document.forms].filter((form) => form.id === "search").forEach(makeSearch);
