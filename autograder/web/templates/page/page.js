// Joins the editor, the program and the buttons.
const settings = JSON.parse(find("settings").dataset.json);
const python = new PythonLink();
const stage = new Stage(find("stage"), (...input) => python.give(...input));
const terminal = new Terminal(find("terminal"), line => {
  stage.give("line", null, line);
  find("run-panel").focus();
  stage.focus();
});
const work = new Work(settings, { onChoose: chooseProgram, onTabs: offerPrograms });
const hintBox = new HintBox(settings.hints, work.store);
let jobFiles;  // the files as the running program last saw them
let troubleLine;  // the notice of why the last job could not be done

function setStatus(words, isBusy = false) {
  find("status").textContent = words;
  if (!isBusy && document.activeElement === find("stop")) find("run").focus();
  find("stop").disabled = !isBusy;
}

function showPanel(name) {
  for (const tab of find("panels").querySelectorAll("[role=tab]")) {
    const isShown = tab.id === `${name}-tab`;
    tab.ariaSelected = isShown;
    find(tab.getAttribute("aria-controls")).hidden = !isShown;
  }
}

function offerPrograms() {
  const own = work.editor.names.filter(name => name.endsWith(".py") && !work.fixed.has(name));
  const names = [...new Set([...settings.programs, ...own])];
  const chooser = find("program");
  const chosen = names.includes(chooser.value) ? chooser.value : work.main;
  chooser.replaceChildren(...names.map(name => new Option(name, name)));
  chooser.value = chosen;
  chooser.hidden = names.length < 2;
}

// To choose a program's tab is to choose it for Run. Any other tab stands for the main file.
function chooseProgram(tab) {
  const isProgram = settings.programs.includes(tab) || work.released.get(tab)?.is_extra;
  find("program").value = isProgram ? tab : work.main;
}

// Resolves to the outcome, or to null if it failed, was stopped or was overtaken by another press.
async function press(button, words, program) {
  endRun();
  unsay(troubleLine);
  setStatus(words, true);
  if (button === "run") beginRun();
  const outcome = await python.do(button, () => filesFor(program), program);
  if (!outcome) return null;
  endRun();
  setStatus("");
  if (outcome.trouble) troubleLine = say(outcome.trouble);
  if (outcome.fault) {
    console.error(outcome.fault);
    troubleLine = say("Something went wrong in this page, not in your program. Your work is safe. "
      + "Try again, and tell your instructor if it comes back.");
  }
  return outcome.trouble || outcome.fault ? null : outcome;
}

