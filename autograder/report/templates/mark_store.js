// Keeps each mark in the browser as it is made, and writes them all as CSV.
// Each has a key of its own, so two tabs overwrite nothing but the same step of the same work.
const data = JSON.parse(document.getElementById("data").textContent);
const taken = new Set(data.taken);
const unstored = new Map(); // what the browser would not keep

function read(key) {
  if (unstored.has(key)) return unstored.get(key);
  try {
    return JSON.parse(localStorage.getItem(key));
  } catch {
    return null;
  }
}

function write(key, value) {
  try {
    if (value === null) localStorage.removeItem(key);
    else localStorage.setItem(key, JSON.stringify(value));
    unstored.delete(key);
  } catch {
    unstored.set(key, value);
    document.getElementById("warning").hidden = false;
  }
}

function keyOf(entry, step) {
  return JSON.stringify([data.key, entry.student, entry.work, step.name]);
}

function inGradebook(entry, step) {
  return Object.hasOwn(entry.marks, step.name) ? entry.marks[step.name] : null;
}

// As a Row's token in rows.py: the name by which later marks correct this one.
function tokenOf(own) {
  return `${own.token}_${own.mark && rounded(Number(own.mark.replace(",", ".")))}`;
}

function rounded(number) {
  return Math.round(number * 100) / 100;
}

// This browser's mark until the gradebook has taken it in, and then the gradebook's.
function markOf(entry, step) {
  const own = read(keyOf(entry, step));
  if (own && (own.isUnsaved || !taken.has(tokenOf(own)))) {
    if (own.most === step.most || !own.most || !Number(own.mark)) return own;
    return { ...own, mark: String(rounded(own.mark * step.most / own.most)) }; // its points have changed
  }
  const known = inGradebook(entry, step);
  return known && !known.isStale ? known : { mark: "", comment: "", ticks: [], history: [] };
}

// The history names the marks that this one corrects, so that they do not count as disagreeing.
function changeMark(entry, step, changes) {
  const old = markOf(entry, step);
  const token = old.isUnsaved ? old.token : `m${Math.random().toString(36).slice(2, 12)}`;
  const wasSaved = old.token && !old.isUnsaved;
  const history = wasSaved ? [tokenOf(read(keyOf(entry, step))), ...old.history] : old.history;
  const { student, work } = entry;
  write(keyOf(entry, step), {
    ...old, history, ...changes, student, work, step: step.name, most: step.most, token, isUnsaved: true,
  });
}

// Every mark made here, by key, but none for work that this page has a newer version of.
function ownMarks() {
  const keys = new Set(unstored.keys());
  try {
    for (const key of Object.keys(localStorage)) keys.add(key);
  } catch { /* then `unstored` has them all */ }
  const prefix = `${JSON.stringify([data.key]).slice(0, -1)},`;
  const works = new Map(data.entries.map(entry => [entry.student, entry.work]));
  return [...keys].filter(key => key.startsWith(prefix)).sort()
    .map(key => [key, read(key)])
    .filter(([, mark]) => mark && (works.get(mark.student) ?? mark.work) === mark.work);
}

// As csv_cell in tables.py: an apostrophe keeps a spreadsheet from running text as a formula.
function csvCell(text) {
  if (/^[-+]?[\d.]+$/.test(text)) return text;
  const inert = text.replace(/(^|;|\n)(?=['\s"]*[=+\-@＝＋－＠])/g, "$1'");
  return /[",;\n\r\t]/.test(inert) ? `"${inert.replaceAll('"', '""')}"` : inert;
}

function saveFile() {
  const rows = [["student", "step", "mark", "comment", "out of", "ticks", "work", "history"]];
  for (const [key, own] of ownMarks()) {
    const ticks = own.ticks.map(item => item.trim()).join(" | ");
    const history = [own.token, ...own.history].join(" ");
    rows.push([own.student, own.step, own.mark, own.comment.trim(), `${own.most ?? ""}`, ticks, own.work, history]);
    write(key, { ...own, isUnsaved: false });
  }
  const text = rows.map(row => `${row.map(csvCell).join(",")}\r\n`).join("");
  const link = document.createElement("a");
  // Excel needs the byte order mark to read it as UTF-8.
  link.href = URL.createObjectURL(new Blob([`\ufeff${text}`], { type: "text/csv" }));
  link.download = data.file;
  link.click();
}
