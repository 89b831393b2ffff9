import type { GameDescription } from '../../plan/description.js';
import type { Entrant } from '../../plan/plan.js';
import { type Interval, zFor } from '../../stats/intervals.js';
import { basisOf, coefficientOf, dot, sumOf, tFor, type Vector } from '../../stats/linear.js';
import { counted, listed, pointsWithRange } from '../format.js';
import { abridged, type Finding, type FindingKind, NOTHING_TO_COMPARE, only } from './evidence.js';
import { ALL_AT_ONCE, confidenceAmong, type Strengths } from './payoffs.js';

const MOVES_TOLD = 6;
/** A range as wide as all the scores that there are says nothing. */
const WIDEST_OF_USE = 1;

/** What moving one point does to a build's score, in the direction that seems to help. */
interface StatMove extends Interval, Pick<MoveEstimate, 'method' | 'sample'> {
  readonly from: string;
  readonly to: string;
  readonly change: number;
  /** Whether it is beyond noise. */
  readonly significant: boolean;
}

export interface StatWorth extends Finding {
  /** From the largest. Two stats whose worth the field cannot show are left out. */
  readonly moves: readonly StatMove[];
}

export const STAT_WORTH: FindingKind<StatWorth> = {
  heading: 'What a point is worth',
  find: ({ comparison, tally }) =>
    comparison ? statWorthOf(comparison.strengths, tally.plan.description) : noStatWorth(NOTHING_TO_COMPARE),
};

const noStatWorth = (why: string): StatWorth => ({ ...only(why), moves: [] });

function statWorthOf(strengths: Strengths, { stats: all, traits }: GameDescription): StatWorth {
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
  const advice = 'Play more games, with builds one point apart or with more builds, such as a sample of 40.';
  if (moves.length === 0) return noStatWorth(`This run cannot show what a point is worth. ${advice}`);

  const untold = counted(pairs.length - moves.length, ['pair', 'pairs']);
  const gaps = moves.length < pairs.length ? [`This run cannot show it for ${untold} of stats. ${advice}`] : [];
  return { sentences: [...sentencesOf(moves), ...gaps], note: noteOf(strengths, moves, fit), moves };
}

function moveOf(strengths: Strengths, from: string, to: string, estimate: MoveEstimate, confidence: number): StatMove {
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
  const sentences = clear.map((move) => `Moving a point from ${move.from} to ${move.to} is worth ${worth(move)}.`);
  const told = abridged(sentences, MOVES_TOLD);
  const unclear = moves.filter(({ significant }) => !significant);
  if (unclear.length === 0) return told;
  const [largest] = unclear;
  const which = `from ${largest.from} to ${largest.to}`;
  if (unclear.length === 1) return [...told, `Moving a point ${which} is within noise: ${worth(largest)}.`];
  const subject = clear.length === 0 ? `All ${unclear.length}` : `The other ${unclear.length}`;
  return [...told, `${subject} moves of a point are within noise; the largest, ${which}, is ${worth(largest)}.`];
}

function noteOf({ field }: Strengths, moves: readonly StatMove[], fit: Fit | undefined): string {
  const used = (method: MoveEstimate['method']): boolean => moves.some((move) => move.method === method);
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

// The two ways to estimate what moving a point between stats does to a build's score.

/** A fit allows for traits and strategies only if this many builds are left over to judge it by. */
const LEAST_FREEDOM = 3;

/** The estimate is the sum of `weights` times the field's strengths. */
interface MoveEstimate {
  readonly method: 'neighbours' | 'fit';
  readonly weights: Vector;
  /** The pairs of neighbours, or the builds fitted. */
  readonly sample: number;
  /** For a fit: the variance that its misses imply, and their degrees of freedom. */
  readonly scatter?: number;
  readonly freedom?: number;
}

type Estimator = (from: string, to: string) => MoveEstimate | undefined;

/** Averages over the pairs of builds that differ by the move and nothing else. In a team, every member makes it. */
function byNeighbours({ field }: Strengths, stats: readonly string[], traits: readonly string[]): Estimator {
  const keyOf = ({ members, strategy, extras }: Entrant, from?: string, to?: string): string =>
    JSON.stringify([
      members.map((member) => stats.map((key) => Number(member[key]) + +(key === to) - +(key === from))),
      members.map((member) => traits.map((key) => member[key])),
      strategy,
      extras,
    ]);
  const places = new Map(field.map(({ entrant }, place) => [keyOf(entrant), place]));
  return (from, to) => {
    const steps = field.map(() => 0);
    let pairs = 0;
    for (const [place, { entrant }] of field.entries()) {
      const neighbour = places.get(keyOf(entrant, from, to));
      if (neighbour === undefined) continue;
      steps[place]--;
      steps[neighbour]++;
      pairs++;
    }
    if (pairs === 0) return undefined;
    return { method: 'neighbours', weights: steps.map((step) => step / pairs), sample: pairs };
  };
}

interface Fit {
  readonly estimate: Estimator;
  /** The traits, or `strategy`, that differ within the field, and whether the fit allows for them. */
  readonly differing: readonly string[];
  readonly adjusted: boolean;
}

/** A straight-line fit of strength to every stat. A team's stats are its members' means. */
function byFit({ field, scores }: Strengths, stats: readonly string[], traits: readonly string[]): Fit {
  const meanOver = (read: (member: Entrant['members'][number], side: Entrant) => number): number[] =>
    field.map(({ entrant }) => sumOf(entrant.members.map((member) => read(member, entrant))) / entrant.members.length);
  const pickOf = (key: string, member: Entrant['members'][number], side: Entrant): unknown =>
    key === 'strategy' ? side.strategy : member[key];
  const indicatorsOf = (key: string): number[][] => {
    const values = new Set(field.flatMap(({ entrant }) => entrant.members.map((each) => pickOf(key, each, entrant))));
    return [...values].slice(1).map((value) => meanOver((member, side) => +(pickOf(key, member, side) === value)));
  };
  const levels = new Map(stats.map((key) => [key, meanOver((member) => Number(member[key]))]));
  const differing = [...traits, 'strategy'].filter((key) => indicatorsOf(key).length > 0);
  const constant = basisOf([field.map(() => 1)]);
  const controls = basisOf(differing.flatMap(indicatorsOf), constant);
  const adjusted = field.length - basisOf([...levels.values()], controls).length >= LEAST_FREEDOM;

  const estimate: Estimator = (from, to) => {
    const [given, taken] = [levels.get(from) as Vector, levels.get(to) as Vector];
    // With the two stats' total held still, more of one is less of the other.
    const total = given.map((level, at) => level + taken[at]);
    const rest = [...levels.values()].filter((each) => each !== given && each !== taken);
    const fitted = coefficientOf(scores, taken, [total, ...rest], adjusted ? controls : constant);
    return fitted && { method: 'fit', sample: field.length, ...fitted };
  };
  return { estimate, differing, adjusted };
}
