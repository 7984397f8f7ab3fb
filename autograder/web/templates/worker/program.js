// The program's worker, which holds the in-memory screen and the student's code.
const TICK_MS = 10;  // between signals to its Python
const [SIGSEGV, SIGPROF] = [11, 27];
const BEAT_MS = 250;  // between signs of life
const MB = 2 ** 20;
const MOST_KEPT_BYTES = 100 * MB;  // a worker's memory never shrinks, so a larger one is replaced

async function decodePicture(base64) {
  try {
    const exactly = { premultiplyAlpha: "none", colorSpaceConversion: "none" };
    const picture = await createImageBitmap(new Blob([fromBase64(base64)]), exactly);
    const { width, height } = picture;
    const canvas = new OffscreenCanvas(width, height).getContext("2d");
    canvas.drawImage(picture, 0, 0);
    const pixels = new Uint8Array(canvas.getImageData(0, 0, width, height).data.buffer);
    return `${width} ${height} ${toBase64(pixels)}`;
  } catch {
    return "";
  }
}

async function beProgram(parts) {
  const folder = "/home/work";
  let inbox, known, number, python;
  let [busyMs, busySince, mostBytes, nextTick, nextBeat] = [0, null, Infinity, 0, 0];
  const busy = () => busyMs + (busySince === null ? 0 : performance.now() - busySince);
  const rest = () => { [busyMs, busySince] = [busy(), null]; };
  const tell = facts => postMessage({
    number, isLarge: python.size > MOST_KEPT_BYTES, files: python.files.changes(folder, known), ...facts,
  });
  const host = {
    folder: () => folder,
    busySeconds: () => busy() / 1000,
    limit(memoryMb, fileMb) {
      mostBytes = python.memory.length + memoryMb * MB;
      python.files.mostBytes = fileMb * MB;
    },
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
      tell({ code });
      return new Promise(() => {});
    },
  };
  const grow = WebAssembly.Memory.prototype.grow;
  WebAssembly.Memory.prototype.grow = function (pages) {
    if (this.buffer.byteLength + pages * 65536 > mostBytes) throw new RangeError("the lab's limit");
    return grow.call(this, pages);
  };
  python = await Python.start(parts, host);
  const serve = python.pyodide.pyimport("autograder.runner.inside.in_worker").prepare();
  // Python reads this for signals. With no shared memory, the clock has to be the sender.
  python.pyodide.setInterruptBuffer({
    get 0() {
      const now = performance.now();
      if (now < nextTick || busySince === null) return 0;
      nextTick = now + TICK_MS;
      if (now > nextBeat) {
        postMessage({ isAlive: true });
        nextBeat = now + BEAT_MS;
      }
      return SIGPROF;
    },
    set 0(_) {},
  });
  python.files.watch();
  python.remember();
  onmessage = ({ data }) => {
    if (!data.files) return inbox.put(data.text);
    python.putBack();
    python.pyodide.FS.chdir("/");
    python.files.remove(folder);
    python.files.mostBytes = mostBytes = Infinity;
    python.files.write(folder, data.files);
    [inbox, known, number] = [new Inbox(), new Map(), data.number];
    python.files.changes(folder, known);
    // Python itself has failed if this ends, so the worker is good for nothing more.
    serve.callPromising().catch(error => {
      const isStackFull = /call stack|recursion/.test(error.message);
      postMessage({ number, code: isStackFull ? -SIGSEGV : 1, isLarge: true });
    });
  };
  postMessage({ isReady: true });
}
