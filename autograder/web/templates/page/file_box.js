// The Files dialog: download, open and delete files, and remove all of one's work.
class FileBox {
  constructor(work, given) {
    Object.assign(this, { work, given });
    find("show-files").onclick = find("rescue").onclick = () => {
      work.store.catchUp();
      this.list();
      find("file-box").showModal();
    };
    find("open").onclick = () => find("chooser").click();
    find("chooser").onchange = async ({ target }) => {
      for (const file of [...target.files]) await work.open(file);
      target.value = "";
      find("file-box").close();
    };
    find("remove-all").onclick = () => this.removeAll();
  }

  // Whatever is stored is listed, even a file that a corrected release no longer uses.
  list() {
    const { released, store } = this.work;
    const tabs = [...released.values()].filter(tab => !tab.is_read_only && !tab.is_extra);
    const stored = [...store.files.keys()].filter(name => !NOTES.includes(name));
    const names = new Set([...tabs.map(tab => tab.name), ...stored]);
    find("file-list").replaceChildren(...[...names].map(name => this.row(name)));
    find("given").hidden = !Object.keys(this.given).length;
    find("given-list").replaceChildren(...Object.keys(this.given).map(name => (
      element("button", name, { onclick: () => this.read(name) }))));
  }

  row(name) {
    const { work } = this;
    const shown = name.replace(/^\./, "");
    const fileName = shown.split("/").at(-1);
    const start = work.released.get(name)?.text;
    const row = element("li", "");
    const add = (label, onclick) => {
      row.append(element("button", label, { ariaLabel: `${label} ${shown}`, onclick }));
    };
    row.append(element("code", shown));
    if (start) add("Starting code", () => download(`starting-${fileName}`, bytesOf(start)));
    if (start === undefined) {
      add("Delete", () => {
        if (confirm(`Delete ${shown}?`)) work.set(name, null);
        this.list();
      });
    }
    add("Download", () => download(fileName, work.store.files.get(name) ?? bytesOf(start)));
    return row;
  }

  read(name) {
    const { editor } = this.work;
    if (!editor.has(name)) editor.add(name, this.given[name], true);
    editor.show(name);
    find("file-box").close();
  }

  // Another folder's work may be for another course, so that is asked about separately.
  removeAll() {
    const { store } = this.work;
    const question = "Remove all of your work on this lab from this browser?";
    if (!confirm(`${question} Download it first if you still need it.`)) return;
    const others = store.otherFolders.filter(folder => confirm(
      `This browser also has work on a lab of this name at ${folder}\nRemove that too?`));
    store.removeAll([store.folder, ...others]);
  }
}
