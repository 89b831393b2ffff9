import type { Member } from '../../../api/contract.js';
import type { FieldReading, Mode, WrittenField } from '../../../api/definition.js';
import { gameday } from '../index.js';
import type { Rules } from '../rules.js';
import type { Road, RoadChoice } from './road.js';
import { Season } from './season.js';
import { travellers } from './travellers.js';

/** `--against city` would otherwise pass for a GM called "city", and change nothing. */
function refuseNamedGms({ sides, written }: WrittenField): FieldReading {
  sides.forEach(({ members }, place) => {
    const [first] = written[place].members;
    if (members.length === 1 && first.name !== undefined) {
      first.refuse([], 'the GM takes only a strategy=NAME; his opponents are set by the rules key season.route');
    }
  });
  return {};
}

export const season: Mode<Rules, Member, Road, RoadChoice> = {
  description: 'A team travels from stop to stop, to qualify for the Slaughter Bowl and win it.',
  caveat: "The road's tables are all ours too.",
  noun: ['road', 'roads'],
  builds: travellers,
  teamSize: gameday.teamSize,
  // The GM has no build: whom he fields at each stop is in the rules.
  opponents: { builds: { noun: 'GM', space: { stats: [] } } },
  defaultGames: 10_000,
  readField: refuseNamedGms,
  create: (rules) => new Season(rules),
};
