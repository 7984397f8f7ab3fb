// Colours Python in the listings. Doing it here costs the grader nothing.
const TOKEN = new RegExp([
  /(?<remark>#.*)/,
  /(?<string>(?<fence>"""|''')[^]*?(?:\k<fence>|$)|(?<quote>["'])(?:\\[^]|[^\\\n])*?(?:\k<quote>|(?=\n)))/,
  /(?<defined>(?<=\b(?:def|class) )\w+)/,
  /\b(?<keyword>False|None|True|and|as|assert|break|class|continue|def|del|elif|else|except|finally|for|from|global|if|import|in|is|lambda|nonlocal|not|or|pass|raise|return|try|while|with|yield)\b/,
  /\b(?<numeral>\d[\w.]*)/,
].map(part => part.source).join("|"), "g");

function colour(listing) {
  const text = listing.textContent;
  if (text.length > 100000) return;
  let line = listing.firstElementChild;
  for (const each of listing.children) each.textContent = "";
  const write = (words, kind) => {
    for (const piece of words.match(/[^\n]*\n|[^\n]+/g) ?? []) {
      line.append(kind ? Object.assign(document.createElement("span"), {
        className: kind, textContent: piece,
      }) : piece);
      if (piece.endsWith("\n")) line = line.nextElementSibling;
    }
  };
  let done = 0;
  for (const token of text.matchAll(TOKEN)) {
    write(text.slice(done, token.index));
    write(token[0], Object.keys(token.groups).find(kind => token.groups[kind]));
    done = token.index + token[0].length;
  }
  write(text.slice(done));
}

document.querySelectorAll("pre.code").forEach(colour);
