import type { GameDescription } from '../../plan/description.js';
import { type Interval, zFor } from '../../stats/intervals.js';
import { dot } from '../../stats/linear.js';
import { tFor } from '../../stats/regression.js';
import { counted, listed } from '../format.js';
import { byFit, byNeighbours, type Estimate, type Fit } from './stat-moves.js';
import type { Strengths } from './strengths.js';
import { ALL_AT_ONCE, abridged, confidenceAmong, only, pointsWithRange, type Topic } from './topic.js';

const MOVES_TOLD = 6;
/** A range as wide as all the scores that there are says nothing. */
const WIDEST_OF_USE = 1;

/** What moving one point does to a build's score, in the direction that seems to help. */
export interface StatMove extends Interval, Pick<Estimate, 'method' | 'sample'> {
  readonly from: string;
  readonly to: string;
  readonly change: number;
  /** Whether it is beyond noise. */
  readonly significant: boolean;
}

export interface StatWorth extends Topic {
  /** From the largest. Two stats whose worth the field cannot show are left out. */
  readonly moves: readonly StatMove[];
}

export const noStatWorth = (why: string): StatWorth => ({ ...only(why), moves: [] });

export function statWorthOf(strengths: Strengths, { stats: all, traits }: GameDescription): StatWorth {
  const stats = all.map(({ key }) => key);
  if (stats.length < 2) return noStatWorth('It takes builds with two or more stats to move a point between them.');
  const pairs = stats.flatMap((from, at) => stats.slice(at + 1).map((to) => [from, to] as const));
  const neighbours = byNeighbours(strengths, stats, traits);
  const near = pairs.map(([from, to]) => neighbours(from, to));
  const fit = near.includes(undefined) ? byFit(strengths, stats, traits) : undefined;
  const found = pairs.flatMap(([from, to], at) => {
    const estimate = near[at] ?? fit?.estimate(from, to);
    return estimate === undefined ? [] : [{ from, to, estimate }];
  });
  const moves = found
    .map(({ from, to, estimate }) => moveOf(strengths, from, to, estimate, confidenceAmong(found.length)))
    .filter(({ low, high }) => high - low < WIDEST_OF_USE)
    .sort((a, b) => b.change - a.change);
  const advice = 'Play more games, with builds one point apart or with more builds, as from --sample 40.';
  if (moves.length === 0) return noStatWorth(`This run cannot show what a point is worth. ${advice}`);

  const untold = counted(pairs.length - moves.length, ['pair', 'pairs']);
  return {
    sentences: [
      ...sentencesOf(moves),
      ...(moves.length < pairs.length ? [`This run cannot show it for ${untold} of stats. ${advice}`] : []),
    ],
    note: noteOf(strengths, moves, fit),
    moves,
  };
}

function moveOf(strengths: Strengths, from: string, to: string, estimate: Estimate, confidence: number): StatMove {
  const { method, weights, sample, scatter = 0, freedom } = estimate;
  const signed = dot(weights, strengths.scores);
  const noise = zFor(confidence) * Math.sqrt(strengths.variance(weights));
  // A fit's misses include the dice, but with few builds they can be small by luck.
  const half = freedom === undefined ? noise : Math.max(noise, tFor(confidence, freedom) * Math.sqrt(scatter));
  const change = Math.abs(signed);
  const direction = signed < 0 ? { from: to, to: from } : { from, to };
  return { ...direction, change, low: change - half, high: change + half, significant: change > half, method, sample };
}

function sentencesOf(moves: readonly StatMove[]): string[] {
  const worth = ({ change, low, high, method }: StatMove): string =>
    `${pointsWithRange(change, low, high).replace('points', 'points of score')}${method === 'fit' ? ', by a fit' : ''}`;
  const clear = moves.filter(({ significant }) => significant);
  const told = abridged(
    clear.map((move) => `Moving a point from ${move.from} to ${move.to} is worth ${worth(move)}.`),
    MOVES_TOLD,
  );
  const unclear = moves.filter(({ significant }) => !significant);
  if (unclear.length === 0) return told;
  const [largest] = unclear;
  const which = `from ${largest.from} to ${largest.to}`;
  if (unclear.length === 1) return [...told, `Moving a point ${which} is within noise: ${worth(largest)}.`];
  const subject = clear.length === 0 ? `All ${unclear.length}` : `The other ${unclear.length}`;
  return [...told, `${subject} moves of a point are within noise; the largest, ${which}, is ${worth(largest)}.`];
}

function noteOf({ field }: Strengths, moves: readonly StatMove[], fit: Fit | undefined): string {
  const used = (method: Estimate['method']): boolean => moves.some((move) => move.method === method);
  const others = fit?.differing.length ? listed(fit.differing) : undefined;
  return [
    used('neighbours') && 'A worth is the mean over the pairs of builds that differ by just that point.',
    used('fit') &&
      `A fit stands in where no two builds are a point apart. It is a straight line through ${field.length} builds, ` +
        'and can credit a stat with whatever else goes with it. Its range includes how badly the line fits.',
    used('fit') && others && (fit?.adjusted ? `It allows for ${others}.` : `They are too few to allow for ${others}.`),
    field.some(({ entrant }) => entrant.members.length > 1) && 'In a team, every member moves a point.',
    ALL_AT_ONCE,
  ]
    .filter(Boolean)
    .join(' ');
}
