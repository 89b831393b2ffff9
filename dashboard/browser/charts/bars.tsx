import * as Plot from '@observablehq/plot';
import type { VNode } from 'preact';
import { counted, meanWithRange, type Noun, percent, percentWithRange } from '../../../sim/reports/format.js';
import type { Interval, Mean, Rate } from '../../../sim/stats/intervals.js';
import type { Score } from '../../../sim/studies/plans.js';
import { scoreOver } from '../words.js';
import { Drawing, type Hotspot, TARGETS } from './drawing.js';
import { linesOf } from './labels.js';
import { AXIS, AXIS_HEIGHT, COLOUR, DOT, percentTick, textWidth } from './style.js';

const [BAR_HEIGHT, LEAST_ROW_HEIGHT, TWO_LINE_HEIGHT, MOST_ROW_HEIGHT] = [16, 26, 36, 48];
const LABEL_GAP = 12;

export interface Bar extends Hotspot, Pick<Mean, 'low' | 'high'> {
  readonly label: string;
  readonly value: number | null;
  /** The figure, written beside the bar. */
  readonly text: string;
  readonly colour?: string | undefined;
  /** A range to shade behind the bar. `null` is an open end. */
  readonly allowed?: readonly [min: number | null, max: number | null];
  /** A value to mark with a diamond. */
  readonly mark?: number;
}

/** `more` follows the figure in the tooltip. */
export function shareBar(label: string, value: number | null, { low, high }: Interval, more = ''): Bar {
  const tip = `${label}\n${percentWithRange(value, { low, high })}${more}`;
  return { label, value, low, high, text: percent(value), tip };
}

/** `more` follows the games in the tooltip. */
export function scoreBar(label: string, side: Score<number | null>, noun: Noun, href?: string, more = ''): Bar {
  return { ...shareBar(label, side.score, side), tip: `${label}\nScores ${scoreOver(side, noun)}${more}`, href };
}

export function rateBar(label: string, each: Rate, noun: Noun, href?: string): Bar {
  return { ...shareBar(label, each.rate, each, ` of ${counted(each.of, noun)}`), href };
}

export function meanBar(label: string, each: Mean, unit: string): Bar {
  const text = meanWithRange(each);
  return { label, value: each.mean, low: each.low, high: each.high, text, tip: `${label}\n${text} ${unit}` };
}

interface BarsProps {
  readonly bars: readonly Bar[];
  readonly axis: string;
  /** Where bars grow from, in either direction. Default: 0. */
  readonly baseline?: number | undefined;
  /** Values that the axis must reach, so that charts can share it or a small difference look small. */
  readonly reach?: readonly number[];
  /** The height to spread the rows over, if there are few. */
  readonly height?: number;
  tick?(value: number): string;
}

/** Labelled bars, each with its 95% interval. */
export function Bars({ bars, axis, baseline = 0, reach = [], height = 0, tick = percentTick }: BarsProps): VNode {
  const rows = bars.map((bar, row) => ({ ...bar, row }));
  const values = bars.flatMap(({ value, low, high, allowed = [], mark }) => [value, low, high, ...allowed, mark]);
  const ends = [baseline, ...reach, ...values.filter((end) => typeof end === 'number')];
  const marked = rows.filter(({ mark }) => mark !== undefined);
  const [least, most] = [Math.min(...ends), Math.max(...ends)];
  const domain = [least, most > least ? most : least + 1];
  const shaded = rows.flatMap(({ allowed, row }) =>
    allowed === undefined ? [] : [{ row, min: allowed[0] ?? least, max: allowed[1] ?? most }],
  );
  const fill = ({ value, colour }: Bar): string => colour ?? ((value ?? 0) < baseline ? COLOUR.below : COLOUR.above);

  const draw = (width: number): Plot.PlotOptions => {
    const labels = bars.map(({ label }) => linesOf(label, 0.45 * width - LABEL_GAP, textWidth));
    const marginLeft = textWidth(labels.flat()) + LABEL_GAP;
    const leastHeight = labels.some((lines) => lines.length > 1) ? TWO_LINE_HEIGHT : LEAST_ROW_HEIGHT;
    const rowHeight = Math.max(leastHeight, Math.min(MOST_ROW_HEIGHT, Math.floor(height / rows.length)));
    const inset = (rowHeight - BAR_HEIGHT) / 2;
    const marginRight = textWidth(bars.map(({ text }) => text)) + 16;
    const overMargins = { insetLeft: -marginLeft, insetRight: -marginRight };
    const room = width - marginLeft - marginRight;
    const ticks = Math.max(room < 150 ? 2 : 3, room / 80);
    return {
      height: rows.length * rowHeight + AXIS_HEIGHT,
      marginTop: 0,
      marginLeft,
      marginRight,
      x: { ...AXIS, label: axis, domain, ticks, tickFormat: tick, grid: true, inset: 2 },
      y: { type: 'band', domain: rows.map(({ row }) => row), axis: null, padding: 0 },
      marks: [
        Plot.barX(shaded, { x1: 'min', x2: 'max', y: 'row', fill: COLOUR.allowed }),
        Plot.barX(rows, { x1: baseline, x2: 'value', y: 'row', fill, insetTop: inset, insetBottom: inset, rx: 2 }),
        Plot.ruleX([baseline], { stroke: COLOUR.muted }),
        Plot.ruleY(rows, { x1: 'low', x2: 'high', y: 'row', marker: 'tick', strokeWidth: 1.25 }),
        Plot.dot(marked, { x: 'mark', y: 'row', symbol: 'diamond2', fill: 'currentColor', ...DOT }),
        Plot.text(rows, {
          y: 'row',
          text: ({ row }) => labels[row].join('\n'),
          lineHeight: 1.1,
          frameAnchor: 'left',
          dx: -marginLeft,
          className: 'labels',
        }),
        Plot.text(rows, { y: 'row', text: 'text', frameAnchor: 'right', dx: marginRight, className: 'figures' }),
        Plot.cell(rows, { y: 'row', fill: 'transparent', ...overMargins, rx: 3, ...TARGETS }),
      ],
    };
  };
  return <Drawing draw={draw} />;
}
