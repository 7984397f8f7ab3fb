// Fetches Python, starts its workers, and gives them one job at a time.
const IN_WORKERS = [
  "worker.js", "pyodide.js", "pyodide-core.js", "pyodide-lock.json", "pyodide.wasm", "python.zip",
  "labkit.zip", "lab.zip",
];
const MOST_STOPPING_MS = 900;  // a worker that takes longer is replaced

async function readAll(response, onBytes) {
  const [reader, chunks] = [response.body.getReader(), []];
  for (let next = await reader.read(); !next.done; next = await reader.read()) {
    chunks.push(next.value);
    onBytes(next.value.length);
  }
  return new Blob(chunks, { type: "text/javascript" });
}

// A part is kept as a blob with a type of our own, so a host's types and caching do not matter.
async function fetchPart(path, onBytes) {
  const response = await fetch(path);
  if (!response.ok) throw new Error(`${path} gave error ${response.status}`);
  if (!path.endsWith(".wasm")) return URL.createObjectURL(await readAll(response, onBytes));
  // A browser caches what it compiles straight from a response, but that needs the right type.
  const copy = readAll(response.clone(), onBytes);
  const fromCopy = async () => WebAssembly.compile(await (await copy).arrayBuffer());
  return WebAssembly.compileStreaming(response).catch(fromCopy);
}

class PythonLink {
  onMessage = () => {};
  job = null;  // the one that the worker has
  stops = 0;

  async load(assets, onProgress) {
    const total = IN_WORKERS.reduce((sum, name) => sum + assets[name][1], 0);
    let loaded = 0;
    this.parts = { base: new URL(".", location.href).href };
    await Promise.all(IN_WORKERS.map(async name => {
      this.parts[name] = await fetchPart(assets[name][0], count => onProgress((loaded += count) / total));
    }));
    await this.start();
  }

  start() {
    this.worker?.terminate();
    this.worker = new Worker(this.parts["worker.js"], { type: "module" });
    this.worker.postMessage({ role: "grader", parts: this.parts });
    this.ready = new Promise((resolve, reject) => {
      this.worker.onerror = event => reject(new Error(event.message));
      this.worker.onmessage = ({ data }) => {
        if (data.kind === "ready") resolve();
        else if (data.kind === "failed") reject(new Error(data.failure));
        else if (data.kind === "done") this.finish(data.outcome, data.isLarge || data.outcome.fault);
        else if (data.kind === "saved" || !this.job?.isStopped) this.onMessage(data);
      };
    });
    return this.ready;
  }

  // Resolves to the job's outcome, or to null if it was stopped or another has overtaken it.
  // `filesNow` is called once the last job has ended, and so has saved all that it will.
  async do(button, filesNow, program = "") {
    const stopping = this.stop();
    const stops = this.stops;
    await stopping;
    try {
      await this.ready;
    } catch (error) {
      if (stops !== this.stops) return null;
      this.start();
      return { fault: String(error) };
    }
    if (stops !== this.stops) return null;
    const job = this.job = Promise.withResolvers();
    const files = Object.fromEntries([...filesNow()].map(([name, data]) => [name, toBase64(data)]));
    this.worker.postMessage({ job: { button, files, program } });
    const outcome = await job.promise;
    return stops === this.stops ? outcome : null;
  }

  finish(outcome, needsNewWorker) {
    const job = this.job;
    this.job = null;
    clearTimeout(job.deadline);
    if (needsNewWorker) this.start();
    job.resolve(outcome);
  }

  async stop() {
    const job = this.job;
    this.stops++;
    if (job && !job.isStopped) {
      job.isStopped = true;
      this.worker.postMessage({ stop: true });
      job.deadline = setTimeout(() => this.finish({}, true), MOST_STOPPING_MS);
    }
    await job?.promise;
  }

  give(kind, window = null, text = "", x = 0, y = 0, item = 0) {
    this.worker.postMessage({ input: ["Input", kind, window, text.toWellFormed(), x, y, item] });
  }
}
