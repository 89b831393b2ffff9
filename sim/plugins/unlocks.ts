import { InputError } from '../base/errors.js';
import type { PlayRequest } from '../plan/plan.js';
import type { LoadedGame } from '../plan/registry.js';

/** The optional parts of a game in the short form, and what each is for. */
const UNLOCKS = {
  rules: 'numbers to change with --set and --rules',
  builds: 'players who differ, for --entrant, --roster and --sample',
  strategies: 'better play than random, and a ranking of styles',
  measures: 'averages and shares in reports, and columns in SQL',
  actions: 'counts of what each player chose',
  comeback: 'how often a side that falls behind goes on to win',
  copy: 'the strategy mcts',
  key: '"sim solve" and the strategy optimal, along with "copy"',
} as const;

export type Absent = Partial<Record<keyof typeof UNLOCKS, string>>;

export function absentFrom(shortGame: object): Absent {
  return Object.fromEntries(Object.entries(UNLOCKS).filter(([part]) => Reflect.get(shortGame, part) === undefined));
}

/** Refuses a request that needs a part which the game lacks, saying what the part would unlock. */
export function refuseWhatIsLocked({ absent = {}, plugins }: LoadedGame, request: PlayRequest): void {
  const { set = [], rules = [], entrants = [], against = [], sample } = request;
  const givesStats = (spec: string): boolean => /=/.test(spec.replace(/"[^"]*"|strategy\s*=[^,]*/gi, ''));
  const needed = {
    rules: set.length > 0 || rules.some((layer) => typeof layer === 'string'),
    builds: sample !== undefined || [...entrants, ...against].some(givesStats),
  };
  for (const part of ['rules', 'builds'] as const) {
    if (needed[part] && absent[part])
      throw new InputError(`${plugins[0].file} has no "${part}"; add them for ${absent[part]}`);
  }
}
