/**
 * WrestleFest, by Gazza (2001). His attack, pin, submission and name tables are lost: data/wrestlefest holds our
 * reconstruction, and docs/wrestlefest.md lists our rulings.
 */
import type { GameDefinition, Mode } from '../../api/index.js';
import { BoutGame } from './bout.js';
import type { Bout, BoutKind, Move } from './bout-state.js';
import { MAX_IN_RING, type Royale, type RoyaleAction, RoyaleGame } from './royale.js';
import { type Rules, rules, type Wrestler, wrestlers } from './rules.js';

export { season } from './season/season.js';

export const wrestlefest: Omit<GameDefinition<Rules>, 'modes'> = {
  name: 'wrestlefest',
  title: 'WrestleFest',
  description: 'Professional wrestling with three stats and two dice.',
  credit: 'WrestleFest, by Gazza (2001)',
  caveat: "The attack, pin and submission tables are our reconstruction: the author's are lost.",
  version: 1,
  rules,
};

function boutMode(kind: BoutKind, description: string): Mode<Rules, Wrestler, Bout, Move> {
  return {
    description,
    noun: ['bout', 'bouts'],
    builds: wrestlers,
    teamSize: kind === 'tag' ? 2 : 1,
    create: (inForce) => new BoutGame(inForce, kind),
  };
}

export const singles = boutMode('singles', 'One against one, to a pin, a submission or the time limit.');
export const eliminator = boutMode('eliminator', 'Singles without pins.');
export const cage = boutMode('cage', 'No pins, holds or time limit: take too many hits and you lose.');
export const tag = boutMode('tag', 'Two a side, with tags and double teams.');

export const royale: Mode<Rules, Wrestler, Royale, RoyaleAction> = {
  description: 'Everyone in the ring at once; the last one left wins.',
  noun: ['royale', 'royales'],
  seats: { min: 3, max: MAX_IN_RING, default: 6 },
  builds: wrestlers,
  create: (inForce) => new RoyaleGame(inForce),
};
