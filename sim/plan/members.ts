import type { BuildSpace } from '../engine/definition.js';
import { InputError } from '../engine/errors.js';
import { type Build, faultIn, repeatIn } from './builds.js';
import type { MemberDraft } from './spec.js';
import { spelt } from './spelling.js';
import { nearest, unknown } from './suggest.js';

const sameWord = (a: string, b: string): boolean => a.toLowerCase() === b.toLowerCase();

/** Checks fields against the build space and fills in default traits. `fields` go on top of `inherited`. */
export function checkBuild(
  space: BuildSpace,
  fields: MemberDraft['fields'],
  inherited: MemberDraft['fields'],
  where: string,
): Build {
  const refuse = (cause: string): never => {
    throw new InputError(`${where}: ${cause}`);
  };
  const given = new Map([...byKey(space, inherited, refuse), ...byKey(space, fields, refuse)]);

  const stats: Record<string, number> = {};
  for (const { key } of space.stats) {
    const value = given.get(key) ?? refuse(`${key} is missing; give ${space.stats.map((stat) => stat.key).join(', ')}`);
    const whole = typeof value !== 'object' && /^-?\d+(\.0+)?$/.test(String(value));
    stats[key] = whole ? Number(value) : refuse(`${key} must be a whole number, not ${JSON.stringify(value)}`);
  }
  const fault = faultIn(space, stats);
  if (fault !== undefined) refuse(fault);

  const traits = (space.traits ?? []).map(({ key, values, default: fallback }) => {
    const value = String(given.get(key) ?? (typeof fallback === 'string' ? fallback : fallback(stats)));
    return [
      key,
      values.find((valid) => sameWord(valid, value)) ?? spelt(value, values) ?? refuse(unknown(key, value, values)),
    ];
  });
  const build = { ...stats, ...Object.fromEntries(traits) };
  const repeat = repeatIn(space, build);
  return repeat === undefined ? build : refuse(repeat);
}

/** Keys may be in any letter case, and a stat may go by its short name. */
function byKey(
  space: BuildSpace,
  fields: MemberDraft['fields'],
  refuse: (cause: string) => never,
): Map<string, unknown> {
  const keys = [...space.stats, ...(space.traits ?? [])].map(({ key }) => key);
  const values = new Map<string, unknown>();
  for (const [written, value] of fields) {
    const key =
      keys.find((valid) => sameWord(valid, written)) ??
      space.stats.find(({ short }) => sameWord(short, written))?.key ??
      refuse(unknown('key', written, nearest(written, keys) ? keys : [...keys, 'name', 'strategy']));
    if (values.has(key)) refuse(`${key} is given twice`);
    values.set(key, value);
  }
  return values;
}

/** `Spd3 Str0 Sta1`, then each trait that is not the default. */
export function buildLabel(space: BuildSpace, build: Build): string {
  const stats = space.stats.map(({ key, short }) => `${short}${build[key]}`);
  const traits = (space.traits ?? []).flatMap(({ key, default: fallback }) => {
    const usual = typeof fallback === 'string' ? fallback : fallback(build as Record<string, number>);
    return build[key] === usual ? [] : [`${key}:${build[key]}`];
  });
  return [...stats, ...traits].join(' ');
}

/** The fields of a build written as its label, so that a label from a report can be pasted in as a SPEC. */
export function fieldsOfLabel(space: BuildSpace, text: string): MemberDraft['fields'] | undefined {
  const words = text.split(/\s+/).map((word) => /^([^:]+):(.+)$|^(\D+?)(-?\d+)$/.exec(word));
  const fields = words.flatMap((word) => (word ? [[word[1] ?? word[3], word[2] ?? word[4]] as const] : []));
  const namesStats = space.stats.every(({ short }) => fields.some(([key]) => sameWord(key, short)));
  return fields.length === words.length && namesStats && space.stats.length > 0 ? fields : undefined;
}
