import type { AnyGame, Side } from '../api/contract.js';
import { RunError } from '../base/errors.js';
import type { Oracle } from '../engine/look-ahead.js';
import { ABSENT, optionIn, type Policy } from './policy.js';
import { Solution } from './solution.js';
import { type Solvable, seatingOf } from './solvable.js';

/** By the id of the seating. */
export type Policies = ReadonlyMap<string, Policy>;

/** Looks up perfect play for whoever is at the table, solving any matchup that it was not given. */
export class PerfectPlay implements Oracle {
  private readonly policies: Map<string, Policy>;
  /** By the first side and then the last, which is quicker than working out a seating's id. */
  private readonly bySides = new Map<Side, Map<Side, Policy>>();

  constructor(
    private readonly game: AnyGame,
    given: Policies = new Map(),
  ) {
    this.policies = new Map(given);
  }

  choice(sides: readonly Side[], checkpoint: unknown, trail: readonly number[]): number {
    const policy = this.bySides.get(sides[0])?.get(sides[sides.length - 1]) ?? this.policyFor(sides);
    const option = optionIn(policy, (this.game as Solvable).key(checkpoint), trail);
    if (option === ABSENT)
      throw new RunError('play reached a position that the solver did not, so the game\'s "key" is wrong');
    return option;
  }

  private policyFor(sides: readonly Side[]): Policy {
    const seating = seatingOf(this.game, sides);
    const policy = this.policies.get(seating.id) ?? new Solution(this.game, seating).policy;
    this.policies.set(seating.id, policy);
    this.bySides.set(sides[0], (this.bySides.get(sides[0]) ?? new Map()).set(sides.at(-1), policy));
    return policy;
  }
}
