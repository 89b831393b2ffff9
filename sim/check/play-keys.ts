// What a config says to play. Its paths are relative to it, so that a check is the same from any folder.

import * as z from 'zod';
import { refuse } from '../base/errors.js';
import { isMapValue, type KeyPath, type Tree, valueAt } from '../base/key-paths.js';
import type { Source } from '../files/data-files.js';
import { firstProblem } from '../files/schema-issues.js';
import type { Plan, PlayRequest } from '../plan/plan.js';
import { parseSpec } from '../plan/spec.js';
import { asSeenFrom, beside, fileOfStrategy, strategyBeside, withFile } from '../plan/strategy-choice.js';
import { seatCounts } from './seat-counts.js';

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
    seats: seatCounts,
    rules: z.preprocess(asList, z.array(overlay)),
    set: z.preprocess(asSettings, z.array(z.string())),
    stepLimit: z.int(),
  })
  .partial();

/** Paths are from the config's folder. There may be several `seats`, so they are left to the caller. */
export function requestIn(config: string, written: Omit<z.infer<typeof playKeys>, 'seats'>): PlayRequest {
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
  refuse(source.where([...at, ...path]), `${subject}${message}`);
}

/** Quoted text, which is passed over, or else a SPEC's `strategy=` part. */
const STRATEGY_PART = /"[^"]*"|(?<=^|[,+])(\s*strategy\s*=(?:"[^"]*"|[^,+"])*)/gi;

export function specBeside(config: string, spec: string): string {
  return spec.replace(STRATEGY_PART, (whole, part: string | undefined) => {
    const strategy = part && parseSpec(part, spec).strategy;
    if (!strategy || fileOfStrategy(strategy) === undefined) return whole;
    return `strategy="${strategyBeside(config, strategy).replaceAll('"', '""')}"`;
  });
}

const asPath = (file: string): string => (fileOfStrategy(file) === undefined ? `./${file}` : file);

/** Calls each strategy file by its path from the config. A plan finds its plugins by hash, so it plays as before. */
export function namedFromConfig(config: string, plan: Plan): Plan {
  const { plugins, strategies } = plan.versions;
  if (plugins === undefined && plan.learned === undefined) return plan;
  const renamed = (strategy: string): string => withFile(strategy, (file) => asPath(asSeenFrom(config, file)));
  const entrants = plan.entrants.map((entrant) => {
    const strategy = renamed(entrant.strategy);
    return { ...entrant, strategy, label: entrant.label.replace(entrant.strategy, () => strategy) };
  });
  return {
    ...plan,
    entrants,
    ...(plan.learned && {
      learned: Object.fromEntries(Object.entries(plan.learned).map(([file, its]) => [renamed(file), its])),
    }),
    versions: {
      ...plan.versions,
      strategies: Object.fromEntries(Object.entries(strategies).map(([name, version]) => [renamed(name), version])),
      plugins: plugins?.map((each) => (each.kind === 'strategy' ? { ...each, file: renamed(each.file) } : each)),
    },
  };
}
