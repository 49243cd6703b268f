// The set, as a gallery or as a table whose cells can be edited.
import { useState } from "preact/hooks";
import { call, inWords } from "../common/api";
import { Alert, counted } from "../common/controls";
import { CardFace, useFilters } from "./filters";
import { NewCard } from "./NewCard";
import type { Card, Game, Studio } from "./types";

export function Cards({ studio, game }: { studio: Studio; game: Game }) {
  const ownSets = new Set(game.cards.filter((card) => card.file).map((card) => card.set));
  const isPartOfMore = ownSets.size === 1 && game.cards.some((card) => !card.file);
  const { found, controls, curve } = useFilters(game.cards, isPartOfMore ? { Set: [...ownSets].join() } : {});
  const [isTable, setTable] = useState(false);
  return (
    <div class="page">
      <div class="toolbar">
        {controls}
        {curve}
      </div>
      <div class="toolbar">
        <div class="switch" role="group" aria-label="Show as">
          <button type="button" aria-pressed={!isTable} onClick={() => setTable(false)}>
            Gallery
          </button>
          <button type="button" aria-pressed={isTable} onClick={() => setTable(true)}>
            Table
          </button>
        </div>
        <NewCard studio={studio} />
        <small role="status">{counted(found.length, "card")}</small>
      </div>
      {isTable ? (
        <Sheet studio={studio} cards={found} />
      ) : (
        <div class="gallery">
          {found.map((card) => (
            <button
              key={`${card.set} ${card.name}`}
              type="button"
              disabled={!card.file}
              onClick={() => studio.show(card.file, card.line)}
            >
              <CardFace card={card} />
            </button>
          ))}
        </div>
      )}
    </div>
  );
}

interface Column {
  label: string;
  field?: string;
  of: (card: Card) => string;
}

const inOrder = new Intl.Collator(undefined, { numeric: true }).compare;
let saving = Promise.resolve();

function Sheet({ studio, cards }: { studio: Studio; cards: Card[] }) {
  const [order, setOrder] = useState({ label: "", sign: 1 });
  const [error, setError] = useState("");
  const fields = new Map(cards.flatMap((card) => Object.entries(card.fields).map(([key, { label }]) => [key, label])));
  const columns: Column[] = [
    { label: "Name", of: (card) => card.name },
    { label: "Type", of: (card) => card.type },
    ...[...fields].map(([field, label]) => ({ label, field, of: (card: Card) => card.fields[field]?.text ?? "" })),
    { label: "Rules text", of: (card) => card.text },
  ];
  const by = columns.find((column) => column.label === order.label)?.of;
  const rows = by
    ? cards.toSorted((one, other) => +!by(one) - +!by(other) || order.sign * inOrder(by(one), by(other)))
    : cards;

  function edit(card: Card, key: string, input: HTMLInputElement) {
    const { value } = input;
    saving = saving
      .then(() => call("set_field", { card: card.name, key, value }))
      .then(() => setError(""))
      .catch((failure: unknown) => {
        input.value = input.defaultValue;
        setError(`${card.name} is left as it was, and not given "${value}". ${inWords(failure)}`);
      });
  }

  const cell = (card: Card, { label, field, of }: Column) => {
    if (field && field in card.fields && card.file && !card.isFixed) {
      const size = Math.min(Math.max(of(card).length, 2), 30);
      return (
        <input
          key={of(card)}
          aria-label={`${label} of ${card.name}`}
          size={size}
          defaultValue={of(card)}
          onChange={(event) => edit(card, field, event.currentTarget)}
        />
      );
    }
    if (label !== "Name" || !card.file) return of(card);
    return (
      <button type="button" class="link" onClick={() => studio.show(card.file, card.line)}>
        {card.name}
      </button>
    );
  };
  return (
    <>
      <div class="pinned">
        <Alert text={error} />
      </div>
      <div class="sheet">
        <table>
          <thead>
            <tr>
              {columns.map(({ label }) => (
                <th
                  key={label}
                  aria-sort={label !== order.label ? undefined : order.sign > 0 ? "ascending" : "descending"}
                >
                  <button
                    type="button"
                    class="quiet"
                    onClick={() => setOrder({ label, sign: label === order.label ? -order.sign : 1 })}
                  >
                    {label}
                  </button>
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {rows.map((card) => (
              <tr key={`${card.set} ${card.name}`}>
                {columns.map((column) => (
                  <td key={column.label}>{cell(card, column)}</td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </div>
    </>
  );
}
