// What `sim tune` is asked: its config file, and each `--target` and `--vary`.

import { isDeepStrictEqual } from 'node:util';
import * as z from 'zod';
import { range } from '../../api/dice.js';
import { InputError, refuse } from '../../base/errors.js';
import { isMapValue, knownPath, leaves, pathOf, valueAt } from '../../base/key-paths.js';
import { LIMITS } from '../../base/limits.js';
import { parseWhole } from '../../base/numbers.js';
import { advice } from '../../base/suggestions.js';
import { parsePart, playKeys, requestIn, texts } from '../../check/play-keys.js';
import { readSeatCounts, SEAT_COUNTS_ADVICE, type WrittenCounts } from '../../check/seat-counts.js';
import { targetSchema, type WrittenTarget } from '../../check/targets.js';
import { parseYaml, readYaml } from '../../files/data-files.js';
import type { PlayRequest } from '../../plan/plan.js';
import { splitParameterKey, withoutPrefix } from '../parameters.js';
import { parseValues } from '../values.js';
import type { Knob } from './space.js';

/** The text of one `--vary` or `--target`. From a config, it has its file and line too. */
export type ConfigLine = string | { readonly where: string; toString(): string };

export const whereOf = (flag: string, line: ConfigLine): string =>
  typeof line === 'string' ? `${flag} ${line}` : line.where;

interface TuneConfig {
  readonly request: PlayRequest;
  readonly vary: readonly ConfigLine[];
  readonly targets: readonly ConfigLine[];
  readonly seats?: { readonly counts: WrittenCounts; readonly where: string } | undefined;
}

const configSchema = playKeys
  .extend({
    rules: texts,
    games: z.unknown(),
    seed: z.int().min(0),
    vary: z.record(z.string(), z.unknown()),
    targets: z.array(targetSchema),
  })
  .partial();

export function readTuneConfig(file: string): TuneConfig {
  const source = readYaml(file);
  const keys = { ...configSchema.shape, targets: [targetSchema.shape] };
  const { games, seed, seats, vary = {}, targets = [], ...play } = parsePart(configSchema, keys, source, []);
  const budget = `${source.where(['games'])}: games`;
  return {
    request: {
      ...requestIn(file, play),
      games: games === undefined ? undefined : parseWhole(budget, String(games), 1, LIMITS.games),
      seed,
    },
    vary: Object.entries(vary).map(([key, values]) => ({
      toString: () => `${key}=${valuesText(values)}`,
      where: source.where(['vary', key]),
    })),
    targets: targets.map((target, place) => ({
      toString: () => targetText(target),
      where: source.where(['targets', place]),
    })),
    seats: seats === undefined ? undefined : { counts: seats, where: source.where(['seats']) },
  };
}

/** A flag replaces the config's key, but for `--rules`, `--set`, `--vary` and `--target`, which go on top. */
export function overConfig(config: TuneConfig, { request, vary, targets, seats }: TuneConfig): TuneConfig {
  const given = Object.fromEntries(Object.entries(request).filter(([, value]) => value !== undefined));
  const rules = [...(config.request.rules ?? []), ...(request.rules ?? [])];
  const set = [...(config.request.set ?? []), ...(request.set ?? [])];
  return {
    request: { ...config.request, ...given, rules, set },
    vary: [...config.vary, ...vary],
    targets: [...config.targets, ...targets],
    seats: seats ?? config.seats,
  };
}

/** One count goes into the request. Several go into each target that has none, so that a stored command repeats them. */
export function withSeats({ seats, ...config }: TuneConfig): Omit<TuneConfig, 'seats'> {
  if (seats === undefined) return config;
  const counts = readSeatCounts(seats.counts) ?? refuse(seats.where, `seats ${SEAT_COUNTS_ADVICE}`);
  if (counts.length === 1) return { ...config, request: { ...config.request, seats: counts[0] } };
  const targets = config.targets.map((line): ConfigLine => {
    const target = parseTarget(line);
    if (target.seats !== undefined) return line;
    return { toString: () => targetText({ ...target, seats: counts }), where: whereOf('--target', line) };
  });
  if (targets.length > 0 && targets.every((line, place) => line === config.targets[place])) {
    refuse(seats.where, 'this would have no effect, since every target has its own seats');
  }
  return { ...config, targets };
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
export function parseTarget(line: ConfigLine): WrittenTarget {
  const where = whereOf('--target', line);
  const inside = String(line).replace(/^\s*\{(.*)\}\s*$/s, '$1');
  const spaced = inside.replace(/"(?:\\.|[^"\\])*"|((?:^|,)\s*\w+)\s*[=:]/g, (quoted, key) =>
    key ? `${key}: ` : quoted,
  );
  const source = parseYaml(where, `{ ${spaced} }`);
  if (!isMapValue(source.value) || Object.values(source.value).includes(null)) {
    refuse(where, 'write it as keys with values, such as "entrant: every, min: 40%, max: 60%"');
  }
  return parsePart(targetSchema, targetSchema.shape, source, []);
}

