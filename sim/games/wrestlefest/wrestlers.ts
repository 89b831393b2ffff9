import type { Member, Seat } from '../../api/contract.js';
import type { Builds } from '../../api/definition.js';
import type { Rules } from './rules.js';

export interface Wrestler extends Member {
  readonly speed: number;
  readonly strength: number;
  readonly stamina: number;
}

/** A wrestler in a match. */
export interface Fighter extends Wrestler {
  readonly seat: Seat;
  hits: number;
}

export const wrestlers: Builds<Rules> = {
  noun: 'wrestler',
  space: ({ buildPoints }) => ({
    stats: [
      { key: 'speed', short: 'Spd', min: 0, max: buildPoints },
      { key: 'strength', short: 'Str', min: 0, max: buildPoints },
      { key: 'stamina', short: 'Sta', min: 0, max: buildPoints },
    ],
    budget: { points: buildPoints, spendAll: true, key: 'buildPoints' },
  }),
  roster: 'roster.yaml',
  names: 'names.yaml',
};
