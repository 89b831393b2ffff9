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
  // When both run out, they go round again in other pairs.
  const colour = (place + Math.floor(place / MOST_SERIES)) % MOST_SERIES;
  return { label, sign: SIGNS[place % MOST_SERIES], colour: `var(--series-${colour})` };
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
