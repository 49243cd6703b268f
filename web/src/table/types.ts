// What cardlang/table sends.

export interface Value {
  key: string;
  label: string;
  text: string;
  isChanged?: boolean;
}

export interface Card {
  id: number | null;
  /** The card, alike in every way, that the options name in its place. */
  twin: number | null;
  name: string | null;
  text: string[];
  values: Value[];
  notes: string[];
  host: number | null;
}

export interface Holder {
  values: Value[];
  statuses: string[];
  zones: Record<string, Card[]>;
}

export interface Player extends Holder {
  seat: number;
  name: string;
  isAlly: boolean;
  isActive: boolean;
  hasWon: boolean;
  score: number | null;
  place: number | null;
}

export interface Zone {
  key: string;
  name: string;
  shape: "hand" | "row" | "lane" | "pile";
}

export interface Option {
  label: string;
  cards: number[];
  seats: number[];
  zones: string[];
  move: string | null;
}

export interface State {
  version: number;
  title: string;
  seat: number;
  moment: string;
  over: boolean;
  zones: Zone[];
  players: Player[];
  table: Holder;
  stack: string[];
  log: string[];
  logLength: number;
  decision: { prompt: string; options: Option[] } | null;
  who: string[];
  /** The seats that this screen plays. */
  people: number[];
  asked: number | null;
  step: number;
  steps: number;
  whyNoUndo: string;
  stalled: string;
}

export interface Choices {
  title: string;
  modes: { name: string; seats: number[] }[];
  decks: { name: string; modes: string[]; isShared: boolean }[];
  hasSeatDecks: boolean;
  bots: string[];
}

export interface Setup {
  players: string[];
  mode: string;
  decks: (string | null)[];
  shared_deck: string | null;
}

export interface Request {
  call: "state" | "choose" | "undo" | "advance";
  seat: number;
  version?: number;
  index?: number;
  step?: number;
}

/** Where a game is played: in the studio, behind a seat's link, or in the page itself. */
export interface Connection {
  ask: (request: Request, signal?: AbortSignal) => Promise<State>;
  faceOf: (name: string) => string | undefined;
  /** A card's width over its height. */
  shape: number;
}

export const PERSON = "person";
