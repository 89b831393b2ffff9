// The groups of columns that make up the tables `games` and `seats`.
import type { CategoryMeasure, Comeback, FlagMeasure, NumberMeasure, Outcome } from '../api/contract.js';
import { range } from '../api/dice.js';
import { RunError } from '../base/errors.js';
import { comebackReader } from '../engine/comeback.js';
import { narrowestType, ownMeasures } from '../plan/description.js';
import type { Plan } from '../plan/plan.js';
import type { Batch, Column, ColumnGroup, Reader, SqlColumn } from './columns.js';
import { computed, DRAW, RESULTS, scoreOf, seatColumn, UNFINISHED, WIN } from './columns.js';

const OUTCOMES = ['decided', 'drawn', 'unfinished'];
/** Stands for NULL in `winner_seat`. */
const NOBODY = -1;

/** Who sat where, and how they did. `top` is how many sides won or drew. */
export function results({ seats, entrants }: Plan): ColumnGroup {
  const labels = entrants.map(({ label }) => label);
  const stored = (name: string) => (batch: Batch, seat: number) => batch.columns[seatColumn(name, seat)];
  const bySeat = (batch: Batch, name: string): Column[] => range(seats).map((seat) => stored(name)(batch, seat));
  const outcomes = (batch: Batch): Column => {
    const all = bySeat(batch, 'result');
    return computed(batch, (row) => (all[0][row] === UNFINISHED ? 2 : +all.some((result) => result[row] === DRAW)));
  };
  const winnerSeats = (batch: Batch): Column => {
    const [all, { top }] = [bySeat(batch, 'result'), batch.columns];
    return computed(batch, (row) => (top[row] === 1 ? all.findIndex((result) => result[row] === WIN) : NOBODY));
  };
  const winners = (batch: Batch): Column => {
    const [won, seated] = [winnerSeats(batch), bySeat(batch, 'entrant')];
    return computed(batch, (row) => (won[row] === NOBODY ? 0 : seated[won[row]][row]));
  };
  const scores = (batch: Batch, seat: number): Column => {
    const [own, { top }] = [stored('result')(batch, seat), batch.columns];
    return computed(batch, (row) => scoreOf(own[row], top[row]));
  };
  const opponents: SqlColumn['values'] = (batch, seat) => stored('entrant')(batch, 1 - seat);
  return {
    perGame: [{ name: 'top', type: 'uint8', codes: seats + 1, reader: () => topReader(seats) }],
    perSeat: [
      {
        name: 'entrant',
        type: narrowestType(0, entrants.length - 1),
        codes: entrants.length,
        reader: (source) => (_state, seat) => source.lineup[seat],
      },
      { name: 'result', type: 'uint8', categories: RESULTS, reader: () => readResult },
    ],
    games: [
      { name: 'outcome', type: OUTCOMES, values: outcomes },
      { name: 'winner', type: labels, values: winners, shownAs: `CASE WHEN winner_seat <> ${NOBODY} THEN winner END` },
      { name: 'winner_seat', type: 'INTEGER', values: winnerSeats, shownAs: `nullif(winner_seat, ${NOBODY})` },
    ],
    seats: [
      { name: 'seat', type: 'INTEGER', values: (batch, seat) => new Uint8Array(batch.count).fill(seat) },
      { name: 'entrant', type: labels, values: stored('entrant') },
      ...(seats === 2 ? [{ name: 'opponent', type: labels, values: opponents }] : []),
      { name: 'result', type: RESULTS, values: stored('result') },
      { name: 'score', type: 'DOUBLE', values: scores },
    ],
  };
}

/** It is the first column to be read, so no other reader meets a faulty outcome. */
function topReader(seats: number): Reader {
  return (_state, _seat, outcome) => {
    if (outcome === undefined) return 0;
    let found = 0;
    for (let seat = 0; seat < seats; seat++) found += inTop(outcome, seat);
    if (found === outcome.top.length) return found;
    throw new RunError(`the outcome ${JSON.stringify(outcome)} repeats a seat, or names one that is not at the table`);
  };
}

const readResult: Reader = (_state, seat, outcome) =>
  outcome === undefined ? UNFINISHED : inTop(outcome, seat) * (outcome.drawn ? DRAW : WIN);

/** 1 or 0, by arithmetic, as no processor could predict a branch here. */
function inTop({ top }: Outcome, seat: number): number {
  let found = 0;
  for (let place = 0; place < top.length; place++) found |= +(top[place] === seat);
  return found;
}

/** What the game declares in `measures` and `seatMeasures`. */
export function measures({ description }: Plan): ColumnGroup {
  return {
    perGame: ownMeasures(description).map((measure) => ({
      ...measure,
      reader: ({ game: { measures = {} } }) => measureReader(measure.name, measures[measure.name]),
    })),
    perSeat: description.seatMeasures
      .filter(({ kind, behind }) => kind !== 'action' && !behind)
      .map((measure) => ({
        ...measure,
        reader: ({ game: { seatMeasures = {} } }) => measureReader(measure.name, seatMeasures[measure.name]),
      })),
  };
}

type Measure = NumberMeasure<unknown> | CategoryMeasure<unknown> | FlagMeasure<unknown>;

function measureReader(name: string, measure: Measure): Reader {
  if (!('categories' in measure)) return 'flag' in measure ? flagReader(measure) : measure.of;
  return (state, seat) => {
    const category = measure.of(state, seat);
    const code = measure.categories.indexOf(category);
    if (code < 0) throw new RunError(`the measure ${name} gave "${category}", which is not one of its categories`);
    return code;
  };
}

function flagReader(flag: Pick<FlagMeasure<unknown>, 'of'>): Reader {
  return (state, seat) => (flag.of(state, seat) ? 1 : 0);
}

/** How often each side made each of the choices in the game's `actions`. */
export function actions({ description }: Plan): ColumnGroup {
  const counted = description.seatMeasures.filter(({ kind }) => kind === 'action');
  const countReader =
    (counts: Int32Array, action: number, kinds: number): Reader =>
    (_state, seat) =>
      counts[seat * kinds + action];
  return {
    perSeat: counted.map((measure, action) => ({
      ...measure,
      reader: ({ table }) => countReader(table.actionCounts, action, counted.length),
    })),
  };
}

/** How the sides that fell behind finished, and which they were. An older run may lack the second. */
export function comeback({ seats, description }: Plan): ColumnGroup {
  if (description.comeback === undefined) return {};
  return {
    perGame: description.measures.slice(-1).map((measure) => ({
      ...measure,
      reader: ({ game }) => comebackReader(game.comeback as Comeback<unknown>, seats),
    })),
    perSeat: description.seatMeasures
      .filter(({ behind }) => behind)
      .map((flag) => ({
        ...flag,
        reader: ({ game }) => flagReader({ of: (game.comeback as Comeback<unknown>).behind }),
      })),
  };
}
