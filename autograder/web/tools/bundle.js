// Bundles the editor into one script.
import { build } from "esbuild";

await build({
  entryPoints: ["editor.js"], outfile: "codemirror.js",
  bundle: true, minify: true, globalName: "CodeMirror",
});
