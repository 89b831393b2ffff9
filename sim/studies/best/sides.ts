// The sides that `sim best` searches among, how `--only` narrows them, and how one is written.

import type { Dice } from '../../api/contract.js';
import type { BuildSpace, Trait } from '../../api/definition.js';
import { pickOne, range } from '../../api/dice.js';
import { refuse } from '../../base/errors.js';
import { unknown } from '../../base/suggestions.js';
import {
  type Build,
  everySpread,
  faultIn,
  repeatIn,
  StatSpreads,
  type Stats,
  sampleBuilds,
  usualValue,
} from '../../plan/builds.js';
import { type Casting, countRange } from '../../plan/casting.js';
import type { Entrant } from '../../plan/plan.js';
import { defaultStrategyOf } from '../../plan/registry.js';
import { quotedInSpec } from '../../plan/spec.js';
import { parseValues } from '../values.js';
import type { SearchSpace } from './climb.js';

/** A side that could be entered. */
export interface Candidate {
  readonly members: readonly Build[];
  readonly strategy: string;
}

/** Every legal side of one size, with each of some strategies. */
export class Sides implements SearchSpace<Candidate> {
  /** An upper bound where the game has further rules of legality. */
  readonly size: number;
  private readonly traits: readonly Trait[];
  private readonly keys = new WeakMap<Candidate, string>();

  constructor(
    private readonly space: BuildSpace,
    private readonly teamSize: number,
    private readonly strategies: readonly string[],
  ) {
    this.traits = (space.traits ?? []).filter(({ dormant }) => !dormant);
    const builds = this.traits.reduce((count, { values }) => count * values.length, new StatSpreads(space).count);
    this.size = builds ** teamSize * strategies.length;
  }

  keyOf(candidate: Candidate): string {
    const key = this.keys.get(candidate) ?? JSON.stringify([candidate.strategy, candidate.members]);
    this.keys.set(candidate, key);
    return key;
  }

  kindOf({ members, strategy }: Candidate): string {
    return JSON.stringify([strategy, members.map((build) => JSON.stringify(build)).sort()]);
  }

  familyOf({ members, strategy }: Candidate): string {
    return JSON.stringify([strategy, members.map((build) => this.traits.map(({ key }) => build[key])).sort()]);
  }

  /** A side as a candidate, if it is one of these. */
  admit(members: readonly Build[], strategy: string): Candidate[] {
    const keys = [...this.space.stats, ...this.traits].map(({ key }) => key);
    const builds = members.map((member) => Object.fromEntries(keys.map((key) => [key, member[key]])));
    const fits = builds.length === this.teamSize && builds.every((build) => this.isLegal(build));
    return fits && this.strategies.includes(strategy) ? [{ members: builds, strategy }] : [];
  }

  all(): Candidate[] {
    const builds = this.traits
      .reduce<Build[]>(
        (partial, { key, values }) => partial.flatMap((build) => values.map((value) => ({ ...build, [key]: value }))),
        everySpread(this.space, Infinity) ?? [],
      )
      .filter((build) => this.isLegal(build));
    const teams = range(this.teamSize).reduce<Build[][]>(
      (partial) => partial.flatMap((team) => builds.map((build) => [...team, build])),
      [[]],
    );
    return teams.flatMap((members) => this.strategies.map((strategy) => ({ members, strategy })));
  }

  /** Half are teams of clones, which differ more from each other than mixed teams do, and so show what matters. */
  draw(count: number, dice: Dice): Candidate[] {
    const builds = this.drawBuilds(count, dice);
    if (builds.length === 0) return [];
    return range(count).map((place) => ({
      members: range(this.teamSize).map((member) =>
        place < builds.length && (member === 0 || place % 2 === 0) ? builds[place] : pickOne(dice, builds),
      ),
      strategy: pickOne(dice, this.strategies),
    }));
  }

  /** One member changes, alone or with his clones; or he copies a team-mate, or swaps places with the first. */
  neighbours({ members, strategy }: Candidate): Candidate[] {
    const same = (a: Build, b: Build): boolean => JSON.stringify(a) === JSON.stringify(b);
    const teams = members.flatMap((member, place) => {
      if (members.findLastIndex((other) => same(other, member)) !== place) return [];
      return [
        ...[...this.near(member), ...members].flatMap((build) => [
          members.with(place, build),
          members.map((other) => (same(other, member) ? build : other)),
        ]),
        members.with(0, member).with(place, members[0]),
      ];
    });
    return [
      ...teams.map((team) => ({ members: team, strategy })),
      ...this.strategies.map((other) => ({ members, strategy: other })),
    ];
  }

