import { range } from '../../engine/draw.js';
import { isSlipFor, spelt } from '../spelling.js';
import type { Tree } from '../trees.js';
import { textIn } from './cells.js';
import type { Columns } from './columns.js';
import { inOrder, type Span, spanIn } from './ranges.js';
import { type Row, refuse, textOf } from './sheet.js';
import { FROM, type TableShape } from './table-shapes.js';

/** Keys for the columns that say which row is which. */
export const [ROW, ROW_END] = ['(row)', '(to)'];

/** How many rolls one row may stand for, beyond those that the table has by default. */
const WIDEST_SPAN = 100;

/** A row under its key in the table, with any values that follow from its place. */
type KeyedRow = readonly [key: string, row: Row, start?: Tree];

function spansOf(rows: readonly Row[], columns: Columns, { rowHeading = '' }: TableShape): (Span & { row: Row })[] {
  return rows.map((row) => {
    const span = spanIn(columns.cell(row, ROW), rowHeading, row.where);
    if (!columns.has(ROW_END)) return { ...span, row };
    const end = textOf(columns.cell(row, ROW_END));
    return {
      ...spanIn(`${textOf(columns.cell(row, ROW))}${end === '' ? '+' : ` to ${end}`}`, rowHeading, row.where),
      row,
    };
  });
}

/** For each kind of table, how its rows get their keys. */
export const ROW_READERS: Record<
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
    return inOrder(bands, bands[0].low, Infinity, shape.key).map(({ low, row }, place) => [
      `${place}`,
      row,
      { [FROM]: low === -Infinity ? shape.firstStart : low },
    ]);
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
