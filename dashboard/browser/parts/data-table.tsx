import type { VNode } from 'preact';
import { csvOf } from '../../../sim/store/csv.js';
import { valueText } from '../words.js';
import { Table } from './table.js';

export interface Grid {
  readonly columns: readonly string[];
  readonly rows: readonly (readonly unknown[])[];
}

export function gridOf(records: readonly object[]): Grid {
  return { columns: Object.keys(records[0] ?? {}), rows: records.map(Object.values) };
}

export function DataTable({ columns, rows }: Grid): VNode {
  const figures = columns.map((_, column) => rows.some((row) => typeof row[column] === 'number'));
  return <Table head={columns} rows={rows.map((row) => row.map(valueText))} figures={(column) => figures[column]} />;
}

export function download(name: string, contents: string): void {
  const address = URL.createObjectURL(new Blob([contents], { type: 'application/octet-stream' }));
  Object.assign(document.createElement('a'), { href: address, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(address), 60_000);
}

export function CsvButton({ name, grid }: { name: string; grid: Grid }): VNode {
  const save = (): void => download(`${name}.csv`, csvOf([grid.columns, ...grid.rows]));
  return (
    <button type="button" class="quiet" aria-label={`Download ${name} as CSV`} onClick={save}>
      ↓ CSV
    </button>
  );
}
