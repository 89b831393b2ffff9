import type { ScaleOptions } from '@observablehq/plot';
import type { VNode } from 'preact';
import { percent } from '../../../sim/reports/format.js';
import { shortened } from './labels.js';
import type { ChartSeries } from './palette.js';

export { type ChartSeries, MOST_SERIES, seriesAmong, seriesAt } from './palette.js';

/** Blue against orange, which every common kind of colour blindness tells apart. The themes set the shades. */
export const COLOUR = {
  above: 'var(--above)',
  below: 'var(--below)',
  neutral: 'var(--neutral)',
  muted: 'var(--muted)',
  line: 'var(--line)',
  card: 'var(--card)',
  allowed: 'var(--allowed)',
} as const;

const FONT_SIZE = 12;

/** The options of every axis along the bottom of a chart. */
export const AXIS = {
  labelAnchor: 'center',
  labelArrow: 'none',
  labelOffset: 36,
  tickSize: 0,
  tickPadding: 8,
} as const;
export const AXIS_HEIGHT = 40;

/** The frame of a chart that has an axis up its side. */
export const FRAME = { height: 260, marginTop: 26, marginLeft: 40, marginRight: 8 } as const;

/** The axis along the bottom of a grid of cells. Every `stride`th has a label. */
export function cellAxis(cells: readonly unknown[], stride: number): ScaleOptions {
  const domain = [...cells.keys()];
  return { ...AXIS, type: 'band', round: false, padding: 0, domain, ticks: domain.filter((at) => at % stride === 0) };
}

/** The options of a dot that stands for one figure. */
export const DOT = { r: 4.5, stroke: COLOUR.card, strokeWidth: 1 } as const;

/** The options of a figure that is written over its cell. */
export const CELL_TEXT = { pointerEvents: 'none', className: 'figures' } as const;

export const pointsTick = (share: number): string => String(Number((100 * share).toPrecision(6)));
export const percentTick = (share: number): string => `${pointsTick(share)}%`;

/** The options of an axis of shares up the side of a chart. */
export const SHARE_AXIS = {
  labelArrow: 'none',
  tickFormat: percentTick,
  ticks: 5,
  tickSize: 0,
  grid: true,
  nice: true,
} as const;

const ruler = document.createElement('canvas').getContext('2d') as CanvasRenderingContext2D;

export function textWidth(texts: readonly string[]): number {
  ruler.font = `${FONT_SIZE}px ${getComputedStyle(document.body).fontFamily}`;
  return Math.ceil(texts.reduce((widest, text) => Math.max(widest, ruler.measureText(text).width), 0));
}

/** A text on one line of at most so many pixels. */
export const fitted = (text: string, width: number): string => shortened(text, width, textWidth);

/** Shades for scores, by their distance from a centre. */
interface Shading {
  readonly centre: number;
  readonly reach: number;
}

/** The reach is never under ten points, so that noise does not look like imbalance. */
export function shadingOf(scores: readonly (number | null)[], centre: number): Shading {
  const furthest = scores.reduce<number>((most, score) => Math.max(most, Math.abs((score ?? centre) - centre)), 0.1);
  return { centre, reach: Math.ceil(furthest * 20) / 20 };
}

/** Never at full strength, so that text on it stays legible. */
export function shade({ centre, reach }: Shading, score: number | null): string {
  const strength = Math.round((80 * Math.abs((score ?? centre) - centre)) / reach);
  return `color-mix(in oklab, ${(score ?? centre) > centre ? COLOUR.above : COLOUR.below} ${strength}%, var(--even))`;
}

export function Legend({ shading }: { shading: Shading }): VNode {
  const { centre, reach } = shading;
  const [low, high] = [Math.max(0, centre - reach), Math.min(1, centre + reach)];
  const middle = `${shade(shading, centre)} ${(100 * (centre - low)) / (high - low)}%`;
  const gradient = `linear-gradient(90deg, ${shade(shading, low)}, ${middle}, ${shade(shading, high)})`;
  return (
    <div class="legend">
      Score {percent(low, 0)}
      <span style={{ background: gradient }} />
      {percent(high, 0)}
    </div>
  );
}

export function SeriesKey({ series }: { series: readonly ChartSeries[] }): VNode {
  return (
    <ul class="key">
      {series.map(({ label, sign, colour }) => (
        <li key={label}>
          <b style={{ '--series': colour }}>{sign}</b> {label}
        </li>
      ))}
    </ul>
  );
}
