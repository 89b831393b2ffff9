import * as z from 'zod';
import { refuse } from '../base/errors.js';
import { groupBy } from '../base/key-paths.js';
import { unknown } from '../base/suggestions.js';
import type { Plan } from '../plan/plan.js';
import type { Tally } from '../reports/tally.js';
import { gapSample } from '../stats/bounds.js';
import { type RangeTest, SequentialTest } from '../stats/sequential-test.js';
import {
  amount,
  EVERY,
  type Locator,
  type Quantity,
  readAmount,
  readPositive,
  type Selector,
  selectLeads,
  selector,
  selectQuantities,
} from './quantities.js';
import { type AssertionResult, assertionResultOf } from './result.js';
import { seatCounts } from './seat-counts.js';

export const targetSchema = selector.extend({
  beats: z.string().optional(),
  gap: z.string().optional(),
  min: amount.optional(),
  max: amount.optional(),
  nearEven: amount.optional(),
  margin: amount.optional(),
  /** Whoever plays the games reads this, and gives a plan only the targets that are for it. */
  seats: seatCounts.optional(),
});

export type WrittenTarget = z.infer<typeof targetSchema>;

/** A design target for one quantity. `answer(target, target.quantity.read(tally), z)` judges it. */
export interface Target extends RangeTest {
  readonly quantity: Quantity;
  /** Whether a value of exactly `min` is not enough. */
  readonly strict: boolean;
  readonly where: string;
}

const ONE_POINT = 0.01;

/** One target for each quantity named. Whatever is unknown or cannot be met is refused here, before any game. */
export function resolveTargets(plan: Plan, written: readonly WrittenTarget[], whereIs: Locator): Target[] {
  const targets = written.flatMap(({ seats: _seats, ...target }, place) => resolveTarget(plan, target, whereIs(place)));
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
      refuse(where, 'beats needs an entrant, and takes no other key but margin');
    }
    return selectLeads(plan, entrant, beats, where).map((quantity) => targetFor(quantity, 0.5, Infinity));
  }
  if (written.nearEven !== undefined) {
    const [min, max] = rangeNearEven(
      plan,
      written,
      readPositive(written.nearEven, 'rate', `${where}: nearEven`),
      where,
    );
    return selectQuantities(plan, written, where).map((quantity) => targetFor(quantity, min, max));
  }
  if (written.min === undefined && written.max === undefined) {
    refuse(where, 'a target needs min, max, nearEven or beats');
  }
  const { gap, min: _min, max: _max, margin: _margin, ...selected } = written;
  if (gap !== undefined && Object.keys(selected).length > 0) {
    refuse(where, 'gap is across all the entrants or seats, so it takes only min, max and margin');
  }
  const quantities = gap === undefined ? selectQuantities(plan, selected, where) : [selectGap(plan, gap, where)];
  return quantities.map((quantity) => {
    const least = quantity.option === undefined ? 0 : -1;
    const min = written.min === undefined ? -Infinity : readAmount(written.min, quantity.unit, `${where}: min`, least);
    const max = written.max === undefined ? Infinity : readAmount(written.max, quantity.unit, `${where}: max`, least);
    if (min > max) refuse(where, `min ${written.min} is above max ${written.max}`);
    return targetFor(quantity, min, max);
  });
}

/** The limits are to a hundredth of a point, so that those which are shown are those which are held. */
function rangeNearEven({ seats, description }: Plan, written: WrittenTarget, reach: number, where: string): number[] {
  const stray = (['min', 'max', 'gap', 'measure', 'title', 'worth'] as const).find((key) => written[key] !== undefined);
  if (stray !== undefined) refuse(where, `nearEven sets both limits of a score, so it takes no ${stray}`);
  if ((written.entrant ?? written.seat) === undefined)
    refuse(where, `nearEven needs an entrant or a seat, or "${EVERY}"`);
  if (seats === 1 || description.fixedSeats) {
    const cause = seats === 1 ? 'a game for one seat has' : 'unlike sides have';
    refuse(where, `${cause} no even share, so give min and max in place of nearEven`);
  }
  const even = Math.round(1e4 / seats) / 1e4;
  return [Math.max(0, even - reach), Math.min(1, even + reach)];
}

/** One point of a rate, or a hundredth of a mean's limit; less where the range is narrow. */
function usualMargin({ unit, option }: Quantity, min: number, max: number): number {
  const room = unit === 'rate' && option === undefined ? Math.min(1, max) - Math.max(0, min) : max - min;
  const size = unit === 'rate' ? 1 : Math.max(...[min, max].filter(Number.isFinite).map(Math.abs));
  return Math.min(size * ONE_POINT, room / 10) || ONE_POINT / 10;
}

