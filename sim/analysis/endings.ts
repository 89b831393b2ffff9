import { quotedIdentifier } from '@duckdb/node-api';
import { range } from '../engine/draw.js';
import type { RESULTS } from '../plan/columns.js';
import { ownCategories } from '../plan/description.js';
import { type Mean, type Moments, meanOf, pooled, type Rate, rateOf } from '../stats/intervals.js';
import { withDatabase } from '../store/database.js';
import type { StoredRun } from '../store/runs.js';
import { wideGames } from '../store/tables.js';
import { placeOf } from './filter.js';
import { lengthField, seatField } from './selection.js';

type Result = (typeof RESULTS)[number];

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
  const groups = (await withDatabase([run], (database) => database.rows(sql))) as unknown as Group[];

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
