// Sheets, rows and cells, and how a cell reads as text, a number, a flag or a range.

import { existsSync } from 'node:fs';
import { extname } from 'node:path';
import { InputError, orRefusal, refuse } from '../../base/errors.js';
import { isMapValue } from '../../base/key-paths.js';
import { LIMITS } from '../../base/limits.js';
import { withCommas } from '../../base/numbers.js';
import { parseYaml } from '../data-files.js';
import { asTyped, readText, visible } from '../text.js';

/** An empty cell is `''`. Only a workbook has other cells than text. */
export type SheetCell = string | number | boolean | { readonly date: string };

export interface Row {
  readonly cells: readonly SheetCell[];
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
  const source = orRefusal(() => parseYaml('', text));
  return source instanceof InputError ? /:\s/.test(text) && !/\S\t/.test(text) : typeof source.value === 'object';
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

export function textOf(cell: SheetCell | undefined): string {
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

export function filledCells({ cells }: Row): SheetCell[] {
  return cells.filter((cell) => cell !== '');
}

const FORMULA_FAULT = /^#(N\/A|NAME\?|DIV\/0!|(REF|VALUE|NUM|NULL|SPILL|CALC)!)$/;

const NUMBER = /^[+-]?(\d+([.,]\d*)?|[.,]\d+)(e[+-]?\d+)?$/i;
const GROUPED = /^[+-]?[1-9]\d{0,2}([ '’.,])\d{3}(?:\1\d{3})*(?:(?!\1)[.,]\d+)?$/;
/** A thousand in one country, and one in another. */
export const EITHER_WAY = /^[+-]?[1-9]\d{0,2}[.,]\d{3}$/;

const MONTH = '(jan|ene|gen|f[eé][bv]|m[aä]r|mrz|a[pbv]r|ma[iyg]|mei|ju[nil]|aug|a[og]|se[pt]|o[ckut]t|nov|d[eéi][cz])';
const DATE = new RegExp(
  `^(\\d{1,4}([-/.])\\d{1,2}\\2\\d{1,4}\\b.*|\\d{1,2}/\\d{1,2}|\\d{1,2}[-./ ]+${MONTH}.*|${MONTH}\\p{L}*[-./ ]+\\d.*)$`,
  'iu',
);

// A spreadsheet saves TRUE and FALSE in its own language.
const YES = /^(yes|y|true|t|x|1|on|[*✓✔☑✅]\ufe0f?|ja|oui|s[ií]|wahr|waar|vrai|vero|verdadero|verdadeiro)$/iu;
const NO = /^(|no|n|false|f|0|off|[-–—☐]|nein|nee|non|falsch|onwaar|faux|falso)$/iu;

/** With one kind of dash, and without the apostrophe that keeps a number as text. */
function plainFigures(cell: SheetCell): string {
  return textOf(cell)
    .normalize('NFKC')
    .replace(/^'/, '')
    .replace(/[‐-―−]/g, '-');
}

const isDate = (cell: SheetCell): boolean => typeof cell === 'object' || DATE.test(textOf(cell));

function refuseDate(cell: SheetCell, subject: string, where: string): never {
  const advice = 'a spreadsheet makes one of a range such as 2-3, so write "2 to 3", or format the column as text';
  return refuse(where, `${subject} is a date (${textOf(cell)}); ${advice}`);
}

/** A cell as text. `subject` is what messages call it. */
export function textIn(cell: SheetCell, subject: string, where: string): string {
  if (typeof cell === 'object') refuseDate(cell, subject, where);
  if (cell === NO_RESULT) refuse(where, `${subject} is a formula with no result; open the file and save it again`);
  const text = textOf(cell);
  return FORMULA_FAULT.test(text) ? refuse(where, `${subject} is a formula that gives ${text}`) : text;
}

/** Takes out the marks between thousands where they can be nothing else: `1 200`, `1,200.5` and `1.200.000`. */
function withoutGroups(text: string): string {
  const mark = GROUPED.exec(text)?.[1];
  return mark === undefined || EITHER_WAY.test(text) ? text : text.replaceAll(mark, '');
}

/** A cell as a number. One that is no number stays as it is, for the game to refuse in its own words. */
export function numberIn(cell: SheetCell, subject: string, where: string): SheetCell {
  if (typeof cell === 'number' || typeof cell === 'boolean') return cell;
  if (isDate(cell)) refuseDate(cell, subject, where);
  const text = withoutGroups(plainFigures(textIn(cell, subject, where)));
  if (EITHER_WAY.test(text)) {
    const [whole, decimal] = [text.replace(/[.,]/, ''), `${text.replace(',', '.')}0`.replace(/\.?0{2,}$/, '')];
    refuse(where, `${subject} is ${text}, which can be read two ways; write ${whole} or ${decimal}`);
  }
  return NUMBER.test(text) ? Number(text.replace(',', '.')) + 0 : cell;
}

/** What a cell says as a flag, if it is one. An empty cell is no. */
export function flagIn(cell: SheetCell): boolean | undefined {
  const text = textOf(cell).replace(/^([01])[.,]0+$/, '$1');
  return YES.test(text) ? true : NO.test(text) ? false : undefined;
}

/** A cell as the kind of value that `example` is. With no example, as what it looks like. */
export function valueIn(cell: SheetCell, example: unknown, subject: string, where: string): unknown {
  if (typeof example === 'boolean') return flagIn(cell) ?? textIn(cell, subject, where);
  if (cell === '') return typeof example === 'string' ? '' : refuse(where, `${subject} is empty`);
  if (typeof example === 'number') return numberIn(cell, subject, where);
  const text = textIn(cell, subject, where);
  if (typeof example === 'string') return text;
  if (/^[[{"]|^null$/.test(text)) return parseYaml(where, text.replaceAll('\n', ' ')).value;
  if (isMapValue(example)) return text;
  if (!Array.isArray(example))
    return /^(true|false|yes|no)$/i.test(text) ? flagIn(cell) : numberIn(cell, subject, where);
  return text.split(text.includes(';') ? ';' : ',').map((written, place) => {
    const [item, like] = [written.trim(), exampleAmong(example)];
    // More likely a comma too many than an empty text.
    if (item === '' && typeof like === 'string' && !example.includes('')) refuse(where, `${subject}.${place} is empty`);
    return valueIn(item, like, `${subject}.${place}`, where);
  });
}

/** One of some values, if they are all of a kind. */
export function exampleAmong(values: readonly unknown[]): unknown {
  return values.every((value) => typeof value === typeof values[0]) ? values[0] : undefined;
}

/** The numbers that a row is for. An open end is infinite. */
export interface Span {
  readonly low: number;
  readonly high: number;
  /** Whether it was written as one number. */
  readonly single: boolean;
  readonly where: string;
}

const N = '([+-]?\\d{1,15})(?:[.,]0{1,2})?';
const form = (pattern: string): RegExp => new RegExp(`^(?:${pattern})$`, 'i');

const FORMS: readonly (readonly [RegExp, (first: number, second: number) => [low: number, high: number]])[] = [
  [form(N), (only) => [only, only]],
  [form(`${N} ?(?:-|to|\\.{2,3}) ?${N}`), (low, high) => [low, high]],
  [form(`${N} ?(?:\\+|(?:or|and) (?:more|over|up|above|higher))`), (low) => [low, Infinity]],
  [form(`(?:>=|≥) ?${N}`), (low) => [low, Infinity]],
  [form(`(?:>|over) ?${N}`), (below) => [below + 1, Infinity]],
  [form(`${N} (?:or|and) (?:less|fewer|under|below|lower)`), (high) => [-Infinity, high]],
  [form(`(?:<=|≤|up to) ?${N}`), (high) => [-Infinity, high]],
  [form(`(?:<|under) ?${N}`), (above) => [-Infinity, above - 1]],
];

export const isSpan = (text: string): boolean => FORMS.some(([pattern]) => pattern.test(text));

/** A spreadsheet's day numbers for the years 2000 to 2099. */
const DAY_NUMBERS = { first: 36_526, last: 73_050 };

export function spanIn(cell: SheetCell, subject: string, where: string): Span {
  if (isDate(cell)) refuseDate(cell, subject, where);
  const text = plainFigures(textIn(cell, subject, where)).replace(/\s+/g, ' ');
  if (text === '') refuse(where, `${subject} is empty`);
  for (const [pattern, ends] of FORMS) {
    const match = pattern.exec(text);
    if (match === null) continue;
    const [low, high] = ends(Number(match[1]), Number(match[2]));
    if (low > high) refuse(where, `${subject} is ${text}, which runs backwards`);
    return { low, high, single: pattern === FORMS[0][0], where };
  }
  return refuse(where, `${subject} must be a whole number or a range such as 2-3 or 12+, not "${text}"`);
}

const between = (low: number, high: number): string => (low === high ? `${low}` : `${low} to ${high}`);

/** Sorts rows by their spans, which must cover every number from `lowest` to `highest`, and none twice. */
export function inOrder<T extends Span>(spans: readonly T[], lowest: number, highest: number, table: string): T[] {
  const sorted = spans.toSorted((a, b) => a.low - b.low || 0);
  const last = sorted[sorted.length - 1];
  const leaps = sorted.length > 1 && last.low > sorted[sorted.length - 2].high + 1;
  if (leaps && last.single && last.low >= DAY_NUMBERS.first && last.low <= DAY_NUMBERS.last)
    refuseDate(`day number ${last.low}`, `a row of ${table}`, last.where);

  let next = lowest;
  sorted.forEach(({ low, high, where }, place) => {
    if (place > 0 && low < next) refuse(where, `${table} has two rows for ${Number.isFinite(low) ? low : high}`);
    if (low > next) refuse(where, `${table} has no row for ${between(next, low - 1)}`);
    next = high + 1;
  });
  if (last.high >= highest) return sorted;
  const advice = `${next} or more; write the last as ${last.low}+`;
  return refuse(last.where, `${table} has no row for ${highest === Infinity ? advice : between(next, highest)}`);
}
