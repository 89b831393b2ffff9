import type { Member } from '../../../engine/contract.js';
import type { Mode } from '../../../engine/definition.js';
import { gameday } from '../index.js';
import type { Rules } from '../rules.js';
import type { Road, RoadChoice } from './road.js';
import { Season } from './season.js';
import { travellers } from './travellers.js';

export const season: Mode<Rules, Member, Road, RoadChoice> = {
  description: 'A team travels from stop to stop, to qualify for the Slaughter Bowl and win it.',
  caveat: "The road's tables are all ours too.",
  noun: ['road', 'roads'],
  builds: travellers,
  teamSize: gameday.teamSize,
  // The GM has no build: whom he fields at each stop is in the rules.
  opponents: { builds: { noun: 'GM', space: { stats: [] } } },
  defaultGames: 10_000,
  create: (rules) => new Season(rules),
};
