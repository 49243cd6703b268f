import { createContext } from "preact";
import { useContext, useState } from "preact/hooks";
import { Dialog, classes } from "../common/controls";
import { type Selection, type Thing, thingOf } from "./selection";
import type { Card, Connection, Value } from "./types";

export interface Surface {
  connection: Connection;
  selection: Selection;
  pick: (thing: Thing) => void;
  point: (card: Card) => void;
  enlarge: (card: Card) => void;
  nameOf: (id: number) => string | undefined;
}

export const SurfaceContext = createContext<Surface>(undefined as never);

export function Face({ card }: { card: Card }) {
  const address = card.name ? useContext(SurfaceContext).connection.faceOf(card.name) : undefined;
  const [broken, setBroken] = useState("");
  if (!card.name) return <span class="face back" />;
  if (address && address !== broken) {
    return <img class="face" src={address} alt="" draggable={false} onError={() => setBroken(address)} />;
  }
  return (
    <span class="face plain">
      <b>{card.name}</b>
      {card.text.join(" ")}
    </span>
  );
}

export function Values({ values }: { values: Value[] }) {
  return (
    <>
      {values.map((value) => (
        <span key={value.key} class={classes("value", value.isChanged && "changed")} title={value.label}>
          <small>{value.label}</small> <b>{value.text}</b>
        </span>
      ))}
    </>
  );
}

function CardButton({ card, count = 1 }: { card: Card; count?: number }) {
  const { selection, pick, point, enlarge, nameOf } = useContext(SurfaceContext);
  const thing = thingOf(card);
  const notes = [...card.notes, ...(card.host ? [`on ${nameOf(card.host) ?? "a player"}`] : [])];
  const said = [card.name ?? "A face-down card", ...card.values.map((one) => `${one.label} ${one.text}`), ...notes];
  const isNumbered = selection.left.some((option) => option.label.includes(`#${card.id}`));
  return (
    <span class={classes("card", selection.canPick(thing) && "offered", selection.isPicked(thing) && "picked")}>
      <button
        type="button"
        aria-label={said.join(", ") + (count > 1 ? `, ${count} of them` : "")}
        aria-pressed={selection.isNamed(thing) ? selection.isPicked(thing) : undefined}
        onClick={() => (thing && selection.isNamed(thing) ? pick(thing) : card.name && enlarge(card))}
        onPointerEnter={() => point(card)}
        onFocus={() => point(card)}
      >
        <Face card={card} />
        {(count > 1 || isNumbered) && <span class="count">{count > 1 ? `×${count}` : `#${card.id}`}</span>}
        <span class="notes">
          {notes.map((note) => (
            <span key={note}>{note}</span>
          ))}
        </span>
        <span class="values">
          <Values values={card.values} />
        </span>
      </button>
      {card.name && selection.isNamed(thing) && (
        <button type="button" class="lens" aria-label={`Read ${card.name}`} onClick={() => enlarge(card)}>
          ?
        </button>
      )}
    </span>
  );
}

const MOST_APART = 7;

/** In a long row, cards that are alike lie on one another. */
export function Row({ cards, label, class: kind }: { cards: Card[]; label: string; class?: string }) {
  const stacks = new Map<string, Card[]>();
  cards.forEach((card, at) => {
    const key = cards.length > MOST_APART ? JSON.stringify({ ...card, id: null }) : `${card.id ?? `at ${at}`}`;
    stacks.set(key, [...(stacks.get(key) ?? []), card]);
  });
  return (
    <div class={classes("row", kind, stacks.size > MOST_APART + 1 && "long")} role="group" aria-label={label}>
      {[...stacks].map(([key, alike]) => (
        <CardButton key={key} card={alike[0]!} count={alike.length} />
      ))}
    </div>
  );
}

export function Pile({ cards, name, owner, zone }: { cards: Card[]; name: string; owner: string; zone: string }) {
  const { selection, pick, point } = useContext(SurfaceContext);
  const [isOpen, setOpen] = useState(false);
  const top = cards.at(-1);
  const known = cards.filter((card) => card.name).reverse();
  const isOffered = selection.canPick(`zone ${zone}`);
  return (
    <>
      <button
        type="button"
        class={classes("pile", isOffered && "offered")}
        aria-label={`${owner} ${name}: ${cards.length}`}
        disabled={!known.length && !isOffered}
        onClick={() => (isOffered ? pick(`zone ${zone}`) : setOpen(true))}
        onPointerEnter={() => top && point(top)}
      >
        {top ? <Face card={top} /> : <span class="face empty" />}
        <small>
          {name} <b>{cards.length}</b>
        </small>
      </button>
      {isOpen && (
        <Dialog wide title={`${owner} ${name}, top first`} onClose={() => setOpen(false)}>
          {known.length < cards.length && (
            <p>
              You know {known.length} of these {cards.length} cards.
            </p>
          )}
          <Row cards={known} label={name} class="large" />
        </Dialog>
      )}
    </>
  );
}
