// Sorts and filters the table of scores. Both are kept in the history, so Back finds them.
const sheet = document.querySelector(".sheet");
const body = sheet.querySelector("tbody");
const headings = [...sheet.querySelectorAll("thead th")];
const search = document.querySelector("input[type=search]");
const collator = new Intl.Collator("en", { numeric: true, sensitivity: "base" });
const PLAIN_LETTERS = [..."abcdefghijklmnopqrstuvwxyz", "ae", "oe", "ss"];
const view = { column: 0, sign: 1, wanted: "", scroll: 0, ...history.state };

// Without case, accents or punctuation: "José Ø'Neil" is "jose oneil".
function plain(text) {
  return text.normalize("NFKD").toLowerCase().replace(/[^\p{L}\p{N}\s]/gu, "").replace(
    /[^\0-~]/gu, letter => PLAIN_LETTERS.find(one => !collator.compare(one, letter)) ?? letter);
}

const rows = [...body.rows].map(row => {
  const words = [...row.querySelectorAll("th, .chip")].map(part => part.textContent);
  const text = ` ${words.join(" ")}`;
  return { row, words: plain(text + text.replace(/\p{P}/gu, " ")) }; // O'Neil is oneil and neil
});

function sort() {
  const { column, sign } = view;
  for (const heading of headings) heading.removeAttribute("aria-sort");
  headings[column].setAttribute("aria-sort", sign > 0 ? "ascending" : "descending");
  const wordy = "words" in headings[column].dataset;
  const keyed = rows.map(({ row }) => {
    const text = row.cells[column].textContent;
    const number = Number(text); // no score is no number, and sorts below every score
    return { row, key: wordy ? text : Number.isNaN(number) ? -1e9 : number };
  });
  keyed.sort((a, b) => sign * (wordy ? collator.compare(a.key, b.key) : a.key - b.key));
  body.replaceChildren(...keyed.map(({ row }) => row));
}

function filter() {
  // Letters match from a word's start, so "late" does not find Slater. Digits and Chinese match anywhere.
  const fits = (words, word) => words.includes(/^[a-z]/.test(word) ? ` ${word}` : word);
  const wanted = plain(view.wanted).split(/\s+/);
  for (const { row, words } of rows) row.hidden = !wanted.every(word => fits(words, word));
  const found = rows.filter(({ row }) => !row.hidden).length;
  document.querySelector("#scores [role=status]").textContent =
    found < rows.length ? `${found} of ${rows.length} match “${view.wanted.trim()}”` : "";
}

function remember() {
  history.replaceState({ ...view, scroll: sheet.scrollTop }, "");
}

headings.forEach((heading, column) => {
  heading.onclick = () => {
    view.sign = column === view.column ? -view.sign : 1;
    view.column = column;
    sort();
  };
});
search.oninput = () => {
  view.wanted = search.value;
  filter();
  remember();
};
addEventListener("click", remember);
addEventListener("hashchange", remember);

let folded = [];
addEventListener("beforeprint", () => {
  folded = [...document.querySelectorAll("details:not([open])")];
  for (const details of folded) details.open = true;
});
addEventListener("afterprint", () => {
  for (const details of folded) details.open = false;
});

if (!headings[view.column]) view.column = 0; // the lab has lost a step since
search.hidden = false;
search.value = view.wanted;
sort();
filter();
sheet.scrollTop = view.scroll;
