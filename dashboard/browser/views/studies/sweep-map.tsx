import * as Plot from '@observablehq/plot';
import type { VNode } from 'preact';
import { briefText, type Curve, spanOf, valueText } from '../../../../sim/analysis/studies/sweep/curves.js';
import type { Sweep } from '../../../../sim/analysis/studies/sweep/sweep.js';
import { Drawing, TARGETS } from '../../charts/drawing.js';
import { AXIS, AXIS_HEIGHT, COLOUR, fitted, textWidth } from '../../charts/style.js';
import { type Point, pointsOf, unitOf } from './sweep-points.js';

const ROW_HEIGHT = 34;
const NARROWEST_CELL_WITH_TEXT = 38;

/** One curve over both axes. The first goes down the side. */
export function CellMap({ sweep, curve }: { sweep: Sweep; curve: Curve }): VNode {
  const [down, across] = sweep.axes;
  const points = pointsOf(sweep, curve);
  const [least, most] = spanOf(points);
  const shade = (value: number): string =>
    `color-mix(in oklab, ${COLOUR.above} ${most > least ? Math.round((80 * (value - least)) / (most - least)) : 0}%, var(--even))`;
  const place = { x: ({ places }: Point) => places[1], y: ({ places }: Point) => places[0] };
  const draw = (width: number): Plot.PlotOptions => {
    const marginLeft = Math.min(0.3 * width, textWidth(down.values.map(valueText)) + 14);
    const cellWidth = (width - marginLeft) / across.values.length;
    const stride = Math.ceil(22 / cellWidth);
    return {
      height: down.values.length * ROW_HEIGHT + AXIS_HEIGHT + 22,
      marginTop: 22,
      marginRight: 0,
      marginLeft,
      marginBottom: AXIS_HEIGHT,
      x: {
        ...AXIS,
        type: 'band',
        round: false,
        padding: 0,
        label: across.key,
        domain: [...across.values.keys()],
        ticks: [...across.values.keys()].filter((at) => at % stride === 0),
        tickFormat: (at: number) => fitted(valueText(across.values[at]), stride * cellWidth),
      },
      y: {
        type: 'band',
        padding: 0,
        label: down.key,
        labelAnchor: 'top',
        tickSize: 0,
        domain: [...down.values.keys()],
        tickFormat: (at: number) => fitted(valueText(down.values[at]), marginLeft - 10),
      },
      color: { type: 'identity' },
      marks: [
        Plot.cell(points, { ...place, fill: ({ value }) => shade(value), inset: 0.75, rx: 2, ...TARGETS }),
        cellWidth < NARROWEST_CELL_WITH_TEXT
          ? null
          : Plot.text(points, {
              ...place,
              text: ({ value }) => briefText(curve, value),
              pointerEvents: 'none',
              className: 'figures',
            }),
      ],
    };
  };
  return (
    <>
      <Drawing draw={draw} />
      <div class="legend">
        {unitOf(curve)} {briefText(curve, least)}
        <span style={{ background: `linear-gradient(90deg, ${shade(least)}, ${shade(most)})` }} />
        {briefText(curve, most)}
      </div>
    </>
  );
}
