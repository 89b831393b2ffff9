// The dashboard's questions that need single games rather than totals, asked in SQL.

import { quotedIdentifier } from '@duckdb/node-api';
import { range } from '../api/dice.js';
import { ownCategories } from '../plan/description.js';
import type { Stretch } from '../plan/shard.js';
import { type Mean, type Moments, meanOf, pooled, type Rate, rateOf } from '../stats/intervals.js';
import { withDatabase } from '../store/database.js';
import type { StoredRun } from '../store/runs.js';
import { wideGames } from '../store/tables.js';
import { type Filter, placeOf } from './filter.js';
import { conditionOf, lengthField, type Result, type Selection, seatField } from './selection.js';

const rowsOf = <Row>(run: StoredRun, sql: string): Promise<Row[]> =>
  withDatabase([run], (database) => database.rows(sql) as Promise<Row[]>);

const PAGE = 20;

export interface FoundGame {
  readonly game: number;
  /** By seat. */
  readonly entrants: readonly string[];
  readonly outcome: 'decided' | 'drawn' | 'unfinished';
  readonly winner: string | null;
  readonly length: number | null;
}

export interface FoundGames {
  readonly games: readonly FoundGame[];
  /** The game that the next page starts with, if there is one. */
  readonly next: number | null;
}

/** A page of the games in a selection, in order, from game `start` on. It reads no further than it must. */
export async function findGames(run: StoredRun, selection: Selection, start = 0): Promise<FoundGames> {
  const { plan } = run.manifest;
  const sql = `SELECT game, [${range(plan.seats).map((seat) => seatField('entrant', seat))}] AS entrants, outcome, winner,
      ${plan.description.length === undefined ? 'NULL' : lengthField(plan)} AS length
    FROM ${wideGames(run)} WHERE game >= ${start} AND ${conditionOf(plan, selection)} LIMIT ${PAGE + 1}`;
  const found = await rowsOf<FoundGame>(run, sql);
  return { games: found.slice(0, PAGE), next: found[PAGE]?.game ?? null };
}

/** The results that some side of a run has had. */
export async function resultsIn(run: StoredRun): Promise<Result[]> {
  const bySeat = range(run.manifest.plan.seats).map((seat) => seatField('result', seat));
  const sql = `SELECT DISTINCT unnest([${bySeat}]) AS result FROM (SELECT DISTINCT ${bySeat} FROM ${wideGames(run)})`;
  return (await rowsOf<{ result: Result }>(run, sql)).map(({ result }) => result);
}

const MOST_BINS = 48;
/** The longest games, up to this share, go in the last bin, so that one marathon does not squash the rest. */
const TAIL = 0.001;

/** The games that last from `from`, up to but not including `to`. All bins are as wide, but for the last. */
export interface LengthBin extends Rate, Stretch {}

/** Empty if the game has no measure of length. */
export async function lengthsOf(run: StoredRun, filter: Filter = {}): Promise<LengthBin[]> {
  const { plan } = run.manifest;
  if (plan.description.length === undefined) return [];
  const sql = `SELECT floor(${lengthField(plan)}) AS length, count(*) AS games
    FROM ${wideGames(run)} WHERE ${conditionOf(plan, filter)} GROUP BY 1 ORDER BY 1`;
  return binned(await rowsOf(run, sql));
}

function binned(rows: readonly { length: number; games: number }[]): LengthBin[] {
  if (rows.length === 0) return [];
  const total = rows.reduce((sum, { games }) => sum + games, 0);
  const [shortest, longest] = [rows[0].length, rows[rows.length - 1].length];
  let longer = total;
  const { length: usualLongest } = rows.find(({ games }) => {
    longer -= games;
    return longer <= TAIL * total;
  }) as (typeof rows)[number];
  const width = Math.ceil((usualLongest - shortest + 1) / MOST_BINS);
  const last = Math.floor((usualLongest - shortest) / width);
  const counts = range(last + 1).fill(0);
  for (const { length, games } of rows) counts[Math.min(last, Math.floor((length - shortest) / width))] += games;
  return counts.map((count, bin) => {
    const from = shortest + bin * width;
    return { from, to: bin === last ? Math.max(from + width, longest + 1) : from + width, ...rateOf(count, total) };
  });
}

/** How one entrant wins and loses. */
export interface Endings {
  readonly entrant: string;
  /** For each measure with categories: the share of the entrant's games with each result and category. */
  readonly ways: readonly (Rate & { readonly measure: string; readonly category: string; readonly result: Result })[];
  /** How long its wins and its losses last; `null` if the game has no measure of length. */
  readonly lengths: Readonly<Record<'win' | 'loss', Mean & { readonly games: number }>> | null;
}

interface Group extends Moments {
  readonly place: number;
  readonly result: Result;
  readonly categories: readonly string[];
}

export async function endingsOf(run: StoredRun, labels: readonly string[]): Promise<Endings[]> {
  const { plan } = run.manifest;
  const places = labels.map((label) => placeOf(plan, label));
  const measures = ownCategories(plan.description);
  const timed = plan.description.length !== undefined;
  const bySeat = (field: (seat: number) => string): string => `unnest([${range(plan.seats).map(field)}])`;
  const categories = measures.map((_, index) => `category${index}`);
  const fields = [
    `${bySeat((seat) => `enum_code(${seatField('entrant', seat)})`)} AS place`,
    `${bySeat((seat) => seatField('result', seat))} AS result`,
    `${timed ? lengthField(plan) : 0}::DOUBLE AS length`,
    ...measures.map(({ name }, index) => `${quotedIdentifier(name)} AS ${categories[index]}`),
  ];
  const sql = `SELECT place, result, [${categories.map((each) => `${each}::VARCHAR`)}] AS categories,
      count(*) AS count, sum(length) AS sum, sum(length * length) AS squares
    FROM (SELECT ${fields} FROM ${wideGames(run)})
    WHERE place IN (${places}) GROUP BY ${['place', 'result', ...categories]}`;
  const groups = await rowsOf<Group>(run, sql);

  return places.map((place, pick) => {
    const own = groups.filter((group) => group.place === place);
    const ending = (result: Result): Group[] => own.filter((group) => group.result === result);
    const lengthOf = (result: Result): Mean & { games: number } => {
      const lengths = pooled(ending(result));
      return { games: lengths.count, ...meanOf(lengths) };
    };
    const ways = measures.flatMap(({ name, categories: all = [] }, index) =>
      (['win', 'draw', 'loss'] as const).flatMap((result) =>
        all.map((category) => {
          const { count } = pooled(ending(result).filter((group) => group.categories[index] === category));
          return { measure: name, category, result, ...rateOf(count, pooled(own).count) };
        }),
      ),
    );
    return { entrant: labels[pick], ways, lengths: timed ? { win: lengthOf('win'), loss: lengthOf('loss') } : null };
  });
}
