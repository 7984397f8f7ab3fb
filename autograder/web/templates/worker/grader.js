// The grader's worker, which holds labkit's checks and starts the program's worker.

// What the player does, kept until Python asks for it.
class Inputs {
  waiting = [];
  onInput = () => {};

  put(input) {
    this.waiting.push(input);
    this.onInput();
  }

  // As JSON, once the time has passed, or as soon as there is one that the program is waiting for.
  take(seconds, wanted) {
    const isWanted = ([, kind]) => kind === wanted || wanted === "event";
    return new Promise(resolve => {
      const finish = () => {
        clearTimeout(timer);
        this.onInput = () => {};
        resolve(JSON.stringify(this.waiting.splice(0)));
      };
      const timer = setTimeout(finish, seconds * 1000);
      this.onInput = () => {
        if (this.waiting.some(isWanted)) finish();
      };
      this.onInput();
    });
  }
}

async function beGrader(parts) {
  let folder, inputs, job, python;
  const program = new ProgramLink(parts, files => {
    if (!job) return;
    python.files.write(folder, files);
    if (job.button === "run") postMessage({ kind: "saved", files });
  });
  // Every wait of Python's goes through this, so Stop reaches it wherever it is.
  const unlessStopped = promise => new Promise((resolve, reject) => {
    job.interrupt = () => reject(new Error("stopped"));
    if (job.isStopped) job.interrupt();
    promise.then(resolve, reject);
  });
  const host = {
    async start(path) {
      await unlessStopped(program.ready);
      folder = path;
      program.start(python.files.read(folder));
    },
    send(text) {
      if (!job.isStopped) program.send(text);
    },
    receive: () => unlessStopped(program.receive()),
    end: () => program.end(),
    tell: text => postMessage(JSON.parse(text)),
    inputs: (seconds, wanted) => unlessStopped(inputs.take(seconds, wanted)),
  };
  python = await Python.start(parts, host);
  const buttons = python.pyodide.pyimport("autograder.student.in_browser");
  const [carryOut, warmUp] = [buttons.do.copy(), buttons.warm_up()];

  // In short steps, and never during a job, so that Run does not have to wait for it.
  function warmUpLater(delay) {
    setTimeout(() => {
      if (job) warmUpLater(200);
      else if (!warmUp.next().done) warmUpLater(5);
    }, delay);
  }

  async function doJob(request) {
    [job, inputs] = [{ button: request.button }, new Inputs()];
    let outcome;
    try {
      outcome = JSON.parse(await carryOut.callPromising(JSON.stringify(request)));
    } catch (error) {
      outcome = { fault: String(error) };
    }
    // pytest keeps a little of each session, so this worker is replaced now and then.
    const isLarge = python.size > MOST_KEPT_BYTES;
    postMessage({ kind: "done", outcome: job.isStopped ? {} : outcome, isLarge });
    job = null;
  }

  async function stop(stopped) {
    stopped.isStopped = true;
    await program.settle();
    stopped.interrupt?.();
  }

  onmessage = ({ data }) => {
    if (data.job) doJob(data.job);
    else if (job && data.input) inputs.put(data.input);
    else if (job && data.stop) stop(job);
  };
  await program.ready;
  postMessage({ kind: "ready" });
  warmUpLater(100);
}

// Both workers run this one script.
onmessage = ({ data: { role, parts } }) => {
  const begin = role === "program" ? beProgram : beGrader;
  begin(parts).catch(giveUp);
};
