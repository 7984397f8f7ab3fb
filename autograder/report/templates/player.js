// The controls of a replay, and the terminal that keeps in step with it.
const INPUT_LINGERS_MS = 600;

async function unpack(text) {
  const bytes = Uint8Array.from(atob(text), letter => letter.charCodeAt(0));
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"));
  return new Response(stream).json();
}

class Player {
  scene = new Scene();
  views = new Map();
  playing = null;

  constructor(root, reel) {
    this.find = selector => root.querySelector(selector);
    this.reel = reel;
    this.last = reel.frames.length - 1;
    this.marks = JSON.parse(root.dataset.marks);
    this.wrong = "wrong" in root.dataset;
    this.inputs = reel.inputs.map(([frame, words, window, x, y]) => ({ frame, words, window, x, y }));
    this.firstWindow = reel.frames.flat().find(([kind]) => kind === "window");
    this.slider = set(this.find("input"), { max: this.last });
    this.addTicks();
    this.listen();
    this.find(".controls").hidden = false;
    this.show(reel.opening);
    root.classList.add("ready");
  }

  addTicks() {
    const ticks = this.inputs.map(({ frame, words }) => [frame, words.split(" ")[0], words]);
    if (this.wrong) ticks.push([this.reel.opening, "wrong", "the first frame that went wrong"]);
    for (const [frame, kind, title] of ticks) {
      const tick = make("i", { class: kind, title });
      tick.style.left = `${100 * frame / (this.last || 1)}%`;
      tick.onclick = () => this.seek(frame);
      this.find(".ticks").append(tick);
    }
  }

  listen() {
    const toggle = () => this.playing === null ? this.play() : this.pause();
    this.find(".play").onclick = toggle;
    this.find(".back").onclick = () => this.seek(this.index - 1);
    this.find(".forward").onclick = () => this.seek(this.index + 1);
    this.find(".to-wrong")?.addEventListener("click", () => this.seek(this.reel.opening));
    this.slider.oninput = () => this.seek(this.slider.valueAsNumber);
    this.slider.onkeydown = event => {
      if (event.key !== " ") return;
      event.preventDefault();
      toggle();
    };
    addEventListener("resize", () => { this.find(".windows").style.minHeight = ""; });
  }

  seek(index) {
    this.pause();
    this.show(Math.max(0, Math.min(index, this.last)));
  }

  // From the frame that the page opened at, play from the start; and stop where it went wrong.
  play() {
    const { shown_at: shownAt, opening } = this.reel;
    if (this.index === this.last || this.index === opening && !this.hasPlayed) this.show(0);
    this.hasPlayed = true;
    const end = this.wrong && this.index < opening ? opening : this.last;
    let time = shownAt[this.index];
    let before = null;
    const advance = now => {
      time += Math.min(now - (before ?? now), 250) * this.find("select").value;
      before = now;
      let index = this.index;
      while (index < end && shownAt[index + 1] <= time) index++;
      if (index !== this.index) this.show(index);
      if (index === end) this.pause();
      else this.playing = requestAnimationFrame(advance);
    };
    this.playing = requestAnimationFrame(advance);
    this.find(".play").textContent = "Pause";
  }

  pause() {
    cancelAnimationFrame(this.playing);
    this.playing = null;
    this.find(".play").textContent = "Play";
  }

  show(index) {
    const { frames, shown_at: shownAt, opening } = this.reel;
    if (index < this.scene.played - 1) this.scene = new Scene();
    this.scene.playTo(frames, index);
    this.index = this.slider.value = index;
    const recent = this.inputs.filter(
      ({ frame }) => frame <= index && shownAt[index] - shownAt[frame] < INPUT_LINGERS_MS);
    this.showWindows(index === opening ? this.marks : {}, recent.slice(-3));
    this.showDialogue();
    this.showStatus(recent.at(-1));
    if (this.wrong) this.find(".first-wrong").style.visibility = index === opening ? "" : "hidden";
  }

  showWindows(marks, inputs) {
    let windows = this.scene.shown(marks);
    if (!windows.length && this.firstWindow) {
      const [, id, title, width, height] = this.firstWindow;
      windows = [{ id, title, width, height, background: "#d9d9d9", items: [], unopened: true }];
    }
    const holder = this.find(".windows");
    this.views = new Map(windows.map(({ id }) => [id, this.views.get(id) ?? new WindowView()]));
    for (const window of windows) {
      const own = inputs.filter(input => input.window === window.id);
      this.views.get(window.id).show(window, this.scene.pictures, marks[window.id], own);
    }
    arrange(holder, [...this.views.values()].map(view => view.element));
    // Never shrink, or the slider would move under the pointer as windows close.
    holder.style.minHeight = `${holder.offsetHeight}px`;
  }

  showDialogue() {
    const terminal = this.find(".terminal");
    if (!terminal) return;
    this.reel.dialogue.forEach(([frame], at) => { terminal.children[at].hidden = frame > this.index; });
    terminal.scrollTop = terminal.scrollHeight;
  }

  showStatus(input) {
    const seconds = (this.reel.clock[this.index] / 1000).toFixed(2);
    const place = `Frame ${this.index + 1} of ${this.last + 1}, ${seconds} s`;
    const source = document.getElementById(`f0-${this.scene.line}`)?.textContent.trim();
    this.find(".place").textContent = place;
    this.find(".input").textContent = input?.words ?? "";
    this.find(".cause").textContent = source ? `line ${this.scene.line}: ${source}` : "";
    this.slider.setAttribute("aria-valuetext", input ? `${place}, ${input.words}` : place);
  }
}

function startPlayers(parent) {
  for (const root of parent.querySelectorAll(".player:has(.controls)")) {
    unpack(root.dataset.reel).then(reel => { root.player = new Player(root, reel); });
  }
}

startPlayers(document);
