// Fetches Python, starts its workers, and gives them one job at a time.
const IN_WORKERS = [
  "worker.js", "pyodide.js", "pyodide-core.js", "pyodide-lock.json", "pyodide.wasm", "python.zip",
  "labkit.zip", "lab.zip",
];

async function download(path, onBytes) {
  const response = await fetch(path);
  if (!response.ok) throw new Error(`${path} gave error ${response.status}`);
  const counted = response.body.pipeThrough(new TransformStream({
    transform(chunk, stream) {
      onBytes(chunk.length);
      stream.enqueue(chunk);
    },
  }));
  return new Response(counted).arrayBuffer();
}

class PythonLink {
  onMessage = () => {};
  job = null;

  // Each part is kept as a blob with its right type, so a host's types and caching do not matter.
  async load(assets, onProgress) {
    const total = IN_WORKERS.reduce((sum, name) => sum + assets[name][1], 0);
    let loaded = 0;
    this.parts = { base: new URL(".", location.href).href };
    await Promise.all(IN_WORKERS.map(async name => {
      const bytes = await download(assets[name][0], count => onProgress((loaded += count) / total));
      if (name === "pyodide.wasm") this.parts.wasm = await WebAssembly.compile(bytes);
      else this.parts[name] = URL.createObjectURL(new Blob([bytes], { type: "text/javascript" }));
    }));
    await this.start();
  }

  start() {
    this.worker?.terminate();
    this.worker = new Worker(this.parts["worker.js"], { type: "module" });
    this.worker.postMessage({ role: "grader", parts: this.parts });
    return this.ready = new Promise((resolve, reject) => {
      this.worker.onerror = event => reject(new Error(event.message));
      this.worker.onmessage = ({ data }) => {
        if (data.kind === "ready") resolve();
        else if (data.kind === "failed") reject(new Error(data.failure));
        else if (data.kind === "done") this.finish(data.outcome);
        else if (!this.job?.isStopped || data.kind === "saved") this.onMessage(data);
      };
    });
  }

  // Resolves to the job's outcome, which is empty if it was stopped.
  async do(button, files, program = "") {
    await this.stop();
    await this.ready;
    const job = this.job = Promise.withResolvers();
    const encoded = Object.fromEntries([...files].map(([name, data]) => [name, toBase64(data)]));
    this.worker.postMessage({ job: { button, files: encoded, program } });
    return job.promise;
  }

  finish(outcome) {
    const job = this.job;
    this.job = null;
    clearTimeout(job.deadline);
    if (outcome.fault || job.isStuck) this.start();
    job.resolve(outcome);
  }

  async stop() {
    const job = this.job;
    if (job && !job.isStopped) {
      job.isStopped = true;
      this.worker.postMessage({ stop: true });
      job.deadline = setTimeout(() => {
        job.isStuck = true;
        this.finish({});
      }, 700);
    }
    await job?.promise;
  }

  give(kind, window = null, text = "", x = 0, y = 0, item = 0) {
    this.worker.postMessage({ input: ["Input", kind, window, text.toWellFormed(), x, y, item] });
  }
}
