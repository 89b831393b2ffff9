import { InputError } from '../base/errors.js';
import { LIMITS } from '../base/limits.js';
import { showPrecision, withCommas } from '../base/numbers.js';
import { looksAt } from '../stats/sequential-test.js';
import type { Plan } from './plan.js';
import { scheduleOf } from './schedule.js';

/** The numbers of games at which play may stop for a precision. Each is whole cycles, and so an even sample. */
export function looksOf(plan: Plan, precision: number, mostVariance?: number): number[] {
  const { cycle, fewest } = scheduleOf(plan);
  const field = plan.entrants.filter(({ against }) => !against).length;
  const fieldSeats = field < plan.entrants.length ? 1 : plan.seats;
  const eachInACycle = fewest ?? (cycle * fieldSeats) / field;
  const looks = [...new Set(looksAt(precision, mostVariance).map((each) => Math.ceil(each / eachInACycle) * cycle))];
  if (looks[looks.length - 1] <= LIMITS.games) return looks;
  throw new InputError(
    `--precision: ${showPrecision(precision)} could take more than ${withCommas(LIMITS.games)} games; ask for less`,
  );
}

/** The plan, to be played until it is this precise. Its `games` are then the most that can take. */
export function withPrecision(plan: Plan, precision: number | undefined): Plan {
  return precision === undefined ? plan : { ...plan, games: Math.max(...looksOf(plan, precision)), precision };
}
