import { type ComponentChildren, createContext, type VNode } from 'preact';
import { useContext } from 'preact/hooks';
import { csvOf } from '../../../sim/files/csv.js';
import { type Columns, keysOf, writtenTable } from '../charts/columns.js';
import { fileName, valueText } from '../words.js';
import { Button } from './fields.js';
import { ChosenRun } from './run-menu.js';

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
  const columns = keysOf(records);
  return { columns, rows: records.map((record) => columns.map((key) => Reflect.get(record, key))) };
}

/** Records under headings in words, with their figures written as charts write them. */
export function RecordTable(props: { records: readonly object[]; columns?: Columns | undefined }): VNode {
  const { head, rows, figures } = writtenTable(props.records, props.columns);
  return <Table head={head} rows={rows} figures={(column) => figures[column]} />;
}

/** Rows under their own column names, as a query gives them. */
export function DataTable({ columns, rows, textOf = valueText }: Grid & { textOf?(value: unknown): string }): VNode {
  const figures = columns.map((_, column) => rows.some((row) => typeof row[column] === 'number'));
  return <Table head={columns} rows={rows.map((row) => row.map(textOf))} figures={(column) => figures[column]} />;
}

export function download(name: string, contents: string): void {
  const address = URL.createObjectURL(new Blob([contents], { type: 'application/octet-stream' }));
  Object.assign(document.createElement('a'), { href: address, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(address), 60_000);
}

/** What the downloads within it are named for, where that is not the chosen run: a study, a check, or two runs. */
export const DownloadsOf = createContext<string | undefined>(undefined);

/** `ranking` becomes `first-try-ranking`, for the run `first try`. */
export function useDownloadName(name: string): string {
  const [subject, run] = [useContext(DownloadsOf), useContext(ChosenRun)];
  return fileName(subject ?? run?.name ?? run?.run ?? '', name);
}

export function CsvButton({ name, grid }: { name: string; grid: Grid }): VNode {
  const file = `${useDownloadName(name)}.csv`;
  const save = (): void => download(file, csvOf([grid.columns, ...grid.rows]));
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
