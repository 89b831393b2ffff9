// What a game counted by name, as a sorted table for each counter.
import { groupBy } from '../../base/key-paths.js';
import { withCommas } from '../../base/numbers.js';
import type { Count } from '../../engine/counts.js';
import { scoreOf } from '../../results/columns.js';
import {
  type Interval,
  type Mean,
  type Moments,
  meanOf,
  type Rate,
  rateOf,
  scoreInterval,
} from '../../stats/intervals.js';
import { closeTo, meanWithRange, percent, withinNoiseOf } from '../format.js';
import { PairTotals } from '../shared-games.js';
import { ofSides, type SeriesFigures } from './bands.js';
import type { Sampled, SampledGame } from './sample.js';

/** SQL has the rest. */
const [MOST_COUNTERS, MOST_NAMES] = [32, 500];

export interface CountRow {
  readonly name: string;
  /** The sum of its amounts in a game, over every recorded game and all the table's sides. */
  readonly amount: Mean;
  /** How often it was counted in a game, likewise. */
  readonly times: Mean;
  /** The games in which it was counted at all. */
  readonly games: Rate;
  /** Of the sides for which it was counted, if any was. It goes with the name, and need not come of it. */
  readonly score: (Interval & { readonly sides: number; readonly score: number }) | null;
}

export interface CountTable {
  readonly counter: string;
  readonly heading: string;
  /** Where the sides are unlike, each has a table of its own. */
  readonly sides: SeriesFigures['sides'];
  /** Whether any amount was other than 1. */
  readonly hasAmounts: boolean;
  /** From the greatest amount. */
  readonly rows: readonly CountRow[];
  /** How many names there were, of which `rows` may hold only the first. */
  readonly names: number;
  readonly sentence: string;
  readonly note: string;
}

interface Entry {
  readonly game: SampledGame;
  readonly count: Readonly<Count>;
}

export function countTablesOf(sampled: Sampled): CountTable[] {
  const { fixedSeats } = sampled.plan.description;
  const entries = sampled.sample.flatMap((game) => (game.recorded.counts ?? []).map((count) => ({ game, count })));
  const sidesOf = ({ count: [, , seat] }: Entry): CountTable['sides'] =>
    !fixedSeats || seat === null ? null : seat === 0 ? 'field' : 'against';
  const counters = [...groupBy(entries, ({ count: [counter] }) => counter)].sort(([a], [b]) => inOrder(a, b));
  const tables = counters.slice(0, MOST_COUNTERS).flatMap(([counter, own]) => {
    const bySides = groupBy(own, sidesOf);
    return ([null, 'field', 'against'] as const).flatMap((sides) => {
      const ofThese = bySides.get(sides);
      return ofThese === undefined ? [] : [tableOf(sampled, counter, sides, ofThese)];
    });
  });
  if (counters.length <= MOST_COUNTERS) return tables;
  const last = tables[tables.length - 1];
  const more = `Only ${MOST_COUNTERS} of the ${withCommas(counters.length)} counters are shown; the SQL table counts has all.`;
  return tables.with(-1, { ...last, note: `${last.note} ${more}` });
}

/** By code point, which is the same on every machine. */
const inOrder = (one: string, other: string): number => (one < other ? -1 : +(one > other));

function tableOf({ plan, sample }: Sampled, counter: string, sides: CountTable['sides'], entries: Entry[]): CountTable {
  const { noun } = plan.description;
  const all = [...groupBy(entries, ({ count: [, name] }) => name)].map(([name, own]) =>
    rowOf(name, own, sample.length),
  );
  all.sort((a, b) => (b.amount.mean as number) - (a.amount.mean as number) || inOrder(a.name, b.name));
  const rows = all.slice(0, MOST_NAMES);
  const hasAmounts = entries.some(({ count: [, , , times, amount] }) => amount !== times);

  const [first] = rows;
  const close = closeTo(rows.map(({ name, amount }) => ({ name, ...amount }))).map(({ name }) => `“${name}”`);
  const most = rows.length === 1 ? 'is the only name' : hasAmounts ? 'has the most' : 'is counted most';
  const each = `${meanWithRange(first.amount)}${hasAmounts ? '' : ' times'}`.replace(/^1 times/, 'once');
  const scores = sample.flatMap(({ results, top }) =>
    results.filter((_, seat) => sides === null || (sides === 'field') === (seat === 0)).map((own) => scoreOf(own, top)),
  );
  const usual = percent(scores.reduce((sum, score) => sum + score, 0) / scores.length);
  const notes = [
    `A mean is over all ${withCommas(sample.length)} recorded ${noun[+(sample.length !== 1)]}, with the name or without.`,
    rows.some(({ score }) => score !== null) &&
      `A score is that of the sides for which the name was counted, against the usual ${usual}. It is not what the name ` +
        'is worth: a side that is already winning, or lasts longer, may do more of everything.',
    all.length > rows.length && `Only ${rows.length} of the ${withCommas(all.length)} names are listed; SQL has all.`,
  ];
  return {
    counter,
    heading: counter + ofSides(sides),
    sides,
    hasAmounts,
    rows,
    names: all.length,
    sentence: `“${first.name}” ${most}: ${each} per ${noun[0]}${withinNoiseOf(close)}.`,
    note: notes.filter(Boolean).join(' '),
  };
}

function momentsOf(values: readonly number[], count = values.length): Moments {
  const total = (power: number): number => values.reduce((sum, value) => sum + value ** power, 0);
  return { count, sum: total(1), squares: total(2) };
}

/** The game is the unit of chance, so the sides of one game are added up first. */
function rowOf(name: string, entries: readonly Entry[], games: number): CountRow {
  const byGame = [...groupBy(entries, ({ game }) => game).values()];
  const perGame = (part: 3 | 4): Mean => {
    const totals = byGame.map((own) => own.reduce((sum, { count }) => sum + count[part], 0));
    return meanOf(momentsOf(totals, games));
  };
  const shared = new PairTotals();
  const scores = byGame.flatMap((own) => {
    const ofGame = own.flatMap(({ game, count: [, , seat] }) =>
      seat === null ? [] : scoreOf(game.results[seat], game.top),
    );
    const { count, sum, squares } = momentsOf(ofGame);
    if (count > 1) shared.addGame(count, sum, squares);
    return ofGame;
  });
  const moments = { ...momentsOf(scores), shared };
  const score = { sides: scores.length, score: moments.sum / scores.length, ...scoreInterval(moments) };
  const had = rateOf(byGame.length, games);
  return { name, amount: perGame(4), times: perGame(3), games: had, score: scores.length === 0 ? null : score };
}
