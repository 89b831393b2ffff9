import * as z from 'zod';
import { InputError } from '../../engine/errors.js';
import type { Source } from '../../plan/files.js';
import type { PlayRequest } from '../../plan/plan.js';
import { firstProblem } from '../../plan/schema-issues.js';
import { isMapValue, type KeyPath, type Tree, valueAt } from '../../plan/trees.js';
import { beside, specBeside, strategyBeside } from './paths.js';

const asList = (value: unknown): unknown[] => (Array.isArray(value) ? value : [value]);
const asSettings = (value: unknown): unknown[] =>
  isMapValue(value) ? Object.entries(value).map(([key, to]) => `${key}=${JSON.stringify(to)}`) : asList(value);

export const texts = z.preprocess(asList, z.array(z.string()));
const overlay = z.custom<string | Tree>(
  (value) => typeof value === 'string' || isMapValue(value),
  'must be a variant, a file or a map of rules keys',
);

/** The keys with which a config says what to play. */
export const playKeys = z
  .strictObject({
    game: z.string(),
    mode: z.string(),
    entrants: texts,
    roster: z.string(),
    sample: z.int(),
    against: texts,
    strategy: texts,
    seats: z.int(),
    rules: z.preprocess(asList, z.array(overlay)),
    set: z.preprocess(asSettings, z.array(z.string())),
    stepLimit: z.int(),
  })
  .partial();

/** Paths are from the config's folder. */
export function requestIn(config: string, written: z.infer<typeof playKeys>): PlayRequest {
  const { game, roster, strategy, rules, ...same } = written;
  // Names of games and variants have no folder and no extension.
  const located = (text: string): string => (/[/\\]|\.[a-z]+(#.*)?$/i.test(text) ? beside(config, text) : text);
  return {
    ...same,
    game: game && located(game),
    roster: roster && located(roster),
    entrants: same.entrants?.map((spec) => specBeside(config, spec)),
    against: same.against?.map((spec) => specBeside(config, spec)),
    strategies: strategy?.map((each) => strategyBeside(config, each)),
    rules: rules?.map((each) => (typeof each === 'string' ? located(each) : each)),
  };
}

/** `example` has every valid key, to offer for a misspelt one. */
export function parsePart<T>(schema: z.ZodType<T>, example: object, source: Source, at: KeyPath): T {
  const value = valueAt(source.value, at);
  const parsed = schema.safeParse(value);
  if (parsed.success) return parsed.data;
  const { path, message } = firstProblem(parsed.error.issues, value, example, 'key');
  const subject = path.length === 0 ? `${at.at(-1) ?? 'the file'} ` : '';
  throw new InputError(`${source.where([...at, ...path])}: ${subject}${message}`);
}
