import type { VNode } from 'preact';
import { useEffect, useRef } from 'preact/hooks';
import type { EntrantChart, ExactOdds } from '../../../../sim/analysis/exact-odds.js';
import { Chart } from '../../charts/chart.js';
import { MoveGrid, stretchesOf } from '../../charts/move-grid.js';
import { seriesAt } from '../../charts/series.js';
import { changed, navigate } from '../../location.js';
import { Select } from '../../parts/fields.js';
import { pointsOf } from './odds-charts.js';
import { Solved } from './solved.js';

/** Perfect play for one side of one matchup. The run's solution has the first; any other is solved when asked for. */
export function Policy({ odds, run, query }: { odds: ExactOdds; run: string; query: URLSearchParams }): VNode | null {
  const controls = useRef<HTMLDivElement>(null);
  useEffect(() => {
    if (query.has('entrant')) controls.current?.scrollIntoView({ block: 'start' });
  }, [query.get('entrant'), query.get('opponent')]);
  if (odds.charts.length === 0) return null;
  const [field, against] = [odds.entrants, odds.against].map((sides) => sides.map(({ label }) => label));
  const entrant = query.get('entrant') ?? odds.charts[0].entrant;
  const others = against.length === 0 || against.includes(entrant) ? field : against;
  const rivals = odds.seats === 1 ? [] : others.filter((label) => label !== entrant);
  const opponent = rivals.find((label) => label === query.get('opponent')) ?? rivals.at(0) ?? null;
  const chartIn = ({ charts }: ExactOdds): VNode | undefined => {
    const chart = charts.find((each) => each.entrant === entrant && each.opponent === opponent);
    return chart && <PolicyCard chart={chart} />;
  };
  const pick = (key: string, label: string, value: string, choices: readonly string[]): VNode => (
    <Select label={label} value={value} choices={choices} onChange={(to) => navigate(changed({ run, [key]: to }))} />
  );
  const matchup = opponent === null ? [entrant] : [entrant, opponent];
  return (
    <>
      <div ref={controls} class="controls">
        {pick('entrant', 'Perfect play for', entrant, [...field, ...against])}
        {opponent !== null && pick('opponent', 'Against', opponent, rivals)}
      </div>
      {chartIn(odds) ?? (
        <Solved
          key={matchup.join('\n')}
          run={run}
          matchup={matchup}
          offer={(control) => <section class="card welcome">{control}</section>}
        >
          {(solved) => chartIn(solved) ?? <p class="muted">This side has no choices to chart.</p>}
        </Solved>
      )}
    </>
  );
}

function PolicyCard({ chart }: { chart: EntrantChart }): VNode {
  const { entrant, opponent, seat, moves, pages, rows, columns, givesAway } = chart;
  const cells = pages.flatMap((page) => page.cells.flat());
  const used = moves.filter((_, move) => cells.includes(move));
  const series = used.map((move, place) => seriesAt(place, move));
  const stretches = pages.map((page) => stretchesOf(chart, page.cells));
  const who = opponent === null ? entrant : `${entrant}, against ${opponent},`;
  return (
    <Chart
      name="policy"
      topic="Perfect play"
      finding={`By this chart, ${who} comes within ${pointsOf(givesAway)} points of perfect play`}
      note={`Find your row and column, and make that move. A cell may cover several positions, and holds the move that loses least over them; play never comes to a blank one. It is for seat ${seat}, and the figure above takes play to be perfect wherever the chart is silent.`}
      records={pages.flatMap(({ title }, page) =>
        stretches[page].map(({ row, column, move }) => ({
          situation: title,
          [`${rows.label} from`]: row.from,
          [`${rows.label} to`]: row.to,
          [`${columns.label} from`]: column.from,
          [`${columns.label} to`]: column.to,
          move,
        })),
      )}
    >
      <MoveGrid
        pages={pages.map(({ title }, page) => ({ title, stretches: stretches[page] }))}
        rows={rows}
        columns={columns}
        series={series}
      />
    </Chart>
  );
}
