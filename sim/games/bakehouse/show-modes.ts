import type { Mode } from '../../api/definition.js';
import { type Competitor, competitors } from './builds.js';
import type { Rules, ShowMode } from './rules.js';
import { type Format, ShowGame } from './show.js';
import type { Action, Show } from './show-state.js';

interface ShowDefinition extends Mode<Rules, Competitor, Show, Action> {
  readonly seats: number;
  readonly teamSize: number;
  create(rules: Rules): ShowGame;
}

function showMode(format: Format, seats: number, teamSize: number, description: string): ShowDefinition {
  return {
    description,
    noun: format === 'bake' ? ['bake', 'bakes'] : ['show', 'shows'],
    seats,
    teamSize,
    builds: competitors,
    create: (rules) => new ShowGame(rules, format, teamSize),
  };
}

export const showModes: Readonly<Record<ShowMode, ShowDefinition>> = {
  duel: showMode('bake', 2, 1, 'One against one, over three stages.'),
  trios: showMode('bake', 2, 3, 'Three against three.'),
  pairs: showMode('bake', 3, 2, 'Three teams of two.'),
  gauntlet: showMode('gauntlet', 6, 1, 'Six in a random order, one against one; the winner stays on.'),
  freeforall: showMode('freeforall', 6, 1, 'Six at once; a knock-out eliminates.'),
};
