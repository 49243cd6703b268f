import { useState } from "preact/hooks";
import { call } from "../common/api";
import { Alert, classes, useAttempt } from "../common/controls";
import type { Game, Studio } from "./types";

interface Result {
  name: string;
  passed: boolean;
  message: string;
}

export function Tests({ studio, game }: { studio: Studio; game: Game }) {
  const { stamp } = studio.overview;
  const [last, setLast] = useState({ stamp, results: [] as Result[] });
  const { error, isBusy, attempt } = useAttempt();
  const results = new Map(last.stamp === stamp ? last.results.map((result) => [result.name, result]) : []);
  const run = (name?: string) =>
    void attempt(async () =>
      setLast({ stamp, results: [...results.values(), ...(await call<Result[]>("run_scenarios", { name }))] }),
    );
  const failed = [...results.values()].filter((result) => !result.passed).length;
  return (
    <div class="page narrow">
      <h2>Scenarios</h2>
      <p>
        A scenario lays out some cards, makes some moves, and says what must then be so. To begin one, play to a
        position and press “Save as a scenario”.
      </p>
      <div class="toolbar">
        <button type="button" class="main" disabled={isBusy || !game.scenarios.length} onClick={() => run()}>
          Run all {game.scenarios.length}
        </button>
        <span role="status">
          {isBusy ? "Running…" : results.size > 0 && `${results.size - failed} passed, ${failed} failed`}
        </span>
      </div>
      <Alert text={error} />
      <ul class="listed tests">
        {game.scenarios.map(({ name, file, line }) => {
          const result = results.get(name);
          return (
            <li key={`${file} ${line}`}>
              <b class={classes(result && (result.passed ? "good" : "bad"))}>
                {result ? (result.passed ? "Pass" : "Fail") : "–"}
              </b>
              <button type="button" class="link" onClick={() => studio.show(file, line)}>
                {name}
              </button>
              <button type="button" aria-label={`Run ${name}`} disabled={isBusy} onClick={() => run(name)}>
                Run
              </button>
              {result?.message && <pre>{result.message}</pre>}
            </li>
          );
        })}
      </ul>
    </div>
  );
}
