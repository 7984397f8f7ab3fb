// Both workers run this. The grader's holds labkit's checks and starts the program's, which holds
// the in-memory screen and the student's code. autograder/browser.py calls the functions of `host`.
const TICK_MS = 10;  // between signals to the program's Python
const SIGPROF = 27;
const BEAT_MS = 250;
const MOST_SILENT_BEATS = 12;  // a program that is silent for so long is inside one endless call
const MOST_KEPT_BYTES = 150e6;  // a worker's memory never shrinks, so a larger one is replaced
const MB = 2 ** 20;

// A finalizer would free an object in memory that has since been put back.
self.FinalizationRegistry = class { register() {} unregister() {} };

// Messages that wait for Python to ask for them.
class Inbox {
  messages = [];
  waiter = null;

  put(message) {
    const waiter = this.waiter;
    this.waiter = null;
    if (waiter) waiter(message);
    else this.messages.push(message);
  }

  take() {
    if (this.messages.length) return Promise.resolve(this.messages.shift());
    return new Promise(resolve => { this.waiter = resolve; });
  }
}

class Python {
  // The page has fetched every part already, so a new worker needs no network.
  static async start(parts, host) {
    const { loadPyodide } = await import(parts["pyodide.js"]);
    const { default: createPyodideModule } = await import(parts["pyodide-core.js"]);
    const realFetch = fetch;
    self.fetch = url => String(url).endsWith(".wasm") ? Promise.resolve(new Response()) : realFetch(url);
    WebAssembly.instantiateStreaming = async (_, imports) => (
      { module: parts.wasm, instance: await WebAssembly.instantiate(parts.wasm, imports) });
    const read = async name => (await realFetch(parts[name])).arrayBuffer();
    const [labkit, lab] = [read("labkit.zip"), read("lab.zip")];
    const pyodide = await loadPyodide({
      createPyodideModule,
      indexURL: parts.base,
      stdLibURL: parts["python.zip"],
      lockFileContents: await (await realFetch(parts["pyodide-lock.json"])).text(),
      env: { PYTHONHASHSEED: "0", PYTHONUTF8: "1" },
    });
    pyodide.unpackArchive(await labkit, "zip", { extractDir: "/lib/python3.14/site-packages" });
    pyodide.FS.writeFile("/lab.zip", new Uint8Array(await lab));
    pyodide.registerJsModule("labkit_worker", host);
    return new Python(pyodide);
  }

  constructor(pyodide) {
    this.pyodide = pyodide;
    this.module = pyodide._module;  // not public, which is why Pyodide's version is pinned
    this.files = new Files(pyodide.FS);
  }

  get size() {
    return this.module.HEAPU8.length;
  }

  // These two stand for a fork. Call them only while Python is idle or waiting for us.
  remember() {
    this.memory = this.module.HEAPU8.slice();
    this.stack = this.module.stackSave();
  }

  putBack() {
    this.module.HEAPU8.set(this.memory);
    this.module.stackRestore(this.stack);
    const { FS } = this.pyodide;
    for (const stream of FS.streams.slice(3)) if (stream) FS.close(stream);
  }
}

// A folder's files, as a Map from each relative path to its bytes, or to null if it is gone.
class Files {
  constructor(FS) {
    this.FS = FS;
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
    return new Map([...this.paths(folder)].map(([name]) => [name, this.FS.readFile(`${folder}/${name}`)]));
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
    for (const [name, data] of changes) data === null ? known.delete(name) : known.add(name);
    return changes;
  }
}

async function decodePicture(base64) {
  try {
    const picture = await createImageBitmap(new Blob([Uint8Array.fromBase64(base64)]),
      { premultiplyAlpha: "none", colorSpaceConversion: "none" });
    const { width, height } = picture;
    const canvas = new OffscreenCanvas(width, height).getContext("2d");
    canvas.drawImage(picture, 0, 0);
    const pixels = new Uint8Array(canvas.getImageData(0, 0, width, height).data.buffer);
    return `${width} ${height} ${pixels.toBase64()}`;
  } catch {
    return "";
  }
}

async function beProgram(parts) {
  const folder = "/home/work";
  let inbox, known, python;
  let [busyMs, busySince, mostBytes, nextTick, nextBeat] = [0, null, Infinity, 0, 0];
  const busy = () => busyMs + (busySince === null ? 0 : performance.now() - busySince);
  const rest = () => { [busyMs, busySince] = [busy(), null]; };
  const tell = facts => postMessage({ ...facts, files: python.files.changes(folder, known) });
  const host = {
    folder: () => folder,
    busySeconds: () => busy() / 1000,
    limitMemory: megabytes => { mostBytes = python.memory.length + megabytes * MB; },
    send: text => tell({ text }),
    decodePicture,
    async receive() {
      rest();
      const text = await inbox.take();
      busySince = performance.now();
      return text;
    },
    leave(code) {
      rest();
      tell({ code, isLarge: python.size > MOST_KEPT_BYTES });
      return new Promise(() => {});
    },
  };
  const grow = WebAssembly.Memory.prototype.grow;
  WebAssembly.Memory.prototype.grow = function (pages) {
    if (this.buffer.byteLength + pages * 65536 > mostBytes) throw new RangeError("the lab's limit");
    return grow.call(this, pages);
  };
  python = await Python.start(parts, host);
  const serve = python.pyodide.runPython("from autograder.runner.inside.in_worker import prepare; prepare()");
  // Python reads this for signals. With no shared memory, the clock has to be the sender.
  python.pyodide.setInterruptBuffer({
    get 0() {
      const now = performance.now();
      if (now < nextTick || busySince === null) return 0;
      nextTick = now + TICK_MS;
      if (now > nextBeat) postMessage({ isAlive: true });
      if (now > nextBeat) nextBeat = now + BEAT_MS;
      return SIGPROF;
    },
    set 0(_) {},
  });
  python.remember();
  onmessage = ({ data }) => {
    if (!data.files) return inbox.put(data.text);
    python.putBack();
    python.pyodide.FS.chdir("/");
    python.files.remove(folder);
    python.files.write(folder, data.files);
    [inbox, known] = [new Inbox(), new Set()];
    python.files.changes(folder, known);
    postMessage({ hasStarted: true });
    // Python itself has failed if this ends, so the worker is good for nothing more.
    serve.callPromising().finally(() => postMessage({ code: 1, isLarge: true })).catch(() => {});
  };
  postMessage({ isReady: true });
}

