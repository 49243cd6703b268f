// Follows the folder on the disk: its open files, and what a check of all of it finds.
import { call, pause } from "../common/api";
import { Buffer, hasDraft } from "./editor/Buffer";
import type { Game, Overview } from "./types";

const PAUSE_IN_TYPING = 1200;
const BEFORE_TRYING_AGAIN = 1000;

export class Folder {
  overview?: Overview;
  game: Game | null = null;
  names: string[] = [];
  isCutOff = false;
  onChange = () => {};
  readonly buffers = new Map<string, Buffer>();
  private readonly opening = new Map<string, Promise<Buffer>>();
  private path = "";
  private checks = 0;
  private timer?: ReturnType<typeof setTimeout>;

  async watch() {
    for (let stamp = ""; ;) {
      try {
        const now = await call<{ stamp: string; folder: string; files: Record<string, string> }>("changes", { stamp });
        [this.isCutOff, this.path, this.names] = [false, now.folder, Object.keys(now.files)];
        for (const name of this.names) if (!stamp && hasDraft(this.path, name)) void this.open(name);
        for (const buffer of this.buffers.values()) buffer.diskHas(now.files[buffer.name] ?? "");
        if (now.stamp !== stamp) this.checkAfterTyping();
        stamp = now.stamp;
      } catch {
        [this.isCutOff, stamp] = [true, ""];
        await pause(BEFORE_TRYING_AGAIN);
      }
      this.onChange();
    }
  }

  private checkAfterTyping() {
    const wait = Math.max(0, ...[...this.buffers.values()].map((one) => one.lastTyped + PAUSE_IN_TYPING - Date.now()));
    clearTimeout(this.timer);
    if (wait) this.timer = setTimeout(() => this.checkAfterTyping(), wait);
    else this.refresh().catch(() => {}); // the watch says if the studio has gone
  }

  readonly refresh = async () => {
    const check = ++this.checks;
    const overview = await call<Overview>("overview");
    if (check !== this.checks) return;
    [this.overview, this.game] = [overview, overview.game ?? (overview.isEmpty ? null : this.game)];
    for (const buffer of this.buffers.values()) this.tell(buffer);
    this.onChange();
  };

  private tell(buffer: Buffer) {
    buffer.hasProblems(
      this.overview?.files[buffer.name],
      this.overview?.problems.filter((one) => one.file === buffer.name) ?? [],
    );
    if (buffer.view.dom.isConnected) void buffer.look(); // another file, or a picture, may have changed its card
  }

  /** With all that the disk has. */
  async open(name: string): Promise<Buffer> {
    const opening = this.opening.get(name) ?? Buffer.open(this.path, name, () => this.onChange());
    this.opening.set(name, opening);
    const buffer = await opening.catch((failure: unknown) => {
      this.opening.delete(name);
      throw failure;
    });
    buffer.diskHas("?");
    await buffer.sync();
    this.buffers.set(name, buffer);
    this.tell(buffer);
    return buffer;
  }

  get unsaved(): Buffer[] {
    return [...this.buffers.values()].filter((buffer) => !buffer.isSaved);
  }
}
