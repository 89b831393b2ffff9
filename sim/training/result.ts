// What `sim train` finds, as plain data. Every interval is 95%, and every game was played on dice that training never had.
import type { Habits } from '../learner/habits.js';
import type { Plan } from '../plan/plan.js';
import type { Difference } from '../stats/differences.js';
import type { Interval } from '../stats/intervals.js';

export interface Scored extends Interval {
  readonly score: number;
  readonly games: number;
}

export interface StrategyScore extends Scored {
  readonly strategy: string;
}

/** An entrant's score when all play the default, and when all play as learned. */
export interface Shift extends Interval {
  readonly label: string;
  readonly usual: number;
  readonly learned: number;
  /** The interval is of this. */
  readonly change: number;
  readonly significant: boolean;
}

/** The sentences, which say all that the figures show beyond noise. */
export interface Conclusions {
  /** How good it is. */
  readonly strength: string;
  readonly habits: readonly string[];
  readonly changes: readonly string[];
  /** The first says whether anything makes the game look broken. */
  readonly broken: readonly string[];
}

export interface Appraisal extends Pick<Plan, 'game' | 'mode' | 'seats' | 'ruleChanges' | 'description'> {
  /** The strategy that it is compared with. */
  readonly usual: string;
  /** Its score with the other seats played by each strategy, the default first. `among` is for only some of the field. */
  readonly against: readonly (StrategyScore & { readonly among?: readonly string[] })[];
  /** What the game's strategies score in its place, against the first of those. */
  readonly instead: readonly StrategyScore[];
  /** How much more it scores than `usual` does in its place. */
  readonly gain: Omit<Difference, 'p'>;
  /** Why there is no score against perfect play, if the game could be solved. */
  readonly whyNotPerfect: string | null;
  readonly habits: Habits;
  /** Whether the field has opponents of its own, who keep their strategies in the ranking. */
  readonly isOpposed: boolean;
  /** From the best under learned play. Empty if all the players are alike. */
  readonly ranking: readonly Shift[];
  readonly isBroken: boolean;
  readonly conclusions: Conclusions;
  readonly warnings: readonly string[];
}

export interface Training extends Appraisal {
  /** Where it was written, if it was. */
  readonly file: string | null;
  readonly seed: number;
  readonly effort: number;
  readonly unaided: boolean;
  readonly decisions: number;
  /** The game's strategies that it practised against. */
  readonly sparring: readonly string[];
  readonly seconds: number;
}

/** All that there is of a training that was stopped. */
export interface StoppedTraining extends Pick<Training, 'file' | 'seed' | 'decisions'> {
  readonly interrupted: true;
  readonly against: readonly never[];
}
