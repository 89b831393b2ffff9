// Reads one of a game's tables from a block of rows, and tells which table a block is.

import { parse } from 'node:path';
import { range } from '../../api/dice.js';
import { refuse } from '../../base/errors.js';
import type { KeyPath, Tree } from '../../base/key-paths.js';
import { quoted } from '../../base/notes.js';
import { advice, isSlipFor, loose, spelt, wordsOf } from '../../base/suggestions.js';
import {
  type Block,
  Columns,
  type Headings,
  keyOf,
  type OtherColumn,
  otherHeadings,
  ownHeadings,
  withoutTotal,
} from './blocks.js';
import { isNameOf } from './read-cards.js';
import { filledCells, inOrder, isSpan, type Row, type Span, spanIn, textIn, textOf, valueIn } from './sheet.js';
import { FROM, type TableShape } from './table-shapes.js';

/** Keys for the columns that say which row is which. */
const [ROW, ROW_END] = ['(row)', '(to)'];

/** How many rolls one row may stand for, beyond those that the table has by default. */
const WIDEST_SPAN = 100;

/** A row under its key in the table, with any values that follow from its place. */
type KeyedRow = readonly [key: string, row: Row, start?: Tree];

function spansOf(rows: readonly Row[], columns: Columns, { rowHeading = '' }: TableShape): (Span & { row: Row })[] {
  return rows.map((row) => {
    const span = spanIn(columns.cell(row, ROW), rowHeading, row.where);
    if (!columns.has(ROW_END)) return { ...span, row };
    const end = textOf(columns.cell(row, ROW_END));
    const written = `${textOf(columns.cell(row, ROW))}${end === '' ? '+' : ` to ${end}`}`;
    return { ...spanIn(written, rowHeading, row.where), row };
  });
}

/** For each kind of table, how its rows get their keys. */
const ROW_READERS: Record<
  TableShape['kind'],
  (rows: readonly Row[], columns: Columns, shape: TableShape) => KeyedRow[]
> = {
  list: (rows) => rows.map((row, place) => [`${place}`, row]),

  rolls(rows, columns, shape) {
    const [lowest, highest] = [Math.min(...shape.rows.map(Number)), Math.max(...shape.rows.map(Number))];
    const spans = spansOf(rows, columns, shape);
    return inOrder(spans, lowest, highest, shape.key).flatMap(({ low, high, row }) => {
      const [from, to] = [low === -Infinity ? lowest : low, high === Infinity ? highest : high];
      if (from > to || to - from >= Math.max(WIDEST_SPAN, shape.rows.length))
        refuse(row.where, `${shape.key} has rows for ${lowest} to ${highest}`);
      return range(to - from + 1).map((step): KeyedRow => [`${from + step}`, row]);
    });
  },

  bands(rows, columns, shape) {
    const spans = spansOf(rows, columns, shape).sort((a, b) => a.low - b.low || 0);
    // Where no row has a range, each number is the start of its band.
    const onlyStarts = spans.every(
      ({ single }, place) => single || (place === spans.length - 1 && spans[place].high === Infinity),
    );
    const bands = spans.map((span, place) => {
      const next = spans[place + 1]?.low ?? Infinity;
      return span.single && (onlyStarts || next === Infinity) ? { ...span, high: Math.max(span.low, next - 1) } : span;
    });
    return inOrder(bands, bands[0].low, Infinity, shape.key).map(({ low, row }, place) => {
      const start = low === -Infinity ? shape.firstStart : low;
      return [`${place}`, row, { [FROM]: start }];
    });
  },

  named(rows, columns, { key, rowHeading = '', rows: known }) {
    const written = rows.map((row) => textIn(columns.cell(row, ROW), rowHeading, row.where));
    const names = written.map((name) => spelt(name, known) ?? name);
    const absent = known.filter((name) => !names.includes(name));
    return names.map((name, place) => {
      const { where } = rows[place];
      if (name === '') refuse(where, `${rowHeading} is empty`);
      if (names.indexOf(name) < place) refuse(where, `${key} has two rows for ${name}`);
      const meant = known.includes(name) ? undefined : absent.find((each) => isSlipFor(name, each));
      if (meant !== undefined)
        refuse(where, `${key} has no row "${name}"; did you mean "${meant}"? To add it, list both`);
      return [name, rows[place]];
    });
  },
};

