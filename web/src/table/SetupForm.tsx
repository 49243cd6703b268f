import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { type Choice, Form, Select } from "../common/controls";
import { type Choices, PERSON, type Setup } from "./types";

interface Props {
  choices: Choices;
  isBusy: boolean;
  onStart: (setup: Setup) => void;
  /** Who sits in the seats after the first, until that is changed. */
  others?: string;
  label?: string;
  children?: ComponentChildren;
}

export function SetupForm({ choices, isBusy, onStart, others, label, children }: Props) {
  const [modeName, setMode] = useState("");
  const [wantedSeats, setSeats] = useState(0);
  const [players, setPlayers] = useState<Record<number, string>>({});
  const [decks, setDecks] = useState<Record<number | "shared", string>>({ shared: "" });
  const mode = choices.modes.find((one) => one.name === modeName) ?? choices.modes[0]!;
  const seats = [...Array(mode.seats.includes(wantedSeats) ? wantedSeats : mode.seats[0]).keys()];
  const playerAt = (seat: number) => players[seat] ?? (seat ? (others ?? choices.bots[0]!) : PERSON);
  const decksOf = (isShared: boolean) =>
    choices.decks.filter(
      (deck) => deck.isShared === isShared && (!deck.modes.length || deck.modes.includes(mode.name)),
    );
  const deckAt = (place: number | "shared") =>
    decksOf(place === "shared").find((deck) => deck.name === decks[place])?.name ?? null;
  const deckSelect = (place: number | "shared", name: string) => (
    <Select
      label={name}
      value={deckAt(place) ?? ""}
      choices={[["", "The usual deck"], ...decksOf(place === "shared").map((deck) => deck.name)]}
      onChange={(deck) => setDecks({ ...decks, [place]: deck })}
    />
  );
  const kinds: Choice[] = [[PERSON, "A person"], ...choices.bots.map((bot): Choice => [bot, `Bot: ${bot}`])];
  const start = () =>
    onStart({
      mode: mode.name,
      players: seats.map(playerAt),
      decks: choices.hasSeatDecks ? seats.map(deckAt) : [],
      shared_deck: deckAt("shared"),
    });
  return (
    <Form onSubmit={start}>
      <div class="fields">
        {choices.modes.length > 1 && (
          <Select label="Mode" value={mode.name} choices={choices.modes.map((one) => one.name)} onChange={setMode} />
        )}
        {mode.seats.length > 1 && (
          <Select
            label="Players"
            value={`${seats.length}`}
            choices={mode.seats.map(String)}
            onChange={(count) => setSeats(+count)}
          />
        )}
        {decksOf(true).length > 1 && deckSelect("shared", "Shared deck")}
      </div>
      {seats.map((seat) => (
        <div key={seat} class="fields">
          <Select
            label={`Player ${seat + 1}`}
            value={playerAt(seat)}
            choices={kinds}
            onChange={(who) => setPlayers({ ...players, [seat]: who })}
          />
          {choices.hasSeatDecks && decksOf(false).length > 1 && deckSelect(seat, `Deck of player ${seat + 1}`)}
        </div>
      ))}
      {children}
      <button class="main" disabled={isBusy}>
        {isBusy ? "Dealing…" : (label ?? "Deal")}
      </button>
    </Form>
  );
}
