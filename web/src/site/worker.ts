import "./as-a-module-worker";
import { type PyodideConfig, loadPyodide } from "pyodide";
import { info } from "pyodide/pyodide-lock.json";
import type { Beginning } from "./engine";
// @ts-expect-error Pyodide has no types for this file.
import createPyodideModule from "pyodide/pyodide.asm.mjs";

type Answer = (name: string, request: string) => string;

const BEGIN = `
import json, pathlib, sys
for name, text in json.loads(code).items():
    path = pathlib.Path("/site/game", name)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, "utf-8")
sys.path.append("/site")
from game import rules
from game.table.in_a_browser import Host
Host(rules, json.loads(zones), weights).answer
`;

async function begin({ wasm, library, code, zones, weights }: Beginning): Promise<Answer> {
  globalThis.fetch = (address) => {
    const isWasm = String(address).endsWith(".wasm");
    return Promise.resolve(new Response(isWasm ? wasm : library, { headers: { "Content-Type": "application/wasm" } }));
  };
  const lockFileContents = JSON.stringify({ info, packages: {} });
  const config = { indexURL: "https://localhost/", lockFileContents, createPyodideModule } as PyodideConfig;
  const python = await loadPyodide(config);
  const globals = python.toPy({ code: new TextDecoder().decode(code), zones, weights });
  return python.runPython(BEGIN, { globals }) as Answer;
}

let ready: Promise<Answer> | undefined;

onmessage = async ({ data, ports: [reply] }: MessageEvent) => {
  if (!ready) return void (ready = begin(data as Beginning));
  try {
    reply?.postMessage((await ready)(...(data as [string, string])));
  } catch (failure) {
    reply?.postMessage(
      JSON.stringify({ error: `the game cannot go on in this browser: ${String(failure).trim().split("\n").at(-1)}` }),
    );
  }
};
