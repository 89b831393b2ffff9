// A position: the game's grid of pieces, its figures, and what explains them.
import type { VNode } from 'preact';
import type { Board, Piece } from '../../../../sim/api/contract.js';
import { Table } from '../../parts/table.js';

/** Cells that can be pressed, by their numbers in reading order. */
export type Pickable = ReadonlyMap<number, { readonly name: string; readonly isHinted: boolean; pick(): void }>;

interface BoardProps {
  readonly board: Board;
  /** The position just before, so that what has changed can be marked. */
  readonly before?: Board | undefined;
  readonly pickable?: Pickable | undefined;
}

export function BoardView({ board, before, pickable }: BoardProps): VNode {
  const { grid, facts = {}, table = [], notes = [] } = board;
  const columns = [...new Set(table.flatMap(Object.keys))].filter((key) =>
    table.some((row) => (row[key] ?? '') !== ''),
  );
  return (
    <section class="board" aria-label="The position">
      <div class="board-top">
        {grid && <Grid grid={grid} before={before?.grid} pickable={pickable} />}
        <dl class="board-facts">
          {Object.entries(facts).map(([name, value]) => (
            <div key={name}>
              <dt>{name}</dt>
              <dd>{value}</dd>
            </div>
          ))}
        </dl>
      </div>
      {table.length > 0 && <Table head={columns} rows={table.map((row) => columns.map((key) => row[key]))} />}
      {notes.map((note) => (
        <p key={note} class="hint">
          {note}
        </p>
      ))}
    </section>
  );
}

type Rows = NonNullable<Board['grid']>;

const letterOf = (column: number): string => String.fromCharCode('a'.charCodeAt(0) + column);
const nameOf = (piece: Piece | null): string => (piece ? `${piece.colour ?? ''} ${piece.face}`.trim() : 'empty');

function Grid({ grid, before, pickable }: Pick<BoardProps, 'pickable'> & { grid: Rows; before?: Rows }): VNode {
  const width = Math.max(1, ...grid.map(({ length }) => length));
  const columns = Array.from({ length: width }, (_, column) => column);
  const cellAt = (row: number, column: number): VNode => {
    const piece = grid[row][column] ?? null;
    const isNew = before !== undefined && nameOf(before[row]?.[column] ?? null) !== nameOf(piece);
    const option = pickable?.get(row * width + column);
    const marks = [piece ? (piece.colour ?? 'plain') : 'empty', piece?.faded && 'faded', isNew && 'new'];
    const classes = ['piece', ...marks, option?.isHinted && 'hinted'].filter(Boolean).join(' ');
    const name = `${letterOf(column)}${row + 1}: ${nameOf(piece)}`;
    const face = piece?.faded ? `(${piece.face})` : piece?.face;
    // The initial tells colours apart for those who cannot.
    const shown = { class: classes, title: option?.name ?? name, 'data-initial': piece?.colour?.[0].toUpperCase() };
    return option ? (
      <button type="button" {...shown} aria-label={name} onClick={option.pick}>
        {face}
      </button>
    ) : (
      <span role="img" {...shown} aria-label={name}>
        {face}
      </span>
    );
  };
  return (
    <div class="board-grid" style={{ '--columns': width }}>
      <span />
      {columns.map((column) => (
        <small key={column}>{letterOf(column)}</small>
      ))}
      {grid.flatMap((_, row) => [<small key={row}>{row + 1}</small>, ...columns.map((column) => cellAt(row, column))])}
    </div>
  );
}
