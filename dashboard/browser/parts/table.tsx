import type { ComponentChildren, VNode } from 'preact';

interface TableProps {
  readonly head: readonly ComponentChildren[];
  readonly rows: readonly (readonly ComponentChildren[])[];
  /** Whether a column holds figures, which line up on the right. */
  figures?(column: number): boolean;
}

export function Table({ head, rows, figures = () => false }: TableProps): VNode {
  const classOf = (column: number): string | undefined => (figures(column) ? 'figure' : undefined);
  return (
    <div class="scroll">
      <table>
        <thead>
          <tr>
            {head.map((cell, column) => (
              <th key={column} scope="col" class={classOf(column)}>
                {cell}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map((cells, row) => (
            <tr key={row}>
              {cells.map((cell, column) => (
                <td key={column} class={classOf(column)}>
                  {cell}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}
