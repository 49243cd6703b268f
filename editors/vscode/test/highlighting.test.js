// The grammar, run by the engine that VS Code uses.
const assert = require("node:assert/strict");
const fs = require("node:fs");
const path = require("node:path");
const { test } = require("node:test");
const oniguruma = require("vscode-oniguruma");
const textmate = require("vscode-textmate");

const root = path.join(__dirname, "../../..");
const file = path.join(root, "grammar/cardlang.tmLanguage.json");
const loading = new textmate.Registry({
  onigLib: oniguruma.loadWASM(fs.readFileSync(require.resolve("vscode-oniguruma/release/onig.wasm"))).then(() => oniguruma),
  loadGrammar: async () => textmate.parseRawGrammar(fs.readFileSync(file, "utf8"), file),
}).loadGrammar("source.cardlang");

/** The line, with each coloured stretch as <first word of its scope|text>. */
function coloured(grammar, line) {
  const runs = [];
  for (const { startIndex, endIndex, scopes } of grammar.tokenizeLine(line, textmate.INITIAL).tokens) {
    const [scope, text] = [scopes[1]?.split(".")[0], line.slice(startIndex, endIndex)];
    if (runs.length && runs.at(-1).scope === scope) runs.at(-1).text += text;
    else runs.push({ scope, text });
  }
  return runs.map(({ scope, text }) => (scope ? `<${scope}|${text}>` : text)).join("");
}

for (const expected of [
  '<storage|set> <string|"A # B"> <keyword|for> my_game  <comment|# it\'s "new">',
  '<storage|token sea beast> <entity|"Échø 🐙">:',
  "<storage|critter> <entity|“Curly”>:",
  '<storage|settler> <entity|"Not a set">:',
  "<storage|keyword> <entity|Well Armed> <punctuation|{><variable|X>}:",
  "  <support|größe>: <constant|2>",
  '  <support|motto>: <string|"If \\"you\\" can">',
  "  <keyword|WHEN> <storage|another> <storage|non->token critter dies, <constant|2nd> time <storage|each> turn:",
  "  <variable|self> <keyword|has>:",
  "  <keyword|effect>:",
  "    <variable|you>.<variable|target> <keyword|+=> <support|count>(<storage|friendly> shellfish)",
  "    itself selfish gift-for-you x2",
  '    create <constant|1> <string|"Half writ>',
  "    create <constant|1> <string|«Écho # 1»>",
]) {
  const line = expected.replace(/<\w+\|(.*?)>/g, "$1");
  test(line, async () => assert.equal(coloured(await loading, line), expected));
}

test("no line of the shipped games, nor an open quote, colours the next", async () => {
  const grammar = await loading;
  const folder = path.join(root, "cardsets");
  const names = fs.readdirSync(folder, { recursive: true }).filter((name) => name.endsWith(".cards"));
  const lines = names.flatMap((name) => fs.readFileSync(path.join(folder, name), "utf8").split("\n"));
  assert.ok(lines.length > 1000);
  for (const line of new Set([...lines, '  a "b', "  a “b", '  a "b\\'])) {
    assert.equal(grammar.tokenizeLine(line, textmate.INITIAL).ruleStack.depth, 1, line);
  }
});
