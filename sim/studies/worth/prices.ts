// Worth against cost, for options that are rows of a rules table.
import jStat from 'jstat';
import { costColumnOf, familiesOf } from '../../worth/tables.js';
import type { OptionWorth, PriceChart, PricedOption } from './result.js';

const FEWEST_ON_A_LINE = 5;
/** To be off the line, an option must be this many of the others' usual deviations from it, and a gap that matters. */
const DEVIATIONS = 3.5;
/** For a normal distribution, the deviation is this many of the median's. */
const PER_MEDIAN = 1.4826;

/** `leastGap` is the smallest distance from the line that is worth naming. */
export function priceCharts(rules: unknown, options: readonly OptionWorth[], leastGap: number): PriceChart[] {
  const offered = options.filter((option) => option.offered.count > 0);
  const labels = offered.map(({ label }) => label);
  return familiesOf(rules, labels).flatMap(({ table, rows }) => {
    const column = costColumnOf(table);
    if (column === undefined) return [];
    const priced = askedAlike(offered.filter(({ label }) => rows.has(label))).map(({ label, worth, low, high }) => ({
      label,
      cost: rows.get(label)?.values[column] as number,
      worth,
      low,
      high,
    }));
    if (priced.length < FEWEST_ON_A_LINE) return [];
    const { intercept, slope } = lineThrough(priced);
    const usualAt = (cost: number): number => intercept + slope * cost;
    const deviation = PER_MEDIAN * jStat.median(priced.map(({ cost, worth }) => Math.abs(worth - usualAt(cost))));
    const placed = priced.map((option): PricedOption => {
      const usual = usualAt(option.cost);
      const gap = option.worth - usual;
      const isOff =
        Math.abs(gap) > DEVIATIONS * deviation && Math.max(option.low - usual, usual - option.high) > leastGap;
      return { ...option, usual, off: !isOff ? null : gap > 0 ? 'underpriced' : 'overpriced' };
    });
    return { key: `${table.key}.*.${column}`, intercept, slope, options: placed.sort((a, b) => a.cost - b.cost) };
  });
}

/** A card that is never an answer to what most are, such as a starting card that nobody buys, has no price to judge. */
function askedAlike(options: readonly OptionWorth[]): OptionWorth[] {
  const answering = (question: string): number =>
    options.filter(({ questions }) => questions.includes(question)).length;
  const common = [...new Set(options.flatMap(({ questions }) => questions))].filter(
    (each) => 2 * answering(each) > options.length,
  );
  // One that is never bought is never played either, and still has its price.
  return options.filter(
    ({ taken, questions }) => taken.count === 0 || common.every((each) => questions.includes(each)),
  );
}

/** Theil and Sen's line, which the very options that are off it cannot pull towards themselves. */
function lineThrough(
  options: readonly Pick<PricedOption, 'cost' | 'worth'>[],
): Pick<PriceChart, 'intercept' | 'slope'> {
  const slopes = options.flatMap((one) =>
    options.flatMap((other) => (other.cost > one.cost ? (other.worth - one.worth) / (other.cost - one.cost) : [])),
  );
  const slope = slopes.length === 0 ? 0 : jStat.median(slopes);
  return { intercept: jStat.median(options.map(({ cost, worth }) => worth - slope * cost)), slope };
}
