import type { Mode } from '../../../api/definition.js';
import type { Rules } from '../rules.js';
import { type Wrestler, wrestlers } from '../wrestlers.js';
import { readStables } from './read-stables.js';
import { SeasonGame } from './season.js';
import { type Season, STABLE_SIZE } from './state.js';
import { MAX_MANAGERS, type Title } from './titles.js';

export const season: Mode<Rules, Wrestler, Season, number> = {
  description: 'Stables defend and challenge for titles; the one with the most at the end wins.',
  caveat: "In the example stables, all stats are ours but those of Gary's five and Death Incarnate.",
  noun: ['season', 'seasons'],
  seats: { min: 2, max: MAX_MANAGERS, default: 4 },
  teamSize: STABLE_SIZE,
  builds: { ...wrestlers, roster: 'stables.yaml', rosterIsDefault: true },
  sideNoun: 'stable',
  furtherKeys: {
    member: ['tagTeam', 'titles'],
    side: ['tagTeam'],
    file: ['titles'],
    tables: { titles: ['name', 'holder', 'match'] },
  },
  defaultGames: 10_000,
  // Room for the longest season's elimination series; one that is drawn for ever ends as unfinished.
  stepLimit: 40_000,
  readField: readStables,
  create: (rules, { extras }) => new SeasonGame(rules, extras as readonly Title[]),
};
