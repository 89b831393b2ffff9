// Which options are rows of a table in the rules, such as the cards of a card list.
import type { ListedRules } from '../base/card-lists.js';
import { isMapValue, type Tree } from '../base/key-paths.js';

export interface Row {
  readonly name: string;
  /** Its rules key: `cards.Battle Pod`. */
  readonly key: string;
  readonly values: Tree;
}

/** A map of rows by their names, or a list of rows that have a `name`. */
export interface RulesTable {
  readonly key: string;
  readonly rows: readonly Row[];
}

export function tablesIn(rules: unknown, key = ''): RulesTable[] {
  if (typeof rules !== 'object' || rules === null) return [];
  const entries = Object.entries(rules).map(([part, values]) => ({ part, key: key ? `${key}.${part}` : part, values }));
  const rows = entries.flatMap(({ part, ...row }) => {
    const name = Array.isArray(rules) ? row.values?.name : part;
    return isMapValue(row.values) && typeof name === 'string' ? { name, ...row } : [];
  });
  const below = entries.flatMap((entry) => tablesIn(entry.values, entry.key));
  return key !== '' && rows.length > 1 && rows.length === entries.length ? [{ key, rows }, ...below] : below;
}

/** Options that are named alike after the rows of one table: `Sparrow`, `Heron`; or `buy Sparrow`, `buy Heron`. */
export interface Family {
  readonly table: RulesTable;
  /** What comes before each row's name. */
  readonly prefix: string;
  /** By label, for the rows that are among the options. */
  readonly rows: ReadonlyMap<string, Row>;
}

export function familiesOf(rules: unknown, labels: readonly string[]): Family[] {
  return tablesIn(rules).flatMap((table) => {
    const byName = new Map(table.rows.map((row) => [row.name, row]));
    const byPrefix = new Map<string, Map<string, Row>>();
    for (const label of labels) {
      // The longest name wins, so that `Great Dragon` is not taken for a `Dragon`.
      const starts = [0, ...[...label.matchAll(/ /g)].map(({ index }) => index + 1)];
      const start = starts.find((at) => byName.has(label.slice(at)));
      if (start === undefined) continue;
      const prefix = label.slice(0, start);
      byPrefix.set(prefix, (byPrefix.get(prefix) ?? new Map()).set(label, byName.get(label.slice(start))));
    }
    return [...byPrefix].flatMap(([prefix, rows]) => (rows.size > 1 ? { table, prefix, rows } : []));
  });
}

/** Where most of a list of cards, or of things with a cost, are options, the rest are options that were never on offer. */
export function neverOffered({ rules, cardLists = [] }: ListedRules, labels: readonly string[]): string[] {
  const families = familiesOf(rules, labels);
  const unseen = families.flatMap(({ table, prefix, rows }) => {
    const met = new Set(families.flatMap((each) => (each.table === table ? [...each.rows.values()] : [])));
    const isLargest = families.every((each) => each.table !== table || each.rows.size <= rows.size);
    const isList = cardLists.some(({ key }) => key === table.key) || costColumnOf(table) !== undefined;
    if (!isList || !isLargest || rows.size < MOST_OF_A_TABLE * table.rows.length) return [];
    return table.rows.filter((row) => !met.has(row)).map(({ name }) => prefix + name);
  });
  return [...new Set(unseen)];
}

const MOST_OF_A_TABLE = 1 / 2;

export const isCost = (column: string): boolean => /^(cost|price)$|^\w+[ _]?(cost|price)$/i.test(column);

/** The column that holds every row's cost, if just one does. */
export function costColumnOf({ rows }: RulesTable): string | undefined {
  const columns = Object.keys(rows[0].values).filter(
    (column) => isCost(column) && rows.every(({ values }) => typeof values[column] === 'number'),
  );
  return columns.length === 1 ? columns[0] : columns.find((column) => /^cost$/i.test(column));
}

/** The rules key of the row that an option is named after, if there is one. */
export function rowKeyOf(rules: unknown, label: string): string | undefined {
  const rows = tablesIn(rules).flatMap((table) => table.rows.filter(({ name }) => ` ${label}`.endsWith(` ${name}`)));
  return rows.sort((a, b) => b.name.length - a.name.length)[0]?.key;
}
