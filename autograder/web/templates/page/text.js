// Turns a file's bytes into the text that the editor holds, and back.
const bytesOf = text => new TextEncoder().encode(text);
const textOf = bytes => new TextDecoder().decode(bytes).replace(/\r\n?/g, "\n");

function isSame(bytes, other) {
  return bytes?.length === other?.length && (bytes ?? []).every((byte, at) => byte === other[at]);
}

// For a file from another editor, in whatever encoding. It is null if the file is not text.
function textOfOpened(bytes) {
  const coding = /^((?:.*\n)?[ \t]*#.*coding[:=][ \t]*)([-\w.]+)/;
  const declared = coding.exec(textOf(bytes))?.[2].replace("_", "-");
  const byMark = { "255,254": "utf-16le", "254,255": "utf-16be" }[bytes.slice(0, 2)];
  for (const encoding of [byMark ?? "utf-8", declared, "windows-1252"].filter(Boolean)) {
    try {
      const text = new TextDecoder(encoding, { fatal: true }).decode(bytes);
      return text.includes("\0") ? null : text.replace(/\r\n?/g, "\n").replace(coding, "$1utf-8");
    } catch {
      continue;  // it is not in that encoding
    }
  }
}
