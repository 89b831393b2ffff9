// Reads a card list from a spreadsheet: a row for each card, under the columns that the game declares.
import { parse } from 'node:path';
import type { ColumnKind } from '../../api/sheet.js';
import { ROW_NAME } from '../../base/card-lists.js';
import { refuse } from '../../base/errors.js';
import type { Tree } from '../../base/key-paths.js';
import { Notes, quoted } from '../../base/notes.js';
import { isMisspelt, isSlipFor, shortened, spelt } from '../../base/suggestions.js';
import { type CardList, checkedCell, type NamedRow, tableOf } from '../card-list.js';
import {
  type Block,
  type BlockSearch,
  blocksIn,
  Columns,
  isTotal,
  keyOf,
  ownHeadings,
  PICK_A_SHEET,
  withoutTotal,
} from './blocks.js';
import { filledCells, flagIn, numberIn, type SheetCell, splitSheet, textIn, textOf } from './sheet.js';

export interface CardsRead {
  readonly table: Tree;
  /** Where a row was written, or else the header. */
  where(name: string | undefined): string;
}

/** What the column of names may be headed, the likeliest first. */
export function nameHeadings({ path, columns }: CardList): string[] {
  const many = path[path.length - 1];
  const one = many.replace(/ies$/, 'y').replace(/s$/, '');
  const headings = [ROW_NAME, `${one} name`, 'card name', one, 'card', 'title', many];
  return headings.filter((heading) => /\p{L}/u.test(heading) && !spelt(heading, Object.keys(columns)));
}

/** Whether a sheet, a file or a title has the list's key for its name, or the name of the game's own sheet. */
export function isNameOf(text: string, { key, path, file }: CardList): boolean {
  const own = splitSheet(file);
  return spelt(text, [key, path[path.length - 1], own.sheet ?? parse(own.file).name]) !== undefined;
}

const hasColumn = ({ header }: Block, column: string): boolean =>
  header.cells.some((cell) => keyOf(cell, new Map(ownHeadings([column]))));

export function hasColumnsOf(block: Block, { columns }: CardList): boolean {
  return Object.keys(columns).every((column) => hasColumn(block, column));
}

export const hasNames = (block: Block, list: CardList): boolean =>
  nameHeadings(list).some((heading) => hasColumn(block, heading));

/** Leaves out the headings that are also choices, or a card that gives `gold` for `wood` would look like a header. */
export function withoutChoices(headings: readonly string[], lists: readonly CardList[]): string[] {
  const choices = lists.flatMap(({ columns }) =>
    Object.values(columns).flatMap((kind) => (typeof kind === 'string' ? [] : kind)),
  );
  return headings.filter((heading) => spelt(heading, choices) === undefined);
}

/** The rows of the sheet that a game names. `lists` are all the game's, some of which may share that sheet. */
export function readCardList(list: CardList, lists: readonly CardList[]): CardsRead {
  const sharing = lists.filter((each) => each.file === list.file);
  const { key, path, file } = list;
  const columns = Object.keys(list.columns);
  const search: BlockSearch = {
    headings: withoutChoices(
      sharing.flatMap((each) => [...nameHeadings(each), ...Object.keys(each.columns)]),
      sharing,
    ),
    example: [ROW_NAME, ...columns],
    names: path,
    isForOthers: () => false,
    claims({ name = '' }, blocks) {
      if (spelt(name, [key, path[path.length - 1]])) return [[key, columns.length + 1]];
      const found = columns.filter((column) => blocks.some((block) => hasColumn(block, column))).length;
      return found > 0 ? [[key, found]] : [];
    },
  };
  const all = blocksIn(file, search, new Notes());
  if (all.length === 0) refuse(file, 'is empty');
  const other = all.find(({ sheet }) => sheet !== all[0].sheet)?.sheet.name;
  if (other !== undefined)
    refuse(file, `${key} could be the sheet ${quoted(all[0].sheet.name ?? '')} or ${quoted(other)}${PICK_A_SHEET}`);
  // A sheet may hold one list in parts, or several lists, each below a title that is its key.
  const owners = all.map(({ titles }) => sharing.find((each) => titles.some((title) => spelt(title, [each.key]))));
  const own = all.filter((_, place) => (owners.slice(0, place + 1).findLast(Boolean) ?? list) === list);
  if (own.length === 0) refuse(file, `has no table with the title "${key}"`);
  return readCards(own, list);
}

