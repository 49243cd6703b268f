// An exported site, on which the game is played with no server.
import { render } from "preact";
import { useEffect, useState } from "preact/hooks";
import { Alert, useAttempt } from "../common/controls";
import { SetupForm } from "../table/SetupForm";
import { Table } from "../table/Table";
import type { Choices, Connection, State } from "../table/types";
import { type Ask, type Exported, startEngine } from "./engine";
import { NoteBox, SendBack, useNotes } from "./Notes";

declare const cardlangGame: Exported;
const { title, shape } = cardlangGame;
const faces = new Map(Object.entries(cardlangGame.faces));
const SHOWN_AT_FIRST = 5;

function Site() {
  const [engine, setEngine] = useState<{ ask: Ask; choices: Choices }>();
  const [first, setFirst] = useState<State>();
  const [sender, setSender] = useState<number>();
  const { error, isBusy, attempt } = useAttempt();
  const notes = useNotes(title);
  useEffect(() => {
    void attempt(async () => {
      const ask = await startEngine(cardlangGame);
      setEngine({ ask, choices: await ask<Choices>("choices") });
    });
  }, []);

  if (!engine || !first) {
    return (
      <main class="lobby">
        <div class="fan" aria-hidden="true">
          {[...faces.values()].slice(-SHOWN_AT_FIRST).map((address) => (
            <img key={address} src={address} alt="" />
          ))}
        </div>
        <h1>{title}</h1>
        {engine && (
          <SetupForm
            choices={engine.choices}
            isBusy={isBusy}
            onStart={(setup) => void attempt(async () => setFirst(await engine.ask<State>("start", setup)))}
          />
        )}
        {!engine && !error && <p role="status">Getting the game ready…</p>}
        <Alert text={error} />
      </main>
    );
  }
  const connection: Connection = {
    ask: (request) => engine.ask(request.call, request),
    faceOf: (name) => faces.get(name),
    shape,
  };
  return (
    <>
      <Table
        connection={connection}
        first={first}
        aboutCard={(card) => <NoteBox notes={notes} card={card} />}
        tools={({ state }) => (
          <>
            <button type="button" onClick={() => setSender(state.seat)}>
              Send notes
            </button>
            <button type="button" onClick={() => (state.over || confirm("Leave this game?")) && setFirst(undefined)}>
              New game
            </button>
          </>
        )}
      />
      {sender !== undefined && (
        <SendBack
          title={title}
          seat={sender}
          notes={notes}
          save={() => engine.ask("save")}
          onClose={() => setSender(undefined)}
        />
      )}
    </>
  );
}

document.title = title;
render(<Site />, document.body);
