// One step's part of the form: its rubric, its mark and its comment.
const MOST_REUSED = 8;

function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

// The number, or NaN if it is not a mark that this step can have.
function pointsOf(step, mark) {
  const number = /^[-+]?(\d+([.,]\d{0,2})?|\.\d+)$/.test(mark) ? Number(mark.replace(",", ".")) : NaN;
  return step.most === null || number >= 0 && number <= step.most ? number : NaN;
}

class StepForm {
  constructor(entry, step, onChange) {
    Object.assign(this, { entry, step, onChange });
    const isWhole = step.most === null;
    this.boxes = step.rubric.map(() => element("input", { type: "checkbox" }));
    this.boxes.forEach((box, at) => { box.onchange = () => this.toggle(at); });
    this.mark = element("input", {
      className: "mark", inputMode: "decimal", autocomplete: "off", ariaLabel: `Mark for ${step.name}`,
      placeholder: isWhole ? "±0" : step.automatic ?? "?",
      oninput: () => this.change({ mark: this.mark.value.trim(), ticks: [] }),
    });
    this.comment = element("textarea", {
      rows: 2, placeholder: "Comment", ariaLabel: `Comment on ${step.name}`,
      oninput: () => this.change({ comment: this.comment.value }),
    });
    this.reused = element("div", { className: "reused" });
    this.notice = element("p", { className: "notice grader-error" });
    const items = step.rubric.map(([words, worth], at) => element("label", {},
      this.boxes[at], element("kbd", {}, at < 9 ? at + 1 : ""), element("span", {}, words), element("b", {}, worth)));
    const status = step.status === "failed" ? " failed" : "";
    this.root = element("section", { className: `step${status}` },
      element("div", { className: "line" },
        element("h3", {}, isWhole ? "Whole lab, + or −" : step.name), this.mark,
        element("span", {}, isWhole ? "" : `/ ${step.most}`)),
      ...items, this.notice, this.comment, this.reused);
    this.show();
  }

  get now() {
    return markOf(this.entry, this.step);
  }

  change(changes) {
    changeMark(this.entry, this.step, changes);
    this.show();
    this.onChange();
  }

  // With nothing ticked a step is unmarked, unless `isZero` says that it earns nothing.
  tick(ticks, isZero = false) {
    const worths = this.step.rubric.filter(([words]) => ticks.includes(words)).map(([, worth]) => worth);
    const sum = rounded(worths.reduce((total, worth) => total + worth, 0));
    this.change({ ticks, mark: ticks.length || isZero ? String(sum) : "" });
  }

  toggle(at) {
    const { ticks } = this.now;
    const items = this.step.rubric.map(([words]) => words);
    if (at < items.length) this.tick(items.filter((words, its) => ticks.includes(words) !== (its === at)));
  }

  giveAll() {
    if (this.step.rubric.length) this.tick(this.step.rubric.map(([words]) => words));
    else if (this.step.most !== null) this.change({ mark: String(this.step.most) });
  }

  show() {
    const { mark, comment, ticks } = this.now;
    if (this.mark.value.trim() !== mark) this.mark.value = mark;
    if (this.comment.value !== comment) this.comment.value = comment;
    this.mark.ariaInvalid = mark !== "" && Number.isNaN(pointsOf(this.step, mark));
    this.root.classList.toggle("commented", comment !== "");
    this.boxes.forEach((box, at) => { box.checked = ticks.includes(this.step.rubric[at][0]); });
    this.showOtherMark();
    if (this.root.classList.contains("current")) this.showReused();
  }

  // The gradebook may have a mark that this browser's does not correct.
  showOtherMark() {
    const known = inGradebook(this.entry, this.step);
    this.notice.hidden = !known || this.now.history.includes(known.history[0]);
    if (this.notice.hidden) return;
    const { mark, comment, ticks } = known;
    const settle = changes => this.change({ ...changes, history: [...known.history, ...this.now.history] });
    const whose = known.isStale ? "An earlier version of this work had" : "The gradebook has";
    this.notice.replaceChildren(`${whose} ${mark || "no mark"}. ${comment} `,
      element("button", { onclick: () => settle({ mark, comment, ticks }) }, "Use that"), " ",
      known.isStale ? "" : element("button", { onclick: () => settle({}) }, "Keep mine"));
  }

  // Earlier comments on this step, commonest first, that have what is being typed in them.
  showReused() {
    const lines = this.comment.value.split("\n");
    const typed = document.activeElement === this.comment ? lines.at(-1).trim().toLowerCase() : "";
    const counts = new Map();
    for (const entry of data.entries.filter(other => other !== this.entry)) {
      for (const line of markOf(entry, this.step).comment.split("\n").map(each => each.trim())) {
        if (line && !lines.includes(line)) counts.set(line, (counts.get(line) ?? 0) + 1);
      }
    }
    const known = [...counts.keys()].sort((one, other) => counts.get(other) - counts.get(one));
    const fitting = known.filter(line => typed && line.toLowerCase().includes(typed));
    const kept = fitting.length ? lines.slice(0, -1) : lines;
    this.reused.replaceChildren(...(fitting.length ? fitting : known).slice(0, MOST_REUSED).map(
      line => element("button", {
        onclick: () => this.change({ comment: [...kept, line].filter(Boolean).join("\n") }),
      }, line)));
  }
}
