import {
  type Curve,
  figureIn,
  figureText,
  settingsText,
  valueText,
} from '../../../../sim/analysis/studies/sweep/curves.js';
import type { Sweep } from '../../../../sim/analysis/studies/sweep/sweep.js';

export interface Point {
  readonly values: readonly unknown[];
  readonly value: number;
  readonly low: number | null;
  readonly high: number | null;
  readonly tip: string;
  /** For each axis, the place of the cell's value. */
  readonly places: readonly number[];
}

export function pointsOf({ axes, cells }: Sweep, curve: Curve): Point[] {
  return cells.flatMap((cell) => {
    const figure = figureIn(cell, curve);
    if (figure === undefined) return [];
    const { values, gap } = cell;
    const pair = curve.kind === 'gap' ? `\n${gap?.best} over ${gap?.worst}` : '';
    const tip = `${curve.label}, with ${settingsText(axes, values)}\n${figureText(curve, figure)}${pair}`;
    const places = axes.map((axis, place) => axis.values.map(valueText).indexOf(valueText(values[place])));
    return [{ values, value: figure.value, low: figure.low, high: figure.high, tip, places }];
  });
}

export const unitOf = ({ kind }: Curve): string =>
  ({ gap: 'Points', score: 'Score', share: 'Share', mean: 'Mean' })[kind];
