// Which games can be solved, and which lineups share one solution.
import type { AnyGame, AnyStrategy, Side } from '../api/contract.js';
import { pickOne } from '../api/dice.js';
import { InputError } from '../base/errors.js';
import { gameLoop } from '../engine/play.js';
import type { BannedSide } from '../engine/restricted-play.js';
import { SeededTable } from '../engine/seeded-table.js';

export type Solvable = AnyGame & Required<Pick<AnyGame, 'copy' | 'key'>>;

/** A refusal to solve. It is bad input, as no second try would do better. */
export const unsolvable = (cause: string): InputError => new InputError(`cannot solve this game: ${cause}`);

export const HIDDEN_PICKS = 'it has hidden picks';
export const CAMPAIGN = 'it is a campaign, which holds other games';
const STEPS_TRIED = 200;

export function whyUnsolvable(game: AnyGame): string | undefined {
  if (game.key === undefined) return 'the game has no "key", which solving needs';
  return game.copy === undefined ? 'the game has no "copy", which solving needs' : undefined;
}

export const SECRETS = 'it has secrets, and perfect play is worked out only for players who see everything';

export const whyNoPerfectPlay = (game: AnyGame): string | undefined =>
  game.view === undefined ? whyUnsolvable(game) : SECRETS;

export function checkSeats(seats: number): void {
  if (seats > 2) throw unsolvable(`it has ${seats} seats, and the most is 2`);
}

/** It may play the game a little, so it is for worker threads, where a designer's code is watched. */
export function asSolvable(game: AnyGame, sides: readonly Side[]): Solvable {
  checkSeats(sides.length);
  const fault = whyUnsolvable(game);
  if (fault === undefined) return game as Solvable;
  refuseIfHopeless(game, sides);
  throw unsolvable(fault);
}

class RefusingTable extends SeededTable {
  override chooseTogether(): never {
    throw unsolvable(HIDDEN_PICKS);
  }

  override play(): never {
    throw unsolvable(CAMPAIGN);
  }
}

/** Plays at random, to meet any cause that adding a `key` or a `copy` would not cure. */
function refuseIfHopeless(game: AnyGame, sides: readonly Side[]): void {
  const table = new RefusingTable(0, sides.length, STEPS_TRIED);
  const state = game.start(sides);
  const atRandom: AnyStrategy = { choose: (_state, options, me) => pickOne(me.dice, options) };
  table.begin(0, state, Array(sides.length).fill(atRandom));
  gameLoop(game, table, STEPS_TRIED)(state);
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
  const builds = lineup.map(({ members, extras, banned }: BannedSide) =>
    JSON.stringify([members.map(({ name, ...rest }) => rest), extras, ...(banned ?? [])]),
  );
  const reversible = seatsAlike === true && lineup.length === 2 && builds[0] !== builds[1];
  const swapped = reversible && builds[0] < builds[1];
  const id = (swapped ? builds.toReversed() : builds).join();
  return { id, sides: swapped ? lineup.toReversed() : [...lineup], swapped, reversible };
}
