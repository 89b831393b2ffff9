import { quoted } from '../notes.js';
import { isSlipFor, spelt } from '../spelling.js';
import type { KeyPath } from '../trees.js';
import { type Block, withoutTotal } from './blocks.js';
import { valueIn } from './cells.js';
import { Columns, type Headings, keyOf, type OtherColumn, otherHeadings, ownHeadings } from './columns.js';
import { isSpan } from './ranges.js';
import { ROW, ROW_END, ROW_READERS } from './row-keys.js';
import { filledCells, type Row, refuse, textOf } from './sheet.js';
import { FROM, type TableShape } from './table-shapes.js';
import { onlyBest } from './which-table.js';

/** A value for one place in the rules. */
export interface Entry {
  readonly path: readonly string[];
  readonly value: unknown;
  /** Where a key at or under `path` was written. */
  where(path: KeyPath): string;
}

/** `emptyIsZero` is for a designer's own game, whose cards often leave out what they do not give. */
export function readTable(block: Block, shape: TableShape, emptyIsZero: boolean): Entry {
  const { header } = block;
  const columns = columnsOf(block, shape);
  const used = block.rows.filter((row) => columns.isUsed(row));
  const rows = shape.rows.some((name) => /total|sum/i.test(name)) ? used : withoutTotal(block, used);
  if (rows.length === 0) refuse(header.where, `${shape.key} has no rows`);
  if (shape.rowHeading !== undefined && !columns.has(ROW))
    refuse(header.where, `${shape.key} needs a column "${shape.rowHeading}"`);

  const keyed = ROW_READERS[shape.kind](rows, columns, shape);
  const given = [...shape.columns].filter(([column]) => columns.has(column));
  function valueAt(row: Row, column: string, example: unknown): unknown {
    const cell = columns.cell(row, column);
    if (!emptyIsZero || cell !== '' || typeof example !== 'number') return valueIn(cell, example, column, row.where);
    const [only, second] = filledCells(row);
    if (second === undefined && filledCells(block.header).length > 2)
      refuse(row.where, `this row has only ${quoted(textOf(only))}; fill in a number, or start a title with "# "`);
    block.notes.tookAsZero(column, row.where);
    return 0;
  }
  const entries = keyed.map(([key, row, start]) => {
    const cells = given.map(([column, example]) => [column, valueAt(row, column, example)]);
    return [key, { ...start, ...Object.fromEntries(cells) }];
  });
  const isList = shape.kind === 'list' || shape.kind === 'bands';
  return {
    path: shape.path,
    value: isList ? entries.map(([, row]) => row) : Object.fromEntries(entries),
    where: (path) => (keyed.find(([key]) => key === `${path[shape.path.length]}`)?.[1] ?? header).where,
  };
}

/** Whether all of a header could be a table's, with one heading of any kind for the rows' own column. */
export function hasOnlyColumnsOf(block: Block, shape: TableShape): boolean {
  const headings = headingsOf(shape);
  const lacksRows = shape.rowHeading !== undefined && !block.header.cells.some((cell) => keyOf(cell, headings) === ROW);
  return otherHeadings(block, headings).length <= (lacksRows ? 1 : 0);
}

const ENDS = Object.entries({ [FROM]: ROW, min: ROW, to: ROW_END, max: ROW_END });

function headingsOf({ columns, rowHeading, kind }: TableShape): Headings {
  const own = ownHeadings([...columns.keys()]);
  return new Map(rowHeading === undefined ? own : [[rowHeading, ROW], ...(kind === 'named' ? [] : ENDS), ...own]);
}

/** The rows' own column may have any heading, such as `2d6`, that is not a slip for a column that is missing. */
function columnsOf(block: Block, shape: TableShape): Columns {
  return new Columns(block, headingsOf(shape), (others, taken) => {
    if (shape.rowHeading === undefined || taken.has(ROW)) return undefined;
    const missing = [...shape.columns.keys()].filter((key) => !taken.has(key));
    const free = others.filter(({ heading }) => !missing.some((key) => isSlipFor(heading, key)));
    const likeness = ({ place }: OtherColumn): number =>
      block.rows.filter(({ cells }) => isLikeRowOf(textOf(cells[place]), shape)).length;
    const column = onlyBest(free, likeness);
    return column && [ROW, column.place];
  });
}

/** Whether a cell is a row's name or range, rather than a card's picture or its number in the set. */
function isLikeRowOf(text: string, { kind, rows, firstStart }: TableShape): boolean {
  if (kind !== 'named' && isSpan(text) && Number.isNaN(Number(text))) return true;
  return kind === 'bands' ? text === `${firstStart}` : spelt(text, rows) !== undefined;
}
