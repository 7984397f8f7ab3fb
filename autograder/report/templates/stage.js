// Plays a reel's changes on plain data, then brings the SVG into line with it.
// All markup arrives escaped, and the page's policy would run no script in it anyway.
const MOST_WINDOWS = 4;

function make(tag, attributes = {}, ...children) {
  const drawn = !["div", "i"].includes(tag);
  const element = drawn ? document.createElementNS("http://www.w3.org/2000/svg", tag)
    : document.createElement(tag);
  element.append(...children);
  return set(element, attributes);
}

function set(element, attributes) {
  for (const [name, value] of Object.entries(attributes)) {
    if (element.getAttribute(name) !== String(value)) element.setAttribute(name, value);
  }
  return element;
}

function arrange(parent, children) {
  const wanted = new Set(children);
  for (const child of [...parent.children]) if (!wanted.has(child)) child.remove();
  let next = parent.firstElementChild;
  for (const child of children) {
    if (child === next) next = next.nextElementSibling;
    else parent.insertBefore(child, next);
  }
}

class Scene {
  windows = new Map();
  pictures = new Map();
  played = 0;
  line = 0;

  playTo(frames, index) {
    while (this.played <= index) {
      this.line = 0;
      for (const change of frames[this.played++]) this.apply(...change);
    }
  }

  apply(kind, id, ...rest) {
    const window = this.windows.get(id);
    if (kind === "picture") {
      this.pictures.set(id, `data:image/png;base64,${rest[0]}`);
    } else if (kind === "window") {
      const [title, width, height, background] = rest;
      const items = window?.items ?? new Map();
      this.windows.set(id, { id, title, width, height, background, items });
    } else if (window) {
      this[kind](window, ...rest);
    }
  }

  close(window) {
    window.closed = true;
  }

  put(window, id, markup, line) {
    window.items.set(id, { markup, x: 0, y: 0 });
    this.line = line;
  }

  move(window, ids, dx, dy, line) {
    for (const id of ids) {
      const item = window.items.get(id);
      if (item) {
        item.x += dx;
        item.y += dy;
      }
    }
    this.line = line;
  }

  delete(window, ids) {
    for (const id of ids) window.items.delete(id);
  }

  restack(window, ids, below) {
    const items = window.items;
    const lifted = ids.filter(id => items.has(id)).map(id => [id, items.get(id)]);
    this.delete(window, ids);
    if (items.has(below)) {
      const order = [...items];
      const at = order.findIndex(([id]) => id === below);
      window.items = new Map([...order.slice(0, at), ...lifted, ...order.slice(at)]);
    } else {
      for (const [id, item] of lifted) items.set(id, item);
    }
  }

  // The windows that are open or marked; if there are none, the last.
  shown(marks) {
    const every = [...this.windows.values()];
    const wanted = every.filter(window => !window.closed || marks[window.id]);
    return wanted.length ? wanted.slice(-MOST_WINDOWS) : every.slice(-1);
  }
}

class WindowView {
  nodes = new Map();
  bar = make("div", { class: "bar" });
  paper = make("rect", { width: "100%", height: "100%" });
  items = make("g", { class: "items" });
  marks = make("g");
  inputs = make("g", { class: "inputs", "font-family": "Arial,sans-serif" });
  svg = make("svg", { role: "img" }, this.paper, this.items, this.marks, this.inputs);
  element = make("div", {}, this.bar, this.svg);

  show(window, pictures, marks, inputs) {
    const [width, height] = [window.width || 1, window.height || 1];
    const state = window.unopened ? " unopened" : window.closed ? " closed" : "";
    set(this.element, { class: `window${state}` });
    set(this.svg, { width, height, viewBox: `0 0 ${width} ${height}`, "aria-label": window.title });
    set(this.paper, { fill: window.background });
    this.bar.textContent = window.title;
    const nodes = new Map();
    for (const [id, item] of window.items) nodes.set(id, this.draw(id, item, pictures));
    this.nodes = nodes;
    arrange(this.items, [...nodes.values()]);
    this.marks.innerHTML = marks ?? "";
    const unit = Math.max(1, width / 460, height / 520);
    const keys = inputs.filter(input => input.x === null).slice(-1);
    this.inputs.replaceChildren(
      ...inputs.filter(input => input.x !== null).map(click => ring(click, unit)),
      ...keys.map(key => keycap(key, height, unit)),
    );
  }

  draw(id, item, pictures) {
    const node = this.nodes.get(id) ?? make("g");
    if (node.markup !== item.markup) {
      node.innerHTML = node.markup = item.markup;
      node.image = node.querySelector("image");
      node.picture = undefined;
    }
    const shift = `translate(${Math.round(item.x)} ${Math.round(item.y)})`;
    if (node.shift !== shift) node.setAttribute("transform", node.shift = shift);
    const picture = node.image && (pictures.get(node.image.dataset.key) ?? "");
    if (node.image && node.picture !== picture) node.image.setAttribute("href", node.picture = picture);
    return node;
  }
}

function ring({ x, y }, unit) {
  const place = { class: "click", fill: "none", transform: `translate(${x} ${y}) scale(${unit})` };
  return make("g", place,
    make("circle", { r: 12, stroke: "#fff", "stroke-width": 6 }),
    make("circle", { r: 12, stroke: "#8a3ffc", "stroke-width": 3 }),
    make("circle", { r: 3, fill: "#8a3ffc", stroke: "#fff" }));
}

function keycap({ words }, height, unit) {
  const width = 14 + words.length * 8;
  return make("g", { class: "key", transform: `translate(0 ${height}) scale(${unit})` },
    make("rect", { x: 6, y: -30, width, height: 24, rx: 5, fill: "#8a3ffc", stroke: "#fff" }),
    make("text", { x: 6 + width / 2, y: -13, fill: "#fff", "font-size": 14, "text-anchor": "middle" },
      words));
}
