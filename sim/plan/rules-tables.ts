import { isMapValue } from './trees.js';

/** A part of the rules whose rows all have the same few keys. A cell's key is `key.row.column`. */
export interface RulesTable {
  readonly key: string;
  readonly rows: readonly string[];
  readonly columns: readonly string[];
}

/** Finds the parts of the rules that read best as tables. */
export function tablesIn(node: unknown, path: readonly string[] = []): RulesTable[] {
  if (typeof node !== 'object' || node === null) return [];
  const rows = Object.values(node);
  const columns = isMapValue(rows[0]) ? Object.keys(rows[0]) : [];
  const fits = (row: unknown): boolean =>
    isMapValue(row) &&
    `${Object.keys(row)}` === `${columns}` &&
    Object.values(row).every((cell) => typeof cell !== 'object');
  const isTable = path.length > 0 && columns.length > 0 && rows.length > 1 && rows.every(fits);
  if (isTable) return [{ key: path.join('.'), rows: Object.keys(node), columns }];
  return Object.entries(node).flatMap(([key, child]) => tablesIn(child, [...path, key]));
}
