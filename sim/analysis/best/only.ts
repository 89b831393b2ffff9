import type { BuildSpace } from '../../engine/definition.js';
import { InputError } from '../../engine/errors.js';
import { unknown } from '../../plan/suggest.js';
import { parseValues } from '../studies/values.js';

/** The builds that each `--only KEY=VALUES` leaves. */
export function narrowed(space: BuildSpace, lines: readonly string[]): BuildSpace {
  return lines.reduce(narrow, space);
}

function narrow(space: BuildSpace, line: string): BuildSpace {
  const where = `--only ${line}`;
  const [, name, given] = /^\s*([^=]*?)\s*=(.+)$/s.exec(line) ?? [];
  if (!name) throw new InputError(`${where}: write it as KEY=VALUES, with a stat or a trait and 1..3 or a,b,c`);
  const values = parseValues(given, where);
  const same = (a: unknown, b: string): boolean => String(a).toLowerCase() === b.toLowerCase();
  const { stats, traits = [] } = space;
  const stat = stats.find(({ key, short }) => same(name, key) || same(name, short));
  const live = traits.filter(({ dormant }) => !dormant);
  const trait = live.find(({ key }) => same(name, key));

  if (stat !== undefined) {
    const numbers = [...new Set(values as number[])];
    const [min, max] = [Math.min(...numbers), Math.max(...numbers)];
    if (!numbers.every(Number.isInteger) || max - min + 1 !== numbers.length || min < stat.min || max > stat.max) {
      throw new InputError(`${where}: ${stat.key} takes one whole number or a range, within ${stat.min}..${stat.max}`);
    }
    return { ...space, stats: stats.map((each) => (each === stat ? { ...stat, min, max } : each)) };
  }
  if (trait === undefined) {
    throw new InputError(
      `${where}: ${unknown(
        'stat or trait',
        name,
        [...stats, ...live].map(({ key }) => key),
      )}`,
    );
  }
  const stray = values.find((value) => !trait.values.some((valid) => same(value, valid)));
  if (stray !== undefined) throw new InputError(`${where}: ${unknown(trait.key, String(stray), trait.values)}`);
  const kept = trait.values.filter((valid) => values.some((value) => same(value, valid)));
  return { ...space, traits: traits.map((each) => (each === trait ? { ...trait, values: kept } : each)) };
}
