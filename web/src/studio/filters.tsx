// Finding cards by their words, their traits and their cost.
import { useState } from "preact/hooks";
import { type Choice, Select, plain } from "../common/controls";
import type { Card } from "./types";

const LAST_COLUMN = 12;
const columnOf = (card: Card) => (card.cost === null ? null : Math.min(Math.max(card.cost, 0), LAST_COLUMN));
const wordsOf = (card: Card) =>
  plain([card.name, card.type, card.text, ...Object.values(card.fields).map((one) => one.text)].join(" "));

export function useFilters(cards: Card[], atFirst: Record<string, string> = {}) {
  const [search, setSearch] = useState("");
  const [chosen, setChosen] = useState(atFirst);
  const [cost, setCost] = useState<number | null>(null);
  const traits = new Map<string, Set<string>>();
  for (const [label, values] of cards.flatMap((card) => Object.entries(card.traits))) {
    traits.set(label, new Set([...(traits.get(label) ?? []), ...values]));
  }
  const offered = [...traits].filter(([, values]) => values.size > 1);
  const active = offered.flatMap(([label, values]) =>
    values.has(chosen[label] ?? "") ? [[label, chosen[label]!] as const] : [],
  );
  const terms = plain(search).split(/\s+/).filter(Boolean);
  const ofAnyCost = cards.filter(
    (card) =>
      active.every(([label, value]) => card.traits[label]?.includes(value)) &&
      terms.every((term) => wordsOf(card).includes(term)),
  );
  const controls = (
    <>
      <label class="field search">
        <span>Search</span>
        <input
          type="search"
          value={search}
          placeholder="Name or text"
          onInput={(event) => setSearch(event.currentTarget.value)}
        />
      </label>
      {offered.map(([label, values]) => (
        <Select
          key={label}
          label={label}
          value={values.has(chosen[label] ?? "") ? chosen[label]! : ""}
          choices={[
            ["", "Any"],
            ...([...values].sort((one, other) => one.localeCompare(other, undefined, { numeric: true })) as Choice[]),
          ]}
          onChange={(value) => setChosen({ ...chosen, [label]: value })}
        />
      ))}
    </>
  );
  const curve = (
    <Curve
      copies={ofAnyCost.map((card) => [card, 1])}
      chosen={cost}
      onChoose={(column) => setCost(column === cost ? null : column)}
    />
  );
  return { found: ofAnyCost.filter((card) => cost === null || columnOf(card) === cost), controls, curve };
}

export function Curve(props: { copies: [Card, number][]; chosen?: number | null; onChoose?: (cost: number) => void }) {
  const columns = props.copies.flatMap(([card]) => columnOf(card) ?? []);
  if (!columns.length) return null;
  const costs = [...Array(Math.max(...columns, props.chosen ?? 0) + 1).keys()];
  const counts = costs.map((cost) =>
    props.copies.reduce((sum, [card, count]) => sum + (columnOf(card) === cost ? count : 0), 0),
  );
  return (
    <div class="curve" role="group" aria-label="Cost curve">
      {costs.map((cost) => (
        <button
          key={cost}
          type="button"
          disabled={!props.onChoose}
          aria-label={`Cost ${cost}: ${counts[cost]}`}
          aria-pressed={props.chosen === cost}
          onClick={() => props.onChoose?.(cost)}
        >
          <small>{counts[cost] || ""}</small>
          <span style={{ height: `${(2 * counts[cost]!) / Math.max(1, ...counts)}rem` }} />
          <b>{cost === LAST_COLUMN ? `${cost}+` : cost}</b>
        </button>
      ))}
    </div>
  );
}

export const CardFace = ({ card }: { card: Card }) => (
  <img class="face" loading="lazy" src={`face/${card.face}`} alt={`${card.name}. ${card.text}`} />
);
