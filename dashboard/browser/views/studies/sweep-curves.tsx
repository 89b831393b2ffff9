import * as Plot from '@observablehq/plot';
import type { VNode } from 'preact';
import { type Curve, spanOf, valueText } from '../../../../sim/analysis/studies/sweep/curves.js';
import type { Sweep } from '../../../../sim/analysis/studies/sweep/sweep.js';
import { Drawing, TARGETS } from '../../charts/drawing.js';
import { SeriesKey, seriesAt } from '../../charts/series.js';
import { AXIS, AXIS_HEIGHT, fitted, percentTick, textWidth } from '../../charts/style.js';
import { pointsOf, unitOf } from './sweep-points.js';

function tickOf({ kind }: Curve): (value: number) => string {
  if (kind === 'score' || kind === 'share') return percentTick;
  return (value) => String(Number(((kind === 'gap' ? 100 : 1) * value).toPrecision(6)));
}

/** Curves of one kind along a sweep's only axis, each in the band of its 95% interval. Words are not joined up. */
export function Curves({ sweep, curves }: { sweep: Sweep; curves: readonly Curve[] }): VNode {
  const [{ key, values }] = sweep.axes;
  const numeric = values.every((value) => typeof value === 'number');
  const series = curves.map(({ label }, place) => seriesAt(place, label));
  const points = curves.flatMap((curve, line) =>
    pointsOf(sweep, curve).map((point) => ({
      ...point,
      ...series[line],
      at: numeric ? point.values[0] : point.places[0],
    })),
  );
  const ends = [...spanOf(points), ...points.flatMap(({ low, high }) => [low ?? [], high ?? []].flat())];
  const floor = points.every(({ value }) => value >= 0) ? 0 : -Infinity;
  const place = { x: 'at', y: 'value' };
  const draw = (width: number): Plot.PlotOptions => {
    const stride = Math.ceil((values.length * (textWidth(values.map(valueText)) + 14)) / (width - 60));
    const along = numeric
      ? { inset: 14, ticks: values.filter((_, at) => at % stride === 0), tickFormat: String }
      : {
          type: 'point' as const,
          tickFormat: (at: number) => fitted(valueText(values[at]), (width - 60) / values.length),
        };
    const band = { x: 'at', y1: 'low', y2: 'high', z: 'label' };
    return {
      height: 300,
      marginTop: 26,
      marginLeft: 46,
      marginRight: 8,
      marginBottom: AXIS_HEIGHT,
      x: { ...AXIS, label: key, ...along },
      y: {
        label: unitOf(curves[0]),
        labelArrow: 'none',
        domain: [Math.max(floor, Math.min(...ends)), Math.max(...ends)],
        nice: true,
        grid: true,
        ticks: 5,
        tickSize: 0,
        tickFormat: tickOf(curves[0]),
      },
      color: { type: 'identity' },
      marks: [
        numeric
          ? Plot.areaY(points, { ...band, sort: 'at', fill: 'colour', fillOpacity: 0.16 })
          : Plot.ruleX(points, { ...band, stroke: 'colour', marker: 'tick' }),
        numeric ? Plot.line(points, { ...place, z: 'label', sort: 'at', stroke: 'colour', strokeWidth: 1.75 }) : null,
        Plot.text(points, { ...place, text: 'sign', fill: 'colour', fontSize: 11, ariaHidden: 'true' }),
        Plot.dot(points, { ...place, r: 7, fill: 'transparent', ...TARGETS }),
      ],
    };
  };
  return (
    <>
      <Drawing draw={draw} />
      {series.length > 1 && <SeriesKey series={series} />}
    </>
  );
}
