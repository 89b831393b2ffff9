import { parseYaml } from '../files.js';
import { isMapValue } from '../trees.js';
import { type Cell, NO_RESULT, refuse, textOf } from './sheet.js';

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
export function plainFigures(cell: Cell): string {
  return textOf(cell)
    .normalize('NFKC')
    .replace(/^'/, '')
    .replace(/[‐-―−]/g, '-');
}

export const isDate = (cell: Cell): boolean => typeof cell === 'object' || DATE.test(textOf(cell));

export function refuseDate(cell: Cell, subject: string, where: string): never {
  const advice = 'a spreadsheet makes one of a range such as 2-3, so write "2 to 3", or format the column as text';
  return refuse(where, `${subject} is a date (${textOf(cell)}); ${advice}`);
}

/** A cell as text. `subject` is what messages call it. */
export function textIn(cell: Cell, subject: string, where: string): string {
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
export function numberIn(cell: Cell, subject: string, where: string): Cell {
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
export function flagIn(cell: Cell): boolean | undefined {
  const text = textOf(cell).replace(/^([01])[.,]0+$/, '$1');
  return YES.test(text) ? true : NO.test(text) ? false : undefined;
}

/** A cell as the kind of value that `example` is. With no example, as what it looks like. */
export function valueIn(cell: Cell, example: unknown, subject: string, where: string): unknown {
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
