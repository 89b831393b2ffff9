// What a path holds over a sample of decisions, and whether that is worth reading.
import type { Seat } from '../api/contract.js';
import type { Input, Single } from './inputs.js';
import { isEach, LONGEST_BAG, type Path, STEP_HELPERS, type Step, stepCode } from './paths.js';

/** A copy of what a seat was given at one decision. */
export interface Sample {
  readonly view: unknown;
  readonly seat: Seat;
  readonly options: readonly unknown[];
  readonly mixes: boolean;
  readonly hints: unknown;
  /** By option. */
  readonly optionHints: readonly unknown[];
}

/** A path's values, each with the sample that it is from. Past a list's every item, a sample may have many or none. */
export interface Column {
  readonly path: Path;
  readonly values: readonly unknown[];
  readonly samples: readonly Sample[];
}

type Follower = (values: readonly unknown[], samples: readonly Sample[], seats: number) => unknown[];

const followers = new Map<string, Follower>();

/** It runs the code that the reader will, so the two cannot disagree. */
export function stepped({ path, values, samples }: Column, step: Step, seats: number): Column {
  if (isEach(step)) return itemsOf({ path: [...path, step], values, samples });
  const isKey = typeof step !== 'object';
  const code = isKey ? '' : stepCode(step, 'value');
  const source = `${STEP_HELPERS} return (values, samples, seats) =>
    values.map((value, place) => { const { view, seat } = samples[place]; return ${code}; });`;
  if (isKey) return { path: [...path, step], values: values.map((value) => (value as never)?.[step]), samples };
  if (!followers.has(code)) followers.set(code, new Function(source)());
  return { path: [...path, step], values: (followers.get(code) as Follower)(values, samples, seats), samples };
}

export const isList = (value: unknown): value is ArrayLike<unknown> =>
  Array.isArray(value) || (ArrayBuffer.isView(value) && 'length' in value);

function itemsOf(lists: Column): Column {
  const [values, samples]: [unknown[], Sample[]] = [[], []];
  lists.values.forEach((list, row) => {
    if (!isList(list)) return;
    for (let place = Math.max(0, list.length - LONGEST_BAG); place < list.length; place++) {
      if (list[place] === null) continue;
      values.push(list[place]);
      samples.push(lists.samples[row]);
    }
  });
  return { path: lists.path, values, samples };
}

const isSingle = (value: unknown): value is Single =>
  typeof value === 'string' || typeof value === 'boolean' || Number.isFinite(value);

/** The single values in a column. */
export interface Contents {
  readonly path: Path;
  readonly counts: ReadonlyMap<Single, number>;
  /** How many of its values there are in all, single or not. */
  readonly total: number;
  /** Equal for two columns of which each tells the other. */
  readonly pattern: number;
  readonly varies: boolean;
}

export function contentsOf({ path, values }: Column): Contents {
  const codes = new Map<unknown, number>();
  const tallies: number[] = [];
  let [pattern, check] = [values.length, 0];
  let [last, code]: [unknown, number] = [Symbol(), 0];
  for (const value of values) {
    if (value !== last) {
      last = value;
      const single = isSingle(value) ? value : undefined;
      code = codes.get(single) ?? tallies.push(0) - 1;
      if (tallies[code] === 0) codes.set(single, code);
    }
    tallies[code]++;
    pattern = (Math.imul(pattern, 0x01000193) + code) | 0;
    check = (Math.imul(check ^ (check >>> 15), 0x2c1b3c6d) + code) | 0;
  }
  const counts = new Map(
    [...codes].flatMap(([value, place]) => (value === undefined ? [] : [[value as Single, tallies[place]]])),
  );
  return { path, counts, total: values.length, pattern: pattern * 2 ** 20 + (check >>> 12), varies: codes.size > 1 };
}

const MOST_VALUES = 400;
const LONGEST_TEXT = 100;
/** Of a column's values, the share that its rows must cover. Any less, and it is free text, or a serial number. */
const LEAST_COVERED = 0.5;

/** Nothing, if rows for its values would tell the learner nothing. */
export function inputOf({ path, counts }: Contents, mostBands: number): Input | undefined {
  const values = [...counts.keys()];
  if (values.length === 0) return undefined;
  if (values.every((value) => typeof value === 'number')) return { path, bands: bandsOf(values, mostBands) };
  const often = (value: Single): number => counts.get(value) ?? 0;
  const kept = values
    .filter((value) => `${value}`.length <= LONGEST_TEXT && (values.length <= MOST_VALUES || often(value) > 1))
    .sort((a, b) => often(b) - often(a))
    .slice(0, MOST_VALUES);
  const sum = (some: Single[]): number => some.reduce<number>((total, value) => total + often(value), 0);
  return sum(kept) < LEAST_COVERED * sum(values) ? undefined : { path, values: kept };
}

/** Better play reaches numbers that the survey's did not, so some bands lie beyond those that it met. */
const MARGIN = { share: 0.5, bands: 6, ofAtLeast: 4 };

function bandsOf(distinct: readonly number[], most: number): number[] {
  const sorted = distinct.toSorted((a, b) => a - b);
  const [low, high] = [sorted[0], sorted[sorted.length - 1]];
  const isWhole = sorted.every(Number.isInteger);
  const met =
    isWhole && high - low < Math.min(most, 3 * sorted.length)
      ? Array.from({ length: high - low + 1 }, (_, by) => low + by)
      : sorted.filter((_, place) => place % Math.ceil(sorted.length / most) === 0);
  if (met.length < MARGIN.ofAtLeast) return met;
  const reach = MARGIN.share * (high - low);
  const gap = isWhole ? Math.ceil(reach / MARGIN.bands) : reach / MARGIN.bands;
  const beyond = Array.from({ length: Math.min(MARGIN.bands, Math.round(reach / gap)) }, (_, step) => (step + 1) * gap);
  const below = low < -1 ? beyond.map((by) => low - by).reverse() : [];
  return [...new Set([...below, ...met, ...beyond.map((by) => high + by)])].filter(Number.isFinite);
}
