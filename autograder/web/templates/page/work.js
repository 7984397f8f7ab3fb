// The student's files: in the store, in the editor, and from their own computer.
const MOST_DATA_BYTES = 1e6;  // of one opened file, and of all that programs save
const GOOD_NAME = /^(?!.*\.\.)[\p{L}\p{N}_][\p{L}\p{N}_ .()-]*$/u;

class Work {
  constructor(settings, { onChoose, onTabs }) {
    this.main = settings.programs[0];
    this.fixed = new Set(settings.fixed);
    this.released = new Map(settings.tabs.map(tab => [tab.name, tab]));
    this.onTabs = onTabs;
    this.store = new Store(settings.lab, {
      onTrouble: isUnsaved => { find("unsaved").hidden = !isUnsaved; },
      onChange: name => this.follow(name),
      onConflict: (name, copy) => this.tellOfCopy(`Another tab had changed ${name}.`, copy),
    });
    const onEdit = (name, text) => this.store.set(name, bytesOf(text));
    this.editor = new Editor(find("editor"), find("files"), { onEdit, onChoose });
    for (const { name, is_read_only: isReadOnly } of settings.tabs) {
      this.editor.add(name, this.text(name), isReadOnly);
    }
    for (const name of this.files.keys()) {
      if (!this.editor.has(name) && name.endsWith(".py")) this.editor.add(name, this.text(name));
    }
  }

  // All that is the student's own. A file that they have not touched is the release's.
  get files() {
    const isOwn = ([name, data]) => !name.startsWith(".") && !this.fixed.has(name)
      && (data.length || !this.released.get(name)?.is_extra);
    return new Map([...this.store.files].filter(isOwn));
  }

  text(name) {
    const stored = this.files.get(name);
    return stored ? textOf(stored) : this.released.get(name)?.text;
  }

  // Bring the editor into line with the store.
  follow(name) {
    if (this.fixed.has(name) || name.startsWith(".")) return;
    if (!this.released.has(name) && !name.endsWith(".py")) return;
    const text = this.text(name);
    if (text === undefined) {
      if (this.editor.has(name)) this.editor.remove(name);
    } else if (this.editor.has(name)) {
      this.editor.follow(name, text);
    } else {
      this.editor.add(name, text);
    }
    this.onTabs();
  }

  set(name, bytes) {
    this.store.set(name, bytes);
    this.follow(name);
  }

  // Set it, and keep what it held as a copy. `why` is for the notice of that.
  replace(name, bytes, why) {
    const old = this.store.files.get(name);
    if (old?.length && !isSame(old, bytes)) {
      const copy = this.store.nameForCopy(name);
      this.store.set(copy, old);
      this.tellOfCopy(why, copy);
    }
    this.set(name, bytes);
  }

  tellOfCopy(why, copy) {
    say(`${why} The earlier version is kept under Files, as "${copy.slice(1)}".`);
  }

  // Keep what a running program wrote or deleted. `known` has the files as that program last saw them.
  // It may not change the student's code, nor use up the room that the code needs.
  keepSaved(changes, known) {
    for (const [name, data] of changes) {
      if (name.endsWith(".py") || this.fixed.has(name) || /(^|\/)(\.|__pycache__\/)/.test(name)) continue;
      const others = [...this.files].filter(([other]) => other !== name && !other.endsWith(".py"));
      const size = others.reduce((sum, [other, bytes]) => sum + other.length + bytes.length + 100, 0);
      const growth = (data?.length ?? 0) - (this.files.get(name)?.length ?? 0);
      if (growth > 0 && size + data.length > MOST_DATA_BYTES) {
        say("Your program has saved more than 1 MB. This page does not keep the rest.");
        continue;
      }
      if (isSame(this.files.get(name), known.get(name))) this.set(name, data);
      else this.replace(name, data, `${name} was changed while your program was using it.`);
      known.set(name, data);
    }
  }

  async open(file) {
    // A browser numbers a second download of one name, as in "snake (1).py".
    const plain = file.name.replace(/ ?\(\d+\)(?=\.\w+$)/, "").toLowerCase();
    const name = [...this.released.keys()].find(known => known.toLowerCase() === plain) ?? file.name;
    const problem = this.problemWith(name, file.size);
    if (problem) return say(problem);
    let bytes = new Uint8Array(await file.arrayBuffer());
    if (name.endsWith(".py") || this.released.has(name)) {
      const text = textOfOpened(bytes);
      if (text === null) return say(`${name} is not UTF-8 text. Save it as UTF-8, and open it again.`);
      bytes = bytesOf(text);
    }
    if (name.endsWith(".py") && !this.released.has(name)) {
      const line = say(`Opened ${name} in a tab of its own. Check looks at ${this.main}.`,
        `Use it as ${this.main}`, () => {
          unsay(line);
          this.useAsMain(name);
        });
    } else {
      say(`Opened ${name}.`);
    }
    this.replace(name, bytes, `The file that you opened replaced ${name}.`);
    if (this.editor.has(name)) this.editor.show(name);
  }

  problemWith(name, size) {
    if (this.fixed.has(name) || name === "graphics.py") {
      return `${name} comes with the lab, and cannot be replaced.`;
    }
    if (/\.zip$/i.test(name)) return `Unzip ${name} first, and then open the files that are in it.`;
    if (!GOOD_NAME.test(name)) return `Rename ${name} first. Use only letters, digits, spaces and _ . -`;
    if (size > MOST_DATA_BYTES) return `${name} is over 1 MB, which is more than this page can keep.`;
    return "";
  }

  useAsMain(name) {
    if (!this.files.has(name)) return;
    this.replace(this.main, this.files.get(name), `${name} replaced ${this.main}.`);
    if (!this.store.unsaved.size) this.set(name, null);
    this.editor.show(this.main);
  }
}
