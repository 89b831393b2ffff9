import * as Plot from '@observablehq/plot';
import type { VNode } from 'preact';
import type { LengthBin } from '../../../sim/reports/games-sql.js';
import type { Interval } from '../../../sim/stats/intervals.js';
import { Drawing, type Hotspot, TARGETS } from './drawing.js';
import { AXIS, type ChartSeries, COLOUR, FRAME, SeriesKey, SHARE_AXIS } from './style.js';

const SIGN_WIDTH = 12;

interface LinePoint extends Interval, Hotspot {
  /** A whole number. */
  readonly at: number;
  readonly rate: number | null;
}

export interface ChartLine extends ChartSeries {
  readonly points: readonly LinePoint[];
}

interface LinesProps {
  readonly lines: readonly ChartLine[];
  readonly axis: string;
  readonly share: string;
  /** Runs the axis of shares up to 100%, however low they stay. */
  readonly whole?: boolean;
  tick?(at: number): string;
}

/** Chances over time, each in the band of its 95% interval. */
export function Lines({ lines, axis, share, whole, tick = String }: LinesProps): VNode {
  const points = lines.flatMap(({ points: own, ...series }, line) =>
    own.filter(({ rate }) => rate !== null).map((point) => ({ ...point, ...series, line })),
  );
  const steps = [...new Set(points.map(({ at }) => at))].sort((a, b) => a - b);
  const place = { x: 'at', y: 'rate' };
  const draw = (width: number): Plot.PlotOptions => {
    const strideFor = (room: number): number => Math.ceil((steps.length * room) / (width - 60));
    const signed = points.filter(({ at }) => at % strideFor(SIGN_WIDTH) === 0);
    return {
      ...FRAME,
      x: { ...AXIS, label: axis, inset: 12, ticks: steps.filter((at) => at % strideFor(36) === 0), tickFormat: tick },
      y: { ...SHARE_AXIS, label: share, zero: true, ...(whole && { domain: [0, 1] }) },
      marks: [
        Plot.ruleY([0], { stroke: COLOUR.muted }),
        Plot.areaY(points, { x: 'at', y1: 'low', y2: 'high', z: 'line', fill: 'colour', fillOpacity: 0.18 }),
        Plot.line(points, { ...place, z: 'line', stroke: 'colour', strokeWidth: 1.75 }),
        Plot.text(signed, { ...place, text: 'sign', fill: 'colour', fontSize: 11, ariaHidden: 'true' }),
        Plot.dot(points, { ...place, r: 7, fill: 'transparent', ...TARGETS }),
      ],
    };
  };
  return <Drawing draw={draw} legend={lines.length > 1 && <SeriesKey series={lines} />} />;
}

const FEWEST_BINS = 9;

type HistogramProps = Pick<LinesProps, 'axis' | 'share'> & { readonly bins: readonly (LengthBin & Hotspot)[] };

export function Histogram({ bins, axis, share }: HistogramProps): VNode {
  // The last bin holds the whole tail, but is drawn no wider than the rest. A bar is centred on its whole numbers.
  const binWidth = bins[0].to - bins[0].from;
  const edge = ({ from }: LengthBin, widths: number): number => from - 0.5 + widths * binWidth;
  const span = { x1: (bin: LengthBin) => edge(bin, 0), x2: (bin: LengthBin) => edge(bin, 1) };
  // A few bars stand in the middle, rather than fill the width.
  const spare = Math.max(0, FEWEST_BINS - bins.length) / 2;
  const domain = [edge(bins[0], -spare), edge(bins[bins.length - 1], 1 + spare)];
  const draw = (width: number): Plot.PlotOptions => ({
    ...FRAME,
    x: { ...AXIS, label: axis, domain, ticks: Math.min(bins.length + 2 * spare, width / 70), tickFormat: ',d' },
    y: { ...SHARE_AXIS, label: share },
    marks: [
      Plot.rectY(bins, { ...span, y: 'rate', fill: COLOUR.above, insetLeft: 0.5, insetRight: 0.5 }),
      Plot.ruleX(bins, { x: (bin) => edge(bin, 0.5), y1: 'low', y2: 'high' }),
      Plot.ruleY([0], { stroke: COLOUR.muted }),
      Plot.rect(bins, { ...span, fill: 'transparent', ...TARGETS }),
    ],
  });
  return <Drawing draw={draw} />;
}
