// Builds the pages into the Python package. With --check, it fails if what is there differs.
import { Buffer } from "node:buffer";
import fs from "node:fs";
import path from "node:path";
import process from "node:process";
import esbuild from "esbuild";

const STUDIO = "../cardlang/web/static";
const SITE = "../cardlang/export/site_files";
const OUTPUTS = {
  [STUDIO]: {
    bundled: {
      "studio.js": "src/studio/main.tsx",
      "seat.js": "src/seat/main.tsx",
      "studio.css": "styles/studio.css",
      "table.css": "styles/table.css",
    },
    copied: { "studio.html": "pages/studio.html", "seat.html": "pages/seat.html" },
  },
  [SITE]: {
    bundled: { "play.js": "src/site/main.tsx", "worker.js": "src/site/worker.ts", "play.css": "styles/table.css" },
    copied: {
      "index.html": "pages/site.html",
      "pyodide.asm.wasm": "node_modules/pyodide/pyodide.asm.wasm",
      "python_stdlib.zip": "node_modules/pyodide/python_stdlib.zip",
    },
  },
};

function bundle(entry) {
  return esbuild.buildSync({
    entryPoints: [entry],
    bundle: true,
    minify: true,
    write: false,
    metafile: true,
    legalComments: "none",
    target: ["chrome123", "firefox120", "safari17.5"],
    // Pyodide names these for Node, and is given its files by the page.
    external: ["node:*", "ws"],
    define: { "import.meta.url": '"https://localhost/"' },
  });
}

function licences(inputs) {
  const names = new Set(inputs.flatMap((input) => input.match(/^node_modules\/((?:@[^/]+\/)?[^/]+)/)?.slice(1) ?? []));
  const notices = [...names].sort().map((name) => {
    const folder = path.join("node_modules", name);
    const { version, license, homepage } = JSON.parse(fs.readFileSync(path.join(folder, "package.json"), "utf8"));
    const file = fs.readdirSync(folder).find((one) => /^licen[cs]e/i.test(one));
    const text = file ? fs.readFileSync(path.join(folder, file), "utf8") : `Its source and licences are at ${homepage}`;
    return `${name} ${version} (${license})\n\n${text.trim()}\n`;
  });
  return Buffer.from(`This page includes the software below.\n\n${notices.join("\n\n")}`);
}

for (const [folder, { bundled, copied }] of Object.entries(OUTPUTS)) {
  const built = Object.entries(bundled).map(([name, entry]) => [name, bundle(entry)]);
  const files = new Map([
    ...built.map(([name, result]) => [name, Buffer.from(result.outputFiles[0].contents)]),
    ...Object.entries(copied).map(([name, source]) => [name, fs.readFileSync(source)]),
    ["licences.txt", licences(built.flatMap(([, result]) => Object.keys(result.metafile.inputs)))],
  ]);
  if (!process.argv.includes("--check")) {
    fs.rmSync(folder, { recursive: true, force: true });
    fs.mkdirSync(folder);
    for (const [name, data] of files) fs.writeFileSync(path.join(folder, name), data);
  }
  for (const name of new Set([...files.keys(), ...fs.readdirSync(folder)])) {
    const file = path.join(folder, name);
    if (!fs.existsSync(file) || !files.get(name)?.equals(fs.readFileSync(file))) {
      process.stderr.write(`${file} does not match its source: run "npm run build" in web\n`);
      process.exitCode = 1;
    }
  }
}
