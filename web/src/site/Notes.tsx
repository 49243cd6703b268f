// A playtester's notes, which go back to the designer in one file with the game.
import { useState } from "preact/hooks";
import { Alert, Dialog, Input, useAttempt } from "../common/controls";
import { recall, remember } from "../common/storage";

const WHOLE_GAME = "";

export function useNotes(title: string) {
  const key = `cardlang notes ${title}`;
  const [notes, setNotes] = useState(() => new Map(recall<[string, string][]>(key)));
  function write(card: string, text: string) {
    const next = new Map(notes).set(card, text);
    remember(key, [...next]);
    setNotes(next);
  }
  return { notes, write };
}

export type Notes = ReturnType<typeof useNotes>;

export function NoteBox({ notes, card }: { notes: Notes; card: string }) {
  return (
    <label class="field">
      <span>{card ? `Your note on ${card}` : "Your note on the whole game"}</span>
      <textarea
        rows={2}
        value={notes.notes.get(card) ?? ""}
        onInput={(event) => notes.write(card, event.currentTarget.value)}
      />
    </label>
  );
}

export function SendBack(props: {
  title: string;
  seat: number;
  notes: Notes;
  save: () => Promise<string>;
  onClose: () => void;
}) {
  const [tester, setTester] = useState(recall<string>("cardlang tester") ?? "");
  const [saved, setSaved] = useState("");
  const { error, attempt } = useAttempt();
  async function download() {
    const { title, seat } = props;
    const notes = [...props.notes.notes].filter(([, text]) => text.trim()).map(([card, text]) => ({ card, text }));
    const file = { format: "cardlang playtest", version: 1, title, tester, seat, notes, game: await props.save() };
    const href = URL.createObjectURL(new Blob([JSON.stringify(file)], { type: "application/json" }));
    const name = `${[title, tester].filter(Boolean).join(" - ")}.playtest.json`;
    Object.assign(document.createElement("a"), { href, download: name }).click();
    remember("cardlang tester", tester);
    setSaved(name);
  }
  return (
    <Dialog title="Send your notes back" onClose={props.onClose}>
      <div class="stack">
        <p>To leave a note on a card, click it on the table, or its ? button.</p>
        {[...new Set([WHOLE_GAME, ...props.notes.notes.keys()])].map((card) => (
          <NoteBox key={card} notes={props.notes} card={card} />
        ))}
        <Input label="Your name" value={tester} onChange={setTester} />
        <button type="button" class="main" onClick={() => void attempt(download)}>
          Save the notes and this game as a file
        </button>
        {saved && <p role="status">Saved as {saved}. Send that file to the designer.</p>}
        <Alert text={error} />
      </div>
    </Dialog>
  );
}
