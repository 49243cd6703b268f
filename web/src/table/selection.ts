// A move is made by clicking the things that it names, in any order.
import type { Card, Option } from "./types";

export type Thing = `${"card" | "seat" | "zone"} ${string | number}`;
export type Numbered = Option & { index: number };

export const thingOf = (card: Card): Thing | undefined => (card.twin ? `card ${card.twin}` : undefined);

function thingsIn(option: Option): Thing[] {
  return [
    ...new Set<Thing>([
      ...option.cards.map((id): Thing => `card ${id}`),
      ...option.seats.map((seat): Thing => `seat ${seat}`),
      ...option.zones.map((key): Thing => `zone ${key}`),
    ]),
  ];
}

export class Selection {
  readonly left: Numbered[];
  private readonly wanted: Set<Thing>;

  constructor(
    private readonly options: Option[],
    readonly picked: Thing[],
  ) {
    const numbered = options.map((option, index) => ({ ...option, index }));
    this.left = numbered.filter((option) => picked.every((thing) => thingsIn(option).includes(thing)));
    this.wanted = new Set(this.left.flatMap(thingsIn));
  }

  isPicked = (thing?: Thing) => thing !== undefined && this.picked.includes(thing);
  canPick = (thing?: Thing) => thing !== undefined && this.wanted.has(thing) && !this.isPicked(thing);
  isNamed = (thing?: Thing) => this.options.some((option) => thing && thingsIn(option).includes(thing));

  /** A thing that does not go with those picked starts afresh. */
  toggled(thing: Thing): Selection {
    if (this.isPicked(thing)) return this.with(this.picked.filter((other) => other !== thing));
    return this.with(this.canPick(thing) ? [...this.picked, thing] : [thing]);
  }

  private with = (picked: Thing[]) => new Selection(this.options, picked);

  /** The one option that is left, once all that it names has been clicked. */
  get made(): Numbered | undefined {
    const [only, ...others] = this.left;
    return only && !others.length && thingsIn(only).length === this.picked.length ? only : undefined;
  }
}
