import type { VNode } from 'preact';

const SIGNS = ['●', '■', '▲', '◆', '▼', '★', '✚'];

export const MOST_SERIES = SIGNS.length;

/** One of several things in a chart. It has a sign as well as a colour, so that colour alone never tells them apart. */
export interface Series {
  readonly label: string;
  readonly sign: string;
  readonly colour: string;
}

export function seriesAt(place: number, label: string): Series {
  return { label, sign: SIGNS[place % MOST_SERIES], colour: `var(--series-${place % MOST_SERIES})` };
}

export function SeriesKey({ series }: { series: readonly Series[] }): VNode {
  return (
    <ul class="key">
      {series.map(({ label, sign, colour }) => (
        <li key={label}>
          <b style={{ '--series': colour }}>{sign}</b> {label}
        </li>
      ))}
    </ul>
  );
}
