// The zones and players of any game, laid out by the shape of each zone.
import { useContext } from "preact/hooks";
import { classes } from "../common/controls";
import { Pile, Row, SurfaceContext, Values } from "./Cards";
import type { Thing } from "./selection";
import { type Card, type Holder, PERSON, type Player, type State, type Value, type Zone } from "./types";

function zonesOf(state: State, holder: Holder, ...shapes: Zone["shape"][]): [Zone, Card[]][] {
  const zones = state.zones.filter((zone) => shapes.includes(zone.shape) && zone.key in holder.zones);
  return zones.map((zone) => [zone, holder.zones[zone.key] ?? []]);
}

/** Another's hand is a pile until some of it is known. */
const isSpread = (state: State, player: Player, cards: Card[]) =>
  player.seat === state.seat || cards.some((card) => card.name);

export function cardsOf(state: State): { all: Card[]; spread: Card[] } {
  const holders = [...state.players, state.table];
  return {
    all: holders.flatMap((holder) => Object.values(holder.zones).flat()),
    spread: holders.flatMap((holder) => zonesOf(state, holder, "hand", "row", "lane").flatMap(([, cards]) => cards)),
  };
}

function Target({ thing, name, class: kind }: { thing: Thing; name: string; class: string }) {
  const { selection, pick } = useContext(SurfaceContext);
  if (!selection.isNamed(thing)) return <span class={kind}>{name}</span>;
  const look = classes(kind, selection.canPick(thing) && "offered", selection.isPicked(thing) && "picked");
  return (
    <button type="button" class={look} aria-pressed={selection.isPicked(thing)} onClick={() => pick(thing)}>
      {name}
    </button>
  );
}

function Rows({ zones, owner }: { zones: [Zone, Card[]][]; owner: string }) {
  const { selection } = useContext(SurfaceContext);
  const shown = zones.filter(([zone, cards]) => cards.length || selection.isNamed(`zone ${zone.key}`));
  return (
    <>
      {shown.map(([zone, cards]) => (
        <div key={zone.key} class={`zone ${zone.shape}`}>
          <Target thing={`zone ${zone.key}`} name={zone.name} class="zone-name" />
          <Row cards={cards} label={`${owner} ${zone.name}`} />
        </div>
      ))}
    </>
  );
}

function Piles({ zones, owner }: { zones: [Zone, Card[]][]; owner: string }) {
  const { selection } = useContext(SurfaceContext);
  const shown = zones.filter(([zone, cards]) => cards.length || selection.isNamed(`zone ${zone.key}`));
  return (
    <div class="piles">
      {shown.map(([zone, cards]) => (
        <Pile key={zone.key} zone={zone.key} name={zone.name} owner={owner} cards={cards} />
      ))}
    </div>
  );
}

function Totals({ holder, score }: { holder: Holder; score?: number | null }) {
  const isSaid = score == null || holder.values.some((value) => value.text === `${score}`);
  return (
    <span class="totals">
      <Values values={[...(isSaid ? [] : [{ key: "", label: "score", text: `${score}` }]), ...holder.values]} />
      {holder.statuses.map((status) => (
        <span key={status} class="value">
          {status}
        </span>
      ))}
    </span>
  );
}

function Side({ state, player }: { state: State; player: Player }) {
  const isYou = player.seat === state.seat;
  const owner = isYou ? "Your" : `${player.name}'s`;
  const who = state.who[player.seat];
  const role = isYou && who === PERSON ? "you" : who && who !== PERSON ? `${who} bot` : "";
  const hands = zonesOf(state, player, "hand");
  const held = hands.filter(([, cards]) => isSpread(state, player, cards));
  return (
    <section class={classes("side", isYou && "yours", player.isActive && "active")} aria-label={player.name}>
      <header>
        <Target thing={`seat ${player.seat}`} name={player.name} class="name" />
        <small>
          {[role, !isYou && player.isAlly && "teammate", player.isActive && "to play"].filter(Boolean).join(" · ")}
        </small>
        <Totals holder={player} score={player.score} />
      </header>
      <div class="cards">
        <div class="rows">
          <Rows zones={zonesOf(state, player, "row")} owner={owner} />
          <Rows zones={held} owner={owner} />
        </div>
        <Piles
          zones={[...hands.filter((hand) => !held.includes(hand)), ...zonesOf(state, player, "pile")]}
          owner={owner}
        />
      </div>
    </section>
  );
}

/** Each number that these cards have, added up. */
function sumsOf(cards: Card[]): Value[] {
  const sums = new Map<string, Value>();
  for (const { key, label, text } of cards.flatMap((card) => card.values)) {
    if (Number.isInteger(+text)) sums.set(key, { key, label, text: `${+text + +(sums.get(key)?.text ?? 0)}` });
  }
  return [...sums.values()];
}

function Lane({ state, zone, order }: { state: State; zone: Zone; order: Player[] }) {
  const sideOf = (player: Player) => {
    const cards = player.zones[zone.key] ?? [];
    return (
      <div key={player.seat} class="part">
        <Row cards={cards} label={`${player.name} in the ${zone.name}`} />
        <span class="totals" title="In all">
          <Values values={sumsOf(cards)} />
        </span>
      </div>
    );
  };
  return (
    <div class="lane" style={{ "--parts": order.length + 1 }}>
      {order.slice(0, -1).map(sideOf)}
      <div class="middle">
        <Target thing={`zone ${zone.key}`} name={zone.name} class="zone-name" />
        <Row cards={state.table.zones[zone.key] ?? []} label={`The ${zone.name}`} />
      </div>
      {order.slice(-1).map(sideOf)}
    </div>
  );
}

export function Board({ state }: { state: State }) {
  const order = [...state.players.slice(state.seat + 1), ...state.players.slice(0, state.seat + 1)];
  const { table } = state;
  const [rows, piles] = [zonesOf(state, table, "row", "hand"), zonesOf(state, table, "pile")];
  const lanes = state.zones.filter((zone) => zone.shape === "lane");
  const hasMiddle =
    [...rows, ...piles].some(([, cards]) => cards.length) || table.values.length + table.statuses.length > 0;
  return (
    <div class="board">
      <div class={classes("others", order.length > 2 && "several")}>
        {order.slice(0, -1).map((player) => (
          <Side key={player.seat} state={state} player={player} />
        ))}
      </div>
      {lanes.length > 0 && (
        <div class="lanes">
          {lanes.map((zone) => (
            <Lane key={zone.key} state={state} zone={zone} order={order} />
          ))}
        </div>
      )}
      {hasMiddle && (
        <section class="side shared" aria-label="The table">
          <Totals holder={table} />
          <div class="cards">
            <div class="rows">
              <Rows zones={rows} owner="The" />
            </div>
            <Piles zones={piles} owner="The" />
          </div>
        </section>
      )}
      <Side state={state} player={order.at(-1)!} />
    </div>
  );
}
