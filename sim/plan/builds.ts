import type { Dice } from '../api/contract.js';
import { type AnyRole, type BuildSpace, type Trait, underRules } from '../api/definition.js';
import { pickOne } from '../api/dice.js';
import { refuse } from '../base/errors.js';
import { nearest, spelt, unknown } from '../base/suggestions.js';
import type { MemberDraft } from './spec.js';

export type Stats = Readonly<Record<string, number>>;

type Fields = MemberDraft['fields'];

/** Stats, then traits. */
export type Build = Readonly<Record<string, string | number>>;

export function spaceOf({ builds }: AnyRole, rules: unknown): BuildSpace {
  return builds === undefined ? { stats: [] } : underRules(builds.space, rules);
}

/** A trait's default, which may follow from the stats. */
export const usualValue = ({ default: usual }: Trait, stats: Stats): string =>
  typeof usual === 'string' ? usual : usual(stats);

/** Why these stats are not a legal build, if they are not. */
export function faultIn(space: BuildSpace, stats: Stats): string | undefined {
  for (const { key, min, max } of space.stats) {
    if (stats[key] < min || stats[key] > max) return `${key} must be from ${min} to ${max}, not ${stats[key]}`;
  }
  const { budget } = space;
  const spent = space.stats.reduce((sum, { key }) => sum + stats[key], 0);
  if (budget !== undefined && (spent > budget.points || (budget.spendAll && spent < budget.points))) {
    const allowed = `${budget.spendAll ? 'exactly' : 'at most'} ${budget.points}`;
    return `the stats add up to ${spent}, but must add up to ${allowed} (${budget.key})`;
  }
  return space.fault?.(stats);
}

/** Which of a build's traits repeat each other against the space's `distinct`, if any do. */
export function repeatIn({ distinct = [] }: BuildSpace, build: Build): string | undefined {
  for (const key of distinct.filter((each) => each in build)) {
    const first = distinct.find((other) => build[other] === build[key]);
    if (first !== key) return `${first} and ${key} are both ${build[key]}, but ${distinct.join(', ')} must all differ`;
  }
  return undefined;
}

/** Numbers the ways to spread points over the stats, so that they can be listed or drawn without being stored. */
export class StatSpreads {
  readonly count: number;
  private readonly known = new Map<string, number>();

  constructor(private readonly space: BuildSpace) {
    this.count = this.ways(0, 0);
  }

  /** Spread number `rank`, from 0. The first has the most in the first stat. */
  at(rank: number): Stats {
    let left = rank;
    let spent = 0;
    const entries = this.space.stats.map(({ key, max }, index) => {
      let value = max;
      for (; left >= this.ways(index + 1, spent + value); value--) left -= this.ways(index + 1, spent + value);
      spent += value;
      return [key, value];
    });
    return Object.fromEntries(entries);
  }

  /** The ways to fill the stats from `index` on, with `spent` points gone. */
  private ways(index: number, spent: number): number {
    const { stats, budget } = this.space;
    if (index === stats.length) {
      return budget === undefined || spent === budget.points || (!budget.spendAll && spent < budget.points) ? 1 : 0;
    }
    const key = `${index} ${spent}`;
    let ways = this.known.get(key);
    if (ways === undefined) {
      ways = 0;
      for (let value = stats[index].min; value <= stats[index].max; value++)
        ways += this.ways(index + 1, spent + value);
      this.known.set(key, ways);
    }
    return ways;
  }
}

/** Every legal spread of stats, unless there are more than `most`. */
export function everySpread(space: BuildSpace, most: number): Stats[] | undefined {
  const spreads = new StatSpreads(space);
  if (spreads.count > most) return undefined;
  return Array.from({ length: spreads.count }, (_, rank) => spreads.at(rank)).filter((stats) => !space.fault?.(stats));
}

