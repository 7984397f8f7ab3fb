// Turns a file's bytes into the text that the editor holds, and back.
const bytesOf = text => new TextEncoder().encode(text);
const textOf = bytes => new TextDecoder().decode(bytes).replace(/\r\n?/g, "\n");

function isSame(bytes, other) {
  return bytes?.length === other?.length && (bytes ?? []).every((byte, at) => byte === other[at]);
}

// For a file from another editor. It is null unless the file is UTF-8 text, which Python needs.
function textOfOpened(bytes) {
  try {
    const text = new TextDecoder("utf-8", { fatal: true }).decode(bytes);
    return text.includes("\0") ? null : text.replace(/\r\n?/g, "\n");
  } catch {
    return null;
  }
}
