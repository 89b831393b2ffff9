// What is said of a chart of perfect play, in the terminal and on a page alike.
import type { ChartAxis, PolicyChart } from './chart-maker.js';

export type Band = ChartAxis['bands'][number];

export const isOpenEnded = ({ bands, orMore }: ChartAxis, { to }: Band): boolean => orMore && to === bands.at(-1)?.to;

/** Some of an axis: `3`, `5–9` or `40+`. */
export function bandText(axis: ChartAxis, band: Band): string {
  if (isOpenEnded(axis, band)) return `${band.from}+`;
  return band.from === band.to ? `${band.from}` : `${band.from}–${band.to}`;
}

/** How to find one's place in it. */
export function axesInWords({ rows, columns }: PolicyChart, columnsAt: 'top' | 'bottom'): string[] {
  const across = columns.label.replace(/^./, (first) => first.toLowerCase());
  const open = [
    ...(rows.orMore ? ['the last row, marked +, means that many or more'] : []),
    ...(columns.orMore ? [`the last column means ${columns.bands.at(-1)?.from} or more`] : []),
  ].join('; ');
  return [
    `${rows.label} down the side; ${across} along the ${columnsAt}.`,
    ...(open === '' ? [] : [`${open.replace(/^t/, 'T')}.`]),
  ];
}
