import { csvFormatRows } from 'd3-dsv';

/** Text that a spreadsheet would run as a formula. A leading apostrophe keeps it text. */
export const FORMULA_START = /^\s*[=+\-@]|^[\t\r]/;

export const asSpreadsheetText = (text: string): string => (FORMULA_START.test(text) ? `'${text}` : text);

/** Every digit that a number has. Past 2^53, `String` would make up zeros for those that it leaves out. */
export const numberInFull = (value: number): string =>
  Math.abs(value) > Number.MAX_SAFE_INTEGER ? value.toExponential() : String(value);

function field(value: unknown): string {
  if (value === null || value === undefined) return '';
  if (typeof value === 'number' || typeof value === 'boolean') return String(value);
  return asSpreadsheetText(typeof value === 'string' ? value : JSON.stringify(value));
}

/** Without it, Excel reads UTF-8 in the machine's old encoding, and garbles ×, – and é. */
const BYTE_ORDER_MARK = '\uFEFF';

/** Rows to follow those of `csvOf`. */
export function csvLines(rows: readonly (readonly unknown[])[]): string {
  return `${csvFormatRows(rows.map((row) => row.map(field)))}\n`;
}

/** A small table as CSV, for a spreadsheet to open. The first row is its header. */
export function csvOf(rows: readonly (readonly unknown[])[]): string {
  return BYTE_ORDER_MARK + csvLines(rows);
}
