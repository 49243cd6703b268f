import { useEffect, useMemo, useState } from "preact/hooks";
import { call } from "../common/api";
import { Alert, Dialog, useAttempt } from "../common/controls";
import { SetupForm } from "../table/SetupForm";
import { Table } from "../table/Table";
import type { Choices, Connection, Setup, State } from "../table/types";
import type { Game as GameInPlay } from "../table/useGame";
import { CardFace, useFilters } from "./filters";
import { NameDialog } from "./NameDialog";
import type { Game, OpenTable, Studio } from "./types";

export function useChoices(studio: Studio) {
  const [choices, setChoices] = useState<Choices & { leftOut: string }>();
  const { error, attempt } = useAttempt();
  useEffect(() => void attempt(async () => setChoices(await call("table_choices"))), [studio.overview.stamp]);
  return { choices, whyNot: error };
}

export function Play(props: { studio: Studio; game: Game; table?: OpenTable; onLeave: () => void }) {
  return props.table ? <Playing key={props.table.key} {...props} table={props.table} /> : <Lobby {...props} />;
}

function Lobby({ studio, game }: { studio: Studio; game: Game }) {
  const { choices, whyNot } = useChoices(studio);
  const { error, isBusy, attempt } = useAttempt();
  const start = (setup: Setup) => void attempt(async () => studio.sit(await call<OpenTable>("start_game", { setup })));
  return (
    <div class="lobby">
      <div class="fan" aria-hidden="true">
        {game.cards
          .filter((card) => !card.isToken)
          .slice(-5)
          .map((card) => (
            <img key={card.face} src={`face/${card.face}`} alt="" />
          ))}
      </div>
      <h2>Play {game.title}</h2>
      {choices && <SetupForm choices={choices} isBusy={isBusy} onStart={start} />}
      {choices?.leftOut && <p class="notice">{choices.leftOut}</p>}
      <Alert text={error || whyNot} />
    </div>
  );
}

function Playing({
  studio,
  game,
  table,
  onLeave,
}: {
  studio: Studio;
  game: Game;
  table: OpenTable;
  onLeave: () => void;
}) {
  const connection = useMemo((): Connection => {
    const faces = new Map(Object.entries(table.faces));
    return {
      ask: (request, signal) => call("table", { ...request, key: table.key }, signal),
      faceOf: (name) => (faces.has(name) ? `face/${faces.get(name)}` : undefined),
      shape: table.shape,
    };
  }, []);
  const isOutdated =
    table.state.who[0] !== "" && game.cards.some((card) => table.faces[card.name] !== card.face && card.file);
  const tools = (playing: GameInPlay) => (
    <>
      {playing.state.people.length > 0 && <TryCard game={game} table={table} playing={playing} />}
      <SaveScenario studio={studio} table={table} state={playing.state} />
      <button type="button" onClick={onLeave}>
        New game
      </button>
      {isOutdated && <small>You have changed cards since this game began. A new game will have them.</small>}
    </>
  );
  return <Table connection={connection} first={table.state} tools={tools} />;
}

function TryCard({ game, table, playing }: { game: Game; table: OpenTable; playing: GameInPlay }) {
  const [isOpen, setOpen] = useState(false);
  const { found, controls } = useFilters(
    game.cards.filter((card) => card.name in table.faces && !card.isToken).reverse(),
  );
  function take(name: string) {
    setOpen(false);
    void playing.take(() => call<State>("take_card", { key: table.key, seat: playing.state.seat, name }));
  }
  return (
    <>
      <button type="button" disabled={!playing.state.decision} onClick={() => setOpen(true)}>
        Try a card
      </button>
      {isOpen && (
        <Dialog wide title="Put a card into your hand" onClose={() => setOpen(false)}>
          <div class="toolbar">{controls}</div>
          <div class="gallery small">
            {found.map((card) => (
              <button
                key={`${card.set} ${card.name}`}
                type="button"
                aria-label={`Take ${card.name}`}
                onClick={() => take(card.name)}
              >
                <CardFace card={card} />
              </button>
            ))}
          </div>
        </Dialog>
      )}
    </>
  );
}

function SaveScenario({ studio, table, state }: { studio: Studio; table: OpenTable; state: State }) {
  const [isOpen, setOpen] = useState(false);
  const save = async (name: string) =>
    studio.show(
      ...(await call<[string, number]>("position_as_scenario", {
        key: table.key,
        seat: state.seat,
        step: state.step,
        name,
      })),
    );
  return (
    <>
      <button type="button" onClick={() => setOpen(true)}>
        Save as a scenario
      </button>
      {isOpen && (
        <NameDialog
          title="Save this position as a scenario"
          name={state.moment}
          action="Save"
          onDone={save}
          onClose={() => setOpen(false)}
        />
      )}
    </>
  );
}
