import type { KeyPath } from '../trees.js';
import { type Block, isSlipFor } from './blocks.js';
import { valueIn } from './cells.js';
import { Columns, ownHeadings } from './columns.js';
import { ROW, ROW_END, ROW_READERS } from './row-keys.js';
import { refuse } from './sheet.js';
import { FROM, type TableShape } from './table-shapes.js';

/** A value for one place in the rules. */
export interface Entry {
  readonly path: readonly string[];
  readonly value: unknown;
  /** Where a key at or under `path` was written. */
  where(path: KeyPath): string;
}

export function readTable(block: Block, shape: TableShape): Entry {
  const { header } = block;
  const columns = columnsOf(block, shape);
  const rows = block.rows.filter((row) => columns.isUsed(row));
  if (rows.length === 0) refuse(header.where, `${shape.key} has no rows`);
  if (shape.rowHeading !== undefined && !columns.has(ROW))
    refuse(header.where, `${shape.key} needs a column "${shape.rowHeading}"`);

  const keyed = ROW_READERS[shape.kind](rows, columns, shape);
  const given = [...shape.columns].filter(([column]) => columns.has(column));
  const entries = keyed.map(([key, row, start]) => {
    const cells = given.map(([column, example]) => [
      column,
      valueIn(columns.cell(row, column), example, column, row.where),
    ]);
    return [key, { ...start, ...Object.fromEntries(cells) }];
  });
  const isList = shape.kind === 'list' || shape.kind === 'bands';
  return {
    path: shape.path,
    value: isList ? entries.map(([, row]) => row) : Object.fromEntries(entries),
    where: (path) => (keyed.find(([key]) => key === `${path[shape.path.length]}`)?.[1] ?? header).where,
  };
}

/** The rows' own column may have any heading, such as `2d6`, that is not a slip for a column that is missing. */
function columnsOf(block: Block, { columns, rowHeading, kind }: TableShape): Columns {
  const keys = [...columns.keys()];
  if (rowHeading === undefined) return new Columns(block, new Map(ownHeadings(keys)));
  const ends: [string, string][] =
    kind === 'named'
      ? []
      : [
          [FROM, ROW],
          ['min', ROW],
          ['to', ROW_END],
          ['max', ROW_END],
        ];
  const headings = new Map([[rowHeading, ROW], ...ends, ...ownHeadings(keys)]);
  return new Columns(block, headings, (heading, taken) =>
    taken.has(ROW) || keys.some((key) => !taken.has(key) && isSlipFor(heading, key)) ? undefined : ROW,
  );
}
