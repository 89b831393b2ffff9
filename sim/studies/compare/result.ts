// What `sim compare` finds, and its sentences on the gap.
import type { RuleChange } from '../../plan/plan.js';
import type { Changes } from '../../reports/changes/changes.js';
import { pointsRange, signedPoints } from '../../reports/changes/wording.js';
import type { Gap, GapChange } from '../gap.js';
import type { Score } from '../plans.js';
import type { StudyResult } from '../study.js';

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

export const SIDES = ['before', 'after'] as const;

export interface Unmatched extends Score<number | null> {
  readonly label: string;
  readonly side: (typeof SIDES)[number];
}

const size = (share: number): string => (100 * share).toFixed(1).replace('-', '−');

/** `12.3 points (11.0 to 13.6)`. */
export const gapText = ({ gap, low, high }: Gap): string => `${size(gap)} points (${size(low)} to ${size(high)})`;

export function gapVerdict(gap: GapChange): string {
  const { before, after, change, significant } = gap;
  const span = `from ${size(before.gap)} to ${size(after.gap)} points`;
  return significant
    ? `The gap from best to worst ${change < 0 ? 'narrowed' : 'widened'} ${span}, ` +
        `a change of ${signedPoints(change)} (${pointsRange(gap)}).`
    : `The gap from best to worst went ${span}; the change of ${signedPoints(change)} is within noise (${pointsRange(gap)}).`;
}
