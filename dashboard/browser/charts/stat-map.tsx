import * as Plot from '@observablehq/plot';
import type { VNode } from 'preact';
import type { Spread } from '../../../sim/reports/balance.js';
import { capitalised } from '../../../sim/reports/format.js';
import { Drawing, type Hotspot, TARGETS } from './drawing.js';
import { AXIS, COLOUR, DOT, fitted, Legend, SHARE_AXIS, shade, shadingOf } from './style.js';

const CORNERS = [
  [0.5, 1],
  [0, 0],
  [1, 0],
] as const;
const MARGIN = 46;
const LONGEST_SIDE = 350;

type Spot = Spread & Hotspot;

interface StatMapProps {
  readonly spots: readonly Spot[];
  readonly stats: readonly string[];
  /** The score that is even, if any is. */
  readonly even: number | undefined;
}

const total = ({ stats }: Spread): number => stats.reduce((sum, value) => sum + value, 0);

/** A triangle shows shares of one budget. Spreads with other totals would land on each other. */
export function fitsTriangle(spreads: readonly Spread[]): boolean {
  const sameBudget = (spread: Spread): boolean => Math.abs(total(spread) - total(spreads[0])) < 1e-9;
  return spreads.every((spread) => spread.stats.length === 3 && sameBudget(spread) && Math.min(...spread.stats) >= 0);
}

/** The nearer a spread is to a corner, the more of its points are in that stat. */
export function StatTriangle({ spots, stats, even = 0.5 }: StatMapProps): VNode {
  const placed = spots.map((spot) => {
    const [x, y] = [0, 1].map(
      (axis) => spot.stats.reduce((sum, value, stat) => sum + value * CORNERS[stat][axis], 0) / total(spot),
    );
    return { ...spot, x, y };
  });
  const gaps = placed.flatMap((a, index) =>
    placed.slice(0, index).map((b) => Math.hypot(a.x - b.x, 0.866 * (a.y - b.y))),
  );
  const closest = gaps.reduce((least, gap) => Math.min(least, gap), 1);
  const scores = spots.map(({ score }) => score);
  const shading = shadingOf(scores, even);
  const fill = ({ score }: Spot): string => shade(shading, score);
  const text = ({ score }: Spot): string => `${(100 * (score ?? 0)).toFixed(0)}%`;

  const draw = (width: number): Plot.PlotOptions => {
    const side = Math.min(LONGEST_SIDE, width - 2 * MARGIN);
    const radius = Math.max(6, Math.min(28, 0.46 * side * closest));
    const corner = (stat: number, dy: number): Plot.Markish =>
      Plot.text([CORNERS[stat]], { text: () => `All ${stats[stat]}`, dy, fontWeight: 600 });
    return {
      height: 0.866 * side + 2 * MARGIN + 8,
      marginTop: MARGIN + 4,
      marginBottom: MARGIN + 4,
      marginLeft: (width - side) / 2,
      marginRight: (width - side) / 2,
      x: { domain: [0, 1], axis: null },
      y: { domain: [0, 1], axis: null },
      marks: [
        Plot.line([...CORNERS, CORNERS[0]], { stroke: COLOUR.line }),
        corner(0, -radius - 12),
        corner(1, radius + 12),
        corner(2, radius + 12),
        Plot.dot(placed, { x: 'x', y: 'y', r: radius, fill, stroke: COLOUR.card, ...TARGETS }),
        radius < 14 ? null : Plot.text(placed, { x: 'x', y: 'y', text, pointerEvents: 'none' }),
      ],
    };
  };
  return <Drawing draw={draw} legend={<Legend shading={shading} />} />;
}

/** Score against each stat, a panel each, all on one scale. */
export function StatPanels({ spots, stats, even }: StatMapProps): VNode {
  const reference = even === undefined ? [] : [even];
  const ends = [...reference, ...spots.flatMap(({ low, high }) => [low, high])];
  const panel = (stat: number, width: number): Plot.PlotOptions => {
    const x = (spot: Spot): number => spot.stats[stat];
    const [least, most] = [Math.floor(Math.min(...spots.map(x))), Math.ceil(Math.max(...spots.map(x)))];
    return {
      height: 180,
      marginTop: 24,
      marginLeft: 40,
      marginRight: 4,
      x: {
        ...AXIS,
        label: fitted(capitalised(stats[stat]), width - 44),
        domain: [least, most],
        ticks: Math.min(4, most - least) || [least],
        tickFormat: 'd',
        inset: 10,
      },
      y: { ...SHARE_AXIS, label: 'Score', domain: [Math.min(...ends), Math.max(...ends)], nice: 3, ticks: 3 },
      marks: [
        Plot.ruleY(reference, { stroke: COLOUR.muted }),
        Plot.ruleX(spots, { x, y1: 'low', y2: 'high' }),
        Plot.dot(spots, { x, y: 'score', fill: COLOUR.above, ...DOT, ...TARGETS }),
      ],
    };
  };
  return (
    <div class="panels">
      {stats.map((key, stat) => (
        <Drawing key={key} draw={(width) => panel(stat, width)} />
      ))}
    </div>
  );
}
