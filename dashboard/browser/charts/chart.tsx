import type { ComponentChildren, VNode } from 'preact';
import { useState } from 'preact/hooks';
import { CsvButton, DataTable, gridOf } from '../parts/data-table.js';

interface ChartProps {
  /** Names the download. */
  readonly name: string;
  readonly topic: string;
  /** The title: what the chart shows to be so. */
  readonly finding: string;
  readonly note?: string | undefined;
  /** The chart's data, for its table and its download. */
  readonly records: readonly object[];
  /** Two columns of the page, or two rows. */
  readonly size?: 'wide' | 'tall' | undefined;
  readonly children: ComponentChildren;
}

export function Chart({ name, topic, finding, note, records, size, children }: ChartProps): VNode {
  const [asTable, setAsTable] = useState(false);
  const grid = gridOf(records);
  return (
    <figure class={`card ${size ?? ''}`} data-chart={name}>
      <header>
        <span class="topic">{topic}</span>
        <button type="button" class="quiet" aria-pressed={asTable} onClick={() => setAsTable(!asTable)}>
          Table
        </button>
        <CsvButton name={name} grid={grid} />
      </header>
      <h2>{finding}</h2>
      {asTable ? <DataTable {...grid} /> : children}
      {note && <figcaption>{note}</figcaption>}
    </figure>
  );
}
