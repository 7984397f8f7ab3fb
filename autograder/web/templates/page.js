// Joins the editor, the program and the buttons.
const find = id => document.getElementById(id);
const settings = JSON.parse(find("settings").dataset.json);
const python = new PythonLink();
const stage = new Stage(find("stage"), (...input) => python.give(...input));
const terminal = new Terminal(find("terminal"), line => {
  stage.give("line", null, line);
  stage.focus();
});
const work = new Work(settings, onEdit => new Editor(find("editor"), find("files"), { onEdit, onShow: offerPrograms }), {
  say,
  onTrouble: isUnsaved => { find("unsaved").hidden = !isUnsaved; },
});
let latest = 0;  // the number of the last press of Run, Check or Hand in
let nextStep = "";

function element(tag, text, more = {}) {
  return Object.assign(document.createElement(tag), { textContent: text, ...more });
}

// Text, with each name in backticks set as code.
function prose(tag, text, className = "") {
  const holder = element(tag, "", { className });
  holder.append(...text.split(/`([^`\n]+)`/).map((piece, at) => at % 2 ? element("code", piece) : piece));
  return holder;
}

function say(words, ...buttons) {
  find("notice").hidden = false;
  find("notice-words").replaceChildren(words, ...buttons);
}

function setStatus(words, isBusy = false) {
  find("status").textContent = words;
  find("stop").disabled = !isBusy;
}

function showPanel(name) {
  for (const tab of find("panels").querySelectorAll("[role=tab]")) {
    const isShown = tab.id === `${name}-tab`;
    tab.ariaSelected = isShown;
    find(tab.getAttribute("aria-controls")).hidden = !isShown;
  }
}

// Run runs the main file, or the other program whose tab is chosen, or the one chosen beside it.
function offerPrograms(shown) {
  const tabs = [...find("files").children].map(tab => tab.textContent);
  const names = new Set([...settings.programs, ...tabs.filter(name => name.endsWith(".py"))]);
  const chooser = find("program");
  const chosen = chooser.value;
  chooser.replaceChildren(...[...names].map(name => new Option(name)));
  chooser.hidden = names.size < 2;
  const isProgram = settings.programs.slice(1).includes(shown) || settings.tabs.some(tab => tab.name === shown && tab.is_extra);
  const wasShown = chosen === offerPrograms.shown && chosen !== shown;
  chooser.value = isProgram ? shown : wasShown || !names.has(chosen) ? settings.programs[0] : chosen;
  offerPrograms.shown = shown;
}

// Resolves to the outcome, or to null if it failed, was stopped or was overtaken by another press.
async function press(button, words, program) {
  const number = ++latest;
  await python.stop();
  if (number !== latest) return null;
  endRun();
  setStatus(words, true);
  find("notice").hidden = true;
  if (button === "run") beginRun();
  const files = work.files;
  if (program && !files.has(program) && work.released.get(program)?.is_extra) files.set(program, new Uint8Array());
  const outcome = await python.do(button, files, program).catch(error => ({ fault: String(error) }));
  if (number !== latest) return null;
  endRun();
  setStatus("");
  if (outcome.trouble) say(outcome.trouble);
  if (outcome.fault) {
    console.error(outcome.fault);
    say("Something went wrong in this page, not in your program. Your work is safe. Try again, and tell your instructor if it comes back.");
  }
  return outcome.trouble || outcome.fault ? null : outcome;
}

function beginRun() {
  showPanel("run");
  find("error").hidden = find("idle").hidden = true;
  work.editor.mark([]);
  terminal.clear();
  stage.begin();
  find("run-panel").focus();
}

function endRun() {
  if (stage.isLive) stage.end();
  terminal.form.hidden = true;
}

async function run() {
  const program = find("program").value;
  const outcome = await press("run", `Running ${program}`, program);
  if (!outcome) return;
  const [failure] = outcome.failures ?? [];
  setStatus(failure ? `${program} stopped with an error.` : `${program} has ended.`);
  if (failure) showError(failure);
}

function showError(failure) {
  const { message, hint, file, line, source } = failure;
  const parts = [prose("p", message)];
  if (line) {
    const place = element("button", `${file}, line ${line}`, { onclick: () => goTo(failure) });
    parts.push(element("p", ""));
    parts[1].append(place, " ", element("code", source ?? ""));
  }
  if (hint) parts.push(prose("p", `Hint: ${hint}`));
  find("error").replaceChildren(...parts);
  find("error").hidden = false;
  work.editor.mark([failure]);
  if (line) work.editor.goTo(file, line);
}

function goTo({ file, line }) {
  work.editor.goTo(file, line);
  work.editor.view.focus();
}

async function stop() {
  latest++;
  endRun();
  setStatus("Stopped.");
  find("run").focus();
  await python.stop();
}

async function check() {
  const outcome = await press("check", "Checking...");
  if (!outcome) return;
  const { failures = [], score, page } = outcome;
  nextStep = outcome.next_step ?? "";
  setStatus(score ? `${+score[0].toFixed(2)} of ${+score[1].toFixed(2)} points` : "Checked.");
  // The report has a frame of its own, which may run its player and reach nothing of this page's.
  const frame = element("iframe", "", { title: "The report", src: "report.html", sandbox: "allow-scripts" });
  frame.addEventListener("load", () => frame.contentWindow.postMessage(page, "*"), { once: true });
  find("report-panel").replaceChildren(frame);
  showPanel("report");
  work.editor.mark(failures);
  if (failures[0]?.line) work.editor.goTo(failures[0].file, failures[0].line);
}

async function handIn() {
  const outcome = await press("handin", "Making your handin...");
  if (!outcome) return;
  const name = `${settings.lab}-handin.zip`;
  find("again").onclick = () => save(name, fromBase64(outcome.handin));
  find("again").click();
  find("zip-name").textContent = name;
  find("receipt").textContent = outcome.receipt;
  find("handed").showModal();
  setStatus(`NOT SUBMITTED until you upload ${name}`);
}

function showHints(step, more = 0) {
  const [hints, seen] = [settings.hints[step], work.store.note(".hints") ?? {}];
  const count = seen[step] = Math.min(Math.max(seen[step] ?? 0, 1) + more, hints.length);
  work.store.setNote(".hints", seen);
  find("hint-step").value = step;
  find("hint-list").replaceChildren(...hints.slice(0, count).map(hint => prose("li", hint)));
  find("hint-more").hidden = count === hints.length;
}

function listFiles() {
  const editable = settings.tabs.filter(tab => !tab.is_read_only && !tab.is_extra).map(tab => tab.name);
  const names = new Set([...editable, ...work.files.keys(), ...work.copies]);
  find("file-list").replaceChildren(...[...names].map(name => {
    const shown = name.replace(/^\./, "");
    const bytes = () => work.store.files.get(name) ?? work.bytes(name);
    const row = element("li", "");
    const fetch = element("button", "Download", { ariaLabel: `Download ${shown}` });
    fetch.onclick = () => save(shown.split("/").at(-1), bytes());
    row.append(element("code", shown), fetch);
    if (!work.released.has(name)) {
      const remove = element("button", "Delete", { ariaLabel: `Delete ${shown}` });
      remove.onclick = () => confirm(`Delete ${shown}?`) && (work.remove(name), listFiles());
      row.append(remove);
    }
    return row;
  }));
}

function listen() {
  find("run").onclick = run;
  find("stop").onclick = stop;
  find("check").onclick = check;
  find("handin").onclick = handIn;
  find("dismiss").onclick = () => { find("notice").hidden = true; };
  for (const name of ["handout", "run", "report"]) find(`${name}-tab`).onclick = () => showPanel(name);
  const steps = Object.keys(settings.hints).filter(step => settings.hints[step].length);
  find("hint").hidden = !steps.length;
  find("hint-step").replaceChildren(...steps.map(step => new Option(step)));
  find("hint-step").onchange = () => showHints(find("hint-step").value);
  find("hint-more").onclick = () => showHints(find("hint-step").value, 1);
  find("hint").onclick = () => {
    showHints(steps.includes(nextStep) ? nextStep : find("hint-step").value);
    find("hints").showModal();
  };
  find("show-files").onclick = find("rescue").onclick = () => {
    listFiles();
    find("file-box").showModal();
  };
  find("open").onclick = () => find("chooser").click();
  find("chooser").onchange = async ({ target }) => {
    for (const file of [...target.files]) await work.open(file);
    target.value = "";
    find("file-box").close();
  };
  find("remove-all").onclick = () => {
    if (!confirm("Remove all of your work on this lab from this browser? Download it first if you still need it.")) return;
    work.store.removeAll();
    location.reload();
  };
  addEventListener("keydown", event => {
    if (!(event.ctrlKey || event.metaKey) || document.querySelector("dialog[open]")) return;
    const button = event.key === "Enter" ? (event.shiftKey ? "check" : "run") : event.key === "." ? "stop" : "";
    if (button) find(button).click();
    else if (event.key === "s" && !work.store.unsaved.size) say("Your work is saved in this browser as you type. Files has a copy to download.");
    else return;
    event.preventDefault();
  });
  addEventListener("beforeunload", event => work.store.unsaved.size && event.preventDefault());
  python.onMessage = message => {
    if (message.kind === "saved") work.keepSaved(message.files);
    else if (message.kind === "asking") terminal.ask();
    else {
      stage.take(message);
      for (const [kind, text] of message.speech) terminal.write(kind, text);
    }
  };
}

function greet() {
  const { store } = work;
  const main = settings.programs[0];
  find("unsaved").hidden = !store.cannotStore;
  if (store.cannotStore) return;
  const [other] = store.files.has(main) ? [] : store.elsewhere(main);
  if (other) {
    const bring = element("button", "Copy it here");
    bring.onclick = () => {
      store.copyFrom(other);
      find("notice").hidden = true;
    };
    say(`This browser has work on a lab of this name, from ${other} `, bring);
  } else if (store.files.has(main) && store.note(".release") !== settings.release) {
    const start = element("button", "Download the new starting code");
    start.onclick = () => save(`new-${main}`, encoder.encode(work.released.get(main).text));
    say("Your instructor has corrected this lab. Your own code is as you left it. ", start);
  }
  store.setNote(".release", settings.release);
}

async function start() {
  listen();
  greet();
  const lack = !("Suspending" in WebAssembly);
  find("opening").hidden = true;
  if (lack) {
    find("unsupported").hidden = false;
    find("loading").hidden = true;
    return;
  }
  try {
    await python.load(settings.assets, share => {
      find("progress").value = share * 0.9;
      find("loading-words").textContent = share < 1 ? `Loading Python: ${Math.floor(share * 100)}%` : "Starting Python...";
    });
  } catch (error) {
    say(`Python did not load (${error.message}). Check your connection, and reload this page. Your work is safe.`);
    return;
  } finally {
    find("loading").hidden = true;
  }
  for (const name of ["run", "check", "handin"]) find(name).disabled = false;
  setStatus("Ready");
}

start();
