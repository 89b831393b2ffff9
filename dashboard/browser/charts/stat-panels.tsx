import * as Plot from '@observablehq/plot';
import type { VNode } from 'preact';
import { sentenceCase } from '../words.js';
import { Drawing, TARGETS } from './drawing.js';
import type { Spot } from './stat-triangle.js';
import { AXIS, AXIS_HEIGHT, COLOUR, fitted, percentTick } from './style.js';

/** Score against each stat, a panel each, all on one scale. */
export function StatPanels({
  spots,
  stats,
  even,
}: {
  spots: readonly Spot[];
  stats: readonly string[];
  even: number | undefined;
}): VNode {
  const reference = even === undefined ? [] : [even];
  const ends = [...reference, ...spots.flatMap(({ low, high }) => [low, high])];
  const panel =
    (stat: number) =>
    (width: number): Plot.PlotOptions => {
      const x = (spot: Spot): number => spot.stats[stat];
      const [least, most] = [Math.floor(Math.min(...spots.map(x))), Math.ceil(Math.max(...spots.map(x)))];
      return {
        height: 180,
        marginTop: 24,
        marginLeft: 40,
        marginRight: 4,
        marginBottom: AXIS_HEIGHT,
        x: {
          ...AXIS,
          label: fitted(sentenceCase(stats[stat]), width - 44),
          domain: [least, most],
          ticks: Math.min(4, most - least) || [least],
          tickFormat: 'd',
          inset: 10,
        },
        y: {
          label: 'Score',
          labelArrow: 'none',
          domain: [Math.min(...ends), Math.max(...ends)],
          nice: 3,
          ticks: 3,
          tickSize: 0,
          tickFormat: percentTick,
          grid: true,
        },
        marks: [
          Plot.ruleY(reference, { stroke: COLOUR.muted }),
          Plot.ruleX(spots, { x, y1: 'low', y2: 'high' }),
          Plot.dot(spots, {
            x,
            y: 'score',
            r: 4.5,
            fill: COLOUR.above,
            stroke: COLOUR.card,
            strokeWidth: 1,
            ...TARGETS,
          }),
        ],
      };
    };
  return (
    <div class="panels">
      {stats.map((key, stat) => (
        <Drawing key={key} draw={panel(stat)} />
      ))}
    </div>
  );
}
