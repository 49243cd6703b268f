// Fills dist/ with the extension as one file, the licences of what is in it, and the grammar.
const fs = require("node:fs");
const esbuild = require("esbuild");

const { metafile } = esbuild.buildSync({
  entryPoints: ["extension.js"],
  outfile: "dist/extension.js",
  bundle: true,
  minify: true,
  platform: "node",
  external: ["vscode"],
  metafile: true,
});
const folders = Object.keys(metafile.inputs).map((input) => input.match(/^.*node_modules\/(?:@[^/]+\/)?[^/]+/)?.[0]);
const notices = [...new Set(folders.filter(Boolean))].map((folder) => {
  const licence = fs.readdirSync(folder).find((name) => /^licen[sc]e/i.test(name));
  return `${folder.split("node_modules/").pop()}\n\n${fs.readFileSync(`${folder}/${licence}`, "utf8")}`;
});
fs.writeFileSync("dist/third-party-notices.txt", notices.join("\n\n"));
fs.copyFileSync("../../grammar/cardlang.tmLanguage.json", "dist/cardlang.tmLanguage.json");
