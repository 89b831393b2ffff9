import type { AnyGame, Side } from '../contract.js';
import { InputError } from '../errors.js';

export type Solvable = AnyGame & Required<Pick<AnyGame, 'copy' | 'key'>>;

/** A refusal to solve. It is bad input, as no second try would do better. */
export const unsolvable = (cause: string): InputError => new InputError(`cannot solve this game: ${cause}`);

export function whyUnsolvable(game: AnyGame): string | undefined {
  if (game.key === undefined) {
    return 'the game has no "key", which solving needs; one with hidden picks, more than two seats or too many positions cannot have one';
  }
  return game.copy === undefined ? 'the game has no "copy", which solving needs' : undefined;
}

export function asSolvable(game: AnyGame, seats: number): Solvable {
  const fault = seats > 2 ? `it has ${seats} seats, and the most is 2` : whyUnsolvable(game);
  if (fault !== undefined) throw unsolvable(fault);
  return game as Solvable;
}

/** The order in which some sides are solved. Names play no part, so many lineups share one. */
export interface Seating<S extends Side = Side> {
  readonly id: string;
  readonly sides: readonly S[];
  /** Whether `sides` are the other way round from the lineup. */
  readonly swapped: boolean;
  /** Whether the solution also stands for the sides the other way round. */
  readonly reversible: boolean;
}

export function seatingOf<S extends Side>({ seatsAlike }: AnyGame, lineup: readonly S[]): Seating<S> {
  const builds = lineup.map(({ members, extras }) =>
    JSON.stringify([members.map(({ name, ...rest }) => rest), extras]),
  );
  const reversible = seatsAlike === true && lineup.length === 2 && builds[0] !== builds[1];
  const swapped = reversible && builds[0] < builds[1];
  return {
    id: (swapped ? builds.toReversed() : builds).join(),
    sides: swapped ? lineup.toReversed() : [...lineup],
    swapped,
    reversible,
  };
}
