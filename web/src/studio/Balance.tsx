// Games between bots, what they say of the cards, and the changes that would bring those into range.
import { useState } from "preact/hooks";
import { call } from "../common/api";
import { Alert, type Choice, Form, Select, classes, counted, useAttempt } from "../common/controls";
import { CardFace } from "./filters";
import { JobState, useJob } from "./jobs";
import { useChoices } from "./Play";
import { type Tuned, Tuning, points } from "./Tuning";
import type { Game, OpenTable, Studio } from "./types";

interface Judged {
  name: string;
  verdict: string;
  impact: number | null;
  impact_interval: [number, number] | null;
}

interface Simulated {
  files: Record<string, string>;
  games: number;
  endedBy: string;
  margin: number;
  findings: { kind: string; subject: string; text: string; game: object | null }[];
  cards: Judged[];
}

const BUDGETS: Choice[] = [
  ["2000", "Until the cards are settled, or 2,000 games"],
  ["300", "A first look: 300 games"],
  ["8000", "Thorough: up to 8,000 games"],
];
const FLAGGED = ["too strong", "too weak"];
const CAN_BE_TUNED = [...FLAGGED, "suspect"];

export function Balance({ studio, game }: { studio: Studio; game: Game }) {
  const { choices } = useChoices(studio);
  const [budget, setBudget] = useState("2000");
  const [modeName, setMode] = useState("");
  const [wantedSeats, setSeats] = useState("");
  const [sim, tune] = [useJob<Simulated>("sim"), useJob<Tuned>("tune")];
  const mode = choices?.modes.find((one) => one.name === modeName) ?? choices?.modes[0];
  const seats = mode?.seats.includes(+wantedSeats) ? wantedSeats : "";
  const asked = { budget: +budget, mode: mode?.name ?? null, seats: seats ? +seats : null };
  const isBusy = sim.isRunning || tune.isRunning;
  const startTuning = (cards: string[], pins: string[]) => tune.start("tune", { asked, cards, pins });
  return (
    <div class="split reversed">
      <aside class="beside">
        <Form onSubmit={() => sim.start("simulate", { asked })}>
          <Select label="Play" value={budget} choices={BUDGETS} onChange={setBudget} />
          {mode && choices && choices.modes.length > 1 && (
            <Select label="Mode" value={mode.name} choices={choices.modes.map((one) => one.name)} onChange={setMode} />
          )}
          {mode && mode.seats.length > 1 && (
            <Select
              label="Players"
              value={seats}
              choices={[["", "The usual number"], ...mode.seats.map(String)]}
              onChange={setSeats}
            />
          )}
          <button class="main" disabled={isBusy}>
            Run the bots
          </button>
        </Form>
        <Tuning studio={studio} job={tune} isBusy={isBusy} onStart={startTuning} />
      </aside>
      <div class="page">
        <JobState job={sim} />
        {!sim.status && <p>Bots play your game many times, and say which cards win too much or too little.</p>}
        {sim.result && (
          <Findings
            studio={studio}
            game={game}
            result={sim.result}
            onTune={isBusy ? undefined : (card) => startTuning([card], [])}
          />
        )}
      </div>
    </div>
  );
}

function Findings(props: { studio: Studio; game: Game; result: Simulated; onTune?: (card: string) => void }) {
  const { studio, result, onTune } = props;
  const { error, attempt } = useAttempt();
  const cardCalled = (name: string) => props.game.cards.findLast((card) => card.name === name);
  const watch = (finding: number) =>
    void attempt(async () => studio.sit(await call<OpenTable>("watch_finding", { finding })));
  const cards = result.cards.toSorted((one, other) => (other.impact ?? -1) - (one.impact ?? -1));
  return (
    <>
      <div class="toolbar centred">
        <h2>
          {counted(result.findings.length, "finding")} in {counted(result.games, "game")}
          {result.endedBy === "cancelled" && ", when you stopped it"}
        </h2>
        <a class="button" href="report" target="_blank" rel="noreferrer">
          Read the whole report
        </a>
      </div>
      {JSON.stringify(result.files) !== JSON.stringify(studio.overview.files) && (
        <p class="notice">The files have changed since these games.</p>
      )}
      <Alert text={error} />
      <ul class="findings">
        {result.findings.map((finding, at) => {
          const card = cardCalled(finding.subject);
          return (
            <li key={at}>
              {card && <CardFace card={card} />}
              <div class="stack">
                <p>{finding.text}</p>
                <div class="toolbar">
                  {finding.game && (
                    <button type="button" onClick={() => watch(at)}>
                      Watch a game that shows it
                    </button>
                  )}
                  {card?.file && CAN_BE_TUNED.includes(finding.kind) && (
                    <button type="button" disabled={!onTune} onClick={() => onTune?.(card.name)}>
                      Propose a change
                    </button>
                  )}
                  {card?.file && (
                    <button type="button" onClick={() => studio.show(card.file, card.line)}>
                      Edit it
                    </button>
                  )}
                </div>
              </div>
            </li>
          );
        })}
      </ul>
      <div class="sheet">
        <table>
          <thead>
            <tr>
              <th>Card</th>
              <th>Verdict</th>
              <th>Points of win rate that it is worth</th>
            </tr>
          </thead>
          <tbody>
            {cards.map(({ name, verdict, impact, impact_interval: range }) => (
              <tr key={name}>
                <td>{name}</td>
                <td class={classes(FLAGGED.includes(verdict) && "bad", verdict === "fine" && "good")}>{verdict}</td>
                <td>{impact !== null && range && points({ value: impact, low: range[0], high: range[1] })}</td>
              </tr>
            ))}
          </tbody>
        </table>
      </div>
    </>
  );
}
