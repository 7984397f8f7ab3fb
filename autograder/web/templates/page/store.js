// Keeps the student's files in this browser. localStorage writes at once, so a reload loses nothing.
// A key is ["labkit", 1, the page's folder, the lab, the file] as JSON, and a value is base64.
// The folder keeps two courses' labs of one name apart. A name that starts with "." is no file.
const NOTES = [".release", ".hints"];  // to lose one of these is to lose no work

class Store {
  files = new Map();
  seen = new Map();  // each value as this tab last read or wrote it
  unsaved = new Set();
  folder = new URL(".", location.href).pathname;

  constructor(lab, { onChange, onConflict, onTrouble }) {
    Object.assign(this, { lab, onChange, onConflict, onTrouble });
    for (const name of this.namesIn(this.folder)) this.take(name, this.read(name));
    this.tabs = new BroadcastChannel(this.key(""));
    this.tabs.onmessage = () => this.startAfresh();
    for (const event of ["storage", "focus", "pageshow"]) addEventListener(event, () => this.catchUp());
  }

  key(name, folder = this.folder) {
    return JSON.stringify(["labkit", 1, folder, this.lab, name]);
  }

  // This lab's keys, in any folder of this host.
  entries() {
    try {
      const keys = Object.keys(localStorage).filter(key => key.startsWith('["labkit",1,'));
      return keys.map(key => JSON.parse(key)).filter(parts => parts[3] === this.lab)
        .map(([, , folder, , name]) => ({ folder, name }));
    } catch {
      return [];  // storage is switched off
    }
  }

  namesIn(folder) {
    return this.entries().filter(entry => entry.folder === folder).map(entry => entry.name);
  }

  read(name, folder = this.folder) {
    return localStorage.getItem(this.key(name, folder));
  }

  get hasRoom() {
    try {
      localStorage.setItem("labkit trial", "x".repeat(20_000));
      localStorage.removeItem("labkit trial");
      return true;
    } catch {
      return false;
    }
  }

  take(name, value) {
    if (value === null) {
      this.seen.delete(name);
      this.files.delete(name);
    } else {
      this.seen.set(name, value);
      this.files.set(name, fromBase64(value));
    }
  }

  // Take in what another tab has written, and try again to write what could not be written.
  catchUp() {
    for (const name of new Set([...this.namesIn(this.folder), ...this.seen.keys()])) {
      const value = this.read(name);
      if (value === (this.seen.get(name) ?? null) || this.unsaved.has(name)) continue;
      this.take(name, value);
      this.onChange(name);
    }
    if (this.unsaved.size) this.save();
  }

  // With null, delete it.
  set(name, bytes) {
    if (bytes === null) this.files.delete(name);
    else this.files.set(name, bytes);
    this.unsaved.add(name);
    this.save();
  }

  save() {
    if (this.isRemoved) return;
    for (const name of this.unsaved) {  // this also meets any copy that is added meanwhile
      try {
        this.write(name);
        this.unsaved.delete(name);
      } catch {
        if (NOTES.includes(name)) this.unsaved.delete(name);
      }
    }
    this.onTrouble(this.unsaved.size > 0 || !this.hasRoom);
  }

  // What another tab wrote unseen is kept as a copy.
  write(name) {
    const value = this.files.has(name) ? toBase64(this.files.get(name)) : null;
    const theirs = this.read(name);
    if (![null, value, this.seen.get(name)].includes(theirs) && !NOTES.includes(name)) {
      const copy = this.nameForCopy(name);
      localStorage.setItem(this.key(copy), theirs);  // if there is no room, theirs stays where it is
      this.take(copy, theirs);
      this.seen.set(name, theirs);
      this.onConflict(name, copy);
    }
    if (value === null) localStorage.removeItem(this.key(name));
    else localStorage.setItem(this.key(name), value);
    if (value === null) this.seen.delete(name);
    else this.seen.set(name, value);
  }

  nameForCopy(name) {
    const taken = new Set([...this.files.keys(), ...this.namesIn(this.folder)]);
    let number = 1;
    while (taken.has(`.copy ${number} of ${name}`)) number++;
    return `.copy ${number} of ${name}`;
  }

  note(name) {
    return this.files.has(name) ? JSON.parse(textOf(this.files.get(name))) : undefined;
  }

  setNote(name, value) {
    this.set(name, bytesOf(JSON.stringify(value)));
  }

  // The other folders of this host that have work on a lab of this name.
  get otherFolders() {
    const others = this.entries().filter(({ folder, name }) => folder !== this.folder && name[0] !== ".");
    return [...new Set(others.map(entry => entry.folder))];
  }

  filesIn(folder) {
    const names = this.namesIn(folder).filter(name => !name.startsWith("."));
    return new Map(names.map(name => [name, fromBase64(this.read(name, folder))]));
  }

  removeAll(folders) {
    for (const { folder, name } of this.entries()) {
      if (folders.includes(folder)) localStorage.removeItem(this.key(name, folder));
    }
    this.tabs.postMessage("removed");  // or Undo in another tab would bring it back
    this.startAfresh();
  }

  startAfresh() {
    this.isRemoved = true;
    this.unsaved.clear();
    location.reload();
  }
}
