// The student's files: in the store, in the editor, and to and from their own computer.
const MOST_OPENED_BYTES = 1e6;
const TEXT_FILE = /\.(py|txt|ini|csv|toml|md)$/i;
const GOOD_NAME = /^(?!.*\.\.)[\p{L}\p{N}_][\p{L}\p{N}_ .()-]*$/u;

// As the editor holds it, or null if it is not UTF-8.
function asText(bytes) {
  try {
    return decoder.decode(bytes).replace(/\r\n?/g, "\n");
  } catch {
    return null;
  }
}

function save(name, bytes) {
  const link = Object.assign(document.createElement("a"), { download: name });
  link.href = URL.createObjectURL(new Blob([bytes], { type: "application/octet-stream" }));
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

class Work {
  constructor(settings, makeEditor, { say, onTrouble }) {
    Object.assign(this, { say, fixed: new Set(settings.fixed) });
    this.released = new Map(settings.tabs.map(tab => [tab.name, tab]));
    this.store = new Store(settings.lab, {
      onTrouble,
      onChange: name => this.follow(name),
      onConflict: (name, theirs) => this.keepCopy(name, theirs, "Another tab had changed"),
    });
    this.editor = makeEditor((name, text) => this.store.set(name, encoder.encode(text)));
    for (const { name, text, is_read_only: isReadOnly } of settings.tabs) {
      const stored = !isReadOnly && this.store.files.get(name);
      this.editor.add(name, stored ? asText(stored) ?? text : text, isReadOnly);
    }
    for (const name of this.store.files.keys()) if (!this.editor.has(name)) this.follow(name);
  }

  // All that is the student's own. A file that they have not touched is the release's.
  get files() {
    const isOwn = ([name, data]) => !name.startsWith(".") && !this.fixed.has(name)
      && (data.length || !this.released.get(name)?.is_extra);
    return new Map([...this.store.files].filter(isOwn));
  }

  bytes(name) {
    return this.files.get(name) ?? encoder.encode(this.released.get(name).text);
  }

  // Bring the editor into line with the store.
  follow(name) {
    if (this.fixed.has(name) || name.startsWith(".")) return;
    const stored = this.store.files.get(name);
    const text = stored ? asText(stored) : this.released.get(name)?.text ?? null;
    if (this.editor.has(name)) {
      if (text === null) this.editor.remove(name);
      else this.editor.follow(name, text);
    } else if (text !== null && name.endsWith(".py")) {
      this.editor.add(name, text);
    }
  }

  // A copy is not a .py file, so that it is never taken for the program.
  keepCopy(name, bytes, why) {
    let number = 1;
    while (this.store.files.has(`.copy ${number} of ${name}`)) number++;
    this.store.set(`.copy ${number} of ${name}`, bytes);
    this.say(`${why} ${name}. That version is kept under Files, as "copy ${number} of ${name}".`);
  }

  get copies() {
    return [...this.store.files.keys()].filter(name => name.startsWith(".copy "));
  }

  // What a running program wrote or deleted. It may not change the student's code.
  keepSaved(files) {
    for (const [name, data] of files) {
      const isCode = name.endsWith(".py") || this.fixed.has(name);
      if (isCode || name.startsWith(".") || name.includes("__pycache__/")) continue;
      this.store.set(name, data);
      this.follow(name);
    }
  }

  async open(file) {
    // A browser numbers a second download of one name, as in "snake (1).py".
    const plain = file.name.replace(/ ?\(\d+\)(?=\.\w+$)/, "").toLowerCase();
    const name = [...this.released.keys()].find(known => known.toLowerCase() === plain) ?? file.name;
    if (this.fixed.has(name) || name === "graphics.py") return this.say(`${name} comes with the lab, and cannot be replaced.`);
    if (/\.zip$/i.test(name)) return this.say(`Unzip ${name} first, and then open the files that are in it.`);
    if (!GOOD_NAME.test(name)) return this.say(`Rename ${name} first, with only letters, digits, spaces and _ . - in its name.`);
    if (file.size > MOST_OPENED_BYTES) return this.say(`${name} is over 1 MB, which is more than this page can keep.`);
    let bytes = new Uint8Array(await file.arrayBuffer());
    if (TEXT_FILE.test(name) || this.released.has(name)) {
      const text = asText(bytes);
      if (text === null || text.includes("\0")) return this.say(`${name} is not UTF-8 text. Save it again as UTF-8, and then open it.`);
      bytes = encoder.encode(text);
    }
    const old = this.store.files.get(name);
    this.say(`Opened ${name}.`);
    if (old?.length && toBase64(old) !== toBase64(bytes)) this.keepCopy(name, old, "The file that you opened replaced");
    this.store.set(name, bytes);
    this.follow(name);
    if (this.editor.has(name)) this.editor.show(name);
    const main = this.released.keys().next().value;
    if (!this.released.has(name) && name.endsWith(".py")) this.say(`Opened ${name}, in a tab of its own. Check looks at ${main}.`);
  }

  remove(name) {
    this.store.set(name, null);
    this.follow(name);
  }
}
