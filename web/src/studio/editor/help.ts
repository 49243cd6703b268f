// Completion, hover and mistakes, from the services that the language server uses too.
import { type Completion, type CompletionContext, autocompletion, snippetCompletion } from "@codemirror/autocomplete";
import type { Diagnostic } from "@codemirror/lint";
import type { Text } from "@codemirror/state";
import { hoverTooltip } from "@codemirror/view";
import { call } from "../../common/api";
import { asElement } from "../markdown";
import type { Place, Problem } from "../types";
import { placeOf, positionOf } from "./places";

interface Suggestion {
  text: string;
  kind: string;
  from: number;
  detail: string;
  about: string;
  gaps: [name: string, after: string][];
}

const asText = (text: string) => text.replace(/[{}]/g, "\\$&");

function asCompletion(one: Suggestion, typed: string, at: number): Completion {
  const label = typed + one.text + one.gaps.map(([name, after]) => name.toUpperCase() + after).join("");
  const completion = {
    label,
    detail: one.detail,
    boost: -at / 1000,
    info: one.about ? () => asElement(one.about) : undefined,
  };
  const gaps = one.gaps.map(([name, after]) => `\${${name}}${asText(after)}`).join("");
  return gaps ? snippetCompletion(asText(typed + one.text) + gaps, completion) : completion;
}

export function help(name: string) {
  const askAt = <Result>(what: string, doc: Text, position: number) =>
    call<Result>(what, { name, text: doc.toString(), ...placeOf(doc, position) }).catch(() => null);

  async function suggest(context: CompletionContext) {
    if (!context.explicit && !context.matchBefore(/(?:\p{L}{2}|["“]\p{L}*|\w\.\p{L})$/u)) return null;
    // The name in a heading is a new one, and looking for others would only keep its face waiting.
    if (!context.explicit && /^\S.*["“]/.test(context.matchBefore(/.*/)?.text ?? "")) return null;
    const found = await askAt<Suggestion[]>("suggest", context.state.doc, context.pos);
    if (!found?.length) return null;
    // A name of several words may have begun before the others.
    const line = context.state.doc.lineAt(context.pos);
    const from = Math.min(...found.map((one) => one.from));
    const options = found.map((one, at) => asCompletion(one, line.text.slice(from, one.from), at));
    return { from: line.from + from, options, validFor: /^\p{L}*$/u };
  }

  const hover = hoverTooltip(async ({ state: { doc } }, position) => {
    const found = await askAt<{ text: string; from: Place; to: Place } | null>("about", doc, position);
    return (
      found && {
        pos: positionOf(doc, found.from),
        end: positionOf(doc, found.to),
        create: () => ({ dom: asElement(found.text) }),
      }
    );
  });
  // Nothing is selected at first, so Enter after a word starts a new line.
  return [
    autocompletion({ override: [suggest], icons: false, selectOnOpen: false, activateOnTypingDelay: 250 }),
    hover,
  ];
}

export function asDiagnostic(doc: Text, problem: Problem): Diagnostic {
  const from = positionOf(doc, problem.from);
  const actions = problem.fixes.map((fix) => ({
    name: fix.title,
    apply: ((view, now) => {
      const [start, end] = [fix.from, fix.to].map((place) => positionOf(doc, place)) as [number, number];
      const moved = now - from;
      const isAsItWas = view.state.sliceDoc(start + moved, end + moved) === doc.sliceString(start, end);
      if (isAsItWas) view.dispatch({ changes: { from: start + moved, to: end + moved, insert: fix.text } });
      view.focus();
    }) as NonNullable<Diagnostic["actions"]>[number]["apply"],
  }));
  const message = [problem.message, problem.help].filter(Boolean).join("\n");
  return { from, to: positionOf(doc, problem.to), severity: problem.severity, message, actions };
}
