import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { call } from "../common/api";
import { Alert, Dialog, Select, classes, useAttempt } from "../common/controls";
import type { Buffer } from "./editor/Buffer";
import type { Folder } from "./Folder";
import { Markdown } from "./markdown";
import { NewCard } from "./NewCard";
import type { Glance, Problem, Studio } from "./types";
import { Drop, asUpload } from "./upload";

export interface Wanted {
  file: string;
  line: number;
}

export function Write(props: { studio: Studio; folder: Folder; wanted?: Wanted; isShown: boolean }) {
  const { studio, folder } = props;
  const [buffer, setBuffer] = useState<Buffer>();
  const [words, setWords] = useState("");
  const { error, attempt } = useAttempt();
  const frame = useRef<HTMLDivElement>(null);
  const line = useRef<number>(undefined);
  const open = (file: string, at?: number) =>
    void attempt(async () => {
      const opened = await folder.open(file);
      line.current = at;
      setBuffer(opened);
    });
  useEffect(() => {
    const own = studio.game?.cards.filter((card) => card.file) ?? [];
    const first = props.wanted?.file ? props.wanted : (own.find((card) => card.text) ?? own[0]);
    open(first?.file ?? folder.names.find((name) => name.endsWith(".cards")) ?? "", first?.line);
  }, [props.wanted]);
  useLayoutEffect(() => {
    if (buffer && !buffer.view.dom.isConnected) {
      frame.current?.replaceChildren(buffer.view.dom);
      void buffer.look();
    }
    if (line.current && props.isShown) {
      buffer?.goTo(line.current);
      line.current = undefined;
    }
  });

  const names = [...new Set([...folder.names, ...(buffer ? [buffer.name] : [])])];
  return (
    <div class="write">
      <div class="editing">
        <div class="toolbar">
          <Select label="File" value={buffer?.name ?? ""} choices={names} onChange={(name) => open(name)} />
          <NewCard studio={studio} />
          <button type="button" onClick={() => void attempt(async () => setWords(await call<string>("words")))}>
            What can a card say?
          </button>
        </div>
        <Alert text={error || (buffer?.trouble && !folder.isCutOff ? `This is not saved. ${buffer.trouble}` : "")} />
        {buffer?.conflict && (
          <p class="alert" role="alert">
            Lines that you changed were also changed somewhere else. Choose a version; the other is kept in a file
            beside this one.{" "}
            <button type="button" onClick={() => void attempt(() => buffer.settle("mine"))}>
              Keep mine
            </button>{" "}
            <button type="button" onClick={() => void attempt(() => buffer.settle("theirs"))}>
              Take the other
            </button>
          </p>
        )}
        {buffer?.notice && (
          <p class="notice" role="status">
            {buffer.notice}{" "}
            <button type="button" class="quiet" onClick={() => ((buffer.notice = ""), folder.onChange())}>
              OK
            </button>
          </p>
        )}
        <div class="editor" ref={frame} />
      </div>
      <aside class="beside">
        <Preview glance={buffer?.glance} />
        <Problems problems={studio.overview.problems} remarks={studio.overview.remarks} open={open} folder={folder} />
      </aside>
      {words && (
        <Dialog wide title="What a card can say" onClose={() => setWords("")}>
          <Examples />
          <Markdown text={words} />
        </Dialog>
      )}
    </div>
  );
}

const Examples = () => (
  <div class="prose">
    <p>Write an ability on a line of its own, as the card would print it, in this game's words. For example:</p>
    <ul>
      <li>Draw two cards, then discard a card.</li>
      <li>When this enters, each opponent discards a card.</li>
      <li>At the beginning of your turn, if you have no cards in hand, draw a card.</li>
      <li>Discard a card: Draw a card. Use this only once per turn.</li>
    </ul>
    <p>Ctrl-Space lists what fits at the cursor. Escape and then Tab leaves the editor.</p>
  </div>
);

function Preview({ glance }: { glance?: Glance }) {
  const last = useRef<Glance["card"]>(null);
  const { error, attempt } = useAttempt();
  const isWaiting = !glance?.card && !!glance?.problems?.length;
  const card = (last.current = glance?.card ?? (isWaiting ? last.current : null));
  if (!card)
    return (
      <span class="face empty">
        {isWaiting ? "Mend the error to see this card" : "Put the cursor in a card to see it"}
      </span>
    );
  const addPicture = async (file: File) => call("add_picture", { card: card.name, picture: await asUpload(file) });
  return (
    <>
      <img class={classes("face", isWaiting && "stale")} src={`face/${card.face}`} alt={card.name} />
      {card.warnings.map((warning) => (
        <Alert key={warning} text={warning} />
      ))}
      {card.understood.length > 0 && !isWaiting && (
        <p class="understood">
          <small>Understood as</small> {card.understood.join("\n")}
        </p>
      )}
      <Drop accept="image/*" onFile={(file) => void attempt(() => addPicture(file))}>
        <small>Drop or choose a picture for it</small>
      </Drop>
      <Alert text={error} />
    </>
  );
}

const MOST_LISTED = 50;

function Problems(props: {
  problems: Problem[];
  remarks: string[];
  open: (file: string, line: number) => void;
  folder: Folder;
}) {
  const problems = props.problems.toSorted((one, other) => one.severity.localeCompare(other.severity));
  async function mend(problem: Problem, at: number) {
    const buffer = await props.folder.open(problem.file);
    buffer.mend(props.folder.overview?.files[problem.file], problem, at);
    props.open(problem.file, problem.from[0]);
  }
  return (
    <ul class="problems" aria-label="Mistakes">
      {problems.slice(0, MOST_LISTED).map((problem, at) => (
        <li key={at} class={problem.severity}>
          <button
            type="button"
            class="quiet"
            disabled={!problem.file}
            onClick={() => props.open(problem.file, problem.from[0])}
          >
            <small>{problem.where}</small> {problem.message} <small>{problem.help}</small>
          </button>
          {problem.fixes.map((fix, which) => (
            <button key={which} type="button" class="fix" onClick={() => void mend(problem, which)}>
              {fix.title}
            </button>
          ))}
        </li>
      ))}
      {problems.length > MOST_LISTED && <li>and {problems.length - MOST_LISTED} more</li>}
      {props.remarks.map((remark) => (
        <li key={remark} class="warning">
          <p>{remark}</p>
        </li>
      ))}
    </ul>
  );
}
