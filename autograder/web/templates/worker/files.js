// Reads and writes the files that a worker's Python sees.
const FILE_TOO_LARGE = 22;  // Emscripten's EFBIG

// A folder's files, as a Map from each relative path to its bytes, or to null if it is gone.
class Files {
  constructor(FS) {
    this.FS = FS;
    this.plainWrite = FS.write.bind(FS);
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
  changes(folder, known) {
    const changes = new Map([...known].map(name => [name, null]));
    for (const [name, facts] of this.paths(folder)) {
      changes.delete(name);
      if (facts.mtime.getTime() === 0 && known.has(name)) continue;
      changes.set(name, this.FS.readFile(`${folder}/${name}`));
      this.FS.utime(`${folder}/${name}`, 0, 0);
    }
    for (const [name, data] of changes) {
      if (data === null) known.delete(name);
      else known.add(name);
    }
    return changes;
  }

  // Files are outside Python's memory, so they need a limit of their own.
  limitSize(mostBytes) {
    const { FS } = this;
    FS.write = (stream, buffer, offset, length, ...rest) => {
      if (stream.node.usedBytes + length > mostBytes) throw new FS.ErrnoError(FILE_TOO_LARGE);
      return this.plainWrite(stream, buffer, offset, length, ...rest);
    };
  }
}