/** Draws different legal builds, traits and all, each as likely as any other. Gives fewer if it finds no more. */
export function sampleBuilds(space: BuildSpace, wanted: number, dice: Dice): Build[] {
  const spreads = new StatSpreads(space);
  const traits = (space.traits ?? []).filter(({ dormant }) => !dormant);
  const possible = traits.reduce((count, { values }) => count * values.length, spreads.count);
  const drawn = new Map<string, Build>();
  for (let tries = 0; drawn.size < Math.min(wanted, possible) && tries < 1000 + 100 * wanted; tries++) {
    const stats = spreads.at(dice.roll(spreads.count) - 1);
    const build = { ...stats, ...Object.fromEntries(traits.map(({ key, values }) => [key, pickOne(dice, values)])) };
    if (!space.fault?.(stats) && !repeatIn(space, build)) drawn.set(JSON.stringify(build), build);
  }
  return [...drawn.values()];
}

const sameWord = (a: string, b: string): boolean => a.toLowerCase() === b.toLowerCase();

/** Checks fields against the build space and fills in default traits. `fields` go on top of `inherited`. */
export function checkBuild(space: BuildSpace, fields: Fields, inherited: Fields, where: string): Build {
  const given = new Map([...byKey(space, inherited, where), ...byKey(space, fields, where)]);

  const stats: Record<string, number> = {};
  for (const { key } of space.stats) {
    const value =
      given.get(key) ?? refuse(where, `${key} is missing; give ${space.stats.map((stat) => stat.key).join(', ')}`);
    const whole = typeof value !== 'object' && /^-?\d+(\.0+)?$/.test(String(value));
    stats[key] = whole ? Number(value) : refuse(where, `${key} must be a whole number, not ${JSON.stringify(value)}`);
  }
  const fault = faultIn(space, stats);
  if (fault !== undefined) refuse(where, fault);

  const traits = (space.traits ?? []).map((trait) => {
    const { key, values } = trait;
    const value = String(given.get(key) ?? usualValue(trait, stats));
    const known = values.find((valid) => sameWord(valid, value)) ?? spelt(value, values);
    return [key, known ?? refuse(where, unknown(key, value, values))];
  });
  const build = { ...stats, ...Object.fromEntries(traits) };
  const repeat = repeatIn(space, build);
  return repeat === undefined ? build : refuse(where, repeat);
}

/** Keys may be in any letter case, and a stat may go by its short name. */
function byKey(space: BuildSpace, fields: Fields, where: string): Map<string, unknown> {
  const keys = [...space.stats, ...(space.traits ?? [])].map(({ key }) => key);
  const values = new Map<string, unknown>();
  for (const [written, value] of fields) {
    const key =
      keys.find((valid) => sameWord(valid, written)) ??
      space.stats.find(({ short }) => sameWord(short, written))?.key ??
      refuse(where, unknown('key', written, nearest(written, keys) ? keys : [...keys, 'name', 'strategy']));
    if (values.has(key)) refuse(where, `${key} is given twice`);
    values.set(key, value);
  }
  return values;
}

/** `Spd3 Str0 Sta1`, then each trait that is not the default. */
export function buildLabel(space: BuildSpace, build: Build): string {
  const stats = space.stats.map(({ key, short }) => `${short}${build[key]}`);
  const unusual = (space.traits ?? []).filter((trait) => build[trait.key] !== usualValue(trait, build as Stats));
  return [...stats, ...unusual.map(({ key }) => `${key}:${build[key]}`)].join(' ');
}

/** The fields of a build written as its label, so that a label from a report can be pasted in as a SPEC. */
export function fieldsOfLabel(space: BuildSpace, text: string): Fields | undefined {
  // A trait's value may be shown as several words, as in `talent:Good with fans`.
  const words = text.split(/\s+(?=\S*[:\d])/).map((word) => /^([^:]+):(.+)$|^([^\d\s]+?)(-?\d+)$/.exec(word));
  const fields = words.flatMap((word) => (word ? [[word[1] ?? word[3], word[2] ?? word[4]] as const] : []));
  const namesStats = space.stats.every(({ short }) => fields.some(([key]) => sameWord(key, short)));
  return fields.length === words.length && namesStats && space.stats.length > 0 ? fields : undefined;
}
