import { stringify } from 'csv-stringify/sync';
import { NEEDS_APOSTROPHE } from './read-file.js';
import { EITHER_WAY } from './sheet.js';

/** A range of a table's rows. With no `high` it is open. */
interface Band {
  readonly low: number;
  readonly high: number | undefined;
}

export type WrittenCell = string | number | boolean | Band;

/** A table to be written as a sheet of a workbook, or as a part of a CSV file. */
export interface WrittenTable {
  /** The sheet's name, and the title above the header. */
  readonly name: string;
  /** Whether its header says enough, so that it can be a file's first line. */
  readonly untitled?: boolean;
  readonly header: readonly string[];
  readonly rows: readonly (readonly WrittenCell[])[];
}

/** Tables, and some lines for the reader, which go at the foot. */
export interface WrittenTables {
  readonly comments: readonly string[];
  readonly tables: readonly WrittenTable[];
}

/** `to` joins the ends of a range. */
export function cellText(cell: WrittenCell, to = '-'): string {
  if (typeof cell === 'boolean') return cell ? 'yes' : 'no';
  if (typeof cell === 'number') return EITHER_WAY.test(`${cell}`) ? `${cell}0` : `${cell}`;
  if (typeof cell === 'string') return cell;
  const { low, high } = cell;
  if (high === undefined) return low < 0 ? `${low} or more` : `${low}+`;
  return `${low}${low < 0 ? ' to ' : to}${high}`;
}

/**
 * The tables one under another. CSV cannot mark a cell as text, so a range is `2 to 3`, which no spreadsheet takes for
 * a date, and an apostrophe goes before what would be a formula.
 */
export function asCsv({ comments, tables }: WrittenTables, separator: string): string {
  const field = (cell: WrittenCell): string => {
    const plain = cellText(cell, ' to ');
    return typeof cell !== 'number' && NEEDS_APOSTROPHE.test(plain) ? `'${plain}` : plain;
  };
  // Any separator is quoted, so that a reader cannot take it for the file's own.
  const options = { delimiter: separator, quoted_match: /[\t,;|]/ };
  const parts = tables.map(({ name, header, rows, untitled }) => [...(untitled ? [] : [[name]]), header, ...rows]);
  const rowsText = (rows: WrittenTable['rows']): string => {
    const fields = rows.map((row) => row.map(field));
    return stringify(fields, options);
  };
  const text = [...parts, comments.map((comment) => [`# ${comment}`])].map(rowsText).join('\n');
  // Without a byte-order mark, Excel takes UTF-8 for Windows-1252.
  return /\P{ASCII}/u.test(text) ? `\ufeff${text}` : text;
}
