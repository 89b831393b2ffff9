// Picks out some of a run's games in SQL: those behind a cell or a bar.

import { quotedIdentifier, quotedString } from '@duckdb/node-api';
import { range } from '../api/dice.js';
import { InputError } from '../base/errors.js';
import { named, unknown } from '../base/suggestions.js';
import type { Plan } from '../plan/plan.js';
import { type RESULTS, seatColumn } from '../results/columns.js';
import { type Filter, focusOf, narrows, placeOf } from './filter.js';

export type Result = (typeof RESULTS)[number];

/** Some of a run's games: those behind a cell or a bar. */
export interface Selection extends Filter {
  readonly entrant?: string | undefined;
  /** The entrant's result. */
  readonly result?: Result | undefined;
  /** Lengths from `from`, up to but not including `to`. */
  readonly from?: number | undefined;
  readonly to?: number | undefined;
  /** Values of the game's measures, as `finish=pin`. */
  readonly having?: readonly string[] | undefined;
}

export const seatField = (name: string, seat: number): string => quotedIdentifier(seatColumn(name, seat));

/** A selection as an SQL condition on `wideGames`. Entrants go by their places, so no name of theirs enters it. */
export function conditionOf(plan: Plan, selection: Selection): string {
  const { entrant, result, from, to, having = [] } = selection;
  const seated = (places: readonly number[], withResult?: string): string => {
    const bySeat = range(plan.seats).map((seat) => {
      const ended = withResult === undefined ? '' : ` AND ${seatField('result', seat)} = ${quotedString(withResult)}`;
      return `enum_code(${seatField('entrant', seat)}) IN (${places})${ended}`;
    });
    return `(${bySeat.join(' OR ')})`;
  };
  const { field, opponent } = focusOf(plan, selection);
  const conditions = having.map((text) => measureCondition(plan, text));
  if (entrant !== undefined) conditions.push(seated([placeOf(plan, entrant)], result));
  else if (narrows(selection) || result !== undefined) conditions.push(seated(field, result));
  if (opponent !== undefined) conditions.push(seated([opponent]));
  if (from !== undefined) conditions.push(`${lengthField(plan)} >= ${from}`);
  if (to !== undefined) conditions.push(`${lengthField(plan)} < ${to}`);
  return conditions.join(' AND ') || 'true';
}

export function lengthField({ description: { length, title } }: Plan): string {
  if (length === undefined) throw new InputError(`${title} has no measure of length`);
  return quotedIdentifier(length);
}

function measureCondition({ description: { measures } }: Plan, text: string): string {
  const [name, ...rest] = text.split('=');
  const value = rest.join('=');
  const { categories } = named('measure', measures, name);
  if (categories === undefined) {
    if (value === '' || !Number.isFinite(Number(value))) throw new InputError(`${name} is a number, not "${value}"`);
    return `${quotedIdentifier(name)} = ${Number(value)}`;
  }
  if (!categories.includes(value)) throw new InputError(unknown(name, value, categories));
  return `enum_code(${quotedIdentifier(name)}) = ${categories.indexOf(value)}`;
}
