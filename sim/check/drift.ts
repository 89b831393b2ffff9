import type * as z from 'zod';
import { refuse } from '../base/errors.js';
import type { Plan } from '../plan/plan.js';
import { amount, EVERY, type Locator, type Quantity, readPositive, selector, selectQuantities } from './quantities.js';

export const driftSchema = selector.extend({ tolerance: amount.optional() });

export type WrittenDrift = z.infer<typeof driftSchema>;

const DEFAULT_TOLERANCE = '1%';

/** A quantity that must stay within `tolerance` of the baseline. */
export interface Drift {
  readonly quantity: Quantity;
  readonly tolerance: number;
}

/** Whether like sides take turns in like seats, so that their scores are even whatever the rules say. */
export function isMirror({ seats, entrants, description }: Plan): boolean {
  const [first] = entrants;
  const alike = entrants.every(({ build, strategy }) => build === first.build && strategy === first.strategy);
  return seats > 1 && !description.fixedSeats && alike;
}

export function defaultDrift(plan: Plan): WrittenDrift[] {
  return isMirror(plan) ? [{ entrant: EVERY }, { seat: EVERY }] : [{ entrant: EVERY }];
}

/** A later line replaces an earlier one for the same quantity, so that `every` can have exceptions. */
export function resolveDrift(plan: Plan, written: readonly WrittenDrift[], whereIs: Locator): Drift[] {
  const drifts = written.flatMap((line, place) => {
    const where = whereIs(place);
    return selectQuantities(plan, line, where).map((quantity): Drift => {
      if (line.tolerance === undefined && quantity.unit === 'number') {
        refuse(where, `${line.measure} is a mean, so it needs a tolerance in its own units`);
      }
      const tolerance = readPositive(line.tolerance ?? DEFAULT_TOLERANCE, quantity.unit, `${where}: tolerance`);
      return { quantity, tolerance };
    });
  });
  return [...new Map(drifts.map((drift) => [drift.quantity.name, drift])).values()];
}
