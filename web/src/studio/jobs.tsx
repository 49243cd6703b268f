// Long work goes on in the server, so a page that is opened again finds it as it is.
import { useEffect, useState } from "preact/hooks";
import { call, inWords, pause } from "../common/api";
import { Alert } from "../common/controls";

interface Status<Result> {
  isRunning: boolean;
  done: number;
  total: number;
  notes: string[];
  error: string;
  result: Result | null;
}

const BETWEEN_LOOKS = 250;
const BEGUN = { isRunning: true, done: 0, total: 0, notes: [], error: "", result: null };

export function useJob<Result>(kind: "print" | "site" | "sim" | "tune") {
  const [status, setStatus] = useState<Status<Result> | null>(null);
  const [begun, setBegun] = useState(0);
  const fail = (failure: unknown) => setStatus({ ...BEGUN, isRunning: false, error: inWords(failure) });
  useEffect(() => {
    let isWanted = true;
    (async () => {
      for (let isRunning = true; isRunning; await pause(BETWEEN_LOOKS)) {
        const now = await call<Status<Result> | null>("job", { kind });
        if (!isWanted) return;
        setStatus(now);
        isRunning = now?.isRunning ?? false;
      }
    })().catch(fail);
    return () => void (isWanted = false);
  }, [begun]);
  return {
    status,
    result: status?.result,
    isRunning: status?.isRunning ?? false,
    start(name: string, given: object) {
      setStatus(BEGUN);
      call(name, given).then(() => setBegun((count) => count + 1), fail);
    },
    stop: () => void call("job", { kind, stop: true }).catch(fail),
  };
}

export function JobState({ job }: { job: Pick<ReturnType<typeof useJob<unknown>>, "status" | "stop"> }) {
  const { status } = job;
  if (!status?.isRunning) return <Alert text={status?.error && inWords(new Error(status.error))} />;
  return (
    <div class="running">
      <progress aria-label="Progress" max={status.total || 1} value={status.total ? status.done : undefined} />
      <button type="button" onClick={job.stop}>
        Stop
      </button>
      <small role="status">{status.notes.at(-1) ?? "Working…"}</small>
    </div>
  );
}
