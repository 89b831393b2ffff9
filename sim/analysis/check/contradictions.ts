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
  for (const demand of demands.values()) refuseImpossibleGap(demand, demands);
}

/** A gap of at most `max` needs a band that wide in which each score can meet its own demand, and all can add up. */
function refuseImpossibleGap({ min, max, by }: Demand, demands: ReadonlyMap<string, Demand>): void {
  const { across, name } = by.quantity;
  if (across === undefined) return;
  const floors = across.map((score) => Math.max(0, demands.get(score.name)?.min ?? 0));
  const ceilings = across.map((score) => Math.min(1, demands.get(score.name)?.max ?? 1));
  const [lowestBottom, highestTop] = [Math.max(...floors) - max, Math.min(...ceilings) + max];
  const least = floors.reduce((sum, floor) => sum + Math.max(floor, lowestBottom), 0);
  const most = ceilings.reduce((sum, ceiling) => sum + Math.min(ceiling, highestTop), 0);
  const total = across[0].whole?.total;
  const addsUp = total === undefined || (least <= total + ROUNDING && most >= total - ROUNDING);
  const narrowEnough = lowestBottom <= Math.min(...ceilings) + ROUNDING;
  const wideEnough = Math.max(...ceilings) - Math.min(...floors) >= min - ROUNDING;
  if (addsUp && narrowEnough && wideEnough) return;
  throw new InputError(`${by.where}: the target for the ${name} contradicts those for their scores`);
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
