import type { Finding } from '../studies/study.js';

/** A side, as fresh games showed it. */
export interface Retested {
  readonly label: string;
  /** For `--entrant`. */
  readonly spec: string;
  readonly members: readonly Readonly<Record<string, string | number>>[];
  readonly strategy: string;
  readonly games: number;
  readonly score: number;
  readonly low: number;
  readonly high: number;
  /** Its score less the search's first pick's, with a 95% interval. `null` for the first pick itself. */
  readonly difference: { readonly change: number; readonly low: number; readonly high: number } | null;
  /** Whether it differs from the first pick by no more than noise, with Holm's correction. */
  readonly withinNoise: boolean;
}

export interface BestResult extends Finding {
  /** In the search's order. Ordering them by their fresh scores would flatter the first. */
  readonly builds: readonly Retested[];
  /** The best of the entrants given, or of the usual field, picked and retested in the same way. */
  readonly yardstick: Retested;
  /** The labels of those that every side played against. */
  readonly against: readonly string[];
  readonly seats: number;
  readonly freshSeed: number;
  readonly search: {
    /** How many sides there are, counting each order of a team. */
    readonly size: number;
    readonly tried: number;
    readonly games: number;
    /** Whether every side raced. */
    readonly exhaustive: boolean;
  };
}
