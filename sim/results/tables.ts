// The one description of a run's tables. The recorder, the Arrow files, the queue and SQL all follow from it.
import { range } from '../api/dice.js';
import type { Plan } from '../plan/plan.js';
import type { Batch, ColumnGroup, Relation, SqlColumn, StoredColumn, View } from './columns.js';
import { computed, seatColumn } from './columns.js';
import { actions, comeback, measures, results } from './game-columns.js';
import { titles } from './titles.js';

/** Their order is part of the run format, so a new group goes last. One that a plan has no use for gives `{}`. */
export const COLUMN_GROUPS: readonly ((plan: Plan) => ColumnGroup)[] = [results, measures, actions, comeback, titles];

const groupsOf = (plan: Plan): ColumnGroup[] => COLUMN_GROUPS.map((group) => group(plan));

export interface ColumnLayout extends StoredColumn {
  /** What its reader is given: 0 for a column of the game, and none for one of a further table. */
  readonly seat?: number;
}

/** A plan's columns in stored order: the game's, then each seat's, then those of further tables. */
export function layoutOf(plan: Plan): ColumnLayout[] {
  const groups = groupsOf(plan);
  const all = (part: 'perGame' | 'perSeat' | 'further'): StoredColumn[] =>
    groups.flatMap((group) => group[part] ?? []).map((each) => ({ codes: each.categories?.length, ...each }));
  const perSeat = all('perSeat');
  return [
    ...all('perGame').map((column) => ({ ...column, seat: 0 })),
    ...range(plan.seats).flatMap((seat) =>
      perSeat.map((each) => ({ ...each, name: seatColumn(each.name, seat), seat })),
    ),
    ...all('further'),
  ];
}

/** What SQL makes of a run. */
interface SqlTables {
  readonly relations: ReadonlyMap<string, () => Relation>;
  readonly views: Readonly<Record<string, View>>;
  /** `games` with every seat's columns beside it (`entrant_0`, `result_0`), so that no question needs a join. */
  readonly wide: View;
}

const GAME: SqlColumn = {
  name: 'game',
  type: 'BIGINT',
  values: (batch) => computed(batch, (row) => batch.first + row),
};

/** `fractional` names the columns that some part stores as float64. */
export function sqlTablesOf({ plan, fractional }: { plan: Plan; fractional: readonly string[] }): SqlTables {
  const groups = groupsOf(plan);
  const anySeat = fractional.map((name) => name.replace(/_\d+$/, ''));
  const games = groups.flatMap(
    ({ perGame = [], games }) => games ?? perGame.map((each) => asStored(each, fractional, String)),
  );
  const seats = groups.flatMap(
    ({ perSeat = [], seats }) => seats ?? perSeat.map((each) => asStored(each, anySeat, seatColumn)),
  );
  const besideGame = (seat: number): SqlColumn[] =>
    seats
      .filter(({ name }) => name !== 'seat' && name !== 'opponent')
      .map(({ name, type, values }) => ({
        name: seatColumn(name, seat),
        type,
        values: (batch) => values(batch, seat),
      }));
  const relations = Object.entries<() => Relation>({
    games: () => ({ passes: 1, columns: games }),
    seats: () => ({ passes: plan.seats, columns: seats }),
    wide: () => ({ passes: 1, columns: [...games, ...range(plan.seats).flatMap(besideGame)] }),
    ...Object.assign({}, ...groups.map((group) => group.relations)),
  });
  const numbered = ({ passes, columns }: Relation): Relation => ({ passes, columns: [GAME, ...columns] });
  const replaced = games.flatMap(({ name, shownAs }) => (shownAs === undefined ? [] : `${shownAs} AS ${name}`));
  const select = `* REPLACE (${replaced})`;
  return {
    relations: new Map(relations.map(([name, make]) => [name, () => numbered(make())])),
    views: Object.assign(
      { games: { select, from: 'games' }, seats: { select: '*', from: 'seats' } },
      ...groups.map((group) => group.views),
    ),
    wide: { select, from: 'wide' },
  };
}

/** Whole numbers are all INTEGER, however narrowly they are stored, so that `hits - 5` cannot overflow. */
function asStored(
  { name, kind, type, categories }: StoredColumn,
  fractional: readonly string[],
  storedName: typeof seatColumn,
): SqlColumn {
  const number = type === 'float64' || fractional.includes(name) ? 'DOUBLE' : 'INTEGER';
  const values = (batch: Batch, seat: number) => batch.columns[storedName(name, seat)];
  return { name, type: kind === 'flag' ? 'BOOLEAN' : (categories ?? number), values };
}
