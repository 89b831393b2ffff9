/**
 * Bakehouse Brawl. Its text leaves much to narration: data/bakehouse holds our numbers, and docs/bakehouse.md lists
 * our rulings.
 */
import type { GameDefinition } from '../../api/index.js';
import { type Rules, rules } from './rules.js';

export { showModes } from './show.js';
export { tour } from './tour/tour.js';

export const bakehouse: Omit<GameDefinition<Rules>, 'modes'> = {
  name: 'bakehouse',
  title: 'Bakehouse Brawl',
  description: 'Wrestlers bake for two judges, and fight to stop each other.',
  credit: 'Bakehouse Brawl, a tabletop role-playing game',
  caveat: 'The points for checks, complexity and drama, the limits on skills and fights, and the roster are ours.',
  version: 1,
  rules,
};
