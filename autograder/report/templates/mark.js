// Shows one piece of work at a time, and takes the marker's keys.
const byId = id => document.getElementById(id);
const placeKey = `${data.key} place`;
let place = 0;
let forms = [];
let current = null;

function scoreOf(entry, step) {
  const { mark } = markOf(entry, step);
  return mark === "" ? step.automatic ?? NaN : pointsOf(step, mark);
}

function totalOf(entry) {
  return rounded(entry.steps.reduce((total, step) => total + scoreOf(entry, step), 0));
}

const isMarked = entry => !Number.isNaN(totalOf(entry));

function showProgress() {
  const entry = data.entries[place];
  const most = rounded(entry.steps.reduce((total, step) => total + step.most, 0));
  byId("total").textContent = `${isMarked(entry) ? Math.max(0, totalOf(entry)) : "?"} / ${most}`;
  const marked = data.entries.map(isMarked);
  data.entries.forEach((each, at) => {
    const words = `${marked[at] ? "✓" : "○"} ${at + 1}. ${each.label}`;
    if (byId("who").options[at].text !== words) byId("who").options[at].text = words;
  });
  const unsaved = ownMarks().filter(([, mark]) => mark.isUnsaved).length;
  byId("progress").textContent = `${marked.filter(Boolean).length} of ${marked.length} have a total`
    + (unsaved ? `, ${unsaved} ${unsaved === 1 ? "change" : "changes"} to save` : "");
}

function choose(form) {
  if (!form || form === current) return;
  current = form;
  for (const each of forms) each.root.classList.toggle("current", each === form);
  form.showReused();
  form.root.scrollIntoView({ block: "nearest" });
}

const needsPerson = form => form.step.automatic === null;

function showWork(at) {
  if (at < 0 || at >= data.entries.length) return;
  const entry = data.entries[place = at];
  write(placeKey, entry.student);
  byId("work").querySelector(".player")?.player?.pause();
  byId("work").innerHTML = entry.html; // labkit escaped it, and the page's policy runs no script in it
  byId("work").querySelectorAll("pre.code").forEach(colour);
  byId("work").scrollTop = 0;
  startPlayers(byId("work"));
  byId("who").selectedIndex = at;
  byId("label").textContent = entry.label;
  byId("remarks").replaceChildren(...entry.remarks.map(words => element("span", { className: "chip waiting" }, words)));
  byId("done").hidden = true;
  forms = entry.steps.map(step => new StepForm(entry, step, showProgress));
  for (const form of forms) {
    form.root.onclick = () => choose(form);
    form.root.addEventListener("focusin", () => choose(form));
  }
  byId("steps").replaceChildren(...forms.map(form => form.root));
  choose(forms.find(needsPerson) ?? forms.find(form => form.step.status === "failed") ?? forms.at(-1));
  showProgress();
  leaveField();
}

function leaveField() {
  byId("work").focus({ preventScroll: true });
}

// To the next step that a person marks, and after the last of those to the next student.
function goOn() {
  const later = forms.slice(forms.indexOf(current) + 1).find(needsPerson);
  if (later) choose(later);
  else if (place + 1 < data.entries.length) showWork(place + 1);
  else byId("done").hidden = false;
}

function nextUnmarked() {
  const order = data.entries.map((_, step) => (place + 1 + step) % data.entries.length);
  showWork(order.find(at => !isMarked(data.entries[at])) ?? place);
}

function typeIn(field) {
  field.focus();
  if (field === current.mark) field.select();
  else field.selectionStart = field.value.length;
}

function replay() {
  byId("work").querySelector(".player")?.scrollIntoView({ block: "nearest" });
  byId("work").querySelector(".player .play")?.click();
}

function save() {
  saveFile();
  showProgress();
}

const KEYS = {
  Enter: goOn,
  ArrowRight: () => showWork(place + 1),
  ArrowLeft: () => showWork(place - 1),
  ArrowDown: () => choose(forms[forms.indexOf(current) + 1]),
  ArrowUp: () => choose(forms[forms.indexOf(current) - 1]),
  n: () => showWork(place + 1),
  p: () => showWork(place - 1),
  u: nextUnmarked,
  a: () => current.giveAll(),
  0: () => current.tick([], true),
  c: () => typeIn(current.comment),
  m: () => typeIn(current.mark),
  w: () => typeIn(forms.at(-1).mark),
  r: replay,
  s: save,
};
for (let digit = 1; digit <= 9; digit++) KEYS[digit] = () => current.toggle(digit - 1);

// What a key does here, or nothing if the browser should have it.
function actionFor({ key, target, shiftKey }) {
  if (key === "Escape") return leaveField;
  if (target.matches("textarea, .mark")) {
    if (key === "Enter" && !shiftKey) return leaveField;
    const isAtEnd = target === current.comment && target.selectionStart === target.value.length;
    return key === "ArrowDown" && isAtEnd && (() => current.reused.firstChild?.focus());
  }
  if (target.matches(".reused button")) {
    if (key === "ArrowDown") return () => target.nextSibling?.focus();
    if (key === "ArrowUp") return () => (target.previousSibling ?? current.comment).focus();
    if (key === "Enter") return () => { target.click(); leaveField(); };
  }
  if (key === "Enter" && target.matches("button, a, summary")) return null;
  if (key.startsWith("Arrow") && target.matches("select, [type=range]")) return null;
  const name = key.length === 1 ? key.toLowerCase() : key;
  return Object.hasOwn(KEYS, name) && KEYS[name];
}

addEventListener("keydown", event => {
  const action = !(event.ctrlKey || event.metaKey || event.altKey || event.isComposing) && actionFor(event);
  if (!action) return;
  event.preventDefault();
  action();
});
addEventListener("storage", () => { // another tab has marked something
  for (const form of forms) form.show();
  showProgress();
});
addEventListener("beforeunload", event => {
  if ([...unstored.values()].some(mark => mark?.isUnsaved)) event.preventDefault();
});
byId("who").append(...data.entries.map(() => new Option()));
byId("who").onchange = () => showWork(byId("who").selectedIndex);
byId("previous").onclick = KEYS.p;
byId("next").onclick = KEYS.n;
byId("save").onclick = () => { save(); leaveField(); };
showWork(Math.max(0, data.entries.findIndex(entry => entry.student === read(placeKey))));
