// Where the cardlang program is.
const fs = require("node:fs");
const os = require("node:os");
const path = require("node:path");

const IN_A_VENV = process.platform === "win32" ? ".venv/Scripts/cardlang.exe" : ".venv/bin/cardlang";

/** A folder from someone else must not get its own program run, so nothing is looked for in one that is not trusted. */
function findProgram(setting, folders, isTrusted) {
  const trusted = isTrusted ? folders : [];
  const written = setting.trim().replace(/^~(?=[\\/])/, () => os.homedir());
  if (written) {
    return path.basename(written) === written ? written : path.resolve(trusted[0] ?? os.homedir(), written);
  }
  return trusted.map((folder) => path.join(folder, IN_A_VENV)).find(fs.existsSync) ?? "cardlang";
}

module.exports = { findProgram };
