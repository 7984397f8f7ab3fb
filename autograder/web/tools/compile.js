// node compile.js IN.zip OUT.zip: puts each module's .pyc in the place of its source.
// Only the browser's own Python can make them, and they halve the time to start.
import { readFileSync, writeFileSync } from "node:fs";
import { loadPyodide } from "pyodide";

const python = await loadPyodide();
python.FS.writeFile("/in.zip", readFileSync(process.argv[2]));
python.runPython(`
import importlib.util, marshal, zipfile

HEADER = importlib.util.MAGIC_NUMBER + (1).to_bytes(4, "little") + bytes(8)  # never checked
with zipfile.ZipFile("/in.zip") as old, zipfile.ZipFile("/out.zip", "w") as new:
    for name in old.namelist():
        data = old.read(name)
        if name.endswith(".py"):
            compiled = HEADER + marshal.dumps(compile(data, "/lib/" + name, "exec", dont_inherit=True))
            if name.startswith("graphics"):  # each run loads these afresh, which needs their source
                cached = importlib.util.cache_from_source(name)
                new.writestr(zipfile.ZipInfo(cached), compiled, zipfile.ZIP_DEFLATED)
            else:
                name, data = name + "c", compiled
        new.writestr(zipfile.ZipInfo(name), data, zipfile.ZIP_DEFLATED)
`);
writeFileSync(process.argv[3], python.FS.readFile("/out.zip"));
