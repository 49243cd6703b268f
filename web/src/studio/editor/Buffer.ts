// One file in the editor. Each change goes to the disk at once, and until the disk has it, the browser keeps it.
import { acceptCompletion, moveCompletionSelection } from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap, indentWithTab } from "@codemirror/commands";
import { type Diagnostic, forEachDiagnostic, lintKeymap, setDiagnostics } from "@codemirror/lint";
import { searchKeymap } from "@codemirror/search";
import { EditorView, drawSelection, highlightActiveLine, keymap, lineNumbers } from "@codemirror/view";
import { diff3Merge, diffIndices } from "node-diff3";
import { Refusal, call, inWords, pause } from "../../common/api";
import { recall, remember } from "../../common/storage";
import type { Glance, Problem } from "../types";
import { cardLanguage } from "./colours";
import { asDiagnostic, help } from "./help";

interface OnDisk {
  text: string;
  version: string;
}

interface Draft {
  base: OnDisk;
  text: string;
}

const BEFORE_TRYING_AGAIN = 1000;
const linesOf = (text: string) => text.split(/(?<=\n)/);
const draftKey = (folder: string, name: string) => `cardlang draft ${folder} ${name}`;
export const hasDraft = (folder: string, name: string) => recall(draftKey(folder, name)) !== undefined;

/** Runs work once more if it was asked for meanwhile, and never twice at a time. */
function inTurn(work: () => Promise<void>) {
  let [running, isWanted] = [undefined as Promise<void> | undefined, false];
  return () => {
    isWanted = true;
    return (running ??= (async () => {
      while (isWanted) {
        isWanted = false;
        await work();
      }
      running = undefined;
    })());
  };
}

export class Buffer {
  readonly view: EditorView;
  glance?: Glance;
  /** What the disk has, while that cannot be joined with what was typed. */
  conflict?: OnDisk;
  /** Why what was typed is not on the disk. */
  trouble = "";
  notice = "";
  lastTyped = 0;
  private isStale = false;

  static async open(folder: string, name: string, onChange: () => void): Promise<Buffer> {
    const now = await call<OnDisk>("read", { name });
    const draft = recall<Draft>(draftKey(folder, name));
    const buffer = new Buffer(folder, name, draft?.base ?? now, draft?.text ?? now.text, onChange);
    if (draft && draft.text !== now.text)
      buffer.notice = "What you typed last time had not reached the disk. It is back.";
    buffer.meet(now);
    void buffer.sync();
    return buffer;
  }

  private constructor(
    private readonly folder: string,
    readonly name: string,
    private base: OnDisk,
    text: string,
    private readonly onChange: () => void,
  ) {
    const listener = EditorView.updateListener.of((update) => {
      if (update.docChanged) {
        this.lastTyped = Date.now();
        this.keepDraft();
        void this.sync();
      }
      if (update.docChanged || (update.selectionSet && !this.isInTheGlance)) void this.look();
    });
    const takeSuggestion = (view: EditorView) =>
      acceptCompletion(view) || (moveCompletionSelection(true)(view) && (acceptCompletion(view) || true));
    const keys = [{ key: "Tab", run: takeSuggestion }, indentWithTab, { key: "Mod-s", run: () => true }];
    this.view = new EditorView({
      doc: text,
      extensions: [
        [lineNumbers(), history(), drawSelection(), highlightActiveLine(), EditorView.lineWrapping, listener],
        keymap.of([...keys, ...lintKeymap, ...defaultKeymap, ...historyKeymap, ...searchKeymap]),
        EditorView.contentAttributes.of({ "aria-label": name }),
        name.toLowerCase().endsWith(".cards") ? [cardLanguage, help(name)] : [],
      ],
    });
  }

  get text() {
    return this.view.state.doc.toString();
  }

  get isSaved() {
    return this.text === this.base.text;
  }

  private get line() {
    return this.view.state.doc.lineAt(this.view.state.selection.main.head).number;
  }

  private get isInTheGlance() {
    return this.glance !== undefined && this.glance.first <= this.line && this.line <= this.glance.last;
  }

  private keepDraft() {
    const draft: Draft | undefined = this.isSaved ? undefined : { base: this.base, text: this.text };
    remember(draftKey(this.folder, this.name), draft);
  }

  /** Told whenever the folder has changed. */
  diskHas(version: string) {
    this.isStale = version !== this.base.version;
    if (this.isStale) void this.sync();
  }

