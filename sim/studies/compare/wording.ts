import { pointsRange, signedPoints } from '../../reports/changes/wording.js';
import type { Gap, GapChange } from './gap.js';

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
