import type { ComponentChildren } from "preact";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { Alert, Dialog, Select, classes } from "../common/controls";
import { Board, cardsOf } from "./Board";
import { Face, Row, type Surface, SurfaceContext, Values } from "./Cards";
import { Selection, type Thing, thingOf } from "./selection";
import type { Card, Connection, State } from "./types";
import { type Game, useGame } from "./useGame";

interface Props {
  connection: Connection;
  first: State;
  tools?: (game: Game) => ComponentChildren;
  /** Under a card that is being read. */
  aboutCard?: (name: string) => ComponentChildren;
}

export function Table({ connection, first, tools, aboutCard }: Props) {
  const game = useGame(connection, first);
  const { state } = game;
  const [picked, setPicked] = useState({ of: state, things: [] as Thing[] });
  const [pointed, setPointed] = useState<Card>();
  const [enlarged, setEnlarged] = useState<Card>();
  const selection = new Selection(state.decision?.options ?? [], picked.of === state ? picked.things : []);
  const { all, spread } = cardsOf(state);

  const choose = (index: number) => !game.isBusy && void game.ask({ call: "choose", index });
  const clear = () => setPicked({ of: state, things: [] });
  const surface: Surface = {
    connection,
    selection,
    pick(thing) {
      const next = selection.toggled(thing);
      if (next.made) choose(next.made.index);
      else setPicked({ of: state, things: next.picked });
    },
    point: (card) => card.name && setPointed(card),
    enlarge: setEnlarged,
    nameOf: (id) => all.find((card) => card.id === id)?.name ?? undefined,
  };
  useEffect(() => {
    setPointed(undefined);
    setEnlarged(undefined);
  }, [state.seat]);

  if (game.next !== null) return <Curtain game={game} seat={game.next} />;
  const buried = all.filter(
    (card) => card.id === card.twin && selection.isNamed(thingOf(card)) && !spread.includes(card),
  );
  return (
    <SurfaceContext.Provider value={surface}>
      <div
        class="table"
        style={{ "--shape": connection.shape }}
        onKeyDown={(event) => event.key === "Escape" && clear()}
      >
        <Felt>
          <Board state={state} />
        </Felt>
        <section class="asking" aria-label="Your choice" data-version={state.version}>
          {state.stack.length > 0 && (
            <ol class="waiting" aria-label="The stack, top first">
              {state.stack.toReversed().map((item, at) => (
                <li key={at}>{item}</li>
              ))}
            </ol>
          )}
          {buried.length > 0 && <Row cards={buried} label="Cards to choose from" />}
          <Asking game={game} selection={selection} choose={choose} clear={clear} />
        </section>
        <aside>
          <p class="moment">{state.moment}</p>
          <div class="reading">
            {pointed ? <Face card={pointed} /> : <span class="face empty">Point at a card to read it</span>}
          </div>
          <Log state={state} />
          <Steps game={game} />
          <div class="tools">
            {state.people.length > 0 && (
              <button
                type="button"
                disabled={!!state.whyNoUndo}
                title={state.whyNoUndo}
                onClick={() => void game.ask({ call: "undo" })}
              >
                Undo
              </button>
            )}
            {tools?.(game)}
          </div>
        </aside>
        {enlarged?.name && (
          <Dialog title={enlarged.name} onClose={() => setEnlarged(undefined)}>
            <div class="enlarged">
              <Face card={enlarged} />
              <p class="unseen">{enlarged.text.join(" ")}</p>
              <span class="totals">
                <Values values={enlarged.values} />
                {enlarged.notes.join(", ")}
              </span>
              {aboutCard?.(enlarged.name)}
            </div>
          </Dialog>
        )}
      </div>
    </SurfaceContext.Provider>
  );
}

const CARD_SIZES = [1.25, 1.12, 1, 0.9, 0.8, 0.72, 0.64];

/** Cards are as large as lets the whole table be seen. They seldom grow again, so that it stays calm. */
function Felt({ children }: { children: ComponentChildren }) {
  const felt = useRef<HTMLDivElement>(null);
  const size = useRef(0);
  function fit(from: number) {
    const element = felt.current!;
    for (size.current = from; ; size.current++) {
      element.style.setProperty("--fit", `${CARD_SIZES[size.current]}`);
      if (element.scrollHeight <= element.clientHeight || size.current === CARD_SIZES.length - 1) return;
    }
  }
  useLayoutEffect(() => {
    const before = size.current;
    fit(Math.max(0, before - 2));
    if (size.current === before - 1) fit(before);
  });
  useEffect(() => {
    const afresh = () => fit(0);
    addEventListener("resize", afresh);
    return () => removeEventListener("resize", afresh);
  }, []);
  return (
    <div ref={felt} class="felt">
      {children}
    </div>
  );
}

function Curtain({ game, seat }: { game: Game; seat: number }) {
  const name = game.state.players[seat]?.name;
  const button = useRef<HTMLButtonElement>(null);
  useEffect(() => button.current?.focus(), []);
  return (
    <div class="curtain">
      <h2>Pass the screen to {name}</h2>
      <button ref={button} type="button" class="main" onClick={() => void game.ask({ seat })}>
        I am {name}
      </button>
      <Alert text={game.error} />
    </div>
  );
}

