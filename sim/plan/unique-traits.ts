// Who may share a table, where a game says that a trait, such as a faction, is unique at it.

import type { AnyMode } from '../api/definition.js';
import { range } from '../api/dice.js';
import { InputError } from '../base/errors.js';
import { groupBy } from '../base/key-paths.js';
import { spaceOf } from './builds.js';

/** As much of an entrant as decides where it may sit. */
export interface Sitter {
  readonly members: readonly Readonly<Record<string, unknown>>[];
  readonly against: boolean;
}

/** The keys of the traits that no two sides at a table may share. A plan without any has `undefined`. */
type Unique = readonly string[] | undefined;

export function uniqueTraitsOf(mode: AnyMode, rules: unknown): string[] {
  const traits = [mode, mode.opponents ?? []].flat().flatMap((role) => spaceOf(role, rules).traits ?? []);
  return [...new Set(traits.filter(({ unique, dormant }) => unique && !dormant).map(({ key }) => key))];
}

/** A team holds the values of all its members, who may share one among themselves. */
function valuesOf({ members }: Sitter, key: string): string[] {
  return [...new Set(members.flatMap((member) => (key in member ? String(member[key]) : [])))].sort();
}

export function mayMeet(one: Sitter, other: Sitter, unique: Unique = []): boolean {
  return unique.every((key) => !valuesOf(one, key).some((value) => valuesOf(other, key).includes(value)));
}

/** The clashes among some entrants, who go by their places. There are none to give if no two share a unique value. */
export function clashesAmong(entrants: readonly Sitter[], unique: Unique = []): Clashes | undefined {
  const held = unique.map((key) => entrants.map((entrant) => valuesOf(entrant, key)));
  const repeats = held.some((byPlace) => new Set(byPlace.flat()).size < byPlace.flat().length);
  return repeats ? new Clashes(entrants, held) : undefined;
}

type Picker = (places: readonly number[]) => number;

export class Clashes {
  /** The places of those who hold just the same values, and so can stand in for each other. */
  readonly kinds: readonly (readonly number[])[];
  /** By place, 1 for itself and for each that it may not meet. */
  private readonly barred: readonly Uint8Array[];
  private readonly kindOf: readonly number[];
  /** Those that an entrant of the field is seated with. */
  private readonly rivals: readonly number[];

  /** `held` is by trait and then by place. */
  constructor(
    private readonly entrants: readonly Sitter[],
    private readonly held: readonly (readonly string[][])[],
  ) {
    const places = range(entrants.length);
    const opponents = places.filter((place) => entrants[place].against);
    this.rivals = opponents.length > 0 ? opponents : places;
    this.kinds = [...groupBy(places, (place) => JSON.stringify(held.map((byPlace) => byPlace[place]))).values()];
    const kindOf = range(entrants.length);
    for (const [kind, members] of this.kinds.entries()) for (const place of members) kindOf[place] = kind;
    this.kindOf = kindOf;
    this.barred = places.map((place) => new Uint8Array(entrants.length).fill(1, place, place + 1));
    for (const byPlace of held) {
      const holdings = byPlace.flatMap((values, place) => values.map((value) => ({ value, place })));
      for (const holders of groupBy(holdings, ({ value }) => value).values()) {
        for (const one of holders) for (const other of holders) this.barred[one.place][other.place] = 1;
      }
    }
  }

  between(one: number, other: number): boolean {
    return this.barred[one][other] === 1;
  }

  /** Whether the kinds are all one size, and each entrant clashes with its own kind and no other. */
  get areRegular(): boolean {
    const size = this.kinds[0].length;
    const barsOwnKind = (place: number): boolean =>
      this.barred[place].every((bar, other) => bar === +(this.kindOf[other] === this.kindOf[place]));
    return this.kinds.every((kind) => kind.length === size && barsOwnKind(kind[0]));
  }

  /** Equal for two fields that are seated alike. */
  get pattern(): string {
    return JSON.stringify([this.kindOf, this.kinds.map(([place]) => this.barred[place].join(''))]);
  }

