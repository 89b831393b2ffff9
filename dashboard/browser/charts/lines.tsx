import * as Plot from '@observablehq/plot';
import type { VNode } from 'preact';
import type { Interval } from '../../../sim/stats/intervals.js';
import { Drawing, TARGETS, type Target } from './drawing.js';
import { type Series, SeriesKey } from './series.js';
import { AXIS, AXIS_HEIGHT, COLOUR, SHARE_AXIS } from './style.js';

const SIGN_WIDTH = 12;

export interface Point extends Interval, Target {
  /** A whole number. */
  readonly at: number;
  readonly rate: number | null;
}

export interface Line extends Series {
  readonly points: readonly Point[];
}

interface LinesProps {
  readonly lines: readonly Line[];
  readonly axis: string;
  readonly share: string;
  tick?(at: number): string;
}

/** Chances over time, each in the band of its 95% interval. */
export function Lines({ lines, axis, share, tick = String }: LinesProps): VNode {
  const points = lines.flatMap(({ points: own, ...series }, line) =>
    own.filter(({ rate }) => rate !== null).map((point) => ({ ...point, ...series, line })),
  );
  const steps = [...new Set(points.map(({ at }) => at))].sort((a, b) => a - b);
  const place = { x: 'at', y: 'rate' };
  const draw = (width: number): Plot.PlotOptions => {
    const strideFor = (room: number): number => Math.ceil((steps.length * room) / (width - 60));
    return {
      height: 260,
      marginTop: 26,
      marginLeft: 40,
      marginRight: 8,
      marginBottom: AXIS_HEIGHT,
      x: { ...AXIS, label: axis, inset: 12, ticks: steps.filter((at) => at % strideFor(36) === 0), tickFormat: tick },
      y: { ...SHARE_AXIS, label: share, zero: true },
      color: { type: 'identity' },
      marks: [
        Plot.ruleY([0], { stroke: COLOUR.muted }),
        Plot.areaY(points, { x: 'at', y1: 'low', y2: 'high', z: 'line', fill: 'colour', fillOpacity: 0.18 }),
        Plot.line(points, { ...place, z: 'line', stroke: 'colour', strokeWidth: 1.75 }),
        Plot.text(
          points.filter(({ at }) => at % strideFor(SIGN_WIDTH) === 0),
          { ...place, text: 'sign', fill: 'colour', fontSize: 11, ariaHidden: 'true' },
        ),
        Plot.dot(points, { ...place, r: 7, fill: 'transparent', ...TARGETS }),
      ],
    };
  };
  return (
    <>
      <Drawing draw={draw} />
      {lines.length > 1 && <SeriesKey series={lines} />}
    </>
  );
}