/** A value for one place in the rules. */
export interface TableEntry {
  readonly path: readonly string[];
  readonly value: unknown;
  /** Where a key at or under `path` was written. */
  where(path: KeyPath): string;
}

/** `emptyIsZero` is for a designer's own game, whose cards often leave out what they do not give. */
export function readTable(block: Block, shape: TableShape, emptyIsZero: boolean): TableEntry {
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

/** The one table that some text names by the last part of its key: `Pin table`, `house-ropes`, `Double team`. */
export function tableNamed(text: string, shapes: readonly TableShape[]): TableShape | undefined {
  const exact = shapes.filter(({ key }) => loose(key) === loose(text));
  if (exact.length === 1) return exact[0];
  const words = wordsOf(text);
  const isSaid = (part: string): boolean =>
    wordsOf(part).every((word) => words.includes(word)) || words.includes(wordsOf(loose(part))[0]);
  const named = shapes.filter(({ path }) => isSaid(path[path.length - 1]));
  if (new Set(named.map(({ path }) => path.at(-1))).size > 1) return undefined;
  // `opponents` is not `season.opponents`, but `season opponents` is.
  return onlyBest(named, ({ path }) => path.filter(isSaid).length - path.length / 100);
}

/** The table that a block is: by its title, its sheet's name or its file's name, or else by its columns alone. */
export function whichTable(block: Block, shapes: readonly TableShape[], all: readonly Block[]): TableShape {
  const { header, titles, sheet } = block;
  const share = (shape: TableShape): number => shareOfColumns(block, shape);
  const best = Math.max(0, ...shapes.map(share));
  if (best === 0) {
    const choices = ['"key, value"', ...shapes.map(({ key }) => key)].join(', ');
    refuse(header.where, `these are not the columns of any table of this game: ${choices}`);
  }
  const fitting = shapes.filter((shape) => share(shape) >= best / 2);
  const [byTitle] = titles.flatMap((title) => tableNamed(title, fitting) ?? []);
  const fileName = parse(sheet.file).name;
  const aloneOnSheet = all.every((other) => other === block || other.sheet !== sheet);
  const names = [aloneOnSheet && sheet.name, all.length === 1 && fileName].filter((name) => typeof name === 'string');
  const listNamed = (name: string): TableShape | undefined => {
    const lists = fitting.filter(({ list }) => list !== undefined && isNameOf(name, list));
    return lists.length === 1 ? lists[0] : undefined;
  };
  const [byName] = names.flatMap((name) => listNamed(name) ?? tableNamed(name, fitting) ?? []);
  // A copy of one table, renamed to be another, still has the old title.
  if (byTitle !== undefined && byName !== undefined && byTitle !== byName) {
    const place = sheet.name === undefined ? 'file' : 'sheet or file';
    refuse(header.where, `the title says that this is ${byTitle.key}, but the ${place} is named ${byName.key}`);
  }
  const keys = fitting.map(({ key }) => key);
  const hint = advice(titles[0] ?? sheet.name ?? fileName, keys).replace('choose from', 'it could be');
  const unclear = `say which table this is, in a line above the header or in the name of the file or sheet${hint}`;
  return byTitle ?? byName ?? onlyBest(fitting, share) ?? refuse(header.where, unclear);
}

/** How much of a table a header has. A misspelt column counts for half. */
export function shareOfColumns({ header }: Block, { columns }: TableShape): number {
  const headings = header.cells.map(textOf);
  const credit = (column: string): number => {
    if (headings.some((heading) => keyOf(heading, new Map(ownHeadings([column]))))) return 1;
    return headings.some((heading) => isSlipFor(heading, column)) ? 0.5 : 0;
  };
  return [...columns.keys()].reduce((sum, column) => sum + credit(column), 0) / columns.size;
}

function onlyBest<T>(items: readonly T[], score: (item: T) => number): T | undefined {
  const best = Math.max(...items.map(score));
  const top = items.filter((item) => score(item) === best);
  return top.length === 1 ? top[0] : undefined;
}
