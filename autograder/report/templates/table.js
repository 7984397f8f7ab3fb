// Sorts and filters the table of scores.
const body = document.querySelector(".sheet tbody");
const rows = [...body.rows];
const headings = [...document.querySelectorAll(".sheet thead th")];
const collator = new Intl.Collator(undefined, { numeric: true });

function sortBy(column) {
  const sign = headings[column].ariaSort === "ascending" ? -1 : 1;
  for (const heading of headings) heading.removeAttribute("aria-sort");
  headings[column].setAttribute("aria-sort", sign > 0 ? "ascending" : "descending");
  const wordy = column === 0 || column === headings.length - 1;
  const keyed = rows.map(row => {
    const text = row.cells[column].textContent;
    const number = Number(text); // a grader error is none, and sorts below every score
    return { row, key: wordy ? text : Number.isNaN(number) ? -1e9 : number };
  });
  keyed.sort((a, b) => sign * (wordy ? collator.compare(a.key, b.key) : a.key - b.key));
  body.replaceChildren();
  body.append(...keyed.map(({ row }) => row));
}

headings.forEach((heading, column) => { heading.onclick = () => sortBy(column); });

const search = document.querySelector("input[type=search]");
search.hidden = false;
search.oninput = () => {
  const wanted = search.value.trim().toLowerCase();
  for (const row of rows) row.hidden = !row.cells[0].textContent.toLowerCase().includes(wanted);
};
