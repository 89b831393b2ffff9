import { extname } from 'node:path';
import { InputError } from '../../engine/errors.js';
import { LIMITS } from '../limits.js';
import { withCommas } from '../numbers.js';
import { asTyped } from '../text.js';

/** An empty cell is `''`. Only a workbook has other cells than text. */
export type Cell = string | number | boolean | { readonly date: string };

export interface Row {
  readonly cells: readonly Cell[];
  /** The file and the line, or the file, the sheet and the row. */
  readonly where: string;
}

/** A CSV or TSV file, or one sheet of a workbook. */
export interface Sheet {
  readonly file: string;
  /** Only in a workbook. */
  readonly name?: string;
  readonly where: string;
  readonly rows: readonly Row[];
}

const SHEET_FORMATS = ['.csv', '.tsv', '.xlsx'];
const OTHER_SPREADSHEETS = ['.xls', '.xlsb', '.xlsm', '.ods', '.numbers'];

export const formatOf = (file: string): string => extname(file).toLowerCase();

/** Whether a file holds tables rather than YAML or JSON. A kind of spreadsheet that we cannot read is refused. */
export function isSheetFile(file: string): boolean {
  const format = formatOf(file);
  if (OTHER_SPREADSHEETS.includes(format)) refuse(file, `${format} cannot be read; save it as .xlsx or .csv`);
  return SHEET_FORMATS.includes(format);
}

export function refuse(where: string, cause: string): never {
  throw new InputError(`${where}: ${cause}`);
}

export function checkSize(where: string, rows: number, columns: number): void {
  const most = LIMITS.table;
  if (rows > most.rows) refuse(where, `there are over ${withCommas(most.rows)} rows`);
  if (columns > most.columns) refuse(where, `there are over ${withCommas(most.columns)} columns`);
}

export function textOf(cell: Cell | undefined): string {
  return typeof cell === 'object' ? cell.date : String(cell ?? '');
}

/** Without the spaces around it, even the invisible ones that come with pasting. */
export function tidy(text: string): string {
  return asTyped(text)
    .replace(/[\u200b\u2060\ufeff]/g, '')
    .trim();
}

export function filledCells({ cells }: Row): Cell[] {
  return cells.filter((cell) => cell !== '');
}
