import { InputError } from '../../engine/errors.js';
import type { Target } from './targets.js';

/** A strict limit is moved by the first, which is well above the second: the rounding in a sum of limits. */
const [NUDGE, ROUNDING] = [1e-7, 1e-10];

/** All that the targets so far ask of one quantity. `by` is the last of them. */
interface Demand {
  readonly min: number;
  readonly max: number;
  readonly by: Target;
}

/** Refuses targets that no game could meet together. It takes each game to share out one win. */
export function refuseContradictions(targets: readonly Target[]): void {
  const demands = new Map<string, Demand>();
  for (const target of targets) {
    const { name } = target.quantity;
    const earlier = demands.get(name);
    const min = Math.max(target.min + (target.strict ? NUDGE : 0), earlier?.min ?? -Infinity);
    const max = Math.min(target.max, earlier?.max ?? Infinity);
    if (min > max) {
      throw new InputError(`${target.where}: this contradicts the target for ${name} at ${earlier?.by.where}`);
    }
    demands.set(name, { min, max, by: target });
  }

  const wholes = new Map<string, Demand[]>();
  for (const demand of demands.values()) {
    const name = demand.by.quantity.whole?.name;
    if (name !== undefined) wholes.set(name, [...(wholes.get(name) ?? []), demand]);
  }
  for (const parts of wholes.values()) refuseImpossibleSum(parts);
}

function refuseImpossibleSum(demands: readonly Demand[]): void {
  const { quantity, where } = demands[demands.length - 1].by;
  const { name, parts, total } = quantity.whole as NonNullable<typeof quantity.whole>;
  const least = demands.reduce((sum, { min }) => sum + Math.max(0, min), 0);
  const most = demands.reduce((sum, { max }) => sum + Math.min(1, max), parts - demands.length);
  if (least <= total + ROUNDING && most >= total - ROUNDING) return;
  const average = `${Number(((100 * total) / parts).toFixed(1))}%`;
  const asked = least > total ? 'more' : 'less';
  throw new InputError(
    `${where}: the targets contradict each other: ${name} average ${average}, and they ask for ${asked}`,
  );
}
