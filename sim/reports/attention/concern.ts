// What needs a designer's attention, as plain data. It imports no analysis, so pages can bundle it.
import type { RESULTS } from '../../results/columns.js';
import type { Interval } from '../../stats/intervals.js';
import type { FindingName } from '../findings/findings.js';

export type ConcernKind =
  | 'unfinished'
  | 'draws'
  | 'early'
  | 'oneSided'
  | 'seats'
  | 'goingFirst'
  | 'homeSeat'
  | 'entrants'
  | 'stat'
  | 'trait'
  | 'strategy'
  | 'matchup'
  | 'title'
  | 'actions'
  | 'runaway'
  | 'decided';

export interface Figure extends Interval {
  readonly value: number;
}

/** Some of a run's games. Entrants go by their labels. */
export interface Games {
  readonly entrant?: string;
  readonly opponent?: string;
  /** The side in this seat, or with this flag, in place of an entrant. */
  readonly seat?: number;
  readonly flag?: string;
  /** That side's result; with no side named, that of any in the field. */
  readonly result?: (typeof RESULTS)[number];
  /** A title that the entrant ends with. */
  readonly title?: string;
  /** Lengths under this. */
  readonly to?: number;
}

interface StepWords {
  /** For its button. */
  readonly text: string;
  /** What it will show or aim for. */
  readonly detail: string;
  /** Whether it is the thing to do, where no concern calls for it. */
  readonly pressing?: boolean;
}

/** Something to do next. */
export type Step = StepWords &
  (
    | { readonly kind: 'games'; readonly games: Games }
    /** The targets are as `sim tune --target` takes them. */
    | { readonly kind: 'tune'; readonly targets: readonly string[] }
    | { readonly kind: 'rules' | 'series' | 'train' | 'worth' | 'repeat' }
  );

export interface ChartBar extends Figure {
  readonly name: string;
  /** Whether it is one of those that the concern is about. */
  readonly marked: boolean;
}

export interface ConcernChart {
  /** What the bars are of, and what they measure: `Seat` and `Score`. */
  readonly of: string;
  readonly measure: string;
  /** A `share` and `points` both run from 0 to 1. */
  readonly unit: 'share' | 'points' | 'number';
  /** What a bar would be if nothing were wrong, where there is such a value. */
  readonly even: number | null;
  readonly bars: readonly ChartBar[];
  /** How many more there are, between the two ends that are given. */
  readonly leftOut: number;
}

/** One thing that is surely wrong. */
export interface Concern {
  readonly kind: ConcernKind;
  readonly headline: string;
  readonly sentences: readonly string[];
  /** Gives our threshold. */
  readonly note: string;
  /** The figure that is past it. */
  readonly figure: Figure;
  /** What concerns are ranked by: about the share of games that it surely spoils. */
  readonly harm: number;
  readonly chart: ConcernChart;
  readonly steps: readonly Step[];
  /** The finding whose chart this is too. */
  readonly finding: FindingName | null;
}

/** How large a fault could be where none was found. */
export interface Limit {
  readonly kind: ConcernKind;
  readonly figure: Figure;
  readonly threshold: number;
  /** The most that it could be: `a gap of 2.7 points between seats`. */
  readonly text: string;
  /** Says so if it is plainly there and may be past our threshold, but is not surely so. */
  readonly suspicion: string | null;
}

/** `attention` is `null` if there are no games. */
export type Attended<Results> = Results & { readonly attention: Attention | null };

export interface Attention {
  readonly headline: string;
  /** What could still hide, and whatever was not judged. */
  readonly sentences: readonly string[];
  /** From the most harmful: five at most, and none if nothing is surely wrong. */
  readonly concerns: readonly Concern[];
  /** Any beyond those five. */
  readonly further: readonly Concern[];
  readonly limits: readonly Limit[];
  /** The steps that no one concern calls for. */
  readonly steps: readonly Step[];
  /** The findings that found something, and those that found nothing or are too noisy to say. */
  readonly found: readonly FindingName[];
  readonly empty: readonly FindingName[];
}
