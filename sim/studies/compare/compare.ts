import { InputError } from '../../base/errors.js';
import { differences } from '../../base/key-paths.js';
import { makePlan } from '../../plan/make-plan.js';
import type { Plan, PlayRequest, RuleChange } from '../../plan/plan.js';
import { looksOf } from '../../plan/precision.js';
import { type Changes, changesOf, matchedPlaces } from '../../reports/changes/changes.js';
import { SCORE } from '../../reports/changes/series.js';
import { PairedTotals, type SeriesTotals } from '../../reports/changes/totals.js';
import { verdictOn } from '../../reports/changes/wording.js';
import { listed } from '../../reports/format.js';
import { scoreDifference } from '../../stats/differences.js';
import { type Interval, scoreInterval } from '../../stats/intervals.js';
import { editedPlan, onFreshSeed, refusalOf, requestWarnings, sameField, totalsWarnings } from '../plans.js';
import { playUntilPrecise, type Session } from '../session.js';
import { flag, precisionFlag, type StudyKind, type StudyResult } from '../study.js';
import { type GapChange, hasGap, measureGap } from './gap.js';
import { gapVerdict } from './wording.js';

interface CompareOptions {
  readonly toRules?: readonly string[] | undefined;
  readonly toSet?: readonly string[] | undefined;
  /** The half-width to reach for every entrant's change. */
  readonly precision?: number | undefined;
}

export interface Comparison extends StudyResult, Changes {
  /** On each side. */
  readonly games: number;
  /** What the edit changed. */
  readonly rules: readonly RuleChange[];
  /** `null` where there is nobody to rank. */
  readonly gap: GapChange | null;
  /** The entrants that only one side has. */
  readonly unmatched: readonly Unmatched[];
  /** How wide the scores' intervals are, as a share of what two separate runs would give. */
  readonly narrowing: number | null;
}

/** A difference of two scores can vary this much. */
const MOST_VARIANCE = 1;

export const COMPARE: StudyKind<CompareOptions, Comparison> = {
  name: 'compare',
  flagsOf: ({ toRules, toSet, precision }) => [
    ...flag('--to-rules', toRules),
    ...flag('--to-set', toSet),
    ...precisionFlag(precision),
  ],
  async prepare(request, options) {
    const before = await makePlan(request);
    const edited = await planAfter(request, before, options);
    const paired = sameField(request, before, edited);
    // Other seatings of the same dice would be neither paired nor independent.
    const after = paired ? edited : onFreshSeed(edited);
    const { precision } = options;
    const looks = precision === undefined ? [before.games] : looksOf(before, precision, MOST_VARIANCE);
    const perform = async (session: Session): Promise<Comparison> => {
      const comparison = await compare(new PairedTotals(before, after, paired), looks, precision, session);
      return { ...comparison, warnings: [...requestWarnings(request, before), ...comparison.warnings] };
    };
    return { plan: before, perform };
  },
};

async function planAfter(request: PlayRequest, plan: Plan, { toRules, toSet = [] }: CompareOptions): Promise<Plan> {
  try {
    return await editedPlan(request, plan, { rules: toRules, set: toSet });
  } catch (error) {
    const cause = refusalOf(error);
    const blamed = cause.startsWith('--rules') || toSet.some((setting) => cause.startsWith(`--set ${setting}`));
    throw new InputError(blamed ? cause.replace('--', '--to-') : `after the edit, ${cause}`);
  }
}

async function compare(
  twins: PairedTotals,
  looks: readonly number[],
  precision: number | undefined,
  session: Session,
): Promise<Comparison> {
  const { before, after } = twins;
  const ranked = hasGap(before) && hasGap(after);
  await playUntilPrecise(looks, precision ?? Infinity, async (games) => {
    const from = before.games;
    session.expect(2 * (games - from + (ranked ? games : 0)));
    await twins.addPlayed(session.batches(before.plan, from, games), session.batches(after.plan, from, games));
    return precision === undefined ? 0 : widestHalfWidth(twins);
  });
  const changes = changesOf(twins);
  const gap = ranked ? await measureGap([before, after], before.games, session) : null;
  const rules = differences(before.plan.rules, after.plan.rules);
  return {
    verdict: verdictOf(twins, changes, gap),
    warnings: warningsOf(twins, rules),
    games: before.games,
    rules,
    ...changes,
    gap,
    unmatched: unmatchedOf(twins),
    narrowing: narrowingOf(twins, changes),
  };
}

function widestHalfWidth(twins: PairedTotals): number {
  const intervals = [...changesOf(twins).entrants, ...unmatchedOf(twins)];
  return Math.max(...intervals.map(({ low, high }) => (high - low) / 2));
}

const SIDES = ['before', 'after'] as const;

interface Unmatched extends Interval {
  readonly label: string;
  readonly side: (typeof SIDES)[number];
  readonly games: number;
  readonly score: number | null;
}

function unmatchedOf(twins: PairedTotals): Unmatched[] {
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

function narrowingOf({ before, after }: PairedTotals, { paired, alike, entrants }: Changes): number | null {
  if (!paired || alike || entrants.length < before.field.length) return null;
  const apart = before.field.map((place) => scoreDifference(before.moments(SCORE, place), after.moments(SCORE, place)));
  const width = (all: readonly Interval[]): number => all.reduce((total, { low, high }) => total + high - low, 0);
  return width(entrants) / width(apart);
}

function verdictOf(twins: PairedTotals, changes: Changes, gap: GapChange | null): string {
  const scores = verdictOn(changes, twins.before.plan.description.noun);
  return gap === null || changes.untouched !== null ? scores : `${gapVerdict(gap)} ${scores}`;
}

function warningsOf(twins: PairedTotals, rules: readonly RuleChange[]): string[] {
  const only = (ledger: SeriesTotals, other: SeriesTotals): string[] =>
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
      totalsWarnings(twins[side]).map((text) => `${side === 'before' ? 'Before' : 'After'}: ${text}`),
    ),
  ].filter((warning) => warning !== false);
}
