import { useEffect, useRef, useState } from "preact/hooks";
import { Refusal, inWords, pause } from "../common/api";
import type { Connection, Request, State } from "./types";

const AFTER_NEWS = 450;
const BEFORE_TRYING_AGAIN = 1000;

/** Keeps a game going: bots move one at a time, and other people's moves are waited for. */
export function useGame(connection: Connection, first: State) {
  const [state, setState] = useState(first);
  const [error, setError] = useState("");
  const [isCutOff, setCutOff] = useState(false);
  const [isBusy, setBusy] = useState(false);
  const [isPaused, setPaused] = useState(false);
  const read = useRef(first.logLength);

  const isLive = state.step === state.steps;
  const isAnothers = state.asked !== null && state.asked !== state.seat && state.people.includes(state.asked);
  /** The person who must take this screen. */
  const next = isLive && isAnothers ? state.asked : null;
  const isWaiting = isLive && !state.over && !state.decision && !state.stalled && next === null && state.who[0] !== "";

  useEffect(() => {
    const hasNews = state.logLength !== read.current;
    read.current = state.logLength;
    if (!isWaiting || isBusy || isPaused || error) return;
    const leaving = new AbortController();
    void (async () => {
      await pause(hasNews && !matchMedia("(prefers-reduced-motion)").matches ? AFTER_NEWS : 0);
      while (!leaving.signal.aborted) {
        try {
          const found = await connection.ask(
            { call: "advance", seat: state.seat, version: state.version },
            leaving.signal,
          );
          if (!leaving.signal.aborted) setState(found);
          return setCutOff(false);
        } catch (failure) {
          if (leaving.signal.aborted) return;
          if (failure instanceof Refusal) return setError(inWords(failure));
          setCutOff(true);
          await pause(BEFORE_TRYING_AGAIN);
        }
      }
    })();
    return () => leaving.abort();
  }, [state, isBusy, isPaused, error]);

  async function take(work: () => Promise<State>) {
    setBusy(true);
    try {
      setState(await work());
      setError("");
    } catch (failure) {
      setError(inWords(failure));
    }
    setBusy(false);
  }

  const ask = (request: Partial<Request>) =>
    take(() => connection.ask({ call: "state", seat: state.seat, version: state.version, ...request }));

  return { state, error, isCutOff, isBusy, isPaused, isLive, isWaiting, next, ask, take, setPaused };
}

export type Game = ReturnType<typeof useGame>;
