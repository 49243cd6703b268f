// What cardlang/services/studio sends.
import type { State } from "../table/types";

/** A line, from 1, and an offset in it. */
export type Place = [line: number, offset: number];

export interface Problem {
  severity: "error" | "warning";
  code: string;
  message: string;
  help: string;
  /** Empty if it is in a file that cannot be edited. */
  file: string;
  where: string;
  from: Place;
  to: Place;
  fixes: { title: string; from: Place; to: Place; text: string }[];
}

export interface Declared {
  name: string;
  /** Empty if it comes with the game. */
  file: string;
  line: number;
}

export interface Card extends Declared {
  type: string;
  set: string;
  face: string;
  cost: number | null;
  isToken: boolean;
  isFixed: boolean;
  traits: Record<string, string[]>;
  fields: Record<string, { label: string; text: string }>;
  text: string;
}

export interface Deck extends Declared {
  modes: string[];
  cards: Record<string, number>;
  faults: string[];
}

export interface Game {
  title: string;
  shape: number;
  cards: Card[];
  types: string[];
  decks: Deck[];
  scenarios: Declared[];
}

export interface Overview {
  stamp: string;
  folder: string;
  isEmpty: boolean;
  canShare: boolean;
  files: Record<string, string>;
  problems: Problem[];
  remarks: string[];
  game: Game | null;
}

export interface Glance {
  first: number;
  last: number;
  name: string;
  problems: Problem[] | null;
  card: { name: string; face: string; understood: string[]; warnings: string[] } | null;
}

export interface OpenTable {
  key: string;
  faces: Record<string, string>;
  shape: number;
  links: Record<string, string>;
  state: State;
}

export type Page = "Write" | "Cards" | "Decks" | "Tests" | "Play" | "Balance" | "Print" | "Share";

/** What every page is given. */
export interface Studio {
  overview: Overview;
  /** As it last was with no errors. */
  game: Game | null;
  refresh: () => Promise<void>;
  show: (file: string, line: number) => void;
  sit: (table: OpenTable) => void;
}