/** A strict limit is moved by the first, which is well above the second: the rounding in a sum of limits. */
const [NUDGE, ROUNDING] = [1e-7, 1e-10];

/** All that the targets so far ask of one quantity. `by` is the last of them. */
interface Demand {
  readonly min: number;
  readonly max: number;
  readonly by: Target;
}

/** Refuses targets that no game could meet together. It takes each game to share out one win. */
function refuseContradictions(targets: readonly Target[]): void {
  const demands = new Map<string, Demand>();
  for (const target of targets) {
    const { name } = target.quantity;
    const earlier = demands.get(name);
    const min = Math.max(target.min + (target.strict ? NUDGE : 0), earlier?.min ?? -Infinity);
    const max = Math.min(target.max, earlier?.max ?? Infinity);
    if (min > max) refuse(target.where, `this contradicts the target for ${name} at ${earlier?.by.where}`);
    demands.set(name, { min, max, by: target });
  }

  const wholes = groupBy(demands.values(), ({ by }) => by.quantity.whole?.name);
  for (const [name, parts] of wholes) if (name !== undefined) refuseImpossibleSum(parts);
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
  refuse(by.where, `the target for the ${name} contradicts those for their scores`);
}

function refuseImpossibleSum(demands: readonly Demand[]): void {
  const { quantity, where } = demands[demands.length - 1].by;
  const { name, parts, total } = quantity.whole as NonNullable<typeof quantity.whole>;
  const least = demands.reduce((sum, { min }) => sum + Math.max(0, min), 0);
  const most = demands.reduce((sum, { max }) => sum + Math.min(1, max), parts - demands.length);
  if (least <= total + ROUNDING && most >= total - ROUNDING) return;
  const average = `${Number(((100 * total) / parts).toFixed(1))}%`;
  const asked = least > total ? 'more' : 'less';
  refuse(where, `the targets contradict each other: ${name} average ${average}, and they ask for ${asked}`);
}

const GAPS = new Map<string, { readonly one: string; readonly scores: Selector }>([
  ['entrants', { one: 'entrant', scores: { entrant: EVERY } }],
  ['seats', { one: 'seat', scores: { seat: EVERY } }],
]);

/** The best score less the worst, among the field or among the seats. */
function selectGap(plan: Plan, among: string, where: string): Quantity {
  const gap = GAPS.get(among);
  if (gap === undefined) refuse(where, unknown('gap', among, [...GAPS.keys()]));
  const across = selectQuantities(plan, gap.scores, where);
  if (across.length < 2) refuse(where, `a gap needs two ${among}, but these games have one`);
  return {
    name: `gap from best to worst ${gap.one}`,
    unit: 'rate',
    across,
    read(tally) {
      const scores = across.map((score) => score.read(tally));
      const means = scores.map(({ mean }) => mean);
      return gapSample(means, Math.min(...scores.map(({ count }) => count)));
    },
  };
}

const FINISHING = { measure: 'unfinished', max: '5%' };

/**
 * Unfinished games score 0 for every side, which would close any gap. So targets imply one more: that games end. There
 * is none if they set a limit of their own.
 */
export function impliedTargets(plan: Plan, targets: readonly Target[]): Target[] {
  if (targets.length === 0) return [];
  const [implied] = resolveTargets(plan, [FINISHING], () => 'the limit on unfinished games');
  const isLimited = targets.some(({ quantity, max }) => quantity.name === implied.quantity.name && max < Infinity);
  return isLimited ? [] : [implied];
}

/** Judges the implied targets beside the given ones. It has nothing to say until some game is unfinished. */
export class Finishing {
  private readonly implied: readonly Target[];
  readonly test: SequentialTest;

  constructor(
    plan: Plan,
    targets: readonly Target[],
    private readonly z: number,
  ) {
    this.implied = impliedTargets(plan, targets);
    this.test = new SequentialTest(this.implied, z);
  }

  look(tally: Tally): void {
    const samples = this.implied.map(({ quantity }) => quantity.read(tally));
    if (samples.some(({ mean }) => mean > 0)) this.test.look(samples);
  }

  findings(games: number): AssertionResult[] {
    return this.test.answers.map((answer, place) => assertionResultOf(this.implied[place], answer, games, this.z));
  }
}
