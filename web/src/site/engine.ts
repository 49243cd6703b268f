// Runs the game's Python in a worker. Its files come in scripts, as a page that is opened from a disk can fetch nothing.
import { Refusal } from "../common/api";
import type { Zone } from "../table/types";

export interface Exported {
  title: string;
  faces: Record<string, string>;
  shape: number;
  zones: Zone[];
  weights: string;
  code: string;
}

export interface Beginning {
  wasm: ArrayBuffer;
  library: ArrayBuffer;
  code: ArrayBuffer;
  zones: string;
  weights: string;
}

declare const cardlangEngine: Record<string, string>;

function unpacked(packed = ""): Promise<ArrayBuffer> {
  const text = atob(packed);
  const bytes = new Uint8Array(text.length);
  for (let at = 0; at < text.length; at++) bytes[at] = text.charCodeAt(at);
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"))).arrayBuffer();
}

function loaded(src: string): Promise<unknown> {
  return new Promise((onload, reject) => {
    const onerror = () => reject(new Error(`${src} is missing: unzip the whole folder, and keep its files together`));
    document.head.append(Object.assign(document.createElement("script"), { src, onload, onerror }));
  });
}

export type Ask = <Result>(name: string, given?: object) => Promise<Result>;

export async function startEngine(game: Exported): Promise<Ask> {
  await loaded("engine.js");
  const names = ["worker.js", "pyodide.asm.wasm", "python_stdlib.zip"];
  const packed = [...names.map((name) => cardlangEngine[name]), game.code];
  const [script, wasm, library, code] = (await Promise.all(packed.map(unpacked))) as [
    ArrayBuffer,
    ArrayBuffer,
    ArrayBuffer,
    ArrayBuffer,
  ];
  const worker = new Worker(URL.createObjectURL(new Blob([script], { type: "text/javascript" })));
  const beginning: Beginning = { wasm, library, code, zones: JSON.stringify(game.zones), weights: game.weights };
  worker.postMessage(beginning, [wasm, library, code]);
  return <Result>(name: string, given = {}) =>
    new Promise<Result>((resolve, reject) => {
      const { port1, port2 } = new MessageChannel();
      port1.onmessage = ({ data }: MessageEvent<string>) => {
        const answer = JSON.parse(data) as { result: Result; error?: string };
        if (answer.error === undefined) resolve(answer.result);
        else reject(new Refusal(answer.error));
      };
      worker.postMessage([name, JSON.stringify(given)], [port2]);
    });
}
