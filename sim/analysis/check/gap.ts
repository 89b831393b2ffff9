import { InputError } from '../../engine/errors.js';
import type { Plan } from '../../plan/plan.js';
import { unknown } from '../../plan/suggest.js';
import { gapSample } from '../../stats/bounds.js';
import { EVERY, type Quantity, type Selector, selectQuantities } from './quantities.js';

const GAPS = new Map<string, { readonly one: string; readonly scores: Selector }>([
  ['entrants', { one: 'entrant', scores: { entrant: EVERY } }],
  ['seats', { one: 'seat', scores: { seat: EVERY } }],
]);

/** The best score less the worst, among the field or among the seats. */
export function selectGap(plan: Plan, among: string, where: string): Quantity {
  const gap = GAPS.get(among);
  if (gap === undefined) throw new InputError(`${where}: ${unknown('gap', among, [...GAPS.keys()])}`);
  const across = selectQuantities(plan, gap.scores, where);
  if (across.length < 2) throw new InputError(`${where}: a gap needs two ${among}, but these games have one`);
  return {
    name: `gap from best to worst ${gap.one}`,
    unit: 'rate',
    across,
    read(tally) {
      const scores = across.map((score) => score.read(tally));
      return gapSample(
        scores.map(({ mean }) => mean),
        Math.min(...scores.map(({ count }) => count)),
      );
    },
  };
}
