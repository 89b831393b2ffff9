import type { RuleChange } from '../../../plan/plan.js';
import { scoreDifference } from '../../../stats/difference.js';
import { type Interval, scoreInterval } from '../../../stats/intervals.js';
import { type Changes, matchedPlaces } from '../../changes/changes.js';
import type { Ledger } from '../../changes/ledger.js';
import { SCORE } from '../../changes/series.js';
import type { TwinLedgers } from '../../changes/twin-ledgers.js';
import { verdictOn } from '../../changes/wording.js';
import { listed } from '../../format.js';
import { ledgerWarnings } from '../warnings.js';
import type { GapChange } from './gap.js';
import { gapVerdict } from './wording.js';

const SIDES = ['before', 'after'] as const;

export interface Unmatched extends Interval {
  readonly label: string;
  readonly side: (typeof SIDES)[number];
  readonly games: number;
  readonly score: number | null;
}

export function unmatchedOf(twins: TwinLedgers): Unmatched[] {
  const matched = matchedPlaces(twins);
  return SIDES.flatMap((side, end) =>
    twins[side].field
      .filter((place) => !matched.some((places) => places[end] === place))
      .map((place) => {
        const scores = twins[side].moments(SCORE, place);
        const { label } = twins[side].plan.entrants[place];
        const score = scores.count === 0 ? null : scores.sum / scores.count;
        return { label, side, games: scores.count, score, ...scoreInterval(scores) };
      }),
  );
}

export function narrowingOf({ before, after }: TwinLedgers, { paired, alike, entrants }: Changes): number | null {
  if (!paired || alike || entrants.length < before.field.length) return null;
  const apart = before.field.map((place) => scoreDifference(before.moments(SCORE, place), after.moments(SCORE, place)));
  const width = (all: readonly Interval[]): number => all.reduce((total, { low, high }) => total + high - low, 0);
  return width(entrants) / width(apart);
}

export function verdictOf(twins: TwinLedgers, changes: Changes, gap: GapChange | null): string {
  const scores = verdictOn(changes, twins.before.plan.description.noun);
  return gap === null || changes.untouched !== null ? scores : `${gapVerdict(gap)} ${scores}`;
}

export function warningsOf(twins: TwinLedgers, rules: readonly RuleChange[]): string[] {
  const only = (ledger: Ledger, other: Ledger): string[] =>
    ledger.series
      .filter(({ name, perEntrant }) => !perEntrant && !other.series.some((each) => each.name === name))
      .map(({ label }) => `"${label}"`);
  const uncompared = [...only(twins.before, twins.after), ...only(twins.after, twins.before)];
  return [
    rules.length === 0 && 'Both sides have the same rules. Give an edit with --to-set or --to-rules.',
    twins.differences === undefined &&
      'The edit changes the field, so the two sides are separate samples, and entrants meet other rivals.',
    uncompared.length > 0 && `Only one side has ${listed(uncompared)}, so there is no change to test.`,
    ...SIDES.flatMap((side) =>
      ledgerWarnings(twins[side]).map((text) => `${side === 'before' ? 'Before' : 'After'}: ${text}`),
    ),
  ].filter((warning) => warning !== false);
}
