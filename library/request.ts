import { isMapValue } from '../sim/base/key-paths.js';
import { LIMITS } from '../sim/base/limits.js';
import type { PlayRequest } from '../sim/plan/plan.js';
import { type Checks, keys, listOf, must, number, optional, text, whole } from '../sim/plugins/checks.js';
import { holdInThread } from '../sim/plugins/load.js';
import type { SimulateOptions } from './options.js';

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
} satisfies Checks<SimulateOptions>;

/** Checks a caller's options, who may have no types, as the command line checks its flags. */
export function requestFrom(caller: string, options: SimulateOptions): PlayRequest {
  keys(OPTIONS)(options, [caller, 'options']);
  const { game, workers, precision, ...request } = options;
  if (typeof game !== 'object') return { ...request, game };
  must('left out, as only a game in a file can be sent to workers', (value) => value === undefined)(workers, [
    caller,
    'options',
    'workers',
  ]);
  return { ...request, game: holdInThread(game) };
}
