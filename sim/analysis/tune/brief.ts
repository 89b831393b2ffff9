import * as z from 'zod';
import { InputError } from '../../engine/errors.js';
import { parseYaml, readYaml } from '../../plan/files.js';
import { LIMITS } from '../../plan/limits.js';
import { parseWhole } from '../../plan/numbers.js';
import type { PlayRequest } from '../../plan/plan.js';
import { isMapValue } from '../../plan/trees.js';
import { parsePart, playKeys, requestIn, texts } from '../check/play-keys.js';
import { targetSchema, type WrittenTarget } from '../check/targets.js';

/** The text of one `--vary` or `--target`. From a config, it has its file and line too. */
export type Line = string | { readonly text: string; readonly where: string };

export const textOf = (line: Line): string => (typeof line === 'string' ? line : line.text);
export const whereOf = (flag: string, line: Line): string =>
  typeof line === 'string' ? `${flag} ${line}` : line.where;

/** What a config for `sim tune` says. */
export interface Brief {
  readonly request: Omit<PlayRequest, 'rules'> & { readonly rules?: readonly string[] };
  readonly vary: readonly Line[];
  readonly targets: readonly Line[];
}

const briefSchema = playKeys
  .extend({
    rules: texts,
    games: z.unknown(),
    seed: z.int().min(0),
    vary: z.record(z.string(), z.unknown()),
    targets: z.array(targetSchema),
  })
  .partial();

export function readBrief(file: string): Brief {
  const source = readYaml(file);
  const keys = { ...briefSchema.shape, targets: [targetSchema.shape] };
  const { games, seed, vary = {}, targets = [], ...play } = parsePart(briefSchema, keys, source, []);
  const budget = `${source.where(['games'])}: games`;
  return {
    request: {
      ...(requestIn(file, play) as Brief['request']),
      games: games === undefined ? undefined : parseWhole(budget, String(games), 1, LIMITS.games),
      seed,
    },
    vary: Object.entries(vary).map(([key, values]) => ({
      text: `${key}=${valuesText(values)}`,
      where: source.where(['vary', key]),
    })),
    targets: targets.map((target, place) => ({ text: targetText(target), where: source.where(['targets', place]) })),
  };
}

function valuesText(values: unknown): string {
  if (typeof values === 'string') return values;
  return (Array.isArray(values) ? values : [values ?? []].flat()).map((value) => JSON.stringify(value)).join(',');
}

function targetText(target: WrittenTarget): string {
  const plain = (value: unknown): boolean => typeof value === 'string' && /^([a-z][\w. ]*|[\d.]+%)$/i.test(value);
  const isSafe = (value: unknown): boolean => plain(value) && parseYaml('', String(value)).value === value;
  return Object.entries(target)
    .map(([key, value]) => `${key}: ${isSafe(value) ? value : JSON.stringify(value)}`)
    .join(', ');
}

/** A line of a check's `targets`, with or without its braces, and with `=` for `:` if you like. */
export function parseTarget(line: Line): WrittenTarget {
  const where = whereOf('--target', line);
  const inside = textOf(line).replace(/^\s*\{(.*)\}\s*$/s, '$1');
  const spaced = inside.replace(/"(?:\\.|[^"\\])*"|((?:^|,)\s*\w+)\s*[=:]/g, (quoted, key) =>
    key ? `${key}: ` : quoted,
  );
  const source = parseYaml(where, `{ ${spaced} }`);
  if (!isMapValue(source.value) || Object.values(source.value).includes(null)) {
    throw new InputError(`${where}: write it as keys with values, such as "entrant: every, min: 40%, max: 60%"`);
  }
  return parsePart(targetSchema, targetSchema.shape, source, []);
}
