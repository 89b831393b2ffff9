// The two ways to estimate what moving a point between stats does to a build's score.
import type { Entrant } from '../../plan/plan.js';
import { basisOf, sumOf, type Vector } from '../../stats/linear.js';
import { coefficientOf } from '../../stats/regression.js';
import type { Strengths } from './strengths.js';

/** A fit allows for traits and strategies only if this many builds are left over to judge it by. */
const LEAST_FREEDOM = 3;

/** The estimate is the sum of `weights` times the field's strengths. */
export interface Estimate {
  readonly method: 'neighbours' | 'fit';
  readonly weights: Vector;
  /** The pairs of neighbours, or the builds fitted. */
  readonly sample: number;
  /** For a fit: the variance that its misses imply, and their degrees of freedom. */
  readonly scatter?: number;
  readonly freedom?: number;
}

type Estimator = (from: string, to: string) => Estimate | undefined;

/** Averages over the pairs of builds that differ by the move and nothing else. In a team, every member makes it. */
export function byNeighbours({ field }: Strengths, stats: readonly string[], traits: readonly string[]): Estimator {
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
    return pairs === 0
      ? undefined
      : { method: 'neighbours', weights: steps.map((step) => step / pairs), sample: pairs };
  };
}

export interface Fit {
  readonly estimate: Estimator;
  /** The traits, or `strategy`, that differ within the field, and whether the fit allows for them. */
  readonly differing: readonly string[];
  readonly adjusted: boolean;
}

/** A straight-line fit of strength to every stat. A team's stats are its members' means. */
export function byFit({ field, scores }: Strengths, stats: readonly string[], traits: readonly string[]): Fit {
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
