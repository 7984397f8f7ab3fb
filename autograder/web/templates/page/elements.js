// Makes the page's elements. Whatever they are given stays text.
const find = id => document.getElementById(id);

function element(tag, text, more = {}) {
  return Object.assign(document.createElement(tag), { textContent: text, ...more });
}

// Text, with each name in backticks set as code.
function prose(tag, text) {
  const holder = element(tag, "");
  const pieces = text.split(/`([^`\n]+)`/);
  holder.append(...pieces.map((piece, at) => at % 2 ? element("code", piece) : piece));
  return holder;
}

// Add a line to the notice at the top, perhaps with a button. It stays until it is dismissed.
function say(words, label, action) {
  const lines = find("notice-words");
  for (const old of [...lines.children]) if (old.firstChild.data === words) old.remove();
  const line = element("div", words);
  if (label) line.append(" ", element("button", label, { onclick: action }));
  lines.append(line);
  if (lines.children.length > 3) lines.firstChild.remove();
  find("notice").hidden = false;
  return line;
}

function unsay(line) {
  line?.remove();
  find("notice").hidden = !find("notice-words").children.length;
}

function download(name, bytes) {
  const link = element("a", "", { download: name });
  link.href = URL.createObjectURL(new Blob([bytes], { type: "application/octet-stream" }));
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}
