import { isMapValue } from '../sim/base/key-paths.js';
import { LIMITS } from '../sim/base/limits.js';
import type { PlayRequest } from '../sim/plan/plan.js';
import { type Checks, flag, keys, listOf, must, number, optional, text, whole } from '../sim/plugins/checks.js';
import { holdInThread } from '../sim/plugins/load.js';
import type { Attended } from '../sim/reports/attention/concern.js';
import type { Results } from '../sim/reports/report.js';

/** The flags of `sim run`, with lists for those that repeat. */
export interface SimulateOptions extends Omit<PlayRequest, 'game' | 'defaultStrategy' | 'sides'> {
  /** A built-in game's name, the path of your own, or what `defineGame` gave, which is played in the calling thread. */
  readonly game?: string | object;
  /** In place of `games`: play until every entrant's 95% interval is within ± this, as `'0.5%'` or `0.005`. */
  readonly precision?: string | number;
  /** Default: the available cores. */
  readonly workers?: number;
  /** Guards every game of your own game or strategy, and not a sample. Solving always does. */
  readonly strict?: boolean;
}

export type SolveOptions = Omit<SimulateOptions, 'games' | 'precision' | 'stepLimit'>;

export interface TrainOptions extends Omit<SimulateOptions, 'precision'> {
  /** Where to write the player, for `strategies` to name. Default: it is not written. */
  readonly out?: string;
  /** Times the usual amount of practice. */
  readonly effort?: number;
  /** Uses none of the game's own strategies, except to measure the result. */
  readonly unaided?: boolean;
}

export interface Simulation extends Attended<Results> {
  readonly game: string;
  readonly mode: string;
  readonly seed: number;
}

const texts = optional(listOf(text));
const nameOrObject = must('a name, a path or an object', (value) => typeof value === 'string' || isMapValue(value));

const OPTIONS = {
  game: optional(nameOrObject),
  mode: optional(text),
  games: optional(number),
  precision: optional(must("a half-width such as '0.5%'", (value) => ['string', 'number'].includes(typeof value))),
  entrants: texts,
  roster: optional(text),
  sample: optional(number),
  against: texts,
  strategies: texts,
  seats: optional(number),
  rules: optional(listOf(nameOrObject)),
  set: texts,
  seed: optional(number),
  stepLimit: optional(number),
  workers: optional(whole(1, LIMITS.workers)),
  strict: optional(flag),
} satisfies Checks<SimulateOptions>;

/** Checks a caller's options, who may have no types, as the command line checks its flags. */
export function requestFrom(caller: string, options: SimulateOptions): PlayRequest {
  keys(OPTIONS)(options, [caller, 'options']);
  const { game, workers, precision, strict, ...request } = options;
  if (typeof game !== 'object') return { ...request, game };
  must('left out, as only a game in a file can be sent to workers', (value) => value === undefined)(workers, [
    caller,
    'options',
    'workers',
  ]);
  return { ...request, game: holdInThread(game) };
}
