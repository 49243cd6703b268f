import { useEffect, useState } from "preact/hooks";
import { call } from "../common/api";
import { Alert, useAttempt } from "../common/controls";
import { SetupForm } from "../table/SetupForm";
import { PERSON, type Setup } from "../table/types";
import { JobState, useJob } from "./jobs";
import { useChoices } from "./Play";
import { Download, type Prepared, addressOf } from "./Print";
import type { OpenTable, Studio } from "./types";
import { Drop, asUpload } from "./upload";

export function Share({ studio }: { studio: Studio }) {
  return (
    <div class="page narrow">
      <Site />
      <Playtests studio={studio} />
      <Seats studio={studio} />
    </div>
  );
}

function Site() {
  const job = useJob<Prepared>("site");
  return (
    <section class="panel">
      <h2>Send the game to a playtester</h2>
      <p>
        It plays in any browser, against bots or at one screen, with nothing installed. They can leave notes on cards,
        and send those back with their game.
      </p>
      <div class="toolbar">
        <button
          type="button"
          class={job.result ? "" : "main"}
          disabled={job.isRunning}
          onClick={() => job.start("export", { wanted: { to: "web" } })}
        >
          {job.result ? "Make it again" : "Make the site"}
        </button>
        {job.result?.page && (
          <a class="button" href={addressOf(job.result, job.result.page)} target="_blank" rel="noreferrer">
            Try it
          </a>
        )}
      </div>
      <JobState job={job} />
      {job.result && <Download prepared={job.result} notes={job.status?.notes} />}
    </section>
  );
}

interface Playtest {
  name: string;
  error?: string;
  tester?: string;
  hasGame?: boolean;
  notes?: { card: string; text: string }[];
}

function Playtests({ studio }: { studio: Studio }) {
  const [playtests, setPlaytests] = useState<Playtest[]>([]);
  const { error, attempt } = useAttempt();
  useEffect(() => void attempt(async () => setPlaytests(await call("list_playtests"))), [studio.overview.stamp]);
  const subject = (name: string) => {
    const card = studio.game?.cards.findLast((one) => one.name === name && one.file);
    if (!card) return <b>{name || "The whole game"}</b>;
    return (
      <button type="button" class="link" onClick={() => studio.show(card.file, card.line)}>
        {name}
      </button>
    );
  };
  return (
    <section class="panel">
      <h2>What playtesters sent back</h2>
      <Drop
        accept=".json"
        onFile={(file) => void attempt(async () => call("add_playtest", { file: await asUpload(file) }))}
      >
        Drop a playtester's file here, or click to choose one
      </Drop>
      <Alert text={error} />
      {playtests.map(({ name, tester, notes, hasGame, error: why }) => (
        <article key={name} class="playtest">
          <div class="toolbar centred">
            <h3>{tester || name}</h3>
            {hasGame && (
              <button
                type="button"
                onClick={() => void attempt(async () => studio.sit(await call<OpenTable>("replay_playtest", { name })))}
              >
                Watch their game
              </button>
            )}
          </div>
          <Alert text={why} />
          {notes?.map((note, at) => (
            <p key={at}>
              {subject(note.card)}: {note.text}
            </p>
          ))}
        </article>
      ))}
    </section>
  );
}

function Seats({ studio }: { studio: Studio }) {
  const { choices } = useChoices(studio);
  const [table, setTable] = useState<OpenTable>();
  const { error, isBusy, attempt } = useAttempt();
  const start = (setup: Setup) =>
    void attempt(async () => setTable(await call<OpenTable>("start_game", { setup, with_links: true })));
  return (
    <section class="panel">
      <h2>Play with people on this network</h2>
      {studio.overview.canShare ? (
        choices && (
          <SetupForm
            choices={choices}
            isBusy={isBusy}
            onStart={start}
            others={PERSON}
            label="Deal, and make a link for each person"
          />
        )
      ) : (
        <p>
          The studio is open to this computer only. To give each player a link to their seat, start it with{" "}
          <code>cardlang studio --share</code>.
        </p>
      )}
      <Alert text={error} />
      {Object.entries(table?.links ?? {}).map(([seat, link]) => (
        <p key={link}>
          Player {+seat + 1}:{" "}
          <a href={link} target="_blank" rel="noreferrer">
            {link}
          </a>
        </p>
      ))}
    </section>
  );
}
