// Keeps the student's files in this browser. localStorage writes at once, so a crash loses nothing.
const [encoder, decoder] = [new TextEncoder(), new TextDecoder("utf-8", { fatal: true })];

function toBase64(bytes) {
  let letters = "";
  for (let at = 0; at < bytes.length; at += 8192) letters += String.fromCharCode(...bytes.subarray(at, at + 8192));
  return btoa(letters);
}

function fromBase64(text) {
  return Uint8Array.from(atob(text), letter => letter.charCodeAt(0));
}

// A key is ["labkit", 1, the page's folder, the lab, the file] as JSON, and a value is base64.
// The folder keeps two courses' labs of one name apart. A name that starts with "." is no file.
class Store {
  files = new Map();
  seen = new Map();  // each value as this tab last read or wrote it
  unsaved = new Set();

  constructor(lab, { onChange, onConflict, onTrouble }) {
    Object.assign(this, { lab, onChange, onConflict, onTrouble });
    this.folder = new URL(".", location.href).pathname;
    try {
      for (const { folder, name, key } of this.entries()) {
        if (folder === this.folder) this.take(name, localStorage.getItem(key));
      }
      localStorage.setItem("labkit trial", "x".repeat(20000));
      localStorage.removeItem("labkit trial");
    } catch {
      this.cannotStore = true;
    }
    addEventListener("storage", () => this.catchUp());
    addEventListener("focus", () => this.catchUp());
  }

  // This lab's keys, in any folder of this host.
  *entries() {
    for (const key of Object.keys(localStorage)) {
      if (!key.startsWith('["labkit",1,')) continue;
      const [, , folder, lab, name] = JSON.parse(key);
      if (lab === this.lab) yield { folder, name, key };
    }
  }

  key(name, folder = this.folder) {
    return JSON.stringify(["labkit", 1, folder, this.lab, name]);
  }

  take(name, value) {
    this.seen.set(name, value);
    if (value === null) this.files.delete(name);
    else this.files.set(name, fromBase64(value));
  }

  // Take in what another tab has written.
  catchUp() {
    if (this.cannotStore && !this.seen.size) return;
    const stored = [...this.entries()].filter(({ folder }) => folder === this.folder);
    for (const name of new Set([...stored.map(entry => entry.name), ...this.seen.keys()])) {
      const value = localStorage.getItem(this.key(name));
      if (value === (this.seen.get(name) ?? null) || this.unsaved.has(name)) continue;
      this.take(name, value);
      this.onChange(name);
    }
  }

  // With null, delete it. What another tab wrote unseen is kept as a copy.
  set(name, bytes) {
    if (bytes === null) this.files.delete(name);
    else this.files.set(name, bytes);
    const value = bytes && toBase64(bytes);
    try {
      const theirs = localStorage.getItem(this.key(name));
      if (theirs !== null && theirs !== value && theirs !== this.seen.get(name) && !name.startsWith(".")) {
        this.seen.set(name, theirs);
        this.onConflict(name, fromBase64(theirs));
      }
      if (value === null) localStorage.removeItem(this.key(name));
      else localStorage.setItem(this.key(name), value);
      this.seen.set(name, value);
      this.unsaved.delete(name);
    } catch {
      this.unsaved.add(name);
    }
    this.onTrouble(this.unsaved.size > 0);
  }

  note(name) {
    return this.files.has(name) ? JSON.parse(decoder.decode(this.files.get(name))) : undefined;
  }

  setNote(name, value) {
    this.set(name, encoder.encode(JSON.stringify(value)));
  }

  // Other folders of this host that hold this file of the same lab, as after a release has moved.
  elsewhere(file) {
    if (this.cannotStore) return [];
    return [...this.entries()].filter(({ folder, name }) => folder !== this.folder && name === file)
      .map(entry => entry.folder);
  }

  copyFrom(other) {
    for (const { folder, name, key } of [...this.entries()]) {
      if (folder !== other || name.startsWith(".") || this.files.has(name)) continue;
      this.set(name, fromBase64(localStorage.getItem(key)));
      this.onChange(name);
    }
  }

  // From every folder, or the next person would be offered it.
  removeAll() {
    this.unsaved.clear();
    if (!this.cannotStore || this.seen.size) {
      for (const { key } of [...this.entries()]) localStorage.removeItem(key);
    }
  }
}
