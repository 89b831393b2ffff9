// Picks out some of a run's games in SQL: those behind a cell or a bar.

import { quotedIdentifier, quotedString } from '@duckdb/node-api';
import { range } from '../api/dice.js';
import { InputError } from '../base/errors.js';
import { named, unknown } from '../base/suggestions.js';
import type { TitlesDescription } from '../plan/description.js';
import type { Plan } from '../plan/plan.js';
import { type RESULTS, seatColumn } from '../results/columns.js';
import { claimantsOf, HolderCodes, titleColumn, VACANT } from '../results/titles.js';
import { type Filter, focusOf, narrows, placeOf } from './filter.js';
import { type Holding, isHolding, readHolding } from './titles/holding.js';

export type Result = (typeof RESULTS)[number];

/** Some of a run's games: those behind a cell or a bar. */
export interface Selection extends Filter {
  readonly entrant?: string | undefined;
  /** The entrant's result. */
  readonly result?: Result | undefined;
  /** Lengths from `from`, up to but not including `to`. */
  readonly from?: number | undefined;
  readonly to?: number | undefined;
  /** Values of the game's measures, as `finish=pin`, or who holds a title, as `holdingText` writes it. */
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
  const conditions = having.map((text) =>
    isHolding(text) ? holdingCondition(plan, readHolding(plan, text)) : measureCondition(plan, text),
  );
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

/** As in the title odds, only finished campaigns count. */
function holdingCondition(plan: Plan, { title, round, who }: Holding): string {
  const codes = new HolderCodes(plan.entrants, plan.seats);
  const { rounds } = plan.description.titles as TitlesDescription;
  const [then, atEnd] = [round, rounds].map((each) => quotedIdentifier(titleColumn(title, each)));
  const finished = `${seatField('result', 0)} <> 'unfinished'`;
  if (who[0] === 'nobody') return `${finished} AND ${then} = ${VACANT}`;
  const bySeat = (condition: (seat: number) => string[]): string =>
    `${finished} AND (${range(plan.seats).flatMap(condition).join(' OR ')})`;
  const forSeat = (holder: string, seat: number): string =>
    `${holder} BETWEEN ${codes.codeOf(seat, 0)} AND ${codes.codeOf(seat, codes.slots - 1)}`;
  if (who[0] === 'lastHolder') return `${finished} AND ${then} <> ${VACANT} AND ${then} = ${atEnd}`;
  if (who[0] === 'lastSide') return bySeat((seat) => [`${forSeat(then, seat)} AND ${forSeat(atEnd, seat)}`]);

  const sides = plan.entrants.map(claimantsOf);
  const isMeant = (entrant: number, slot: number): boolean =>
    who[0] === 'build'
      ? sides[entrant][slot]?.build === who[1]
      : entrant === who[1] && (who[0] === 'side' || slot === who[2]);
  const meant = range(codes.slots).map((slot) => range(sides.length).filter((entrant) => isMeant(entrant, slot)));
  return bySeat((seat) =>
    meant.flatMap((places, slot) =>
      places.length === 0
        ? []
        : `${then} = ${codes.codeOf(seat, slot)} AND enum_code(${seatField('entrant', seat)}) IN (${places})`,
    ),
  );
}
