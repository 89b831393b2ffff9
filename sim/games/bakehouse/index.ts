/**
 * Bakehouse Brawl. Its text leaves much to narration: data/bakehouse holds our numbers, and docs/bakehouse.md lists
 * our rulings.
 */
import type { GameDefinition, Mode } from '../../engine/definition.js';
import { type Competitor, competitors } from './builds.js';
import { type Rules, rules } from './rules.js';
import { type Format, ShowGame } from './show.js';
import type { Action, Show } from './show-state.js';

export const bakehouse: Omit<GameDefinition<Rules>, 'modes'> = {
  name: 'bakehouse',
  title: 'Bakehouse Brawl',
  description: 'Wrestlers bake for two judges, and fight to stop each other.',
  credit: 'Bakehouse Brawl, a tabletop role-playing game',
  caveat: 'The points for checks, complexity and drama, the limits on skills and fights, and the roster are ours.',
  version: 1,
  rules,
};

type ShowMode = Mode<Rules, Competitor, Show, Action>;

function showMode(format: Format, seats: number, teamSize: number, description: string): ShowMode {
  return {
    description,
    noun: format === 'bake' ? ['bake', 'bakes'] : ['show', 'shows'],
    seats,
    teamSize,
    builds: competitors,
    create: (inForce) => new ShowGame(inForce, format, teamSize),
  };
}

export const modes: Readonly<Record<string, ShowMode>> = {
  duel: showMode('bake', 2, 1, 'One against one, over three stages.'),
  trios: showMode('bake', 2, 3, 'Three against three.'),
  pairs: showMode('bake', 3, 2, 'Three teams of two.'),
  gauntlet: showMode('gauntlet', 6, 1, 'Six in a random order, one against one; the winner stays on.'),
  freeforall: showMode('freeforall', 6, 1, 'Six at once; a knock-out eliminates.'),
};
