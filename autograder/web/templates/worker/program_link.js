// The grader's hold on the program's worker.
const MOST_SILENT_BEATS = 12;  // a program that is silent for so long is inside one endless call
const MOST_SETTLING_MS = 200;

class ProgramLink {
  number = 0;  // of the latest start, so that an earlier one's last words are passed over

  constructor(parts, onFiles) {
    Object.assign(this, { parts, onFiles });
    this.launch();
    setInterval(() => this.beat(), BEAT_MS);
  }

  launch() {
    this.worker?.terminate();
    this.worker = new Worker(this.parts["worker.js"], { type: "module" });
    this.isBusy = this.isLarge = false;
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

  // Call it once `ready` is kept. The worker takes messages in order, so none has to wait for this.
  start(files) {
    [this.inbox, this.ending] = [new Inbox(), null];
    this.worker.postMessage({ files, number: ++this.number });
  }

  hear({ number, text, code, files, isLarge }) {
    this.silentBeats = 0;
    if (number !== this.number) return;
    if (files?.size) this.onFiles(files);
    this.isLarge = isLarge;
    if (text !== undefined) {
      this.isBusy = false;
      this.inbox.put(text);
    } else if (code !== undefined) {
      this.isBusy = false;
      this.finish(String(code));
    }
  }

  // Beats are counted, since the clock also runs while the computer sleeps.
  beat() {
    if (this.isBusy && ++this.silentBeats > MOST_SILENT_BEATS) this.finish("silent");
  }

  finish(how) {
    this.ending ??= how;
    this.inbox.put("");
    if (this.isBusy || this.isLarge) this.launch();
  }

  send(text) {
    if (this.ending) return;
    [this.isBusy, this.silentBeats] = [true, 0];
    this.worker.postMessage({ text });
  }

  receive() {
    return this.ending && !this.inbox.messages.length ? Promise.resolve("") : this.inbox.take();
  }

  // A busy program soon replies, unless it is stuck. To wait for that is cheaper than a new worker.
  async settle() {
    for (let waited = 0; this.isBusy && waited < MOST_SETTLING_MS; waited += 10) {
      await new Promise(resolve => setTimeout(resolve, 10));
    }
  }

  end() {
    this.finish("0");
    return this.ending;
  }
}
