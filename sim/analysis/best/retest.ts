import type { Entrant } from '../../plan/plan.js';
import { scoreDifference } from '../../stats/difference.js';
import { holm } from '../../stats/holm.js';
import { type Moments, scoreInterval } from '../../stats/intervals.js';
import type { Retested } from './result.js';

export interface Entry extends Pick<Retested, 'label' | 'spec'> {
  readonly side: Pick<Entrant, 'members' | 'strategy'>;
  /** From games that had no part in picking it. */
  readonly scores: Moments;
}

/** Each entry's figures, and how it compares with the first. */
export function compareWithFirst(entries: readonly Entry[]): Retested[] {
  const differences = entries.slice(1).map(({ scores }) => scoreDifference(entries[0].scores, scores));
  const adjusted = holm(differences.map(({ p }) => p));
  return entries.map(({ label, spec, side, scores }, place) => {
    const difference = differences[place - 1];
    return {
      label,
      spec,
      members: side.members.map(({ name: _name, ...build }) => build),
      strategy: side.strategy,
      games: scores.count,
      score: scores.sum / scores.count,
      ...scoreInterval(scores),
      difference: place === 0 ? null : { change: difference.change, low: difference.low, high: difference.high },
      withinNoise: place === 0 || adjusted[place - 1] >= 0.05,
    };
  });
}