function filesFor(program) {
  work.store.catchUp();
  jobFiles = work.files;
  if (work.released.get(program)?.is_extra) jobFiles.set(program, bytesOf(work.text(program)));
  return jobFiles;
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

// A student who is typing keeps their place.
function pointAt({ file, line }) {
  if (line && !work.editor.view.hasFocus) work.editor.goTo(file, line);
}

function showError(failure) {
  const { message, hint, file, line, source } = failure;
  const box = find("error");
  box.replaceChildren(prose("p", message));
  if (line) {
    const place = element("p", "");
    const button = element("button", `${file}, line ${line}`);
    button.onclick = () => {
      work.editor.goTo(file, line);
      work.editor.view.focus();
    };
    place.append(button, " ", element("code", source ?? ""));
    box.append(place);
  }
  if (hint) box.append(prose("p", `Hint: ${hint}`));
  box.hidden = false;
  work.editor.mark([failure]);
  pointAt(failure);
}

async function stop() {
  endRun();
  setStatus("Stopped.");
  await python.stop();
}

async function check() {
  const outcome = await press("check", "Checking...");
  if (!outcome) return;
  const { failures = [], score, page } = outcome;
  hintBox.nextStep = outcome.next_step ?? "";
  setStatus(score ? `${+score[0].toFixed(2)} of ${+score[1].toFixed(2)} points` : "Checked.");
  // The report has a frame of its own, which may run its player and reach nothing of this page's.
  const sandbox = "allow-scripts allow-popups allow-popups-to-escape-sandbox";
  const frame = element("iframe", "", { title: "The report", src: "report.html", sandbox });
  frame.addEventListener("load", () => frame.contentWindow.postMessage(page, "*"), { once: true });
  find("report-panel").replaceChildren(frame);
  showPanel("report");
  work.editor.mark(failures);
  if (failures.length) pointAt(failures[0]);
}

async function handIn() {
  const outcome = await press("handin", "Making your handin...");
  if (!outcome) return;
  const name = `${settings.lab}-handin.zip`;
  find("again").onclick = () => download(name, fromBase64(outcome.handin));
  find("again").click();
  find("zip-name").textContent = name;
  find("receipt").textContent = outcome.receipt;
  find("handed").showModal();
  setStatus(`NOT SUBMITTED until you upload ${name}`);
}

function takeShortcut(event) {
  if (!(event.ctrlKey || event.metaKey) || document.querySelector("dialog[open]")) return;
  if (event.key === "Enter") find(event.shiftKey ? "check" : "run").click();
  else if (event.key === ".") find("stop").click();
  else if (event.key === "s") find("show-files").click();
  else return;
  event.preventDefault();
}

function takeMessage(message) {
  if (message.kind === "saved") {
    work.keepSaved(message.files, jobFiles);
  } else if (message.kind === "asking") {
    terminal.ask();
  } else {
    stage.take(message);
    for (const [kind, text] of message.speech) terminal.write(kind, text);
  }
}

// The handout's links to other pages open beside the lab, and the shortcuts work while it is read.
function adoptHandout() {
  const handout = find("handout").contentDocument;
  for (const link of handout?.querySelectorAll("a[href]:not([href^='#'])") ?? []) link.target = "_blank";
  handout?.addEventListener("keydown", takeShortcut);
}

function listen() {
  find("run").onclick = run;
  find("stop").onclick = stop;
  find("check").onclick = check;
  find("handin").onclick = handIn;
  find("dismiss").onclick = () => [...find("notice-words").children].forEach(unsay);
  for (const name of ["handout", "run", "report"]) find(`${name}-tab`).onclick = () => showPanel(name);
  find("handout").onload = adoptHandout;
  adoptHandout();
  addEventListener("keydown", takeShortcut);
  addEventListener("beforeunload", event => {
    if (work.store.unsaved.size) event.preventDefault();
  });
  python.onMessage = takeMessage;
}

// Tell of a corrected release, or of work that was done at another address on this host.
function greet() {
  const { store } = work;
  if (!work.files.size) {
    for (const folder of store.otherFolders) {
      const line = say(`This browser has work on a lab of this name, from ${folder}`, "Copy it here", () => {
        unsay(line);
        for (const [name, data] of store.filesIn(folder)) work.replace(name, data, `${name} was replaced.`);
      });
    }
  } else if (![undefined, settings.release].includes(store.note(".release"))) {
    say("Your instructor has corrected this lab. Your own code is as you left it. "
      + "Files has the new starting code, to compare with yours.");
  }
  store.setNote(".release", settings.release);
}

function showProgress(share) {
  find("progress").value = share * 0.9;
  const words = share < 1 ? `Loading Python: ${Math.floor(share * 100)}%` : "Starting Python...";
  find("loading-words").textContent = words;
}

async function start() {
  new FileBox(work, settings.given);
  offerPrograms();
  listen();
  greet();
  if (location.protocol === "file:") return;
  find("opening").hidden = true;
  if (!globalThis.WebAssembly?.Suspending) {
    find("unsupported").hidden = false;
    return;
  }
  find("loading").hidden = false;
  try {
    await python.load(settings.assets, showProgress);
  } catch (error) {
    say(`Python did not load (${error.message}). Check your connection, and reload this page. `
      + "Your work is safe.");
    return;
  } finally {
    find("loading").hidden = true;
  }
  for (const name of ["run", "check", "handin"]) find(name).disabled = false;
  setStatus("Ready");
}

start();
