import * as z from 'zod';
import { InputError, refuse } from '../../sim/base/errors.js';
import { parsePrecision, parseWhole } from '../../sim/base/numbers.js';
import type { PlayRequest } from '../../sim/plan/plan.js';
import { RESULTS } from '../../sim/results/columns.js';
import { type StudyCommand, type StudyOption, sharedOptions } from '../../sim/studies/command.js';
import { LIMITS } from './limits.js';

export const text = z.string().min(1);

/** A query string gives one value bare, and several as a list. */
export const texts = z.union([text.transform((one) => [one]), z.array(text)]);

/** A number, or one written as on the command line: `1e6`, `250k`. */
export function whole(name: string, min: number, max = Number.MAX_SAFE_INTEGER): z.ZodType<number, string | number> {
  return z.union([z.string(), z.number()]).transform((given) => parseWhole(name, String(given), min, max));
}

const games = whole('games', 1, LIMITS.games);

export const filterFields = { strategy: text.optional(), opponent: text.optional() };

export const selectionFields = {
  ...filterFields,
  entrant: text.optional(),
  result: z.enum(RESULTS).optional(),
  from: z.coerce.number().optional(),
  to: z.coerce.number().optional(),
  having: texts.optional(),
};

/** The flags of `sim run`, less those that name a file. `Registered` checks the names that are left. */
export const playRequest = z
  .strictObject({
    game: text,
    mode: text,
    games,
    entrants: z.array(text),
    sample: whole('sample', 1),
    against: z.array(text),
    strategies: z.array(text),
    seats: whole('seats', 1),
    rules: z.array(z.union([text, z.record(z.string(), z.unknown())])),
    set: z.array(text),
    seed: whole('seed', 0),
    name: text.max(200),
  })
  .partial();

/** Some `set` values, tried on the entrants and rules of a stored run, or else on a game's defaults. */
export const trialRequest = z.union([
  z.strictObject({ run: text, games, set: z.array(text).min(1) }),
  z.strictObject({ game: text, mode: text, seed: whole('seed', 0), games, set: z.array(text).min(1) }),
]);

export function read<Schema extends z.ZodType>(schema: Schema, input: unknown): z.output<Schema> {
  const parsed = schema.safeParse(input);
  if (parsed.success) return parsed.data;
  const [{ path, message }] = parsed.error.issues;
  refuse(path.join('.') || 'the request', `${message}`);
}

/** It bounds the games of a run or a study that a page starts, as `games` is bounded. */
const FINEST_PRECISION = 0.001;

export const precision = z.union([text, z.number()]).transform((given) => parsePrecision('precision', String(given)));

export function checkPrecision(options: { precision?: number | undefined }, { games }: PlayRequest): void {
  if (options.precision === undefined) return;
  if (games !== undefined) throw new InputError('give games or a precision, not both');
  if (options.precision < FINEST_PRECISION) throw new InputError('precision: use the command line for less than 0.1%');
}

/** With `run`, the game, entrants and rules are that run's, and `play` may give only the games and the seed. */
export const studyRequest = z.strictObject({
  kind: text,
  run: text.optional(),
  play: playRequest.omit({ name: true }).default({}),
  options: z.unknown().default({}),
});

export function optionsSchema(study: StudyCommand): z.ZodType<Record<string, unknown>> {
  const own = Object.fromEntries(sharedOptions(study).map(([key, option]) => [key, valueSchema(key, option)]));
  return z.strictObject(study.precision === undefined ? own : { ...own, precision: precision.optional() });
}

function valueSchema(key: string, option: StudyOption): z.ZodType {
  if (option.type === 'whole') return whole(key, option.min, option.max).optional();
  if (option.type === 'list') {
    const list = z.array(text).max(option.most ?? Infinity);
    return option.required ? list : list.optional();
  }
  if (option.type === 'rules') return z.array(text).optional();
  return (option.type === 'switch' ? z.boolean() : text).optional();
}
