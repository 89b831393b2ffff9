import type { Finding as Figure } from '../check/result.js';
import type { Finding } from '../studies/study.js';

/** What fresh games showed of one set of rules. */
export interface Measured {
  readonly games: number;
  /** Those of them that passed the step limit. */
  readonly unfinished: number;
  /** One for each figure that has a target. Their intervals hold together with 95% confidence. */
  readonly findings: readonly Figure[];
  /** The field's scores, each with its own 95% interval. */
  readonly entrants: readonly {
    readonly label: string;
    readonly games: number;
    readonly score: number;
    readonly low: number;
    readonly high: number;
  }[];
}

export interface Change {
  readonly key: string;
  readonly from: unknown;
  readonly to: unknown;
  /** Whose the old value was: the author's, ours, or one given with `--rules` or `--set`. */
  readonly origin: 'stated' | 'ours' | 'changed';
}

export interface TuneResult extends Finding {
  /** By the fresh games alone: every target is met, one is too near its limit to tell, or one is missed. */
  readonly outcome: 'met' | 'unconfirmed' | 'missed';
  /** Unless the targets are met, these are the nearest that the search came. */
  readonly changes: readonly Change[];
  /** Whether the changes are worth making: they meet the targets, or come nearer beyond noise, on fresh games. */
  readonly better: boolean;
  /** The size of the change: 1 for each value, and for a number the share of its range that it moved. */
  readonly change: number;
  readonly seats: number;
  readonly freshSeed: number;
  readonly before: Measured;
  readonly after: Measured;
  readonly search: {
    readonly keys: number;
    readonly tried: number;
    readonly refused: number;
    readonly games: number;
    /** Whether all rules with less change were tried. */
    readonly exhaustive: boolean;
    /** Whether it ended because its games ran out. */
    readonly cutShort: boolean;
    /** If it did, about how many it needs. */
    readonly gamesNeeded: number | null;
  };
  /** The text of a file for `--rules`, if the targets are met. */
  readonly overlay: string | null;
  /** Where that was written, if it was. */
  readonly out: string | null;
}
