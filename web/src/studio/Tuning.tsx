// The tuner's proposals, each of which is accepted with a click.
import { useState } from "preact/hooks";
import { call } from "../common/api";
import { Alert, Form, Input, useAttempt } from "../common/controls";
import { JobState, type useJob } from "./jobs";
import type { Studio } from "./types";

interface Estimate {
  value: number;
  low: number;
  high: number;
}

interface Proposal {
  kind: "card" | "deck" | "rule";
  subject: string;
  diff: string;
  edits: { line: number; old: string; new: string; card: string }[];
  summary: string;
  note: string;
}

export interface Tuned {
  was_cancelled: boolean;
  proposals: Proposal[];
  left: { subject: string; reason: string }[];
  decks: { name: string; win_rate: Estimate }[];
}

const signed = (share: number) => Math.round(share * 100 || 0).toLocaleString("en", { signDisplay: "exceptZero" });
export const points = ({ value, low, high }: Estimate) => `${signed(value)} (${signed(low)} to ${signed(high)})`;

const percent = (share: number) => share.toLocaleString("en", { style: "percent" });

export function Tuning(props: {
  studio: Studio;
  job: ReturnType<typeof useJob<Tuned>>;
  isBusy: boolean;
  onStart: (cards: string[], pins: string[]) => void;
}) {
  const [pins, setPins] = useState("");
  const tuned = props.job.result;
  const start = () =>
    props.onStart(
      [],
      pins.split(",").flatMap((pin) => pin.trim() || []),
    );
  return (
    <section class="stack" aria-label="Proposed changes">
      <Form onSubmit={start}>
        <Input label="Numbers or cards to leave alone" hint="such as: cost" value={pins} onChange={setPins} />
        <button disabled={props.isBusy}>Propose changes for all that is flagged</button>
      </Form>
      <JobState job={props.job} />
      {tuned?.proposals.map((proposal) => (
        <Proposed key={proposal.diff} studio={props.studio} proposal={proposal} />
      ))}
      {!!tuned?.decks.length && (
        <p>
          With the changes that hold, the decks win:{" "}
          {tuned.decks.map(({ name, win_rate }) => `${name} ${percent(win_rate.value)}`).join("; ")}.
        </p>
      )}
      {tuned?.left.map(({ subject, reason }) => (
        <p key={subject}>
          {subject} is left alone: {reason}.
        </p>
      ))}
      {tuned && !tuned.proposals.length && !tuned.left.length && (
        <p>{tuned.was_cancelled ? "Stopped." : "No card and no seat was flagged, so there is nothing to change."}</p>
      )}
    </section>
  );
}

function Proposed({ studio, proposal }: { studio: Studio; proposal: Proposal }) {
  const [isAccepted, setAccepted] = useState(false);
  const { error, isBusy, attempt } = useAttempt();
  async function accept() {
    await call("accept", { diff: proposal.diff });
    setAccepted(true);
    await studio.refresh();
  }
  return (
    <article class="panel proposal">
      <h3>{proposal.subject}</h3>
      {proposal.edits.map((edit) => (
        <p key={edit.line}>
          {proposal.kind === "deck" && <b>{edit.card}</b>}
          <del>{edit.old.trim()}</del>
          <ins>{edit.new.trim()}</ins>
        </p>
      ))}
      <small>
        {proposal.summary} {proposal.note}
      </small>
      <Alert text={error} />
      <button type="button" class="main" disabled={isBusy || isAccepted} onClick={() => void attempt(accept)}>
        {isAccepted ? "Accepted" : "Accept"}
      </button>
    </article>
  );
}
