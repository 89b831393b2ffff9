import type { AnyRole, RulesDefinition } from '../../api/definition.js';
import { ROW_NAME } from '../../base/card-lists.js';
import { isMapValue, type Tree, valueAt } from '../../base/key-paths.js';
import { loose } from '../../base/suggestions.js';
import type { CardList } from '../card-list.js';
import { exampleAmong } from './sheet.js';

/** The column of a table of bands that says where each starts. */
export const FROM = 'from';

/** The table of all the values that are in no other. */
export const SETTINGS = { name: 'settings', key: ['key', 'setting', 'rule'], value: 'value' } as const;

export const ROSTER_SHEET = 'roster';

/** The sheets that a workbook's rules leave to its roster. */
export function rosterSheetNames({ sideNoun = 'team', builds, furtherKeys }: AnyRole): string[] {
  const plurals = [sideNoun, builds?.noun ?? 'player', 'entrant'].map((noun) => `${noun}s`);
  return [ROSTER_SHEET, ...plurals, ...Object.keys(furtherKeys?.tables ?? {})];
}

/** How one of a game's tables lies on a sheet, as told from its default rules. */
export interface TableShape {
  readonly key: string;
  readonly path: readonly string[];
  /**
   * - `rolls`: a map with a row for each number of a run, such as 2 to 12.
   * - `named`: any other map.
   * - `bands`: a list whose rows each hold `from` one whole number up to the next row's.
   * - `list`: any other list.
   */
  readonly kind: 'rolls' | 'named' | 'bands' | 'list';
  /** The heading of the column that says which row is which. A plain list has none. */
  readonly rowHeading: string | undefined;
  /** The other columns, each with a value of its kind. */
  readonly columns: ReadonlyMap<string, unknown>;
  readonly rows: readonly string[];
  /** For bands: where the first starts. */
  readonly firstStart: unknown;
  /** For a card list, whose rows are named, and are all replaced by those of a file. */
  readonly list?: CardList;
}

const USUAL_ROW_HEADINGS = { rolls: ['roll', 'row'], named: ['name', 'row'], bands: ['range', 'row'], list: [] };

export function tableShapes(
  defaults: unknown,
  rowHeadings: RulesDefinition<unknown>['rowHeadings'] = {},
  lists: readonly CardList[] = [],
): TableShape[] {
  return tablesIn(defaults, lists).flatMap(({ key, rows, columns }): TableShape | [] => {
    const path = key.split('.');
    const list = lists.find((each) => each.key === key);
    if (list !== undefined) {
      const examples = new Map(columns.map((column) => [column, valueAt(defaults, [...path, rows[0], column])]));
      return { key, path, kind: 'named', rowHeading: ROW_NAME, columns: examples, rows, firstStart: undefined, list };
    }
    const table = valueAt(defaults, path) as Tree | Tree[] | undefined;
    // Headings that are figures, or alike, could not be told from the rows or from each other.
    const headings = new Set(columns.map(loose).filter((heading) => /\p{L}/u.test(heading)));
    if (table === undefined || headings.size < columns.length) return [];

    const cellsOf = (column: string): unknown[] => rows.map((row) => valueAt(table, [row, column]));
    const kind = kindOf(table, rows, columns.length > 1 ? cellsOf(FROM) : []);
    const free = USUAL_ROW_HEADINGS[kind].find((heading) => !headings.has(heading));
    if (kind !== 'list' && free === undefined) return [];
    const others = columns.filter((column) => kind !== 'bands' || column !== FROM);
    return {
      key,
      path,
      kind,
      rowHeading: free && (Object.hasOwn(rowHeadings, key) ? rowHeadings[key] : free),
      columns: new Map(others.map((column) => [column, exampleAmong(cellsOf(column))])),
      rows,
      firstStart: cellsOf(FROM)[0],
    };
  });
}

export function risesInWholes(values: readonly unknown[]): values is number[] {
  return values.every((value, place) => Number.isInteger(value) && !(Number(value) <= Number(values[place - 1])));
}

function kindOf(table: Tree | Tree[], rows: readonly string[], starts: readonly unknown[]): TableShape['kind'] {
  if (Array.isArray(table)) return starts.length > 0 && risesInWholes(starts) ? 'bands' : 'list';
  const lowest = Math.min(...rows.map(Number));
  return Number.isInteger(lowest) && rows.every((_, place) => rows.includes(`${lowest + place}`)) ? 'rolls' : 'named';
}

/** A part of the rules whose rows all have the same few keys. A cell's key is `key.row.column`. */
export interface RulesTable {
  readonly key: string;
  readonly rows: readonly string[];
  readonly columns: readonly string[];
}

/** Finds the parts of the rules that read best as tables. A card list is one even with a single row. */
export function tablesIn(
  node: unknown,
  lists: readonly Pick<CardList, 'key'>[] = [],
  path: readonly string[] = [],
): RulesTable[] {
  if (typeof node !== 'object' || node === null) return [];
  const rows = Object.values(node);
  const columns = isMapValue(rows[0]) ? Object.keys(rows[0]) : [];
  const fits = (row: unknown): boolean =>
    isMapValue(row) &&
    `${Object.keys(row)}` === `${columns}` &&
    Object.values(row).every((cell) => typeof cell !== 'object');
  const hasRows = rows.length > 1 || lists.some(({ key }) => key === path.join('.'));
  const isTable = path.length > 0 && columns.length > 0 && hasRows && rows.every(fits);
  if (isTable) return [{ key: path.join('.'), rows: Object.keys(node), columns }];
  return Object.entries(node).flatMap(([key, child]) => tablesIn(child, lists, [...path, key]));
}
