// What a card list's names and cells may be, wherever they were written.
import { readNotation } from '../api/notation.js';
import type { ColumnKind, SheetColumns } from '../api/sheet.js';
import { asText, refuse } from '../base/errors.js';
import type { Tree } from '../base/key-paths.js';
import { LIMITS } from '../base/limits.js';
import { quoted } from '../base/notes.js';
import { withCommas } from '../base/numbers.js';
import { advice, shortened, spelt } from '../base/suggestions.js';

/** A table of the rules that a game takes from a sheet. */
export interface CardList {
  readonly key: string;
  readonly path: readonly string[];
  /** From the working folder, with any `#Sheet`. */
  readonly file: string;
  readonly columns: SheetColumns;
}

/** A cell's value as the rules hold it. `subject` is what messages call the cell. */
export function checkedCell(value: unknown, kind: ColumnKind, subject: string, where: string): unknown {
  if (value === undefined) refuse(where, `${subject} is missing`);
  const given = value === null || value === '' ? 'empty' : shortened(asText(value));
  const mustBe = (what: string): never => refuse(where, `${subject} must be ${what}, not ${given}`);
  if (kind === 'number') return Number.isFinite(value) ? value : mustBe('a number');
  if (kind === 'flag') return typeof value === 'boolean' ? value : mustBe('true or false');
  if (kind === 'text') return typeof value === 'string' ? value : mustBe('text');
  const text = typeof value === 'string' || typeof value === 'number' ? `${value}` : undefined;
  if (kind !== 'dice') {
    const word = text === undefined ? undefined : spelt(text, kind);
    const hint = text ? advice(text, kind) : `; choose from ${shortened(kind.join(', '))}`;
    return word ?? refuse(where, `${subject} cannot be ${given}${hint}`);
  }
  const dice = readNotation(text ?? mustBe('dice, such as 2d6+3'));
  return typeof dice === 'string' ? refuse(where, `${subject} is ${given}, which cannot be rolled: ${dice}`) : text;
}

export function checkRowName(name: string, key: string, where: string): void {
  if (name === '') refuse(where, `a row of ${key} has no name`);
  if (name.length > LIMITS.nameLength) refuse(where, `a name in ${key} has over ${LIMITS.nameLength} characters`);
  if (name.includes('='))
    refuse(where, `the name ${quoted(name)} has "=", which would end its key in --set; rename it`);
  if (name === '__proto__' || name === 'toString') refuse(where, `${name} cannot be the name of a row; rename it`);
}

export interface NamedRow {
  readonly name: string;
  readonly where: string;
  readonly cells: Tree;
}

/** Rows by their names, in the order given. */
export function tableOf(rows: readonly NamedRow[], key: string): Tree {
  const most = LIMITS.table.cards;
  if (rows.length > most) refuse(rows[most].where, `${key} has over ${withCommas(most)} rows`);
  const places = new Map<string, string>();
  for (const { name, where } of rows) {
    checkRowName(name, key, where);
    const other = places.get(name);
    const also = other === where ? '' : `; the other is at ${other}`;
    if (other !== undefined) refuse(where, `${key} has two rows named ${quoted(name)}${also}`);
    places.set(name, where);
  }
  const table = Object.fromEntries(rows.map(({ name, cells }) => [name, cells]));
  // JavaScript lists such keys first, whatever order they came in.
  const moved = Object.keys(table).find((name, place) => name !== rows[place].name);
  if (moved !== undefined) {
    const fix = `put such rows first, in rising order, or add a word, as in "Card ${moved}"`;
    refuse(places.get(moved) ?? key, `"${moved}" would lose its place in ${key}, as its name is only a number; ${fix}`);
  }
  return table;
}
