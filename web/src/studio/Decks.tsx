import { useReducer, useRef, useState } from "preact/hooks";
import { call } from "../common/api";
import { Alert, Select, counted, useAttempt } from "../common/controls";
import { CardFace, Curve, useFilters } from "./filters";
import { NameDialog } from "./NameDialog";
import type { Card, Deck, Game, Studio } from "./types";

export function Decks({ studio, game }: { studio: Studio; game: Game }) {
  const [name, setName] = useState("");
  const [isCopying, setCopying] = useState(false);
  const deck = game.decks.findLast((one) => one.name === name) ?? game.decks.find((one) => one.file) ?? game.decks[0];
  async function copy(wanted: string) {
    const made = await call<string>("copy_deck", { deck: deck?.name ?? null, name: wanted });
    await studio.refresh();
    setName(made);
  }
  const chooser = (
    <div class="fields">
      {deck && (
        <Select
          label="Deck"
          value={deck.name}
          choices={[...new Set(game.decks.map((one) => one.name))]}
          onChange={setName}
        />
      )}
      <button type="button" onClick={() => setCopying(true)}>
        New deck
      </button>
      {isCopying && (
        <NameDialog title="New deck" action="Make it" onDone={copy} onClose={() => setCopying(false)}>
          <p>It starts {deck ? `as a copy of ${deck.name}` : "with one of each card"}.</p>
        </NameDialog>
      )}
    </div>
  );
  return deck ? (
    <Builder key={deck.name} studio={studio} game={game} deck={deck} chooser={chooser} />
  ) : (
    <div class="page">{chooser}</div>
  );
}

/** Clicks show at once. They are written while the last ones are being checked. */
function useCounts(studio: Studio, deck: Deck) {
  const [, redraw] = useReducer<number, void>((count) => count + 1, 0);
  const ahead = useRef<{ counts: Map<string, number>; more: Map<string, number> }>(undefined);
  const { error, attempt } = useAttempt();
  async function write(more: Map<string, number>) {
    try {
      while (more.size) {
        const sent = Object.fromEntries(more);
        more.clear();
        await call("change_deck", { deck: deck.name, more: sent });
        if (!more.size) await studio.refresh();
      }
    } finally {
      ahead.current = undefined;
    }
  }
  const counts = ahead.current?.counts ?? new Map(Object.entries(deck.cards));
  function add(name: string, count: number) {
    const isWriting = ahead.current !== undefined;
    const { more } = (ahead.current ??= { counts, more: new Map() });
    counts.set(name, (counts.get(name) ?? 0) + count);
    more.set(name, (more.get(name) ?? 0) + count);
    if (!isWriting) void attempt(() => write(more));
    redraw();
  }
  return { counts, add, error, isChecking: ahead.current !== undefined };
}

function Builder({
  studio,
  game,
  deck,
  chooser,
}: {
  studio: Studio;
  game: Game;
  deck: Deck;
  chooser: preact.ComponentChildren;
}) {
  const { found, controls } = useFilters(game.cards.filter((card) => !card.isToken));
  const { counts, add, error, isChecking } = useCounts(studio, deck);
  const byName = new Map(game.cards.map((card) => [card.name, card]));
  const held = [...byName.values()].flatMap((card): [Card, number][] =>
    counts.get(card.name) ? [[card, counts.get(card.name)!]] : [],
  );
  const size = held.reduce((sum, [, count]) => sum + count, 0);
  return (
    <div class="split">
      <div class="page">
        <div class="toolbar">{controls}</div>
        <div class="gallery small">
          {found.map((card) => (
            <button
              key={`${card.set} ${card.name}`}
              type="button"
              aria-label={`Add ${card.name}`}
              disabled={!deck.file}
              onClick={() => add(card.name, 1)}
            >
              <CardFace card={card} />
              {!!counts.get(card.name) && <span class="copies">{counts.get(card.name)}</span>}
            </button>
          ))}
        </div>
      </div>
      <aside class="beside">
        {chooser}
        {!deck.file && <p class="notice">This deck comes with the game. Make a new deck of it to change it.</p>}
        <p class={isChecking ? "" : deck.faults.length ? "bad" : "good"} role="status">
          <b>{counted(size, "card")}</b> ·{" "}
          {isChecking
            ? "checking…"
            : deck.faults.length
              ? "not legal"
              : ["legal", deck.modes.join(" and ")].filter(Boolean).join(" in ")}
        </p>
        {[error, ...deck.faults].map((fault) => (
          <Alert key={fault} text={fault} />
        ))}
        <Curve copies={held} />
        <ul class="listed">
          {held
            .toSorted(([one], [other]) => (one.cost ?? 0) - (other.cost ?? 0))
            .map(([{ name }, count]) => (
              <li key={name}>
                <b>{count}</b> <span>{name}</span>
                <button
                  type="button"
                  class="quiet"
                  aria-label={`One fewer ${name}`}
                  disabled={!deck.file}
                  onClick={() => add(name, -1)}
                >
                  −
                </button>
                <button
                  type="button"
                  class="quiet"
                  aria-label={`One more ${name}`}
                  disabled={!deck.file}
                  onClick={() => add(name, 1)}
                >
                  +
                </button>
              </li>
            ))}
        </ul>
      </aside>
    </div>
  );
}