// The grader's hold on the program's worker.
class Program {
  constructor(parts, onFiles) {
    Object.assign(this, { parts, onFiles });
    this.launch();
    setInterval(() => this.beat(), BEAT_MS);
  }

  launch() {
    this.worker?.terminate();
    this.worker = new Worker(this.parts["worker.js"], { type: "module" });
    this.isBusy = false;
    this.ready = new Promise((resolve, reject) => {
      this.worker.onmessage = ({ data }) => {
        if (data.isReady) resolve();
        else if (data.failure) reject(new Error(data.failure));
        else this.hear(data);
      };
      this.worker.onerror = event => reject(new Error(event.message));
    });
    this.worker.postMessage({ role: "program", parts: this.parts });
  }

  async start(files) {
    await this.ready;
    this.inbox = null;
    await new Promise(resolve => {
      this.onStarted = resolve;
      this.worker.postMessage({ files });
    });
  }

  hear({ text, code, files, hasStarted, isLarge }) {
    this.silentBeats = 0;
    if (hasStarted) {
      [this.inbox, this.ending] = [new Inbox(), null];
      this.onStarted();
    }
    if (!this.inbox) return;
    if (files?.size) this.onFiles(files);
    if (text !== undefined) {
      this.isBusy = false;
      this.inbox.put(text);
    } else if (code !== undefined) {
      this.finish(String(code), isLarge);
    }
  }

  // Beats are counted, since the clock also runs while the computer sleeps.
  beat() {
    if (this.isBusy && ++this.silentBeats > MOST_SILENT_BEATS) this.finish("silent", true);
  }

  finish(how, needsNewWorker) {
    this.ending ??= how;
    this.isBusy = false;
    this.inbox?.put("");
    if (needsNewWorker) this.launch();
  }

  send(text) {
    if (this.ending) return;
    [this.isBusy, this.silentBeats] = [true, 0];
    this.worker.postMessage({ text });
  }

  receive() {
    return this.ending && !this.inbox.messages.length ? Promise.resolve("") : this.inbox.take();
  }

  end() {
    this.finish("0", this.isBusy);
    return this.ending;
  }
}

async function beGrader(parts) {
  let folder, python, job;
  let inputs = [];
  let onInput = () => {};
  const program = new Program(parts, files => {
    python.files.write(folder, files);
    if (job.button === "run") postMessage({ kind: "saved", files });
  });
  // Every wait of Python's ends in this, so Stop reaches it wherever it is.
  const unlessStopped = promise => new Promise((resolve, reject) => {
    if (job.isStopped) return reject(new Error("stopped"));
    job.stop = () => reject(new Error("stopped"));
    promise.then(resolve, reject);
  });
  const host = {
    start: path => unlessStopped(program.start(python.files.read(folder = path))),
    send: text => program.send(text),
    receive: () => unlessStopped(program.receive()),
    end: () => program.end(),
    tell: text => postMessage(JSON.parse(text)),
    inputs: (seconds, stopsAtFirst) => unlessStopped(new Promise(resolve => {
      const finish = () => {
        clearTimeout(timer);
        onInput = () => {};
        resolve(JSON.stringify(inputs.splice(0)));
      };
      const timer = setTimeout(finish, seconds * 1000);
      onInput = stopsAtFirst ? finish : () => {};
      if (inputs.length) onInput();
    })),
  };
  python = await Python.start(parts, host);
  const jobs = python.pyodide.pyimport("autograder.student.in_browser");
  const [run, warmUp] = [jobs.do.copy(), jobs.warm_up.copy()];
  const prepare = () => {
    if (python.memory) return;
    warmUp();
    python.remember();
  };
  onmessage = async ({ data }) => {
    if (data.input) {
      inputs.push(data.input);
      onInput();
    } else if (data.stop && job) {
      job.isStopped = true;
      job.stop?.();
    } else if (data.job) {
      [job, inputs] = [data.job, []];
      try {
        if (job.button !== "run") prepare();
        const outcome = JSON.parse(await run.callPromising(JSON.stringify(data.job)));
        postMessage({ kind: "done", outcome: job.isStopped ? {} : outcome });
      } catch (error) {
        postMessage({ kind: "done", outcome: job.isStopped ? {} : { fault: String(error) } });
      }
      job = null;
      // pytest keeps a little of each session. The wait lets Python's last callbacks run first.
      setTimeout(() => job || (python.memory ? python.putBack() : prepare()), 50);
    }
  };
  await program.ready;
  postMessage({ kind: "ready" });
  setTimeout(() => job || prepare(), 200);
}

onmessage = ({ data: { role, parts } }) => {
  const begin = role === "program" ? beProgram : beGrader;
  begin(parts).catch(error => postMessage({ kind: "failed", failure: String(error) }));
};
