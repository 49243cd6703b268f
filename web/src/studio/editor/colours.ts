// Only what the shape of a line shows. Which words a game has is the checker's business.
import { HighlightStyle, StreamLanguage, indentService, syntaxHighlighting } from "@codemirror/language";
import { tags } from "@lezer/highlight";

const shapes = StreamLanguage.define({
  languageData: { commentTokens: { line: "#" } },
  token(stream) {
    const isAtTheStart = !stream.string.slice(0, stream.pos).trim();
    if (stream.eatSpace()) return null;
    if (stream.match(/^#.*/)) return "comment";
    if (stream.match(/^["“„«](?:[^"”»\\]|\\.)*["”»]?/)) return stream.indentation() ? "string" : "heading";
    if (!stream.pos && stream.match(/^[^"“„«:#{]+/)) return "keyword";
    if (isAtTheStart && stream.match(/^\p{Ll}[\p{L}_]*(?: \p{L}+)?(?=:)/u)) return "propertyName";
    if (stream.match(/^\d+/)) return "number";
    if (!stream.match(/^[\p{L}\p{M}\d_]+/u)) stream.next();
    return null;
  },
});

const colours = HighlightStyle.define([
  { tag: tags.comment, color: "var(--faint)", fontStyle: "italic" },
  { tag: tags.keyword, color: "var(--accent)" },
  { tag: tags.heading, fontWeight: "700" },
  { tag: tags.string, color: "var(--good)" },
  { tag: tags.propertyName, color: "var(--faint)" },
  { tag: tags.number, color: "var(--doubt)" },
]);

const underAHeading = indentService.of((context, position) => {
  const above = context.lineAt(position, -1).text;
  return above.search(/\S|$/) + (/^[^#]*:\s*(#.*)?$/.test(above) ? 2 : 0);
});

export const cardLanguage = [shapes, syntaxHighlighting(colours), underAHeading];
