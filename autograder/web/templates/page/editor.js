// The code editor, with a tab for each file.
class Editor {
  states = new Map();  // by file name; the shown file's is in the view

  constructor(parent, tabBar, { onEdit, onChoose }) {
    Object.assign(this, { tabBar, onEdit, onChoose });
    this.view = new CodeMirror.EditorView({ parent });
  }

  extensions(name, isReadOnly) {
    const cm = CodeMirror;
    const { tags } = cm;
    const colours = cm.HighlightStyle.define([
      { tag: [tags.keyword, tags.operatorKeyword, tags.bool, tags.null], color: "var(--keyword)" },
      { tag: tags.string, color: "var(--green)" },
      { tag: tags.number, color: "var(--numeral)" },
      { tag: tags.comment, color: "var(--muted)", fontStyle: "italic" },
      { tag: tags.function(tags.definition(tags.variableName)), color: "var(--blue)", fontWeight: 600 },
    ]);
    return [
      cm.lintGutter(), cm.lineNumbers(), cm.history(), cm.drawSelection(), cm.indentOnInput(),
      cm.bracketMatching(), cm.highlightActiveLine(), cm.highlightActiveLineGutter(),
      cm.EditorView.lineWrapping, cm.indentUnit.of("    "), cm.syntaxHighlighting(colours),
      name.endsWith(".py") ? cm.python() : [],
      // Ctrl+Enter is the page's, for Run.
      cm.keymap.of([
        ...cm.defaultKeymap.filter(({ key }) => key !== "Mod-Enter"), ...cm.historyKeymap,
        ...cm.searchKeymap, cm.indentWithTab,
      ]),
      cm.EditorState.readOnly.of(isReadOnly),
      cm.EditorView.contentAttributes.of({ "aria-label": name, "aria-describedby": "editor-help" }),
      cm.EditorView.updateListener.of(update => {
        if (update.docChanged && !this.isFollowing) this.onEdit(name, update.state.doc.toString());
      }),
    ];
  }

  get names() {
    return [...this.states.keys()];
  }

  has(name) {
    return this.states.has(name);
  }

  add(name, text, isReadOnly = false) {
    const extensions = this.extensions(name, isReadOnly);
    this.states.set(name, CodeMirror.EditorState.create({ doc: text, extensions }));
    const tab = element("button", name, { role: "tab" });
    tab.classList.toggle("read-only", isReadOnly);
    tab.onclick = () => {
      this.show(name);
      this.onChoose(name);
    };
    this.tabBar.append(tab);
    tab.ariaSelected = false;
    if (!this.shown) this.show(name);
  }

  remove(name) {
    if (this.shown === name) this.show(this.names[0]);
    this.states.delete(name);
    [...this.tabBar.children].find(tab => tab.textContent === name).remove();
  }

  show(name) {
    if (name !== this.shown) {
      if (this.shown) this.states.set(this.shown, this.view.state);
      this.view.setState(this.states.get(this.shown = name));
      this.view.dispatch({ scrollIntoView: true });
    }
    for (const tab of this.tabBar.children) tab.ariaSelected = tab.textContent === name;
  }

  state(name) {
    return name === this.shown ? this.view.state : this.states.get(name);
  }

  update(name, change) {
    if (name === this.shown) this.view.dispatch(change);
    else this.states.set(name, this.states.get(name).update(change).state);
  }

  // The text is stored already. Only what differs is replaced, and Undo brings the old text back.
  follow(name, text) {
    const old = this.state(name).doc.toString();
    if (old === text) return;
    let [start, end] = [0, 0];
    const shortest = Math.min(old.length, text.length);
    while (start < shortest && old[start] === text[start]) start++;
    while (end < shortest - start && old.at(-1 - end) === text.at(-1 - end)) end++;
    this.isFollowing = true;
    const changes = { from: start, to: old.length - end, insert: text.slice(start, text.length - end) };
    this.update(name, { changes });
    this.isFollowing = false;
  }

  // A line is red only if it is known to be wrong.
  mark(failures) {
    for (const name of this.states.keys()) {
      const state = this.state(name);
      const isHere = ({ file, line }) => file === name && line > 0 && line <= state.doc.lines;
      const own = failures.filter(isHere);
      this.update(name, CodeMirror.setDiagnostics(state, own.map(failure => {
        const line = state.doc.line(failure.line);
        return {
          from: line.to - line.text.trimStart().length,
          to: line.to,
          severity: failure.is_fault ? "error" : "info",
          message: [failure.message, failure.is_cause && failure.hint].filter(Boolean).join("\n"),
        };
      })));
    }
  }

  goTo(name, number) {
    if (!this.has(name)) return;
    this.show(name);
    const { doc } = this.view.state;
    const line = doc.line(Math.max(1, Math.min(number, doc.lines)));
    const anchor = line.to - line.text.trimStart().length;
    const effects = CodeMirror.EditorView.scrollIntoView(anchor, { y: "center" });
    this.view.dispatch({ selection: { anchor }, effects });
  }
}
