// A game as it is once loaded, whether built in or a designer's: its strategies, and the parts that it may lack.

import { GENERIC_STRATEGIES } from '../../strategies/generic.js';
import type { AnyRole, AnyStrategyDefinition, GameDefinition } from '../api/definition.js';
import { InputError } from '../base/errors.js';
import type { LearnedFile } from '../learner/file.js';
import type { PlanPlugin } from './plugin.js';

/** The one place that knows which games exist. Each is loaded only when it is asked for; the first is the default. */
export const BUILT_IN_GAMES = new Map<string, () => Promise<{ default: GameDefinition }>>([
  ['wrestlefest', () => import('../../strategies/wrestlefest/index.js')],
  ['slaughterbowl', () => import('../../strategies/slaughterbowl/index.js')],
  ['bakehouse', () => import('../../strategies/bakehouse/index.js')],
]);

export interface LoadedGame extends GameDefinition {
  /** Whether it is a designer's, and not built in. */
  readonly isOwn: boolean;
  /** Where the data files that the definition names are. */
  readonly folder: string;
  /** The designer's files that it is made of: the game's own first, then any strategies. */
  readonly plugins: readonly PlanPlugin[];
  /** The trained players among its strategies, as a plan keeps them. */
  readonly learned?: Readonly<Record<string, readonly LearnedFile[]>> | undefined;
  /** For a game in the short form: the parts that it lacks, and what each would unlock. */
  readonly absent?: Absent | undefined;
  /** Whether its rules have no schema but the one that follows from their defaults. */
  readonly hasInferredSchema?: boolean;
}

/** The role's own come first, and take the place of generic ones of the same name. */
export function strategiesOf(role: AnyRole): Readonly<Record<string, AnyStrategyDefinition>> {
  return { ...role.strategies, ...GENERIC_STRATEGIES, ...role.strategies };
}

export function defaultStrategyOf(role: AnyRole): string {
  return role.defaultStrategy ?? Object.keys(strategiesOf(role))[0];
}

/** The optional parts of a game in the short form, and what each is for. */
const UNLOCKS = {
  rules: 'numbers to change with --set and --rules',
  builds: 'players who differ, for --entrant, --roster and --sample',
  strategies: 'better play than random, and a ranking of styles',
  measures: 'averages and shares in reports, and columns in SQL',
  actions: 'counts of what each player chose',
  seatSeries: 'charts of how a game unfolds, and how the lead changes hands',
  comeback: 'how often a side that falls behind goes on to win',
  piles: 'secrets, such as hands of cards, that bots cannot see; or write "view" and "redeal"',
  copy: 'the strategy mcts',
  key: '"sim solve" and the strategy optimal, along with "copy"',
} as const;

type Absent = Partial<Record<keyof typeof UNLOCKS, string>>;

export function absentFrom(shortGame: object): Absent {
  // A game with secrets cannot be played perfectly, with a key or without.
  const has = (part: string): boolean => Reflect.get(shortGame, part) !== undefined;
  const isSecret = has('view') || has('piles');
  const absent = Object.entries(UNLOCKS).filter(([part]) => !(part === 'piles' ? isSecret : has(part)));
  return { ...Object.fromEntries(absent), ...(isSecret && !has('key') && { key: '"sim solve", along with "copy"' }) };
}

type Asked = Partial<Record<'set' | 'entrants' | 'against', readonly string[]>> & {
  readonly rules?: readonly unknown[];
  readonly sample?: number;
};

/** Refuses a request that needs a part which the game lacks, saying what the part would unlock. */
export function refuseWhatIsLocked({ absent = {}, plugins }: LoadedGame, request: Asked): void {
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
