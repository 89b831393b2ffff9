import type { VNode } from 'preact';
import type { Endings } from '../../../../sim/analysis/endings.js';
import { closeTo, counted, percent, withinNoiseOf } from '../../../../sim/analysis/format.js';
import { ownCategories } from '../../../../sim/plan/description.js';
import { Bars, meanBar, rateBar } from '../../charts/bars.js';
import { Chart } from '../../charts/chart.js';
import { COLOUR } from '../../charts/style.js';
import { href } from '../../location.js';
import type { Balance } from '../balance/field.js';

const RESULTS: Readonly<Record<string, { word: string; colour: string }>> = {
  win: { word: 'Wins', colour: COLOUR.above },
  draw: { word: 'Draws', colour: COLOUR.neutral },
  loss: { word: 'Losses', colour: COLOUR.below },
};

interface EndingsProps {
  readonly balance: Balance;
  readonly endings: readonly Endings[];
}

/** How each entrant wins and loses: by each measure with categories, and by length. */
export function EndingCharts({ balance, endings }: EndingsProps): VNode {
  const { run, description } = balance;
  const charts = ownCategories(description).flatMap(({ name, label }) => {
    // Every entrant gets the same rows on the same axis.
    const seen = (way: Endings['ways'][number], index: number): boolean =>
      way.measure === name && endings.some(({ ways }) => ways[index].count > 0);
    const reach = endings.flatMap(({ ways }) => ways.filter(seen).map(({ high }) => high));
    return endings.map(({ entrant, ways: all }) => {
      const ways = all.filter(seen);
      const commonest = (result: string, verb: string): string => {
        const order = ways.filter((way) => way.result === result && way.count > 0).sort((a, b) => b.count - a.count);
        if (order.length === 0) return `never ${verb}`;
        const doubt = withinNoiseOf(closeTo(order).map(({ category }) => `“${category}”`));
        return `${verb} most with “${order[0].category}” (${percent(order[0].rate)} of its ${description.noun[1]}${doubt})`;
      };
      const bars = ways.map((way) => {
        const games = href('/replay', { run, entrant, result: way.result, having: `${name}=${way.category}` });
        return {
          ...rateBar(`${RESULTS[way.result].word}: ${way.category}`, way, description.noun, games),
          colour: RESULTS[way.result].colour,
        };
      });
      return (
        <Chart
          key={`${name} ${entrant}`}
          name={`${name}-by-result`}
          topic={`${label} by result`}
          finding={`${entrant} ${commonest('win', 'wins')}, and ${commonest('loss', 'loses')}`}
          records={ways.map((way) => ({ entrant, ...way }))}
        >
          <Bars bars={bars} axis={`Share of its ${description.noun[1]}`} reach={reach} />
        </Chart>
      );
    });
  });
  return (
    <div class="grid">
      {charts}
      <LengthsByResult balance={balance} endings={endings} />
    </div>
  );
}

function LengthsByResult({ balance: { run, description }, endings }: EndingsProps): VNode | null {
  const unit = description.measures.find(({ name }) => name === description.length)?.label.toLowerCase();
  const records = endings
    .flatMap(({ entrant, lengths }) =>
      Object.entries(lengths ?? {}).map(([result, length]) => ({ entrant, result, ...length })),
    )
    .filter(({ games }) => games > 0);
  if (records.length === 0) return null;
  const means = records.map(({ mean }) => mean ?? 0);
  const [shortest, longest] = [Math.min(...means), Math.max(...means)].map((mean) => mean.toFixed(1));
  const bars = records.map(({ entrant, result, ...length }) => ({
    ...meanBar(
      `${entrant}: ${RESULTS[result].word.toLowerCase()}`,
      length,
      `${unit}, over ${counted(length.games, description.noun)}`,
    ),
    colour: RESULTS[result].colour,
    href: href('/replay', { run, entrant, result }),
  }));
  return (
    <Chart
      name="length-by-result"
      topic="Length by result"
      finding={`Their wins and losses last ${shortest === longest ? shortest : `from ${shortest} to ${longest}`} ${unit} on average`}
      records={records}
    >
      <Bars bars={bars} axis={`Mean ${unit}`} tick={String} />
    </Chart>
  );
}
