import { range } from '../../api/dice.js';
import type { Plan } from '../../plan/plan.js';
import { lossColumn } from '../../results/bans.js';
import { type Batch, type Column, DRAW, scoreOf, seatColumn, UNFINISHED } from '../../results/columns.js';
import { meanLabel } from '../format.js';

export const SCORE = 'score';
export const UNFINISHED_SHARE = 'unfinished';

/** A figure that is the mean of one value from each game, so that its values are independent. */
interface SeriesName {
  /** As its place in `sim run --json`: `measures.attacks`, `shares.finish.pin`. */
  readonly name: string;
  readonly label: string;
  /** A `score`, a `share` or a score `when` a flag is true is from 0 to 1. A `worth` is a difference of scores. */
  readonly kind: 'score' | 'share' | 'mean' | 'when' | 'worth';
}

export interface Series extends SeriesName {
  /** Whether each entrant has its own, from the games that it was in. */
  readonly perEntrant: boolean;
  /** The values of a batch: a column for each seat if `perEntrant`, and otherwise one. NaN is no value. */
  read(batch: Batch): Column[];
  /** Where a game's value is a mean over only some of its sides: how much each game counts, if not all count 1. */
  weigh?(batch: Batch): Column | undefined;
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
      overField(
        plan,
        { name: `fieldMeasures.${measure.name}`, label: `${meanLabel(measure)}, ${perSide}`, kind: 'mean' },
        (batch) => bySeat(batch, measure.name, plan.seats),
      ),
    ),
  ];
}

/** For each flag, the score of a side of the field in the games where it was true of that side. */
export function flagSeries(plan: Plan): Series[] {
  const flags = plan.description.seatMeasures.filter(({ kind }) => kind === 'flag');
  return flags.map(({ name, label }) =>
    overField(plan, { name: `scoreWhen.${name}`, label: `Score when “${label}” is true`, kind: 'when' }, (batch) =>
      bySeat(batch, name, plan.seats).map((flagged, seat) =>
        scoresIn(batch, seat).map((score, row) => (flagged[row] === 1 ? score : NaN)),
      ),
    ),
  );
}

/** What each of the plan's bans costs. */
export function worthSeries({ bans }: Plan): Series[] {
  return (bans?.each ?? []).map(({ options: [label] }, place) =>
    perGame(
      { name: `${WORTH}${label}`, label: worthLabel(label), kind: 'worth' },
      ({ columns }) => columns[lossColumn(place)],
    ),
  );
}

export const WORTH = 'worth.';
export const worthLabel = (option: string): string => `Worth of “${option}”`;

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

/** A game's value is the mean over those of the field's sides that have one. */
function overField(plan: Plan, names: SeriesName, valuesIn: (batch: Batch) => Column[]): Series {
  const { entrants, seats } = plan;
  const field = entrants.filter(({ against }) => !against).length;
  const fieldSeats = field < entrants.length ? 1 : seats;
  const known = new WeakMap<Batch, { means: Column; weights: Column | undefined }>();
  const readAll = (batch: Batch): { means: Column; weights: Column | undefined } => {
    const means = new Float64Array(batch.count);
    let absent: Float64Array | undefined;
    const places = bySeat(batch, 'entrant', seats);
    valuesIn(batch).forEach((values, seat) => {
      const seated = places[seat];
      for (let row = 0; row < means.length; row++) {
        if (seated[row] >= field) continue;
        if (!Number.isNaN(values[row])) means[row] += values[row];
        else {
          absent ??= new Float64Array(batch.count);
          absent[row]++;
        }
      }
    });
    for (let row = 0; row < means.length; row++) means[row] /= fieldSeats - (absent === undefined ? 0 : absent[row]);
    const read = { means, weights: absent?.map((sides) => 1 - sides / fieldSeats) };
    known.set(batch, read);
    return read;
  };
  const readOnce = (batch: Batch): ReturnType<typeof readAll> => known.get(batch) ?? readAll(batch);
  return { ...perGame(names, (batch) => readOnce(batch).means), weigh: (batch) => readOnce(batch).weights };
}