/** A list from the blocks that hold its parts. */
export function readCards(blocks: readonly Block[], list: CardList): CardsRead {
  // A card list has columns of art and flavour as a matter of course, so nobody is told of them.
  const rows = blocks.flatMap((block) => rowsOf({ ...block, notes: new Notes() }, list));
  const { where } = blocks[0].header;
  if (rows.length === 0) refuse(where, `${list.key} has no rows`);
  return { table: tableOf(rows, list.key), where: (name) => rows.find((row) => row.name === name)?.where ?? where };
}

/** With none of the usual headings, the names are in the first column. */
function columnsOf(block: Block, list: CardList): Columns {
  const declared = Object.keys(list.columns);
  const heading = nameHeadings(list).find((each) => hasColumn(block, each)) ?? ROW_NAME;
  const { cells, where } = block.header;
  const columns = new Columns(block, new Map([[heading, ROW_NAME], ...ownHeadings(declared)]), (others, taken) => {
    if (taken.has(ROW_NAME) || others.some((other) => isMisspelt(other.heading, ROW_NAME))) return undefined;
    const [first] = others;
    const isFree = first !== undefined && cells.slice(0, first.place).every((cell) => cell === '');
    const isSlip = (column: string): boolean => !taken.has(column) && isSlipFor(first.heading, column);
    return isFree && !declared.some(isSlip) ? [ROW_NAME, first.place] : undefined;
  });
  const missing = [...declared, ROW_NAME].find((column) => !columns.has(column));
  if (missing === undefined) return columns;
  const present = shortened(filledCells(block.header).map(textOf).join(', ').replace(/\s+/g, ' '));
  return refuse(where, `${list.key} needs a column "${missing}"; the header has ${present}`);
}

function rowsOf(block: Block, list: CardList): NamedRow[] {
  const columns = columnsOf(block, list);
  const declared = Object.entries(list.columns);
  // Tick boxes and formulas are often filled down past the last card.
  const used = block.rows.filter(
    (row) => columns.cell(row, ROW_NAME) !== '' || declared.some(([key]) => flagIn(columns.cell(row, key)) !== false),
  );
  return withoutTotal(block, used).map((row) => {
    const { where } = row;
    const name = textIn(columns.cell(row, ROW_NAME), 'the name', where).replace(/\s+/g, ' ');
    if (row === used.at(-1) && isTotal(name))
      refuse(
        where,
        `${quoted(name)} is not the sum of the rows above; start it with "# ", or move it up if it is a card`,
      );
    if (name !== '' && filledCells(row).length === 1 && filledCells(block.header).length > 2)
      refuse(where, `this row has only ${quoted(name)}; fill in another cell, or start a title with "# "`);
    const cells = declared.map(([column, kind]) => {
      const subject = name === '' ? column : `${list.key}.${shortened(name)}.${column}`;
      return [column, cellIn(columns.cell(row, column), kind, subject, where)];
    });
    return { name, where, cells: Object.fromEntries(cells) };
  });
}

function cellIn(cell: SheetCell, kind: ColumnKind, subject: string, where: string): unknown {
  if (kind === 'flag')
    return flagIn(cell) ?? refuse(where, `${subject} must be yes or no, not ${quoted(textIn(cell, subject, where))}`);
  if (kind === 'number') return cell === '' ? 0 : checkedCell(numberIn(cell, subject, where), kind, subject, where);
  const text = textIn(cell, subject, where);
  return checkedCell(kind === 'dice' && text === '' ? '0' : text, kind, subject, where);
}
