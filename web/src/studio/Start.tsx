// What an empty folder offers.
import { useEffect, useState } from "preact/hooks";
import { call } from "../common/api";
import { Alert, type Choice, Select, useAttempt } from "../common/controls";
import { Drop, asUpload } from "./upload";

interface Beginnings {
  starters: { kind: string; summary: string; seats: string }[];
  games: string[];
}

const titled = (name: string) => name.replaceAll("_", " ").replace(/\b\w/g, (letter) => letter.toUpperCase());

export function Start({ folder, onBegun }: { folder: string; onBegun: (notes: string[]) => Promise<void> }) {
  const [{ starters, games }, setBeginnings] = useState<Beginnings>({ starters: [], games: [] });
  const [rules, setRules] = useState("");
  const { error, isBusy, attempt } = useAttempt();
  useEffect(() => void attempt(async () => setBeginnings(await call<Beginnings>("beginnings"))), []);

  const begin = (given: object | Promise<object>) =>
    void attempt(async () => onBegun(await call<string[]>("begin", await given)));
  const onRules = rules ? { [games.includes(rules) ? "game" : "kind"]: rules } : {};
  const allRules = [...starters.map((one) => one.kind), ...games].map((name): Choice => [name, titled(name)]);
  return (
    <main class="page start" aria-busy={isBusy}>
      <header>
        <h1>Start your game</h1>
        <p>
          <small>Its files will be in {folder}</small>
        </p>
      </header>
      <Alert text={error} />
      <section class="stack">
        <h2>From your spreadsheet</h2>
        <Drop
          accept=".csv,.tsv,.xlsx,.ods"
          onFile={(file) => begin(asUpload(file).then((sheet) => ({ sheet, ...onRules })))}
        >
          <b>Drop a spreadsheet here, or click to choose one</b>
          <small>CSV, TSV, xlsx or ods, with a card in each row</small>
        </Drop>
        <Select
          label="Rules for those cards"
          value={rules}
          choices={[["", "None yet: I only want to see and print them"], ...allRules]}
          onChange={setRules}
        />
      </section>
      <section class="stack">
        <h2>From a starter game, whose rules are yours to change</h2>
        <div class="tiles">
          {starters.map(({ kind, summary, seats }) => (
            <button key={kind} type="button" disabled={isBusy} onClick={() => begin({ kind })}>
              <h3>{titled(kind)}</h3>
              {summary.replace(`${titled(kind)}. `, "")}
              <small>{seats} players</small>
            </button>
          ))}
        </div>
      </section>
      <section class="stack">
        <h2>Or a new set for a game that comes with cardlang</h2>
        <div class="tiles">
          {games.map((game) => (
            <button key={game} type="button" disabled={isBusy} onClick={() => begin({ game })}>
              <h3>{titled(game)}</h3>
            </button>
          ))}
        </div>
      </section>
    </main>
  );
}
