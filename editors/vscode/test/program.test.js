const assert = require("node:assert/strict");
const fs = require("node:fs");
const os = require("node:os");
const path = require("node:path");
const { test } = require("node:test");
const { findProgram } = require("../program");

test("a folder's own program is run only if the folder is trusted", (t) => {
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), "cardlang-"));
  t.after(() => fs.rmSync(folder, { recursive: true }));
  assert.equal(findProgram("", [folder], true), "cardlang");
  const own = path.join(folder, process.platform === "win32" ? ".venv/Scripts/cardlang.exe" : ".venv/bin/cardlang");
  fs.mkdirSync(path.dirname(own), { recursive: true });
  fs.writeFileSync(own, "");
  assert.equal(findProgram("", [folder], true), own);
  assert.equal(findProgram("", [folder], false), "cardlang");
  assert.equal(findProgram("bin/mine", [folder], true), path.join(folder, "bin/mine"));
  assert.equal(findProgram("bin/mine", [folder], false), path.join(os.homedir(), "bin/mine"));
});

test("the setting may be a name on the PATH, or start at home", () => {
  assert.equal(findProgram(" mine ", [], true), "mine");
  assert.equal(findProgram("~/bin/mine", [], true), path.join(os.homedir(), "bin/mine"));
});
