import type { Text } from "@codemirror/state";
import type { Place } from "../types";

export function positionOf(doc: Text, [number, offset]: Place): number {
  const line = doc.line(Math.min(number, doc.lines));
  return Math.min(line.from + offset, line.to);
}

export function placeOf(doc: Text, position: number) {
  const line = doc.lineAt(position);
  return { line: line.number, offset: position - line.from };
}
