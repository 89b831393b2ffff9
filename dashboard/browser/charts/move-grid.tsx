import * as Plot from '@observablehq/plot';
import type { VNode } from 'preact';
import type { PolicyChart } from '../../../sim/solver/chart-maker.js';
import { type Band, bandText } from '../../../sim/solver/chart-words.js';
import { Drawing, TARGETS } from './drawing.js';
import { AXIS, AXIS_HEIGHT, type ChartSeries, COLOUR, textWidth } from './style.js';

const [ROW_HEIGHT, TOP] = [22, 22];
const NARROWEST_WITH_SIGN = 9;

/** Neighbouring cells of a row that hold the same move. */
interface MoveRun {
  readonly row: Band;
  readonly column: Band;
  readonly move: string;
}

export function stretchesOf({ rows, columns, moves }: PolicyChart, cells: PolicyChart['pages'][0]['cells']): MoveRun[] {
  return cells.flatMap((line, row) =>
    line.flatMap((move, first) => {
      if (move === null || move === line[first - 1]) return [];
      let last = first;
      while (line[last + 1] === move) last++;
      const column = { from: columns.bands[first].from, to: columns.bands[last].to };
      return [{ row: rows.bands[row], column, move: moves[move] }];
    }),
  );
}

interface GridProps extends Pick<PolicyChart, 'rows' | 'columns'> {
  /** One for each move. */
  readonly series: readonly ChartSeries[];
  readonly stretches: readonly MoveRun[];
}

/** Which move to make where, in one situation. */
export function MoveGrid({ rows, columns, series, stretches }: GridProps): VNode {
  const cells = stretches.map(({ row, column, move }) => ({
    ...(series.find(({ label }) => label === move) as ChartSeries),
    y: bandText(rows, row),
    x1: column.from - 0.5,
    x2: column.to + 0.5,
    tip: `${move}\n${rows.label}: ${bandText(rows, row)}\n${columns.label}: ${bandText(columns, column)}`,
  }));
  const fill = ({ colour }: ChartSeries): string => `color-mix(in oklab, ${colour} 45%, ${COLOUR.card})`;
  const labels = [...new Set(cells.map(({ y }) => y))];
  const domain = [columns.bands[0].from - 0.5, columns.bands[columns.bands.length - 1].to + 0.5];
  const draw = (width: number): Plot.PlotOptions => {
    const marginLeft = textWidth(rows.bands.map((band) => bandText(rows, band))) + 12;
    const ticks = Math.min(columns.bands.length, width / 45);
    const unit = (width - marginLeft) / (domain[1] - domain[0]);
    const text = ({ x1, x2, label, sign }: (typeof cells)[0]): string => {
      const room = (x2 - x1) * unit;
      return room > textWidth([label]) + 4 ? label : room >= NARROWEST_WITH_SIGN ? sign : '';
    };
    return {
      height: TOP + labels.length * ROW_HEIGHT + AXIS_HEIGHT,
      marginTop: TOP,
      marginRight: 0,
      marginLeft,
      x: { ...AXIS, label: columns.label, domain, ticks, tickFormat: 'd', tickSize: 4, tickPadding: 4 },
      y: { type: 'band', domain: labels, padding: 0, tickSize: 0, label: rows.label, labelAnchor: 'top' },
      marks: [
        Plot.barX(cells, { x1: 'x1', x2: 'x2', y: 'y', fill, inset: 0.5, rx: 2, ...TARGETS }),
        Plot.text(cells, { x: ({ x1, x2 }) => (x1 + x2) / 2, y: 'y', text, fontSize: 11, pointerEvents: 'none' }),
      ],
    };
  };
  return <Drawing draw={draw} />;
}
