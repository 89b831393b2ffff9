// What `sim worth` finds.
import type { Among } from '../../reports/ban-tally.js';
import { counted, type Noun, percent } from '../../reports/format.js';
import type { Interval } from '../../stats/intervals.js';
import type { OptionUse } from '../../worth/survey.js';
import type { StudyResult } from '../study.js';

/** The score that a side loses without something, as a share, with its 95% interval. */
export interface Worth extends Interval {
  readonly worth: number;
}

export interface GroupWorth extends Worth, Among {
  /** `seat 0`, or the entrant's. */
  readonly name: string;
  /** With nothing banned. */
  readonly score: number;
}

/** The worth is the mean over the field's sides. */
export interface OptionWorth extends Worth, OptionUse {
  /**
   * For each seat, if the field has several, and each entrant, if they differ. They are for a side that has not
   * adapted.
   */
  readonly groups: readonly GroupWorth[];
  /** That the figure is from. It is 0 if that is exact. */
  readonly games: number;
  /** Whether the figure is from fresh games, played because the first singled the option out. */
  readonly retested: boolean;
  /** Only if the figure is for a side that learned to do without it: what one that had not would lose. */
  readonly beforeAdapting?: Worth;
}

export type FindingKind =
  'underpriced' | 'must' | 'uneven' | 'standIn' | 'combination' | 'trap' | 'overpriced' | 'dead';

/** A search that could mend a finding, as `sim tune` takes it. The limits and the ranges are ours. */
export interface Fix {
  readonly targets: readonly string[];
  /** Empty for an option that is no row of a rules table. */
  readonly vary: readonly string[];
}

export interface WorthFinding {
  /** The first is what it is most. */
  readonly kinds: readonly FindingKind[];
  readonly options: readonly string[];
  readonly sentence: string;
  /** Studies stored by earlier versions have none. */
  readonly fix?: Fix;
}

export interface PricedOption extends Worth {
  readonly label: string;
  readonly cost: number;
  /** What the line gives for that cost. */
  readonly usual: number;
  readonly off: 'underpriced' | 'overpriced' | null;
}

/** Worth against cost, for options that are the rows of one table. */
export interface PriceChart {
  /** The rules key of their costs: `cards.*.cost`. */
  readonly key: string;
  /** The worth of a cost of 0, and of each point more. */
  readonly intercept: number;
  readonly slope: number;
  readonly options: readonly PricedOption[];
}

export interface Combination {
  readonly options: readonly [string, string];
  /** Of the first, and of the second. */
  readonly worths: readonly [number, number];
  /** What a side loses without both. */
  readonly together: number;
  /** How much less that is than two unrelated options of those worths would cost it. */
  readonly overlap: Worth;
}

export interface Worths extends StudyResult {
  /** Who played: `thrifty`, or `playmaker against gm`. */
  readonly players: string;
  /** Whether the worths are from the solver. How options are used is always from games. */
  readonly exact: boolean;
  /** A side's score with nothing banned. */
  readonly score: number;
  /** In the first measurement, and in the survey of how options are used. */
  readonly games: number;
  readonly surveyed: number;
  /** From the one that is worth most. */
  readonly options: readonly OptionWorth[];
  readonly findings: readonly WorthFinding[];
  readonly prices: readonly PriceChart[];
  /** Only those that survived a retest. */
  readonly combinations: readonly Combination[];
}

export const MARKS: Readonly<Record<FindingKind, string>> = {
  underpriced: 'under-priced',
  must: 'a must',
  uneven: 'uneven',
  standIn: 'has a stand-in',
  combination: 'combination',
  trap: 'a trap',
  overpriced: 'over-priced',
  dead: 'dead',
};

export function marksOf({ findings }: Worths, label: string): string {
  const kinds = findings.flatMap((finding) => (finding.options.includes(label) ? finding.kinds : []));
  return [...new Set(kinds)].map((kind) => MARKS[kind]).join(', ');
}

/** In points. One that rounds to nothing has no sign. */
export const points = (share: number, decimals = 1): string =>
  (100 * share)
    .toFixed(decimals)
    .replace(/^-(?=[0.]*$)/, '')
    .replace('-', '−');

/** `3.2 points (1.1 to 5.3)`, or `3.21 points` if that is exact. */
export const worthText = ({ worth, low, high }: Worth): string =>
  low === high ? `${points(worth, 2)} points` : `${points(worth)} points (${points(low)} to ${points(high)})`;

export const DEFINITION = 'An option’s worth is the score that one side loses when it alone may never take it.';

/** How to read the figures, a sentence each. */
export function methodOf({ players, exact, score, games, surveyed, options }: Worths, noun: Noun): string[] {
  const again = options.some(({ retested }) => retested)
    ? ' What stood out was measured again on as many fresh ones.'
    : '';
  return [
    `Played by ${players}. With nothing banned, the side scored ${percent(score)}. Worths are means over the field's seats and entrants.`,
    exact
      ? 'The worths are exact: perfect play knows of the ban, and plans for it. Combinations are not looked for.'
      : `${counted(games, noun)}, each played again on the same dice under every ban.${again}`,
    `“On offer” is of ${counted(surveyed, noun)}, and “Taken” of the times that it was offered beside another.`,
  ];
}

export const adaptedInWords = (option: OptionWorth): string[] =>
  option.beforeAdapting === undefined
    ? []
    : [
        `“${option.label}” is worth ${worthText(option)} to a side that has learned to do without it, ` +
          `and ${points(option.beforeAdapting.worth)} to one that has not.`,
      ];

const MOST_SHOWN = 40;

/** A longer list shows its two ends, and whatever a finding names by its worth. */
export function shownOf(study: Worths): OptionWorth[] {
  const { options } = study;
  return options.filter(
    (option, place) =>
      Math.min(place, options.length - 1 - place) < MOST_SHOWN / 2 ||
      (option.retested && marksOf(study, option.label) !== ''),
  );
}
