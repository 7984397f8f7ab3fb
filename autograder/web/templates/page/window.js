// The running program's windows, and what the player does in them.
const KEYSYMS = {
  Enter: "Return", Backspace: "BackSpace", Escape: "Escape", Delete: "Delete", Home: "Home", End: "End",
  ArrowUp: "Up", ArrowDown: "Down", ArrowLeft: "Left", ArrowRight: "Right", PageUp: "Prior", PageDown: "Next",
};
const ARROWS = { ArrowUp: [0, -1], ArrowDown: [0, 1], ArrowLeft: [-1, 0], ArrowRight: [1, 0] };
const POINTER_STEP = 12;  // pixels

class LiveWindow extends WindowView {
  boxes = new Map();
  pointer = null;  // where the keyboard has put it

  constructor(id, give) {
    super();
    Object.assign(this, { id, give });
    const close = element("button", "×", { title: "Close this window" });
    close.ariaLabel = close.title;
    close.onclick = () => give("close", id);
    const access = { tabindex: 0, role: "application", "aria-describedby": "window-help" };
    this.holder = make("div", { class: "holder", ...access }, this.svg);
    const top = make("div", { class: "top" }, this.bar, close);
    this.frame = make("div", { class: "live" }, top, this.holder);
    this.svg.onpointerdown = event => {
      if (event.button === 0) this.point("click", this.spotOf(event));
    };
    // As in Tk, a click on the picture leaves the keyboard in its text box.
    this.svg.onmousedown = event => {
      event.preventDefault();
      if (!this.holder.contains(document.activeElement)) this.focus();
    };
    this.svg.onpointermove = event => this.point("hover", this.spotOf(event));
    this.holder.onkeydown = event => this.press(event);
  }

  focus() {
    const [firstBox] = this.boxes.values();
    (firstBox ?? this.holder).focus();
  }

  spotOf({ clientX, clientY }) {
    const { left, top, width, height } = this.svg.getBoundingClientRect();
    return [(clientX - left) * this.width / width, (clientY - top) * this.height / height];
  }

  point(kind, [x, y]) {
    this.give(kind, this.id, "", Math.round(x), Math.round(y));
  }

  press(event) {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const isTyping = event.target !== this.holder;
    const keysym = KEYSYMS[event.key] ?? ([...event.key].length === 1 ? event.key : "");
    if (!keysym || (isTyping && !["Return", "Escape", "Up", "Down"].includes(keysym))) return;
    event.preventDefault();
    const isForPointer = event.shiftKey && (event.key in ARROWS || event.key === "Enter");
    if (isForPointer && !isTyping) this.movePointer(event.key);
    else this.give("key", this.id, keysym);
  }

  movePointer(key) {
    const [x, y] = this.pointer ?? [this.width / 2, this.height / 2];
    const [dx, dy] = ARROWS[key] ?? [0, 0];
    const within = (value, size) => Math.max(0, Math.min(value, size - 1));
    this.pointer = [
      within(x + dx * POINTER_STEP, this.width), within(y + dy * POINTER_STEP, this.height),
    ];
    this.point(key === "Enter" ? "click" : "hover", this.pointer);
    this.showPointer();
  }

  showPointer() {
    if (this.pointer) this.inputs.replaceChildren(ring({ x: this.pointer[0], y: this.pointer[1] }, 1));
  }

  render(window, pictures) {
    this.show(window, pictures, "", []);
    this.showPointer();
    [this.width, this.height] = [window.width || 1, window.height || 1];
    this.holder.ariaLabel = window.title;
    this.frame.style.setProperty("--width", this.width);
    this.frame.style.setProperty("--height", this.height);
    this.frame.classList.toggle("closed", Boolean(window.closed));
  }

  // `isCurrent` is false while some of the player's typing has yet to reach the program.
  showBoxes(boxes, isCurrent) {
    const hadFocus = this.holder.contains(document.activeElement);
    for (const [item, input] of this.boxes) {
      if (boxes.some(box => box.item === item)) continue;
      input.remove();
      this.boxes.delete(item);
    }
    for (const { item, box: [left, top, right, bottom], text } of boxes) {
      const isNew = !this.boxes.has(item);
      if (isNew) this.boxes.set(item, this.newBox(item));
      const input = this.boxes.get(item);
      const sides = { left, top, across: right - left, down: bottom - top };
      for (const [side, pixels] of Object.entries(sides)) input.style.setProperty(`--${side}`, pixels);
      if ((isNew || isCurrent) && input.value !== text) input.value = text;
      if (isNew && this.boxes.size === 1 && hadFocus) {
        input.focus();
        input.select();
      }
    }
    if (hadFocus && !this.holder.contains(document.activeElement)) this.holder.focus();
  }

  newBox(item) {
    const input = element("input", "", { autocapitalize: "off", autocomplete: "off", spellcheck: false });
    input.ariaLabel = `Text box ${this.boxes.size + 1}`;
    input.oninput = () => this.give("fill", this.id, input.value, 0, 0, item);
    this.holder.append(input);
    return input;
  }
}

class Stage {
  constructor(element, give) {
    this.element = element;
    this.give = (...input) => {
      if (!this.isLive) return;
      this.sent++;
      if (input[0] === "fill") this.lastFill = this.sent;
      give(...input);
    };
  }

  begin() {
    Object.assign(this, { scene: new Scene(), views: new Map(), boxes: [], isLive: true });
    this.sent = this.taken = this.lastFill = 0;  // these count the player's inputs
    this.element.replaceChildren();
    this.element.classList.remove("ended");
  }

  end() {
    this.isLive = false;
    this.boxes = [];
    this.render();
    this.element.classList.add("ended");
  }

  take({ changes, boxes, taken }) {
    for (const change of changes) this.scene.apply(...change);
    Object.assign(this, { boxes, taken });
    this.request ||= requestAnimationFrame(() => this.render());
  }

  render() {
    cancelAnimationFrame(this.request);
    this.request = 0;
    const windows = this.scene.shown({});
    const opened = windows.filter(({ id }) => !this.views.has(id));
    const viewOf = id => this.views.get(id) ?? new LiveWindow(id, this.give);
    this.views = new Map(windows.map(({ id }) => [id, viewOf(id)]));
    for (const window of windows) this.views.get(window.id).render(window, this.scene.pictures);
    arrange(this.element, [...this.views.values()].map(view => view.frame));
    // Take the keyboard for a new window, but not from someone who is typing code or an answer.
    const isTyping = document.activeElement?.closest(".cm-editor, form:not([hidden]) #answer");
    if (opened.length && this.isLive && !isTyping) this.focus();
    for (const [id, view] of this.views) {
      view.showBoxes(this.boxes.filter(box => box.window === id), this.taken >= this.lastFill);
    }
  }

  focus() {
    [...this.views.values()].at(-1)?.focus();
  }
}
