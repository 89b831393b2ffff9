// How a game names a spreadsheet as one of its rules tables. Nothing is read here: that waits until a run is planned.
import { InputError } from '../base/errors.js';

/** What a column holds. A list gives the words that its cells may have. */
export type ColumnKind = 'number' | 'text' | 'flag' | 'dice' | readonly string[];

export type SheetColumns = Readonly<Record<string, ColumnKind>>;

type CellOf<Kind> = Kind extends readonly (infer Word)[]
  ? Word
  : Kind extends 'number'
    ? number
    : Kind extends 'flag'
      ? boolean
      : string;

export type SheetRow<Columns> = { -readonly [Column in keyof Columns]: CellOf<Columns[Column]> };

/** What `sheet` was given, not yet checked. */
export interface SheetCall {
  readonly file: unknown;
  readonly columns: unknown;
}

/** Registered, since a program may hold another copy of the package than the one that plays. */
const CALL = Symbol.for('balancelab.sheet');

/**
 * A table of the rules that is kept in a CSV file or, as `book.xlsx#Cards`, in a workbook, found from the game file's
 * folder. In the rules that a game is given, it is a map from each row's name to these columns, in the sheet's order.
 */
export function sheet<const Columns extends SheetColumns>(
  file: string,
  columns: Columns,
): Record<string, SheetRow<Columns>> {
  // Otherwise code that looked inside would find an empty table, and play on with it.
  const tooSoon = (): never => {
    const advice = 'put it in "rules" as it is, and read its rows from the rules that start and step are given';
    throw new InputError(`sheet(${JSON.stringify(file)}) has no rows until a run is planned; ${advice}`);
  };
  const call: SheetCall = { file, columns };
  const get = (_target: object, key: string | symbol): unknown =>
    key === CALL ? call : typeof key === 'symbol' ? undefined : tooSoon();
  return new Proxy({}, { get, ownKeys: tooSoon });
}

/** What a value was made from, if `sheet` made it. */
export function sheetCallOf(value: unknown): SheetCall | undefined {
  return typeof value === 'object' && value !== null ? Reflect.get(value, CALL) : undefined;
}
