import type { ComponentChildren, VNode } from 'preact';
import { csvOf } from '../../../sim/files/csv.js';
import { valueText } from '../words.js';
import { Button } from './fields.js';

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

interface Grid {
  readonly columns: readonly string[];
  readonly rows: readonly (readonly unknown[])[];
}

export function gridOf(records: readonly object[]): Grid {
  return { columns: Object.keys(records[0] ?? {}), rows: records.map(Object.values) };
}

export function DataTable({ columns, rows, textOf = valueText }: Grid & { textOf?(value: unknown): string }): VNode {
  const figures = columns.map((_, column) => rows.some((row) => typeof row[column] === 'number'));
  return <Table head={columns} rows={rows.map((row) => row.map(textOf))} figures={(column) => figures[column]} />;
}

export function download(name: string, contents: string): void {
  const address = URL.createObjectURL(new Blob([contents], { type: 'application/octet-stream' }));
  Object.assign(document.createElement('a'), { href: address, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(address), 60_000);
}

export function CsvButton({ name, grid }: { name: string; grid: Grid }): VNode {
  const save = (): void => download(`${name}.csv`, csvOf([grid.columns, ...grid.rows]));
  return <Button text="↓ CSV" class="quiet" aria-label={`Download ${name} as CSV`} onClick={save} />;
}

interface TableCardProps {
  readonly name: string;
  readonly topic: string;
  /** What its button downloads. */
  readonly grid: Grid;
  readonly class?: string;
  readonly children: ComponentChildren;
}

export function TableCard({ name, topic, grid, class: more = '', children }: TableCardProps): VNode {
  return (
    <section class={`card ${more}`} data-chart={name}>
      <header>
        <span class="topic">{topic}</span>
        <CsvButton name={name} grid={grid} />
      </header>
      {children}
    </section>
  );
}
