import { InputError } from '../../../engine/errors.js';
import { makePlan } from '../../../plan/make-plan.js';
import type { Plan, PlayRequest, RuleChange } from '../../../plan/plan.js';
import { looksOf } from '../../../plan/precision.js';
import { differences } from '../../../plan/trees.js';
import { type Changes, changesOf } from '../../changes/changes.js';
import { TwinLedgers } from '../../changes/twin-ledgers.js';
import { flag, precisionFlag } from '../command.js';
import { editedPlan, onFreshSeed, refusalOf, sameField } from '../edited.js';
import type { Session } from '../session.js';
import type { Finding, StudyKind } from '../study.js';
import { playUntilPrecise } from '../until-precise.js';
import { requestWarnings } from '../warnings.js';
import { type GapChange, hasGap, measureGap } from './gap.js';
import { narrowingOf, type Unmatched, unmatchedOf, verdictOf, warningsOf } from './summary.js';

export interface CompareOptions {
  readonly toRules?: readonly string[] | undefined;
  readonly toSet?: readonly string[] | undefined;
  /** The half-width to reach for every entrant's change. */
  readonly precision?: number | undefined;
}

export interface Comparison extends Finding, Changes {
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
      const comparison = await compare(new TwinLedgers(before, after, paired), looks, precision, session);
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
  twins: TwinLedgers,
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

function widestHalfWidth(twins: TwinLedgers): number {
  const intervals = [...changesOf(twins).entrants, ...unmatchedOf(twins)];
  return Math.max(...intervals.map(({ low, high }) => (high - low) / 2));
}
