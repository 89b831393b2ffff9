import { isDeepStrictEqual } from 'node:util';
import { range } from '../../engine/draw.js';
import { InputError } from '../../engine/errors.js';
import { advice } from '../../plan/suggest.js';
import { leaves, valueAt } from '../../plan/trees.js';
import { parseValues } from '../studies/values.js';
import { type Line, textOf, whereOf } from './brief.js';
import type { Knob } from './space.js';

export interface WrittenKnob extends Knob {
  /** The flag, or the file and line, that asked for it. */
  readonly where: string;
}

const MOST_KNOBS = 500;
const MOST_STEPS = 100;
const EITHER_WAY = /^(?:±|\+-)\s*(\d+\.?\d*|\.\d+)$/;

/** A later line replaces an earlier one for the same key, so that a wildcard can have exceptions. */
export function resolveKnobs(rules: unknown, lines: readonly Line[]): WrittenKnob[] {
  const knobs = [...new Map(lines.flatMap((line) => knobsOf(rules, line)).map((knob) => [knob.key, knob])).values()];
  const inside = knobs.find(({ key }) => knobs.some((other) => key.startsWith(`${other.key}.`)));
  if (inside !== undefined) throw new InputError(`${inside.where}: ${inside.key} is inside another key that varies`);
  const free = knobs.filter(({ values }) => values.length > 1);
  if (free.length === 0)
    throw new InputError(`${knobs[0].where}: the rules have that value already, so nothing can vary`);
  if (free.length > MOST_KNOBS)
    throw new InputError(`--vary: ${free.length} keys are too many; the most is ${MOST_KNOBS}`);
  return free;
}

function knobsOf(rules: unknown, line: Line): WrittenKnob[] {
  const where = whereOf('--vary', line);
  const [, pattern, given] = /^\s*([^=]*?)\s*=\s*(.*?)\s*$/s.exec(textOf(line)) ?? [];
  if (!pattern || !given)
    throw new InputError(`${where}: write it as KEY=VALUES, with values such as 1..5, a,b,c or ±2`);
  const reach = EITHER_WAY.exec(given)?.[1];
  const listed = reach === undefined ? parseValues(given, where) : [];
  return keysLike(rules, pattern, where).map((key) => {
    const now = valueAt(rules, key.split('.'));
    const others = reach === undefined ? listed : around(now, Number(reach), `${where}: ${key}`);
    const values = [now, ...others].filter(
      (value, place, all) => all.findIndex((each) => isDeepStrictEqual(each, value)) === place,
    );
    if (values.every((value) => typeof value === 'number')) values.sort((a, b) => a - b);
    return { key, values, home: values.indexOf(now), where };
  });
}

/** In whole steps, or in one step if the reach is not whole. */
function around(now: unknown, reach: number, subject: string): number[] {
  if (typeof now !== 'number') throw new InputError(`${subject} is not a number, so list its values`);
  if (reach > MOST_STEPS) throw new InputError(`${subject} may go at most ${MOST_STEPS} steps either way`);
  const offsets = Number.isInteger(reach) ? range(2 * reach + 1).map((step) => step - reach) : [-reach, reach];
  return offsets.map((offset) => Number((now + offset).toPrecision(12)));
}

function keysLike(rules: unknown, pattern: string, where: string): string[] {
  const childrenOf = (path: readonly string[]): string[] => {
    const node = valueAt(rules, path);
    return typeof node === 'object' && node !== null ? Object.keys(node) : [];
  };
  const paths = pattern
    .split('.')
    .reduce<string[][]>(
      (found, part) =>
        found.flatMap((path) =>
          childrenOf(path).flatMap((key) => (part === '*' || part === key ? [[...path, key]] : [])),
        ),
      [[]],
    );
  if (paths.length > 0) return paths.map((path) => path.join('.'));
  const parts = pattern.split('.');
  const starred = (key: string): string =>
    key
      .split('.')
      .map((part, depth) => (parts[depth] === '*' ? '*' : part))
      .join('.');
  const valid = [...new Set(leaves(rules).map(([key]) => starred(key)))];
  throw new InputError(`${where}: unknown rules key "${pattern}"${advice(pattern, valid)}`);
}
