// What an overlay or a `--set` may do to a card list: change cells, add or remove rows, or give a whole new list.
import { ROW_NAME } from '../base/card-lists.js';
import { refuse } from '../base/errors.js';
import { isMapValue, type KeyPath, pathOf, type Tree, valueAt } from '../base/key-paths.js';
import { quoted } from '../base/notes.js';
import { advice, nearest, unknown } from '../base/suggestions.js';
import { type CardList, checkedCell, checkRowName, tableOf } from '../files/card-list.js';

/** The layer of the rules that made an edit. */
export interface Editor {
  where(path: KeyPath): string;
  sets(path: KeyPath): boolean;
  /** For a single setting: the path that it names. */
  readonly path?: readonly string[];
}

/** A card list once a layer has been laid over it, checked, and as a map again. */
export function editedList(list: CardList, before: unknown, after: unknown, editor: Editor): Tree {
  const where = editor.where(list.path);
  if (!Array.isArray(after) && !isMapValue(after))
    refuse(where, `${list.key} must be a map of the rows to change, or a list of all its rows`);
  const table = Array.isArray(after) ? replaced(list, after, editor) : merged(list, Object(before), after, editor);
  if (Object.keys(table).length === 0) refuse(where, `${list.key} would have no rows`);
  return table;
}

function replaced(list: CardList, rows: readonly unknown[], editor: Editor): Tree {
  const named = rows.map((row, place) => {
    const at = (...keys: string[]): string => editor.where([...list.path, place, ...keys]);
    const { [ROW_NAME]: name, ...cells } = isMapValue(row) ? row : ({} as Tree);
    if (typeof name !== 'string' && typeof name !== 'number')
      refuse(at(), `each row in a list of ${list.key} needs a "${ROW_NAME}"`);
    return { name: `${name}`, where: at(), cells: checkedRow(list, `${name}`, cells, at) };
  });
  return tableOf(named, list.key);
}

function merged(list: CardList, before: Tree, after: Tree, editor: Editor): Tree {
  const rows = Object.entries(after).flatMap(([name, row]) => {
    const isNew = !Object.hasOwn(before, name);
    if (!isNew && row === before[name]) return [[name, row]];
    const at = (...keys: string[]): string => editor.where([...list.path, name, ...keys]);
    if (isNew) checkNewRow(list, name, row, Object.keys(before), editor);
    if (row === null) return [];
    if (!isMapValue(row)) refuse(at(), `${list.key}.${name} must be a map of its columns, or null to remove it`);
    return [[name, checkedRow(list, name, row, at)]];
  });
  return Object.fromEntries(rows);
}

/** A misspelt name must not add a card, so a new one has to be given whole. */
function checkNewRow(list: CardList, name: string, row: unknown, known: readonly string[], editor: Editor): void {
  const { key, path } = list;
  const where = editor.where([...path, name]);
  const columns = Object.keys(list.columns);
  const hint = advice(name, known);
  const noRow = `${key} has no row ${quoted(name)}${hint}`;
  if (row === null) refuse(where, noRow);
  const toAdd = `${noRow}${hint.endsWith('?') ? '' : '.'} To add it, give`;
  const isOneCell = (editor.path?.length ?? 0) > path.length + 1;
  if (isOneCell || columns.some((column) => valueAt(row, [column]) === undefined))
    refuse(where, `${toAdd} the whole row: {${columns.map((column) => `${column}: …`).join(', ')}}`);
  // With one column, a whole row looks just like a change.
  const meant = columns.length === 1 && editor.path === undefined ? nearest(name, known) : undefined;
  if (meant !== undefined && !editor.sets([...path, meant])) refuse(where, `${toAdd} both`);
  checkRowName(name, key, where);
}

function checkedRow({ key, columns }: CardList, name: string, row: Tree, at: (column: string) => string): Tree {
  const stray = Object.keys(row).find((column) => !Object.hasOwn(columns, column));
  if (stray !== undefined) refuse(at(stray), `${key}.${name} has an ${unknown('column', stray, Object.keys(columns))}`);
  const cells = Object.entries(columns).map(([column, kind]) => [
    column,
    checkedCell(valueAt(row, [column]), kind, `${key}.${name}.${column}`, at(column)),
  ]);
  return Object.fromEntries(cells);
}

/** The path that a key stands for, if it is within a card list. A name may have dots, even one that is not there. */
export function pathInList(key: string, lists: readonly CardList[], rules: unknown): string[] | undefined {
  const list = lists.find((each) => key.startsWith(`${each.key}.`));
  if (list === undefined) return undefined;
  const [table, rest] = [valueAt(rules, list.path), key.slice(list.key.length + 1)];
  const [, name, column] = /^(.+)\.([^.]+)$/s.exec(rest) ?? [];
  const isCell = column !== undefined && Object.hasOwn(list.columns, column.trim());
  const known = pathOf(table, rest);
  const isSlip = valueAt(table, known.slice(0, 1)) !== undefined && known.length <= 2;
  const keys = isCell ? [name, column] : isSlip ? known : [rest];
  return [...list.path, ...keys.map((each) => each.trim())];
}
