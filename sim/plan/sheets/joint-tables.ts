// Tables of one shape are often kept as one: with a column that says whose each row is, or side by side.
import { loose, spelt } from '../spelling.js';
import { unknown } from '../suggest.js';
import type { Block } from './blocks.js';
import { type Row, refuse, textOf } from './sheet.js';
import type { TableShape } from './table-shapes.js';
import { shareOfColumns, tableNamed } from './which-table.js';

type Part = readonly [TableShape, Block];

/** The tables that a block holds together, if it holds several. */
export function jointTables(block: Block, shapes: readonly TableShape[]): Part[] | undefined {
  return byRows(block, shapes) ?? byColumns(block, shapes);
}

/** The same question for a sheet that may not be ours, which must not be refused. */
export function isJoint(block: Block, shapes: readonly TableShape[]): boolean {
  const hasColumns = shapes.some((shape) => shareOfColumns(block, shape) > 0);
  return (hasColumns && groupColumn(block, shapes) !== undefined) || byColumns(block, shapes) !== undefined;
}

/** The heading `table`, and those such as `attack` for `attacks.normal`. */
export function groupHeadings(shapes: readonly TableShape[]): string[] {
  const parents = shapes.flatMap(({ path }) => path.slice(-2, -1));
  const taken = shapes.flatMap(({ columns, rowHeading = '' }) => [...columns.keys(), rowHeading]);
  return ['table', ...parents, ...parents.map((parent) => parent.replace(/s$/, ''))].filter(
    (each) => !spelt(each, taken),
  );
}

/** By loosely spelt heading: `normal hits`, or just `pin` for a table with one column besides its rows'. */
export function sideBySideHeadings(shapes: readonly TableShape[]): Map<string, readonly [TableShape, string]> {
  const entries = shapes.flatMap((shape) =>
    [...shape.columns.keys()].flatMap((column) => {
      const names = [shape.path[shape.path.length - 1], shape.key];
      const headings = [...names.map((name) => `${name} ${column}`), ...(shape.columns.size === 1 ? names : [])];
      return headings.map((heading) => [loose(heading), [shape, column]] as const);
    }),
  );
  return new Map(entries.reverse());
}

const blanked = (row: Row, places: readonly number[]): Row => ({
  ...row,
  cells: row.cells.map((cell, place) => (places.includes(place) ? '' : cell)),
});

/** The place of the column that says whose each row is. Under `attack` may as well be the names of the attacks. */
function groupColumn({ header, rows }: Block, shapes: readonly TableShape[]): number | undefined {
  const headings = groupHeadings(shapes);
  const place = header.cells.findIndex((cell) => spelt(textOf(cell), headings));
  return place >= 0 && rows.some(({ cells }) => tableNamed(textOf(cells[place]), shapes)) ? place : undefined;
}

function byRows(block: Block, shapes: readonly TableShape[]): Part[] | undefined {
  const place = groupColumn(block, shapes);
  if (place === undefined) return undefined;
  const parts = new Map<TableShape, Block>();
  for (const row of block.rows) {
    const names = shapes.map(({ path }) => path[path.length - 1]);
    const written = textOf(row.cells[place]);
    const shape = tableNamed(written, shapes) ?? refuse(row.where, unknown('table', written, names));
    const part = parts.get(shape) ?? { ...block, header: blanked(block.header, [place]), rows: [] };
    part.rows.push(blanked(row, [place]));
    parts.set(shape, part);
  }
  return [...parts];
}

function byColumns(block: Block, shapes: readonly TableShape[]): Part[] | undefined {
  const headings = sideBySideHeadings(shapes);
  const owners = block.header.cells.map((cell) => headings.get(loose(textOf(cell))));
  const present = new Set(owners.flatMap((owner) => owner?.[0] ?? []));
  if (present.size < 2) return undefined;
  return [...present].map((shape) => {
    const others = owners.flatMap((owner, place) => (owner !== undefined && owner[0] !== shape ? place : []));
    const header = { ...block.header, cells: block.header.cells.map((cell, place) => owners[place]?.[1] ?? cell) };
    return [shape, { ...block, header: blanked(header, others), rows: block.rows.map((row) => blanked(row, others)) }];
  });
}