  /** The others at a table with one of the field, each picked from those who can still sit. None if it cannot be filled. */
  tableFor(host: number, seats: number, pick: Picker = ([first]) => first): number[] | undefined {
    return this.fill(this.beside(host, this.rivals), seats - 1, pick);
  }

  /** The places of those for whom there is no table. */
  unseated(seats: number): number[] {
    const hosts = range(this.entrants.length).filter((place) => !this.entrants[place].against);
    const hostKinds = [...groupBy(hosts, (place) => this.kindOf[place]).values()];
    const idleHosts = hostKinds.filter(([host]) => this.tableFor(host, seats) === undefined).flat();
    const canJoin = (guest: number, host: number): boolean =>
      !this.between(host, guest) &&
      this.fill(this.beside(guest, this.beside(host, this.rivals)), seats - 2, ([first]) => first) !== undefined;
    const idleOpponents = this.rivals.filter(
      (place) => this.entrants[place].against && !hostKinds.some(([host]) => canJoin(place, host)),
    );
    return [...idleHosts, ...idleOpponents].sort((a, b) => a - b);
  }

  private beside(place: number, pool: readonly number[]): number[] {
    const barred = this.barred[place];
    return pool.filter((other) => barred[other] === 0);
  }

  private fill(pool: readonly number[], wanted: number, pick: Picker): number[] | undefined {
    if (wanted <= 0) return [];
    let left = pool;
    while (left.length >= wanted) {
      const guest = pick(left);
      const others = wanted === 1 ? [] : this.fill(this.beside(guest, left), wanted - 1, pick);
      if (others !== undefined) {
        others.push(guest);
        return others;
      }
      left = left.filter((place) => this.kindOf[place] !== this.kindOf[guest]);
      if (!this.hasValuesFor(left, wanted)) break;
    }
    return undefined;
  }

  /** Spares a search through every table, where there are plainly too few values to go round. */
  private hasValuesFor(pool: readonly number[], wanted: number): boolean {
    return this.held.every((byPlace) => {
      const holdings = pool.map((place) => byPlace[place]);
      return new Set(holdings.flat()).size >= wanted * Math.min(...holdings.map(({ length }) => length));
    });
  }
}

/** Those of a field, or of its opponents, for whom there is no table. */
export function unseatedAmong<T extends Sitter>(entrants: readonly T[], seats: number, unique: Unique): T[] {
  return (clashesAmong(entrants, unique)?.unseated(seats) ?? []).map((place) => entrants[place]);
}

/** `faction is unique at the table`. */
export const uniqueInWords = (unique: Unique = []): string =>
  `${unique.join(' and ')} ${unique.length === 1 ? 'is' : 'are'} unique at the table`;

/** Every entrant of the field needs a table. An opponent can do without, as a study plays many fields against one. */
export function refuseUnseated(entrants: readonly (Sitter & { label: string })[], seats: number, unique: Unique): void {
  const [stranded] = unseatedAmong(entrants, seats, unique).filter(({ against }) => !against);
  if (stranded === undefined || unique === undefined) return;
  const opponents = entrants.filter(({ against }) => against);
  const present = opponents.length > 0 ? [stranded, ...opponents] : entrants;
  const who = opponents.length > 0 ? `${stranded.label} and those of --against have` : 'the field has';
  for (const key of unique) {
    const values = [...new Set(present.flatMap((entrant) => valuesOf(entrant, key)))];
    if (values.length >= seats || !present.every((entrant) => valuesOf(entrant, key).length > 0)) continue;
    const has = `${who} only ${values.length}: ${values.join(', ')}`;
    throw new InputError(`${uniqueInWords([key])}, so ${seats} seats need ${seats} different values, but ${has}`);
  }
  const others = opponents.length > 0 ? 'those of --against' : 'the rest of the field';
  const cause = `every table of ${seats} with ${stranded.label} and ${others} would repeat a value`;
  throw new InputError(`${uniqueInWords(unique)}, but ${cause}`);
}
