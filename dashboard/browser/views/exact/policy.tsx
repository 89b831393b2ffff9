import type { VNode } from 'preact';
import type { EntrantChart } from '../../../../sim/runs/exact-odds.js';
import type { ChartAxis } from '../../../../sim/solver/chart-maker.js';
import { axesInWords, type Band, isOpenEnded } from '../../../../sim/solver/chart-words.js';
import { Chart } from '../../charts/drawing.js';
import { MoveGrid, stretchesOf } from '../../charts/move-grid.js';
import { SeriesKey, seriesAmong } from '../../charts/style.js';
import { pointsOf } from './words.js';

const endOf = (axis: ChartAxis, band: Band): number | string => (isOpenEnded(axis, band) ? 'or more' : band.to);

export function PolicyCard({ chart }: { chart: EntrantChart }): VNode {
  const { entrant, opponent, seat, moves, pages, rows, columns, givesAway } = chart;
  const cells = pages.flatMap((page) => page.cells.flat());
  const used = moves.filter((_, move) => cells.includes(move));
  // Both sides' charts list all the moves of their matchup, so a move looks the same in each.
  const series = used.map(seriesAmong(moves));
  const stretches = pages.map((page) => stretchesOf(chart, page.cells));
  const who = opponent === null ? entrant : `${entrant}, against ${opponent},`;
  return (
    <Chart
      name="policy"
      topic="Perfect play"
      finding={`By this chart, ${who} comes within ${pointsOf(givesAway)} points of perfect play`}
      note={`A cell may cover several positions, and holds the move that loses least over them; play never comes to a blank one. It is for seat ${seat}, and the figure above takes play to be perfect wherever the chart is silent.`}
      records={pages.flatMap(({ title }, page) =>
        stretches[page].map(({ row, column, move }) => ({
          situation: title,
          [`${rows.label} from`]: row.from,
          [`${rows.label} to`]: endOf(rows, row),
          [`${columns.label} from`]: column.from,
          [`${columns.label} to`]: endOf(columns, column),
          move,
        })),
      )}
      columns={{ situation: { hidden: pages.every(({ title }) => title === '') } }}
    >
      <p class="muted">Find your place, and make that move. {axesInWords(chart, 'bottom').join(' ')}</p>
      <SeriesKey series={series} />
      <div class="move-grids">
        {pages.map(({ title }, page) => (
          <div key={title}>
            {title && <h3>{title}</h3>}
            <MoveGrid rows={rows} columns={columns} series={series} stretches={stretches[page]} />
          </div>
        ))}
      </div>
    </Chart>
  );
}
