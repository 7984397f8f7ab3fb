// What the running program prints, and the line on which the player answers input().
const MOST_TERMINAL = 100_000;  // characters
const PIECE_COST = 50;  // each piece counts as so many more, which bounds their number

class Terminal {
  constructor(element, onLine) {
    this.element = element;
    [this.output, this.form] = element.children;
    this.input = this.form.querySelector("input");
    this.form.onsubmit = event => {
      event.preventDefault();
      this.form.hidden = true;
      onLine(this.input.value);
      this.input.value = "";
    };
    element.onclick = () => {
      if (getSelection().isCollapsed) this.input.focus();
    };
  }

  clear() {
    this.output.replaceChildren();
    this.form.hidden = true;
    this.input.value = "";
    this.size = 0;
  }

  write(kind, text) {
    const piece = element("span", text, { className: kind });
    this.output.append(piece);
    this.size += text.length + PIECE_COST;
    while (this.size > MOST_TERMINAL && this.output.firstChild !== piece) {
      this.size -= this.output.firstChild.textContent.length + PIECE_COST;
      this.output.firstChild.remove();
    }
    this.request ||= requestAnimationFrame(() => {
      this.request = 0;
      this.element.scrollTop = this.element.scrollHeight;
    });
  }

  ask() {
    this.form.hidden = false;
    if (!document.activeElement?.closest(".cm-editor")) this.input.focus();
  }
}
