// Sorts a table by the column whose heading is pressed. Ties keep the order of the ranking.

const NAME_ORDER = new Intl.Collator(undefined, { numeric: true });

/**
 * @param {HTMLTableCellElement} heading
 * @param {HTMLTableRowElement[]} ranked The table's rows as the page came.
 */
function sortedBy(heading, ranked) {
  const sign = heading.ariaSort === "ascending" ? 1 : -1;
  /** @type {(a: string, b: string) => number} */
  const compare = heading.matches(".name")
    ? NAME_ORDER.compare
    : (a, b) => parseFloat(a) - parseFloat(b);
  /** @param {HTMLTableRowElement} row */
  const text = (row) => row.cells[heading.cellIndex].textContent ?? "";
  return [...ranked].sort((a, b) => sign * compare(text(a), text(b)));
}

for (const table of document.querySelectorAll("table")) {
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