export interface WrittenKnob extends Knob {
  /** The flag, or the file and line, that asked for it. */
  readonly where: string;
}

const MOST_KNOBS = 500;
const MOST_STEPS = 100;
const EITHER_WAY = /^(?:±|\+-)\s*(\d+\.?\d*|\.\d+)$/;

/** By key: the values with which a strategy's parameter is played. */
type Parameters = ReadonlyMap<string, readonly number[]>;

/** A later line replaces an earlier one for the same key, so that a wildcard can have exceptions. */
export function resolveKnobs(
  rules: unknown,
  lines: readonly ConfigLine[],
  parameters: Parameters = new Map(),
): WrittenKnob[] {
  const knobs = [
    ...new Map(lines.flatMap((line) => knobsOf(rules, parameters, line)).map((knob) => [knob.key, knob])).values(),
  ];
  const inside = knobs.find(({ key }) => knobs.some((other) => key.startsWith(`${other.key}.`)));
  if (inside !== undefined) refuse(inside.where, `${inside.key} is inside another key that varies`);
  const free = knobs.filter(({ values }) => values.length > 1);
  if (free.length === 0) refuse(knobs[0].where, 'the rules have that value already, so nothing can vary');
  if (free.length > MOST_KNOBS)
    throw new InputError(`--vary: ${free.length} keys are too many; the most is ${MOST_KNOBS}`);
  return free;
}

function knobsOf(rules: unknown, parameters: Parameters, line: ConfigLine): WrittenKnob[] {
  const where = whereOf('--vary', line);
  const [, pattern, given] = /^\s*([^=]*?)\s*=\s*(.*?)\s*$/s.exec(String(line)) ?? [];
  if (!pattern || !given) refuse(where, 'write it as KEY=VALUES, with values such as 1..5, a,b,c or ±2');
  const reach = EITHER_WAY.exec(given)?.[1];
  const listed = reach === undefined ? parseValues(given, where) : [];
  const isParameter = knownPath(rules, pattern) === undefined && parameters.has(withoutPrefix(pattern));
  const keys = isParameter ? [withoutPrefix(pattern)] : keysLike(rules, pattern, where, [...parameters.keys()]);
  return keys.map((key) => {
    const now = isParameter ? valueInForce(key, parameters, where) : valueAt(rules, pathOf(rules, key));
    const others = reach === undefined ? listed : around(now, Number(reach), `${where}: ${key}`);
    const values = [now, ...others].filter(
      (value, place, all) => all.findIndex((each) => isDeepStrictEqual(each, value)) === place,
    );
    if (values.every((value) => typeof value === 'number')) values.sort((a, b) => a - b);
    return { key, values, home: values.indexOf(now), where, ...(isParameter && { isParameter }) };
  });
}

function valueInForce(key: string, parameters: Parameters, where: string): number {
  const [value, other] = parameters.get(key) ?? [];
  const { name } = splitParameterKey(key);
  if (value === undefined) refuse(where, `nobody plays ${name}; give it to a side, as with --strategy ${name}`);
  if (other !== undefined)
    refuse(
      where,
      `the field plays ${name} with both ${value} and ${other}; move those that are to stay as they are to --against`,
    );
  return value;
}

/** In whole steps, or in one step if the reach is not whole. */
function around(now: unknown, reach: number, subject: string): number[] {
  if (typeof now !== 'number') throw new InputError(`${subject} is not a number, so list its values`);
  if (reach > MOST_STEPS) throw new InputError(`${subject} may go at most ${MOST_STEPS} steps either way`);
  const offsets = Number.isInteger(reach) ? range(2 * reach + 1).map((step) => step - reach) : [-reach, reach];
  return offsets.map((offset) => Number((now + offset).toPrecision(12)));
}

function keysLike(rules: unknown, pattern: string, where: string, others: readonly string[]): string[] {
  const childrenOf = (path: readonly string[]): string[] => {
    const node = valueAt(rules, path);
    return typeof node === 'object' && node !== null ? Object.keys(node) : [];
  };
  const parts = pathOf(rules, pattern);
  let paths: string[][] = [[]];
  for (const part of parts) {
    paths = paths.flatMap((path) =>
      childrenOf(path).flatMap((key) => (part === '*' || part === key ? [[...path, key]] : [])),
    );
  }
  if (paths.length > 0) return paths.map((path) => path.join('.'));
  const starred = (key: string): string =>
    key
      .split('.')
      .map((part, depth) => (parts[depth] === '*' ? '*' : part))
      .join('.');
  const valid = [...new Set(leaves(rules).map(([key]) => starred(key))), ...others];
  refuse(where, `unknown rules key "${pattern}"${advice(pattern, valid)}`);
}
