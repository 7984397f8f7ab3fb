// Reads and writes the files that a worker's Python sees.
const FILE_TOO_LARGE = 22;  // Emscripten's EFBIG

// A folder's files, as a Map from each relative path to its bytes, or to null if it is gone.
class Files {
  mostBytes = Infinity;

  constructor(FS) {
    this.FS = FS;
  }

  // Limit a file's size, since files are outside Python's memory, and note when one may have changed.
  watch() {
    const { FS } = this;
    for (const name of ["write", "mknod", "unlink", "rename", "truncate", "ftruncate"]) {
      const plain = FS[name];
      FS[name] = (...values) => {
        this.mayHaveChanged = true;
        const size = name === "write" ? values[0].node.usedBytes + values[3] : 0;
        if (size > this.mostBytes) throw new FS.ErrnoError(FILE_TOO_LARGE);
        return plain.apply(FS, values);
      };
    }
  }

  *paths(folder, prefix = "") {
    for (const name of this.FS.readdir(folder)) {
      if (name === "." || name === "..") continue;
      const facts = this.FS.lstat(`${folder}/${name}`);
      if (this.FS.isDir(facts.mode)) yield* this.paths(`${folder}/${name}`, `${prefix}${name}/`);
      else if (this.FS.isFile(facts.mode)) yield [prefix + name, facts];
    }
  }

  read(folder) {
    const names = [...this.paths(folder)].map(([name]) => name);
    return new Map(names.map(name => [name, this.FS.readFile(`${folder}/${name}`)]));
  }

  write(folder, files) {
    for (const [name, data] of files) {
      const path = `${folder}/${name}`;
      if (data === null) {
        if (this.FS.analyzePath(path).exists) this.FS.unlink(path);
      } else {
        this.FS.mkdirTree(path.slice(0, path.lastIndexOf("/")));
        this.FS.writeFile(path, data);
      }
    }
  }

  remove(folder) {
    if (!this.FS.analyzePath(folder).exists) return;
    this.FS.chmod(folder, 0o700);
    for (const name of this.FS.readdir(folder).filter(name => name !== "." && name !== "..")) {
      const path = `${folder}/${name}`;
      if (this.FS.isDir(this.FS.lstat(path).mode)) this.remove(path);
      else this.FS.unlink(path);
    }
    this.FS.rmdir(folder);
  }

  // What was written or deleted since the last call. Each file that is seen gets the time 0.
  // `known` has the number of each one's inode, by which a file that was renamed is told apart.
  changes(folder, known) {
    if (!this.mayHaveChanged) return null;
    this.mayHaveChanged = false;
    const changes = new Map([...known.keys()].map(name => [name, null]));
    for (const [name, facts] of this.paths(folder)) {
      changes.delete(name);
      if (facts.mtime.getTime() === 0 && known.get(name) === facts.ino) continue;
      changes.set(name, this.FS.readFile(`${folder}/${name}`));
      known.set(name, facts.ino);
      this.FS.utime(`${folder}/${name}`, 0, 0);
    }
    for (const [name, data] of changes) if (data === null) known.delete(name);
    return changes;
  }
}
