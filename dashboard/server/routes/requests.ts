// What a page may ask to play: a request of its own, or that of a stored run or study.
import * as z from 'zod';
import { InputError } from '../../../sim/base/errors.js';
import { isMapValue } from '../../../sim/base/key-paths.js';
import { LIMITS as PLAY_LIMITS } from '../../../sim/base/limits.js';
import { parsePrecision } from '../../../sim/base/numbers.js';
import { BUILT_IN_ROSTER } from '../../../sim/plan/field.js';
import type { PlayRequest } from '../../../sim/plan/plan.js';
import { requestIn } from '../../../sim/studies/command.js';
import { readStudy, type SeededRequest } from '../../../sim/studies/study.js';
import { LIMITS } from '../limits.js';
import type { Services } from '../services.js';
import { text, whole } from './route.js';

export const games = whole('games', 1, LIMITS.games);
export const seed = whole('seed', 0);

/** The flags of `sim run`, less those that name a file. `Registered` checks the names that are left. */
export const playRequest = z
  .strictObject({
    game: text,
    mode: text,
    games,
    entrants: z.array(text),
    sample: whole('sample', 1, PLAY_LIMITS.entrants),
    against: z.array(text),
    strategies: z.array(text),
    seats: whole('seats', 1),
    rules: z.array(z.union([text, z.record(z.string(), z.unknown())])),
    set: z.array(text),
    seed,
    stepLimit: whole('stepLimit', 1, LIMITS.steps),
  })
  .partial();

/** A roster as data. A study cannot take one, since no command could repeat it. */
export const sides = z.looseObject({ entrants: z.array(z.unknown()).min(1) }).optional();

/** Checks the names in a request, and those in its roster. */
export function checkNames(request: PlayRequest, { registered }: Services): void {
  const entries = (request.sides as z.output<typeof sides>)?.entrants ?? [];
  const specs = entries.filter((entry) => typeof entry === 'string');
  const strategies = entries.flatMap((entry) =>
    isMapValue(entry) && entry.strategy ? String(entry.strategy).trim() : [],
  );
  registered.checkRequest({
    ...request,
    entrants: [...(request.entrants ?? []), ...specs],
    strategies: [...(request.strategies ?? []), ...strategies],
  });
}

/** It bounds the games of a run or a study that a page starts, as `games` is bounded. */
const FINEST_PRECISION = 0.001;

export const precision = z.union([text, z.number()]).transform((given) => parsePrecision('precision', String(given)));

export function checkPrecision(options: { precision?: number | undefined }, { games }: PlayRequest): void {
  if (options.precision === undefined) return;
  if (games !== undefined) throw new InputError('precision: give games or a precision, not both');
  if (options.precision < FINEST_PRECISION) throw new InputError('precision: use the command line for less than 0.1%');
}

/** With `run`, the game, entrants and rules are that run's, and `play` may give only the games and the seed. */
export const subjectFields = { run: text.optional(), play: playRequest.default({}) };

export async function requestOf(
  { run, play }: { run?: string | undefined; play: PlayRequest },
  services: Services,
): Promise<PlayRequest> {
  if (run === undefined) {
    services.registered.checkRequest(play);
    return play;
  }
  const stray = Object.keys(play).find((key) => key !== 'games' && key !== 'seed');
  if (stray !== undefined) throw new InputError(`play.${stray}: a study of a run takes that from the run`);
  const { plan, request } = services.playableRun(run).manifest;
  return { ...(await services.consultGame('requestOfPlan', plan, request)), ...play };
}

/** What a stored study played. Its command may name files, which are never opened: it lists its rules as well. */
export function requestOfStudy(id: string, { data, registered }: Services): SeededRequest {
  const { command, game, mode, seed, ruleChanges } = readStudy(data, id);
  const { rules = [], set, ...field } = requestIn(command);
  if (field.roster !== undefined && field.roster !== BUILT_IN_ROSTER) {
    throw new InputError(
      "this study's entrants were in a roster file, which it does not keep; load that file into a new run",
    );
  }
  const variants = registered.games.find(({ name }) => name === game)?.variants ?? [];
  const settings = ruleChanges.map(({ key, to }) => `${key}=${JSON.stringify(to ?? null)}`);
  const inForce = rules.every((layer) => variants.includes(layer as string)) ? { rules, set } : { set: settings };
  const request = { ...field, ...inForce, game, mode, seed };
  registered.checkRequest(request);
  return request;
}
