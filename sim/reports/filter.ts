import { range } from '../api/dice.js';
import { InputError } from '../base/errors.js';
import { unknown } from '../base/suggestions.js';
import type { Plan } from '../plan/plan.js';
import { type Batch, type Column, newColumn, seatColumn, typeOf } from '../results/columns.js';
import { withAny } from '../results/recorded.js';
import { readBatches } from '../store/arrow-read.js';
import type { StoredRun } from '../store/runs.js';
import { tallyRun } from './report.js';
import { namesIn } from './shown-names.js';
import { Tally } from './tally.js';

/** Narrows a run to the entrants that play one strategy, to the games against one opponent, or both. */
export interface Filter {
  readonly strategy?: string | undefined;
  readonly opponent?: string | undefined;
}

/** A filter as places in the plan. A game passes if it seats one of `field`, and the opponent if there is one. */
interface Focus {
  readonly field: readonly number[];
  readonly opponent: number | undefined;
}

export const narrows = ({ strategy, opponent }: Filter): boolean => strategy !== undefined || opponent !== undefined;

/** By its label, or by the name that it is shown under. */
export function placeOf(plan: Plan, label: string): number {
  const labels = plan.entrants.map((entrant) => entrant.label);
  const place = (labels.includes(label) ? labels : namesIn(plan)).indexOf(label);
  if (place < 0) throw new InputError(unknown('entrant', label, labels));
  return place;
}

export function focusOf(plan: Plan, filter: Filter): Focus {
  const opponent = filter.opponent === undefined ? undefined : placeOf(plan, filter.opponent);
  const whole = range(plan.entrants.length).filter((place) => !plan.entrants[place].against);
  const strategies = [...new Set(whole.map((place) => plan.entrants[place].strategy))];
  if (filter.strategy !== undefined && !strategies.includes(filter.strategy)) {
    throw new InputError(unknown('strategy', filter.strategy, strategies));
  }
  const plays = (place: number): boolean => [undefined, plan.entrants[place].strategy].includes(filter.strategy);
  const field = whole.filter((place) => place !== opponent && plays(place));
  if (field.length === 0) throw new InputError(`these filters leave nobody to play against ${filter.opponent}`);
  return { field, opponent };
}

/** Counts the games that pass a filter. Entrants that it leaves out count as opponents of those that it keeps. */
export function tallyFiltered(run: StoredRun, filter: Filter): Tally {
  if (!narrows(filter)) return tallyRun(run);
  const { plan } = run.manifest;
  const focus = focusOf(plan, filter);
  const entrants = plan.entrants.map((entrant, place) => ({ ...entrant, against: !focus.field.includes(place) }));
  const tally = new Tally({ ...plan, entrants });
  for (const batch of readBatches(run)) tally.add(keepRows(batch, passingRows(batch, plan, focus)));
  return tally;
}

function passingRows({ columns, count }: Batch, { seats, entrants }: Plan, { field, opponent }: Focus): number[] {
  const seated = range(seats).map((seat) => columns[seatColumn('entrant', seat)]);
  const inField = entrants.map((_, place) => field.includes(place));
  const rows: number[] = [];
  for (let row = 0; row < count; row++) {
    let hasField = false;
    let hasOpponent = opponent === undefined;
    for (let seat = 0; seat < seats; seat++) {
      hasField ||= inField[seated[seat][row]];
      hasOpponent ||= seated[seat][row] === opponent;
    }
    if (hasField && hasOpponent) rows.push(row);
  }
  return rows;
}

function keepRows({ first, columns, recorded = [] }: Batch, rows: readonly number[]): Batch {
  const kept = Object.entries(columns).map(([name, column]): [string, Column] => {
    const values = newColumn(typeOf(column), rows.length);
    for (let row = 0; row < rows.length; row++) values[row] = column[rows[row]];
    return [name, values];
  });
  const keptRecorded = withAny(rows.filter((row) => row < recorded.length).map((row) => recorded[row]));
  return { first, count: rows.length, columns: Object.fromEntries(kept), ...keptRecorded };
}
