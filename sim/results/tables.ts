// The one description of a run's tables. The recorder, the Arrow files, the queue and SQL all follow from it.
import { range } from '../api/dice.js';
import type { Plan } from '../plan/plan.js';
import { bans } from './bans.js';
import type { Batch, Column, ColumnGroup, Relation, SqlColumn, StoredColumn, View } from './columns.js';
import { seatColumn } from './columns.js';
import { actions, comeback, measures, results } from './game-columns.js';
import { titles } from './titles.js';

/** Their order is part of the run format, so a new group goes last. One that a plan has no use for gives `{}`. */
export const COLUMN_GROUPS: readonly ((plan: Plan) => ColumnGroup)[] = [
  results,
  measures,
  actions,
  comeback,
  titles,
  bans,
];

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
  readonly views: ReadonlyMap<string, View>;
  /** `games` with every seat's columns beside it (`entrant_0`, `result_0`), so that no question needs a join. */
  readonly wide: View;
  /** `wide` with the stored columns of further tables too (`title0_round3`). */
  readonly widest: View;
}

/** `fractional` names the columns that some part stores as float64. */
export function sqlTablesOf({ plan, fractional }: { plan: Plan; fractional: readonly string[] }): SqlTables {
  const groups = groupsOf(plan);
  const inAnySeat = fractional.map((name) => name.replace(/_\d+$/, ''));
  const games = groups.flatMap((group) => group.games ?? asStored(group.perGame, fractional, (name) => name));
  const seats = groups.flatMap((group) => group.seats ?? asStored(group.perSeat, inAnySeat, seatColumn));
  const own = seats.filter(({ name }) => name !== 'seat' && name !== 'opponent');
  const beside = (seat: number): SqlColumn[] =>
    own.map(({ name, type, values }) => ({ name: seatColumn(name, seat), type, values: (all) => values(all, seat) }));
  const wide = (): SqlColumn[] => [...games, ...range(plan.seats).flatMap(beside)];
  const further = (): SqlColumn[] => groups.flatMap((group) => asStored(group.further, fractional, (name) => name));
  const relations = new Map<string, () => Relation>([
    ['games', () => ({ passes: 1, columns: games })],
    ['seats', () => ({ passes: plan.seats, columns: seats })],
    ['wide', () => ({ passes: 1, columns: wide() })],
    ['widest', () => ({ passes: 1, columns: [...wide(), ...further()] })],
    ...groups.flatMap((group) => Object.entries(group.relations ?? {})),
  ]);
  const select = `* REPLACE (${games.flatMap(({ name, shownAs }) => (shownAs ? `${shownAs} AS ${name}` : []))})`;
  const views = new Map<string, View>([
    ['games', { select, from: 'games' }],
    ['seats', { select: '*', from: 'seats' }],
    ...groups.flatMap((group) => Object.entries(group.views ?? {})),
  ]);
  return { relations, views, wide: { select, from: 'wide' }, widest: { select, from: 'widest' } };
}

/** Whole numbers are all INTEGER, however narrowly they are stored, so that `hits - 5` cannot overflow. */
function asStored(stored: ColumnGroup['perGame'], fractional: readonly string[], key: typeof seatColumn): SqlColumn[] {
  return (stored ?? []).map(({ name, kind, type, categories }) => {
    const number = type === 'float64' || fractional.includes(name) ? 'DOUBLE' : 'INTEGER';
    const values = (batch: Batch, seat: number): Column => batch.columns[key(name, seat)];
    return { name, type: kind === 'flag' ? 'BOOLEAN' : (categories ?? number), values };
  });
}