  readonly sync = inTurn(async () => {
    try {
      if (this.isStale) {
        this.isStale = false;
        this.meet(await call<OnDisk>("read", { name: this.name }));
      }
      if (!this.isSaved && !this.conflict) await this.save();
      this.trouble = "";
    } catch (failure) {
      this.trouble = inWords(failure);
      if (!(failure instanceof Refusal)) void pause(BEFORE_TRYING_AGAIN).then(this.sync);
    }
    this.keepDraft();
    this.onChange();
  });

  private async save() {
    const [name, text, version] = [this.name, this.text, this.base.version];
    const answer = await call<{ version: string; conflict?: OnDisk }>("save", { name, text, version });
    if (answer.conflict) this.meet(answer.conflict);
    else this.base = { text, version: answer.version };
    if (answer.conflict && !this.conflict) void this.sync();
  }

  /** Joins another editor's changes with ours, unless both changed the same lines. */
  private meet(now: OnDisk) {
    this.conflict = undefined;
    if (now.version === this.base.version) return;
    const regions = this.isSaved
      ? [{ ok: [now.text] }]
      : diff3Merge(linesOf(this.text), linesOf(this.base.text), linesOf(now.text));
    if (regions.some((region) => !region.ok)) return void (this.conflict = now);
    if (!this.isSaved && this.text !== now.text)
      this.notice = "This file was also changed somewhere else. Both changes are in it.";
    this.base = now;
    this.replace(regions.flatMap((region) => region.ok ?? []).join(""));
  }

  /** Only the lines that differ, so that the cursor stays where it is. */
  private replace(text: string) {
    const lines = linesOf(this.text);
    const startOf = (line: number) => lines.slice(0, line).reduce((length, one) => length + one.length, 0);
    const changes = diffIndices(lines, linesOf(text)).map(({ buffer1: [first, count], buffer2Content }) => ({
      from: startOf(first),
      to: startOf(first + count),
      insert: buffer2Content.join(""),
    }));
    const { lastTyped } = this;
    this.view.dispatch({ changes });
    this.lastTyped = lastTyped;
  }

  /** The version that is not kept goes to a file beside this one. */
  async settle(kept: "mine" | "theirs") {
    const theirs = this.conflict;
    if (!theirs) return;
    const copy = await call<string>("keep_copy", { name: this.name, text: kept === "mine" ? theirs.text : this.text });
    [this.base, this.conflict] = [theirs, undefined];
    if (kept === "theirs") this.replace(theirs.text);
    this.notice = `The other version is kept as ${copy}.`;
    await this.sync();
  }

  readonly look = inTurn(async () => {
    const { doc } = this.view.state;
    const glance = await call<Glance>("glance", { name: this.name, text: doc.toString(), line: this.line }).catch(
      () => undefined,
    );
    if (!glance) return;
    this.glance = glance;
    if (glance.problems && doc === this.view.state.doc) {
      const [from, to] = [doc.line(glance.first).from, doc.line(Math.min(glance.last, doc.lines)).to];
      const kept: Diagnostic[] = [];
      // Warnings, and errors that take the whole game to see, stay while their block is only looked at.
      const isOutdated = Date.now() - this.lastTyped < BEFORE_TRYING_AGAIN;
      forEachDiagnostic(
        this.view.state,
        (one, start, end) => void (!(from <= start && start <= to) && kept.push({ ...one, from: start, to: end })),
      );
      if (isOutdated)
        this.view.dispatch(
          setDiagnostics(this.view.state, [...kept, ...glance.problems.map((one) => asDiagnostic(doc, one))]),
        );
    }
    this.onChange();
  });

  /** From a check of the whole folder, if that saw this very text. */
  hasProblems(version: string | undefined, problems: Problem[]) {
    if (version !== this.base.version || !this.isSaved) return;
    this.view.dispatch(
      setDiagnostics(
        this.view.state,
        problems.map((one) => asDiagnostic(this.view.state.doc, one)),
      ),
    );
  }

  mend(version: string | undefined, problem: Problem, which: number) {
    if (version !== this.base.version || !this.isSaved) return;
    const { actions, from, to } = asDiagnostic(this.view.state.doc, problem);
    actions?.[which]?.apply(this.view, from, to);
  }

  goTo(line: number) {
    const { doc } = this.view.state;
    const anchor = doc.line(Math.min(line, doc.lines)).to;
    this.view.dispatch({ selection: { anchor }, effects: EditorView.scrollIntoView(anchor, { y: "center" }) });
    this.view.focus();
  }
}