function outcome(state: State): string {
  const winners = state.players.filter((player) => player.hasWon);
  if (!winners.length) return "Nobody wins.";
  if (state.people.length === 1 && winners.length === 1 && winners[0]?.seat === state.seat) return "You win.";
  return `${winners.map((player) => player.name).join(" and ")} ${winners.length > 1 ? "win" : "wins"}.`;
}

const MOST_OPTIONS = 6;

function Asking(props: { game: Game; selection: Selection; choose: (index: number) => void; clear: () => void }) {
  const { game, selection } = props;
  const { state } = game;
  const [showsAll, setShowsAll] = useState(false);
  const options = useRef<HTMLDivElement>(null);
  const byKeyboard = useRef(false);
  useEffect(() => {
    // The button that was pressed has gone, and the focus with it.
    if (byKeyboard.current && document.activeElement === document.body)
      options.current?.querySelector("button")?.focus();
  });
  if (game.error) {
    return (
      <>
        <Alert text={game.error} />
        <button type="button" onClick={() => void game.ask({})}>
          Go on
        </button>
      </>
    );
  }
  if (!state.decision) {
    const asked = state.asked === null ? "the others" : state.players[state.asked]?.name;
    const waiting = game.isCutOff
      ? "The connection is lost. Trying again…"
      : game.isPaused
        ? "Paused."
        : `Waiting for ${asked}…`;
    const places = state.players.toSorted((one, other) => (one.place ?? 0) - (other.place ?? 0));
    return (
      <div class="prompt" role="status">
        {state.over
          ? outcome(state)
          : state.stalled || (game.isWaiting ? waiting : `Step ${state.step} of ${state.steps}`)}
        {state.over && state.players[0]?.score !== null && (
          <small>{places.map((player) => `${player.place}. ${player.name}: ${player.score}`).join(" · ")}</small>
        )}
      </div>
    );
  }
  const isClickable = (option: (typeof selection.left)[number]) => option.cards.length > 0;
  const isShort = selection.left.length <= MOST_OPTIONS || showsAll || selection.picked.length > 0;
  const shown = selection.left.filter((option) => isShort || !isClickable(option));
  return (
    <>
      <div class="prompt" role="status">
        {state.decision.prompt}
        {selection.left.some(isClickable) && (
          <small>Click {selection.picked.length ? "what it goes with" : "a card that is lit"}</small>
        )}
      </div>
      <div
        class="options"
        ref={options}
        onKeyDown={() => (byKeyboard.current = true)}
        onPointerDown={() => (byKeyboard.current = false)}
      >
        {shown.map((option) => (
          <button
            key={option.label}
            type="button"
            class={classes(option.move === "pass" && "main")}
            onClick={() => props.choose(option.index)}
          >
            {option.label}
          </button>
        ))}
        {selection.picked.length > 0 ? (
          <button type="button" class="quiet" onClick={props.clear}>
            Cancel
          </button>
        ) : (
          (showsAll || shown.length < selection.left.length) && (
            <button type="button" class="quiet" aria-expanded={showsAll} onClick={() => setShowsAll(!showsAll)}>
              {showsAll ? "List fewer" : `List all ${selection.left.length}`}
            </button>
          )
        )}
      </div>
    </>
  );
}

function Log({ state }: { state: State }) {
  const list = useRef<HTMLDivElement>(null);
  const start = state.logLength - state.log.length;
  useLayoutEffect(() => list.current?.scrollTo(0, list.current.scrollHeight), [state.logLength, state.seat]);
  return (
    <div ref={list} class="log" role="log" aria-label="What has happened" tabIndex={0}>
      {state.log.map((line, at) => (
        <p key={start + at}>{line}</p>
      ))}
    </div>
  );
}

function Steps({ game }: { game: Game }) {
  const { state } = game;
  const goTo = (step: number) => void game.ask({ step });
  const isWatched = state.people.length === 0;
  return (
    <div class="steps">
      <button
        type="button"
        class="quiet"
        aria-label="Step back"
        disabled={!state.step}
        onClick={() => goTo(state.step - 1)}
      >
        ‹
      </button>
      <input
        type="range"
        aria-label="Replay"
        min={0}
        max={state.steps}
        value={state.step}
        onInput={(event) => goTo(+event.currentTarget.value)}
      />
      <button
        type="button"
        class="quiet"
        aria-label="Step on"
        disabled={game.isLive}
        onClick={() => goTo(state.step + 1)}
      >
        ›
      </button>
      {!game.isLive && !isWatched && (
        <button type="button" class="main" onClick={() => void game.ask({})}>
          Back to the game
        </button>
      )}
      {isWatched && game.isWaiting && (
        <button type="button" onClick={() => game.setPaused(!game.isPaused)}>
          {game.isPaused ? "Go on" : "Pause"}
        </button>
      )}
      {isWatched && (
        <Select
          label="Seen by"
          value={`${state.seat}`}
          choices={state.players.map((player) => [`${player.seat}`, player.name])}
          onChange={(seat) => void game.ask({ seat: +seat, step: state.step })}
        />
      )}
    </div>
  );
}
