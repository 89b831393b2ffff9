import { range } from '../../api/dice.js';
import type { Plan } from '../../plan/plan.js';
import { type Batch, type Column, DRAW, scoreOf, seatColumn, UNFINISHED } from '../../results/columns.js';
import { meanLabel } from '../format.js';

export const SCORE = 'score';
export const UNFINISHED_SHARE = 'unfinished';

/** A figure that is the mean of one value from each game, so that its values are independent. */
interface SeriesName {
  /** As its place in `sim run --json`: `measures.attacks`, `shares.finish.pin`. */
  readonly name: string;
  readonly label: string;
  /** A `score` or a `share` is from 0 to 1. */
  readonly kind: 'score' | 'share' | 'mean';
}

export interface Series extends SeriesName {
  /** Whether each entrant has its own, from the games that it was in. */
  readonly perEntrant: boolean;
  /** The values of a batch: a column for each seat if `perEntrant`, and otherwise one. */
  read(batch: Batch): Column[];
}

function scoresIn({ columns, count }: Batch, seat: number): Column {
  const [results, top, scores] = [columns[seatColumn('result', seat)], columns.top, new Float64Array(count)];
  for (let row = 0; row < count; row++) scores[row] = scoreOf(results[row], top[row]);
  return scores;
}

/** 1 where any of the columns has the code. */
function whereAny(columns: readonly Column[], code: number): Column {
  const found = new Uint8Array(columns[0].length);
  for (const codes of columns) for (let row = 0; row < codes.length; row++) found[row] |= +(codes[row] === code);
  return found;
}

const bySeat = ({ columns }: Batch, name: string, seats: number): Column[] =>
  range(seats).map((seat) => columns[seatColumn(name, seat)]);

function perGame(names: SeriesName, read: (batch: Batch) => Column): Series {
  return { ...names, perEntrant: false, read: (batch) => [read(batch)] };
}

/** Who wins: each entrant's score, each seat's where they take turns, and how games end. */
export function outcomeSeries({ seats, description }: Plan): Series[] {
  const score: Series = {
    name: SCORE,
    label: 'Score',
    kind: 'score',
    perEntrant: true,
    read: (batch) => range(seats).map((seat) => scoresIn(batch, seat)),
  };
  const seatScores = range(description.fixedSeats || seats === 1 ? 0 : seats).map((seat) =>
    perGame({ name: `seats.${seat}`, label: `Seat ${seat}`, kind: 'score' }, (batch) => scoresIn(batch, seat)),
  );
  const ending = (name: string, label: string, result: number): Series =>
    perGame({ name, label, kind: 'share' }, (batch) => whereAny(bySeat(batch, 'result', seats), result));
  const categories = description.measures.flatMap(({ name, label, categories: all = [] }) =>
    all.map((category, code) =>
      perGame({ name: `shares.${name}.${category}`, label: `${label}: ${category}`, kind: 'share' }, ({ columns }) =>
        whereAny([columns[name]], code),
      ),
    ),
  );
  const endings = [ending('draws', 'Draws', DRAW), ending(UNFINISHED_SHARE, 'Unfinished', UNFINISHED)];
  return [score, ...seatScores, ...endings, ...categories];
}

/** How games play: each measure of a game, and each measure of a side as a mean over the field's seats. */
export function measureSeries(plan: Plan): Series[] {
  const { measures, seatMeasures } = plan.description;
  const perSide = plan.entrants.some(({ against }) => against) ? 'per side of the field' : 'per side';
  return [
    ...measures
      .filter(({ kind }) => kind === 'number')
      .map(({ name, label }) =>
        perGame({ name: `measures.${name}`, label, kind: 'mean' }, ({ columns }) => columns[name]),
      ),
    ...seatMeasures.map((measure) =>
      perGame(
        { name: `fieldMeasures.${measure.name}`, label: `${meanLabel(measure)}, ${perSide}`, kind: 'mean' },
        (batch) => meanOverField(plan, batch, measure.name),
      ),
    ),
  ];
}

/** Each measure of a side, for each entrant. */
export function entrantSeries({ seats, description }: Plan): Series[] {
  return description.seatMeasures.map((measure) => ({
    name: `entrants.${measure.name}`,
    label: meanLabel(measure),
    kind: 'mean',
    perEntrant: true,
    read: (batch) => bySeat(batch, measure.name, seats),
  }));
}

function meanOverField({ entrants, seats }: Plan, batch: Batch, name: string): Column {
  const field = entrants.filter(({ against }) => !against).length;
  const fieldSeats = field < entrants.length ? 1 : seats;
  const means = new Float64Array(batch.count);
  const places = bySeat(batch, 'entrant', seats);
  bySeat(batch, name, seats).forEach((values, seat) => {
    const seated = places[seat];
    for (let row = 0; row < means.length; row++) if (seated[row] < field) means[row] += values[row];
  });
  for (let row = 0; row < means.length; row++) means[row] /= fieldSeats;
  return means;
}
