// The sheets that a designer's rules name: found and checked when the game is loaded, and read only for a plan.
import { dirname, isAbsolute, join } from 'node:path';
import type { GameDefinition, RulesDefinition } from '../api/definition.js';
import { type SheetCall, type SheetColumns, sheetCallOf } from '../api/sheet.js';
import { asRows, ROW_NAME } from '../base/card-lists.js';
import { InputError } from '../base/errors.js';
import { type KeyPath, valueAt, withValueAt } from '../base/key-paths.js';
import { advice, loose } from '../base/suggestions.js';
import type { CardList } from '../files/card-list.js';
import { isFileOrCopy } from '../files/file-copies.js';
import { type CardsRead, readCardList } from '../files/sheets/read-cards.js';
import { isSheetFile, splitSheet } from '../files/sheets/sheet.js';
import { shown } from './blame.js';
import { map, must, refuse, text } from './checks.js';
import { isHeldInThread } from './plugin.js';

/** A designer's rules. Their defaults have `null` for each card list that has yet to be read. */
export interface OwnRules extends RulesDefinition<unknown> {
  readonly cardLists?: readonly CardList[];
}

export const cardListsOf = ({ rules }: GameDefinition): readonly CardList[] => (rules as OwnRules).cardLists ?? [];

/** Every `sheet()` in some rules of a game's file. `at` is where those rules are, for messages. */
export function cardListsIn(rules: unknown, at: KeyPath, path: readonly string[] = []): CardList[] {
  const call = sheetCallOf(rules);
  if (call !== undefined) return [declared(call, at, path)];
  if (typeof rules !== 'object' || rules === null) return [];
  return Object.entries(rules).flatMap(([key, part]) => cardListsIn(part, at, [...path, key]));
}

const KINDS = ['number', 'text', 'flag', 'dice'];

function declared({ file, columns }: SheetCall, at: KeyPath, path: readonly string[]): CardList {
  const where = [...at, ...path];
  if (path.length === 0) refuse(at, 'cannot be a sheet itself; give it a key, as in { cards: sheet(…) }');
  if (path.some((key) => /[.=]/.test(key))) refuse(where, 'is a sheet, so its key cannot have "." or "="');
  text(file, [...where, 'file']);
  const game = `${at[0]}`;
  const found = isAbsolute(`${file}`) || isHeldInThread(game) ? `${file}` : join(dirname(game), `${file}`);
  map(columns, [...where, 'columns']);
  const headings = Object.keys(columns as object);
  if (headings.length === 0) refuse(where, "needs the columns that the rules use, as in { cost: 'number' }");
  for (const [heading, kind] of Object.entries(columns as object)) {
    const column = [...where, heading];
    if (loose(heading) === ROW_NAME) refuse(column, "cannot be a column, since a row's name is its key; leave it out");
    if (!/^[^#.=]*\p{L}[^.=]*$/u.test(heading)) refuse(column, 'must have a letter, and no ".", "=" or leading "#"');
    const twin = headings.find((other) => other !== heading && loose(other) === loose(heading));
    if (twin !== undefined) refuse(column, `could not be told from "${twin}" in a header`);
    checkKind(kind, column);
  }
  return { key: path.join('.'), path, file: found, columns: columns as SheetColumns };
}

function checkKind(kind: unknown, column: KeyPath): void {
  const isWords = (words: unknown): boolean =>
    Array.isArray(words) && words.length > 0 && words.every((word) => typeof word === 'string');
  if (Array.isArray(kind)) must('a list of one or more words', isWords)(kind, column);
  else if (!KINDS.includes(kind as string)) {
    const hint = advice(typeof kind === 'string' ? kind : '', KINDS);
    refuse(column, `has the unknown kind ${shown(kind)}${hint}${hint.endsWith('?') ? '' : ', or a list of words'}`);
  }
}

export function withoutSheets(rules: unknown, lists: readonly CardList[]): unknown {
  return lists.reduce((rest, { path }) => withValueAt(rest, path, null), rules);
}

function read(list: CardList, lists: readonly CardList[]): CardsRead {
  const { key, file } = list;
  if (!isFileOrCopy(splitSheet(file).file))
    throw new InputError(`${file}: there is no such file, and the game takes its ${key} from it`);
  if (!isSheetFile(file)) throw new InputError(`${file}: the sheet for ${key} must be CSV, TSV or a workbook`);
  return readCardList(list, lists);
}

export interface DefaultsRead {
  readonly rules: unknown;
  /** The row of a sheet that a key comes from, if it comes from one. */
  where(path: KeyPath): string | undefined;
}

/** Default rules with the rows of each card list that they still lack. */
export function withSheetsRead(defaults: unknown, lists: readonly CardList[]): DefaultsRead {
  const sheets = lists
    .filter(({ path }) => valueAt(defaults, path) === null)
    .map((list) => ({ ...list, ...read(list, lists) }));
  return {
    rules: sheets.reduce((rules, { path, table }) => withValueAt(rules, path, table), defaults),
    where(path) {
      const sheet = sheets.find((each) => each.path.every((key, depth) => key === `${path[depth]}`));
      return sheet?.where(path[sheet.path.length]?.toString());
    },
  };
}

/** A variant in which each `sheet()` has become the list of its rows, so that it replaces the game's own. */
export function variantRead(variant: unknown, at: KeyPath): unknown {
  const lists = cardListsIn(variant, at);
  return lists.reduce((rules, list) => withValueAt(rules, list.path, asRows(read(list, lists).table)), variant);
}