  /** Points are there to be spent, so where some may be left over, most of a sample spends them all. */
  private drawBuilds(count: number, dice: Dice): Build[] {
    const { space } = this;
    const { budget } = space;
    const allSpent = budget?.spendAll === false ? { ...space, budget: { ...budget, spendAll: true } } : undefined;
    const spenders = allSpent === undefined ? [] : sampleBuilds(allSpent, Math.floor(0.9 * count), dice);
    return [...spenders, ...sampleBuilds(space, count - spenders.length, dice)];
  }

  /** One point or as many as possible go from one stat to another, or are spent or dropped; or a trait changes. */
  private near(build: Build): Build[] {
    const { stats } = this.space;
    const now = build as Stats;
    const transfers = stats.flatMap((from) =>
      stats.flatMap((to) => {
        const most = from === to ? 0 : Math.min(now[from.key] - from.min, to.max - now[to.key]);
        const amounts = most === 0 ? [] : [1, most];
        return amounts.map((points) => ({ [from.key]: now[from.key] - points, [to.key]: now[to.key] + points }));
      }),
    );
    const singles = stats.flatMap(({ key, min, max }) =>
      [min, now[key] - 1, now[key] + 1, max].map((value) => ({ [key]: value })),
    );
    const picks = this.traits.flatMap(({ key, values }) => values.map((value) => this.pick(build, key, value)));
    return [...transfers, ...singles, ...picks]
      .map((edit) => ({ ...build, ...edit }))
      .filter((each) => this.isLegal(each));
  }

  /** Among traits that must differ, whichever had the value takes the old one. */
  private pick(build: Build, key: string, value: string): Build {
    const { distinct = [] } = this.space;
    const holder = distinct.includes(key) ? distinct.find((other) => build[other] === value) : undefined;
    return { [holder ?? key]: build[key], [key]: value };
  }

  private isLegal(build: Build): boolean {
    const offered = this.traits.every(({ key, values }) => values.includes(String(build[key])));
    return offered && !faultIn(this.space, build as Stats) && !repeatIn(this.space, build);
  }
}

/** The builds that an `--only KEY=VALUES` leaves. */
export function narrow(space: BuildSpace, line: string): BuildSpace {
  const where = `--only ${line}`;
  const [, name, given] = /^\s*([^=]*?)\s*=(.+)$/s.exec(line) ?? [];
  if (!name) refuse(where, 'write it as KEY=VALUES, with a stat or a trait and 1..3 or a,b,c');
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
      refuse(where, `${stat.key} takes one whole number or a range, within ${stat.min}..${stat.max}`);
    }
    return { ...space, stats: stats.map((each) => (each === stat ? { ...stat, min, max } : each)) };
  }
  const keys = [...stats, ...live].map(({ key }) => key);
  if (trait === undefined) refuse(where, unknown('stat or trait', name, keys));
  const stray = values.find((value) => !trait.values.some((valid) => same(value, valid)));
  if (stray !== undefined) refuse(where, unknown(trait.key, String(stray), trait.values));
  const kept = trait.values.filter((valid) => values.some((value) => same(value, valid)));
  return { ...space, traits: traits.map((each) => (each === trait ? { ...trait, values: kept } : each)) };
}

/** A side as `--entrant` takes it, without what is so by default. */
export function shortSpec({ members, strategy }: Entrant, { space, role, teamSize }: Casting): string {
  const written = members.map((member) => {
    const stats = Object.fromEntries(space.stats.map(({ key }) => [key, member[key] as number]));
    const traits = (space.traits ?? []).filter((trait) => member[trait.key] !== usualValue(trait, stats));
    // A member with no stats must still be written as something.
    const shown = space.stats.length === 0 ? (space.traits ?? []) : [...space.stats, ...traits];
    return shown.map(({ key }) => `${key}=${quotedInSpec(String(member[key]))}`).join(',');
  });
  const clones = new Set(written).size === 1 && members.length === countRange(teamSize).default;
  const team = clones ? written[0] : written.join('+');
  const named = team === '' || strategy !== defaultStrategyOf(role);
  return [team, named ? `strategy=${quotedInSpec(strategy)}` : ''].filter(Boolean).join(',');
}
