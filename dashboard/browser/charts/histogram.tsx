import * as Plot from '@observablehq/plot';
import type { VNode } from 'preact';
import type { LengthBin } from '../../../sim/analysis/lengths.js';
import { Drawing, TARGETS, type Target } from './drawing.js';
import { AXIS, AXIS_HEIGHT, COLOUR, SHARE_AXIS } from './style.js';

const FEWEST_BINS = 9;

export function Histogram({
  bins,
  axis,
  share,
}: {
  bins: readonly (LengthBin & Target)[];
  axis: string;
  share: string;
}): VNode {
  // The last bin holds the whole tail, but is drawn no wider than the rest. A bar is centred on its whole numbers.
  const binWidth = bins[0].to - bins[0].from;
  const edge =
    (widths: number) =>
    ({ from }: LengthBin): number =>
      from - 0.5 + widths * binWidth;
  const span = { x1: edge(0), x2: edge(1) };
  // A few bars stand in the middle, rather than fill the width.
  const spare = Math.max(0, FEWEST_BINS - bins.length) / 2;
  const domain = [edge(-spare)(bins[0]), edge(1 + spare)(bins[bins.length - 1])];
  const draw = (width: number): Plot.PlotOptions => ({
    height: 260,
    marginTop: 26,
    marginLeft: 40,
    marginRight: 8,
    marginBottom: AXIS_HEIGHT,
    x: { ...AXIS, label: axis, domain, ticks: Math.min(bins.length + 2 * spare, width / 70), tickFormat: ',d' },
    y: { ...SHARE_AXIS, label: share },
    marks: [
      Plot.rectY(bins, { ...span, y: 'rate', fill: COLOUR.above, insetLeft: 0.5, insetRight: 0.5 }),
      Plot.ruleX(bins, { x: edge(0.5), y1: 'low', y2: 'high' }),
      Plot.ruleY([0], { stroke: COLOUR.muted }),
      Plot.rect(bins, { ...span, fill: 'transparent', ...TARGETS }),
    ],
  });
  return <Drawing draw={draw} />;
}
