// The Hint dialog, which gives a step's hints one at a time.
class HintBox {
  nextStep = "";  // as the last Check found

  constructor(hints, store) {
    Object.assign(this, { hints, store });
    const steps = Object.keys(hints).filter(step => hints[step].length);
    const chooser = find("hint-step");
    chooser.replaceChildren(...steps.map(step => new Option(step, step)));
    chooser.onchange = () => this.show(chooser.value);
    find("hint-more").onclick = () => this.show(chooser.value, 1);
    find("hint").hidden = !steps.length;
    find("hint").onclick = () => {
      this.show(steps.includes(this.nextStep) ? this.nextStep : chooser.value);
      find("hints").showModal();
    };
  }

  show(step, more = 0) {
    const hints = this.hints[step];
    const seen = this.store.note(".hints") ?? {};
    seen[step] = Math.min((seen[step] ?? 1) + more, hints.length);
    this.store.setNote(".hints", seen);
    find("hint-step").value = step;
    find("hint-list").replaceChildren(...hints.slice(0, seen[step]).map(hint => prose("li", hint)));
    find("hint-more").hidden = seen[step] === hints.length;
  }
}
