import * as z from 'zod';
import { InputError } from '../../engine/errors.js';
import type { Plan } from '../../plan/plan.js';
import type { Question } from '../../stats/questions.js';
import { amount, readAmount, readPositive } from './amounts.js';
import { refuseContradictions } from './contradictions.js';
import { selectGap } from './gap.js';
import { type Quantity, selectLeads, selector, selectQuantities } from './quantities.js';

export const targetSchema = selector.extend({
  beats: z.string().optional(),
  gap: z.string().optional(),
  min: amount.optional(),
  max: amount.optional(),
  margin: amount.optional(),
});

export type WrittenTarget = z.infer<typeof targetSchema>;

/** A design target for one quantity. `answer(target, target.quantity.read(tally), z)` judges it. */
export interface Target extends Question {
  readonly quantity: Quantity;
  /** Whether a value of exactly `min` is not enough. */
  readonly strict: boolean;
  readonly where: string;
}

const ONE_POINT = 0.01;

/** One target for each quantity named. Whatever is unknown or cannot be met is refused here, before any game. */
export function resolveTargets(
  plan: Plan,
  written: readonly WrittenTarget[],
  whereIs: (place: number) => string,
): Target[] {
  const targets = written.flatMap((target, place) => resolveTarget(plan, target, whereIs(place)));
  refuseContradictions(targets);
  return targets;
}

function resolveTarget(plan: Plan, written: WrittenTarget, where: string): Target[] {
  const { entrant, beats, margin, ...others } = written;
  const targetFor = (quantity: Quantity, min: number, max: number): Target => ({
    quantity,
    min,
    max,
    margin:
      margin === undefined ? usualMargin(quantity, min, max) : readPositive(margin, quantity.unit, `${where}: margin`),
    strict: beats !== undefined,
    where,
  });
  if (beats !== undefined) {
    if (entrant === undefined || Object.keys(others).length > 0) {
      throw new InputError(`${where}: beats needs an entrant, and takes no other key but margin`);
    }
    return selectLeads(plan, entrant, beats, where).map((quantity) => targetFor(quantity, 0.5, Infinity));
  }
  if (written.min === undefined && written.max === undefined) {
    throw new InputError(`${where}: a target needs min, max or beats`);
  }
  const { gap, min: _min, max: _max, margin: _margin, ...selected } = written;
  if (gap !== undefined && Object.keys(selected).length > 0) {
    throw new InputError(`${where}: gap is across all the entrants or seats, so it takes only min, max and margin`);
  }
  const quantities = gap === undefined ? selectQuantities(plan, selected, where) : [selectGap(plan, gap, where)];
  return quantities.map((quantity) => {
    const min = written.min === undefined ? -Infinity : readAmount(written.min, quantity.unit, `${where}: min`);
    const max = written.max === undefined ? Infinity : readAmount(written.max, quantity.unit, `${where}: max`);
    if (min > max) throw new InputError(`${where}: min ${written.min} is above max ${written.max}`);
    return targetFor(quantity, min, max);
  });
}

/** One point of a rate, or a hundredth of a mean's limit; less where the range is narrow. */
function usualMargin({ unit }: Quantity, min: number, max: number): number {
  const room = unit === 'rate' ? Math.min(1, max) - Math.max(0, min) : max - min;
  const size = unit === 'rate' ? 1 : Math.max(...[min, max].filter(Number.isFinite).map(Math.abs));
  return Math.min(size * ONE_POINT, room / 10) || ONE_POINT / 10;
}
