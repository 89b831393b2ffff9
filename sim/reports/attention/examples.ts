// One game that shows a concern. It reads only as far as the first, and needs no database.
import { range } from '../../api/dice.js';
import type { TitlesDescription } from '../../plan/description.js';
import type { Plan } from '../../plan/plan.js';
import { type Batch, RESULTS, seatColumn } from '../../results/columns.js';
import { HolderCodes, titleColumn, VACANT } from '../../results/titles.js';
import { readBatches } from '../../store/arrow-read.js';
import type { StoredRun } from '../../store/runs.js';
import { type Filter, focusOf, placeOf } from '../filter.js';
import type { Games } from './concern.js';

/** The number of the first of some games that passes a filter, if there is one. */
export function firstGameOf(run: StoredRun, games: Games, filter: Filter = {}): number | undefined {
  for (const batch of readBatches(run)) {
    const fits = testOf(run.manifest.plan, games, filter, batch);
    for (let row = 0; row < batch.count; row++) if (fits(row)) return batch.first + row;
  }
  return undefined;
}

function testOf(plan: Plan, games: Games, filter: Filter, { columns }: Batch): (row: number) => boolean {
  const { entrant, seat, flag, result, title, to } = games;
  const { field, opponent } = focusOf(plan, { ...filter, opponent: games.opponent ?? filter.opponent });
  const seats = range(plan.seats);
  const sides = entrant === undefined ? (seat === undefined ? field : undefined) : [placeOf(plan, entrant)];
  const cell = (name: string, at: number, row: number): number => columns[seatColumn(name, at)][row];
  const codes = new HolderCodes(plan.entrants, plan.seats);
  const holds = (at: number, row: number): boolean => {
    const { names, rounds } = plan.description.titles as TitlesDescription;
    const holder = columns[titleColumn(names.indexOf(title as string), rounds)][row];
    return holder !== VACANT && codes.seatOf(holder) === at;
  };
  const isTheSide = (at: number, row: number): boolean =>
    (seat ?? at) === at &&
    (sides?.includes(cell('entrant', at, row)) ?? true) &&
    (result === undefined || RESULTS[cell('result', at, row)] === result) &&
    (flag === undefined || cell(flag, at, row) === 1) &&
    (title === undefined || holds(at, row));
  const seatsOneOf = (places: readonly number[], row: number): boolean =>
    seats.some((at) => places.includes(cell('entrant', at, row)));
  return (row) =>
    seats.some((at) => isTheSide(at, row)) &&
    seatsOneOf(field, row) &&
    (opponent === undefined || seatsOneOf([opponent], row)) &&
    (to === undefined || columns[plan.description.length as string][row] < to);
}
