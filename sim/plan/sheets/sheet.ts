import { existsSync } from 'node:fs';
import { extname } from 'node:path';
import { InputError } from '../../engine/errors.js';
import { parseYaml } from '../files.js';
import { LIMITS } from '../limits.js';
import { withCommas } from '../numbers.js';
import { asTyped, readText, visible } from '../text.js';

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
  /** Why it cannot be read, which matters only if it is wanted. It then has no more than its first rows. */
  readonly fault?: string | undefined;
}

/** Stands for a formula that was saved without its result. */
export const NO_RESULT = '#FORMULA!';

const WORKBOOKS = ['.xlsx', '.xlsm', '.xls', '.ods'];
const SEPARATED = ['.csv', '.tsv'];
const OTHER_SPREADSHEETS = ['.xlsb', '.numbers'];

export const formatOf = (file: string): string => extname(file).toLowerCase();

export const isWorkbook = (file: string): boolean => WORKBOOKS.includes(formatOf(file));

/** Splits `FILE#Sheet`, unless that is a file's whole name. */
export function splitSheet(given: string): { file: string; sheet?: string } {
  const [, file, sheet] = /^(.*?\.(?:xls[xm]?|ods|[ct]sv))#([^/\\]*)$/i.exec(given) ?? [];
  return file === undefined || existsSync(given) ? { file: given } : { file, sheet };
}

/** Whether a file holds tables rather than YAML or JSON. A kind of spreadsheet that we cannot read is refused. */
export function isSheetFile(given: string): boolean {
  const { file } = splitSheet(given);
  const format = formatOf(file);
  if (OTHER_SPREADSHEETS.includes(format)) refuse(file, `${format} cannot be read; save it as .xlsx or .csv`);
  if (format === '.txt') return existsSync(file) && !isYaml(readText(file));
  return isWorkbook(file) || SEPARATED.includes(format);
}

/** A spreadsheet saves its text as .txt, and so does an editor in which someone wrote YAML, sound or not. */
function isYaml(text: string): boolean {
  try {
    return typeof parseYaml('', text).value === 'object';
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return /:\s/.test(text) && !/\S\t/.test(text);
  }
}

export function refuse(where: string, cause: string): never {
  throw new InputError(`${where}: ${cause}`);
}

export function sizeFault(rows: number, columns: number): string | undefined {
  const most = LIMITS.table;
  if (rows > most.rows) return `there are over ${withCommas(most.rows)} rows`;
  return columns > most.columns ? `there are over ${withCommas(most.columns)} columns` : undefined;
}

export function checkSize(where: string, rows: number, columns: number): void {
  const fault = sizeFault(rows, columns);
  if (fault !== undefined) refuse(where, fault);
}

export function textOf(cell: Cell | undefined): string {
  return typeof cell === 'object' ? cell.date : String(cell ?? '');
}

/** Without the spaces around it, even the invisible ones that come with pasting. */
export function tidy(text: string): string {
  return visible(
    asTyped(text)
      .replace(/[\u200b\u2060\ufeff]/g, '')
      .trim(),
  );
}

export function filledCells({ cells }: Row): Cell[] {
  return cells.filter((cell) => cell !== '');
}
