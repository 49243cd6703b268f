// Starts `cardlang lsp`, which does all the work.
const { execFile } = require("node:child_process");
const os = require("node:os");
const vscode = require("vscode");
const { LanguageClient } = require("vscode-languageclient/node");
const { findProgram } = require("./program");

const documentSelector = [
  ...["file", "untitled"].map((scheme) => ({ scheme, language: "cardlang" })),
  { scheme: "file", language: "cardlang-deck" },
  // The server tells a deck list from any other text.
  { scheme: "file", language: "plaintext", pattern: "**/*.txt" },
];
// Windows looks for a program in the working folder first, so that is never the designer's.
const options = { cwd: os.homedir() };
let client;
let output;
let restarts = Promise.resolve();

/** With nothing to read the server ends at once. If it cannot start, this gives the reason in its own words. */
function whyNot(command) {
  return new Promise((resolve) => {
    const trial = execFile(command, ["lsp"], options, (error, _, said) => {
      resolve(error && (error.code === "ENOENT" ? `there is no program "${command}".` : said.trim() || error.message));
    });
    trial.stdin?.end();
  });
}

async function start() {
  await deactivate();
  const folders = (vscode.workspace.workspaceFolders ?? []).map((folder) => folder.uri.fsPath);
  const setting = vscode.workspace.getConfiguration("cardlang").get("path");
  const command = findProgram(setting, folders, vscode.workspace.isTrusted);
  const reason = await whyNot(command);
  if (reason) {
    const action = "Say where cardlang is";
    vscode.window.showErrorMessage(`cardlang cannot start: ${reason}`, action).then((chosen) => {
      if (chosen) vscode.commands.executeCommand("workbench.action.openSettings", "cardlang.path");
    });
    return;
  }
  const server = { command, args: ["lsp"], options };
  client = new LanguageClient("cardlang", "cardlang", server, { documentSelector, outputChannel: output });
  await client.start();
}

function restart() {
  restarts = restarts.then(start).catch((error) => output.error(error));
  return restarts;
}

function activate(context) {
  output = vscode.window.createOutputChannel("cardlang", { log: true });
  context.subscriptions.push(
    output,
    vscode.commands.registerCommand("cardlang.restart", restart),
    vscode.workspace.onDidGrantWorkspaceTrust(restart),
    vscode.workspace.onDidChangeConfiguration((change) => change.affectsConfiguration("cardlang.path") && restart()),
  );
  return restart();
}

async function deactivate() {
  const running = client;
  client = undefined;
  if (running?.isRunning()) await running.dispose();
}

module.exports = { activate, deactivate };
