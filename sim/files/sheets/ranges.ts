import { isDate, plainFigures, refuse, refuseDate, type SheetCell, textIn } from './sheet.js';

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
