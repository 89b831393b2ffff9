// Other readings of the rules: which values to move and how far, and a legal plan for each.

import { pickOne } from '../../api/dice.js';
import { refusalOf } from '../../base/errors.js';
import { groupBy, isMapValue, pathOf, valueAt } from '../../base/key-paths.js';
import { SAMPLE_STREAM, SeededDice } from '../../engine/seeded-dice.js';
import type { Plan, PlayRequest, RuleChange } from '../../plan/plan.js';
import { withOrigins } from '../../plan/rules.js';
import { editedPlan, sameField } from '../plans.js';

/** Another way that the values which are ours could have been. */
export interface Reading {
  /** What it does: `pin.*.need up`. */
  readonly name: string;
  /** The key or table that it belongs to, as a sentence calls it: `the pin table`. `null` for a mix of several. */
  readonly part: string | null;
  readonly changes: readonly RuleChange[];
}

/** A number moves by this share of itself, and a whole number by at least 1. */
const STEP = 0.2;
/** A map is a table once it has this many like rows. */
const FEWEST_NAMED_ROWS = 3;

/** The readings that each move one key, or one column of a table. The author's values and the user's are never in one. */
export function singleReadings({ rules, ruleChanges, description }: Plan): Reading[] {
  const ours = withOrigins(rules, description.stated, ruleChanges).filter(({ origin }) => origin === 'ours');
  const columns = groupBy(ours, ({ key }) => columnOf(rules, pathOf(rules, key)));
  return [...columns].flatMap(([column, values]) => {
    const [table, inTable] = [column.split('.*')[0], column.includes('.*')];
    const part = inTable ? `the ${table} table` : column;
    const flips = values
      .filter(({ key, value }) => typeof value === 'boolean' && (!inTable || isAtAnEdge(rules, column, key)))
      .map(({ key, value }) => ({ name: `${key}=${!value}`, part, changes: [{ key, from: value, to: !value }] }));
    // In a table, 0 stands for none.
    const numbers = values.filter(({ value }) => typeof value === 'number' && (!inTable || value !== 0));
    const whole = numbers.every(({ value }) => Number.isInteger(value));
    const shifts = [-1, 1].flatMap((direction) => {
      const changes = numbers.flatMap(({ key, value }) => shift(key, value as number, direction, whole));
      const name = inTable ? `${column} ${direction < 0 ? 'down' : 'up'}` : `${column}=${changes[0]?.to}`;
      return changes.length === 0 ? [] : [{ name, part, changes }];
    });
    return [...flips, ...shifts];
  });
}

/** A number that is not negative is taken to be an amount, which cannot become so. */
function shift(key: string, from: number, direction: number, whole: boolean): RuleChange[] {
  const step = whole ? Math.max(1, Math.round(STEP * Math.abs(from))) : STEP * Math.abs(from);
  const to = Number((from + direction * step).toPrecision(12));
  return to === from || (from >= 0 && to < 0) ? [] : [{ key, from, to }];
}

/** The key with `*` for its row, if it is in a table: a list, a map by numbers, or a map of like rows. */
function columnOf(rules: unknown, path: readonly string[]): string {
  const keysAbove = (depth: number): string[] => Object.keys(valueAt(rules, path.slice(0, depth)) as object);
  const numbered = path.findLastIndex((_, depth) => depth > 0 && keysAbove(depth).every((key) => /^\d+$/.test(key)));
  const named = path.length > 2 && hasLikeRows(valueAt(rules, path.slice(0, -2))) ? path.length - 2 : -1;
  const row = numbered >= 0 ? numbered : named;
  return (row < 0 ? path : path.with(row, '*')).join('.');
}

function hasLikeRows(table: unknown): boolean {
  const shapes = Object.values(table as object).map((row) =>
    isMapValue(row) ? Object.keys(row).sort().join() : undefined,
  );
  return shapes.length >= FEWEST_NAMED_ROWS && shapes.every((shape) => shape !== undefined && shape === shapes[0]);
}

/** In a column of true and false, the doubt is where the one gives way to the other. */
function isAtAnEdge(rules: unknown, column: string, key: string): boolean {
  const [path, depth] = [pathOf(rules, key), column.split('.').indexOf('*')];
  const rows = Object.keys(valueAt(rules, path.slice(0, depth)) as object);
  const place = rows.indexOf(path[depth]);
  const neighbours = [rows[place - 1], rows[place + 1]].filter((row) => row !== undefined);
  return neighbours.some((row) => valueAt(rules, path.with(depth, row)) === !valueAt(rules, path));
}

export interface PlannedReading extends Reading {
  readonly plan: Plan;
}

export interface SkippedReading extends Reading {
  readonly reason: string;
}

type Taken = Pick<PlannedReading, 'changes' | 'plan'>;

/** A mix leaves each part alone this often, in three. */
const LEFT_ALONE = 2;

/** Makes plans of readings, with the same entrants and dice as a request's own. */
export class ReadingPlanner {
  constructor(
    private readonly request: PlayRequest,
    private readonly given: Plan,
  ) {}

  /** Where a whole column cannot move, the cells that can do. */
  async plan(reading: Reading): Promise<PlannedReading | SkippedReading> {
    const whole = await this.attempt(reading.changes);
    if (typeof whole !== 'string') return { ...reading, plan: whole };
    const some =
      reading.changes.length > 1 ? await this.asManyAs(reading.changes.map((change) => [change])) : undefined;
    return some === undefined ? { ...reading, reason: whole } : { ...reading, ...some };
  }

  /** Readings that move many parts at once, each as one of `singles` does. They depend on the seed alone. */
  async mixes(singles: readonly Reading[], count: number): Promise<PlannedReading[]> {
    const parts = [...groupBy(singles, ({ part }) => part).values()];
    const mixes = new Map<string, PlannedReading>();
    for (let draw = 0; mixes.size < count && draw < 10 * count; draw++) {
      const dice = new SeededDice(this.given.seed, 1 + draw, SAMPLE_STREAM);
      const picks = parts.filter(() => dice.roll(3) > LEFT_ALONE).map((readings) => pickOne(dice, readings).changes);
      const mix = await this.asManyAs(picks);
      const mixed = picks.filter(([first]) => mix?.changes.includes(first)).length > 1;
      const id = JSON.stringify(mix?.changes);
      if (mix && mixed && !mixes.has(id)) mixes.set(id, { name: `mix ${mixes.size + 1}`, part: null, ...mix });
    }
    return [...mixes.values()];
  }

  /** Takes each group of changes that is legal along with those taken before it. */
  private async asManyAs(groups: readonly (readonly RuleChange[])[]): Promise<Taken | undefined> {
    const all = await this.attempt(groups.flat());
    if (typeof all !== 'string') return { changes: groups.flat(), plan: all };
    let taken: Taken | undefined;
    for (const group of groups) {
      const changes = [...(taken?.changes ?? []), ...group];
      const plan = await this.attempt(changes);
      if (typeof plan !== 'string') taken = { changes, plan };
    }
    return taken;
  }

  /** A plan, or why there can be none. */
  private async attempt(changes: readonly RuleChange[]): Promise<Plan | string> {
    const { request, given } = this;
    try {
      const plan = await editedPlan(request, given, { set: changes.map(({ key, to }) => `${key}=${to}`) });
      return sameField(request, given, plan) ? plan : 'it would change who plays';
    } catch (error) {
      return refusalOf(error)
        .replace(/^--set [^:]*: /, '')
        .replace(/; choose the field with .*/, '');
    }
  }
}
