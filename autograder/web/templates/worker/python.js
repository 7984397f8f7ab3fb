// One Python, in a worker. autograder/browser.py calls the functions of its `host`.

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

// Python would turn a returned promise into a future of asyncio's, so it is left for Python to fetch.
function moduleFor(host) {
  const module = {
    call(name, ...values) {
      const result = host[name](...values);
      if (!(result instanceof Promise)) return result;
      module.promise = result;
    },
  };
  return module;
}

// Tell whoever started this worker that it cannot start. Pyodide would only log that, and wait.
function giveUp(error) {
  postMessage({ kind: "failed", failure: String(error) });
}

class Python {
  // The page has fetched every part already, so a new worker needs no network.
  static async start(parts, host) {
    const read = async name => (await fetch(parts[name])).arrayBuffer();
    const [labkit, lab] = [read("labkit.zip"), read("lab.zip")];
    const [{ loadPyodide }, { default: createPyodideModule }, lock] = await Promise.all([
      import(parts["pyodide.js"]), import(parts["pyodide-core.js"]), read("pyodide-lock.json"),
    ]);
    // Pyodide has no option for WebAssembly that is compiled already.
    const realFetch = fetch;
    self.fetch = async url => String(url).endsWith(".wasm") ? new Response() : realFetch(url);
    WebAssembly.instantiateStreaming = async (_, imports) => {
      const module = parts["pyodide.wasm"];
      return { module, instance: await WebAssembly.instantiate(module, imports).catch(giveUp) };
    };
    const pyodide = await loadPyodide({
      createPyodideModule,
      indexURL: parts.base,
      stdLibURL: parts["python.zip"],
      lockFileContents: new TextDecoder().decode(lock),
      env: { PYTHONHASHSEED: "0", PYTHONUTF8: "1" },
    });
    pyodide.unpackArchive(await labkit, "zip", { extractDir: "/lib/python3.14/site-packages" });
    pyodide.FS.writeFile("/lab.zip", new Uint8Array(await lab));
    pyodide.registerJsModule("labkit_worker", moduleFor(host));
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
