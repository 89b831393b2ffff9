// How a chart's records read as a table: what each column is called, and how its figures are written.
import { withCommas } from '../../../sim/base/numbers.js';
import { capitalised, percent } from '../../../sim/reports/format.js';
import { valueText } from '../words.js';

/**
 * How a number is written.
 * - `share`: 0.6148 is 61.5%.
 * - `points`: a difference of shares, so 0.032 is 3.2.
 * - `number`: a count or a mean, as 1,200 or 24.31.
 * - `exact`: a name or a rule's value that happens to be a number, with all its digits.
 */
export type Unit = 'share' | 'points' | 'number' | 'exact';

export interface Column {
  readonly heading?: string;
  /** Where the rows differ, a function of the record's place in the list. */
  readonly unit?: Unit | ((row: number) => Unit);
  /** Of a share or of points, where the chart shows more than one. */
  readonly decimals?: number;
  /** It is in the download only. */
  readonly hidden?: boolean;
  /** It goes after the others, as a long text must that would push the figures out of sight. */
  readonly last?: boolean;
  /** On `low`: the key of the figure that it bounds, where that is not the first of `FIGURES` that the records have. */
  readonly bounds?: string;
}

/**
 * What a chart says of its own keys, over `USUAL`: `{ value: { heading: 'Chance', unit: 'share' } }`.
 * `low` and `high` make one column, as do `wonLow` and `wonHigh`, in the unit of the figure that they bound.
 */
export type Columns = Readonly<Record<string, Column>>;

const share = (heading: string): Column => ({ heading, unit: 'share' });
const points = (heading: string): Column => ({ heading: `${heading}, in points`, unit: 'points' });

/**
 * Keys that mean the same in every chart. Any other is headed by its own words and written as a plain number, so
 * `value`, `before`, `after` and `change`, which may be shares or means, need a unit from their chart.
 */
const USUAL: Columns = {
  score: share('Score'),
  rate: share('How often'),
  share: share('Share'),
  exact: share('Exact score'),
  simulated: share('Simulated score'),
  win: share('Wins'),
  draw: share('Draws'),
  loss: share('Losses'),
  gap: points('Gap'),
  worth: points('Worth'),
  givesAway: points('Gives away'),
  count: { heading: 'Times' },
  of: { heading: 'Out of' },
  label: { heading: 'Name' },
  significant: { heading: 'Beyond noise' },
  min: { heading: 'Least allowed' },
  max: { heading: 'Most allowed' },
  p: { hidden: true },
};

/** What a bare `low` and `high` may bound, from the likeliest. */
const FIGURES = ['change', 'value', 'after', 'mean', 'gap', 'worth', 'rate', 'simulated', 'score', 'share'];

const NOTHING = '–';

type Row = Readonly<Record<string, unknown>>;

export interface WrittenTable {
  readonly head: readonly string[];
  readonly rows: readonly (readonly string[])[];
  /** For each column, whether it holds figures. */
  readonly figures: readonly boolean[];
}

/** The keys of all the records, in the order first met. */
export const keysOf = (records: readonly object[]): string[] => [...new Set(records.flatMap(Object.keys))];

/** `gamesToSettle` is "Games to settle". A key that is already words, or a path in the rules, keeps its spelling. */
function headingOf(key: string): string {
  return capitalised(
    /^[a-z]+$/i.test(key) ? key.replace(/(?<=[a-z])[A-Z]/g, (first) => ` ${first.toLowerCase()}`) : key,
  );
}

function plain(value: number): string {
  const size = Math.abs(value);
  if (size >= 1000 || Number.isInteger(size)) return withCommas(Math.round(value));
  return size < 1 ? String(Number(value.toPrecision(3))) : value.toFixed(2);
}

/** `width` is that of the figure's interval. A narrow one gets more decimals, so that its ends differ. */
function numberText(value: number, unit: Unit, width: number, usual: number): string {
  if (unit === 'exact') return valueText(value);
  const needed = width > 0 ? Math.min(8, Math.ceil(-Math.log10(unit === 'number' ? width : 100 * width))) : 0;
  const decimals = width > 0 && width < 0.002 ? Math.max(2, needed) : usual;
  const texts = {
    share: () => percent(value, decimals),
    points: () => (100 * value).toFixed(decimals),
    number: () => (needed > 2 ? value.toFixed(needed) : plain(value)),
  };
  // What rounds to nothing has no sign.
  return texts[unit]()
    .replace(/^-(?=[0.]+%?$)/, '')
    .replace(/^-/, '−');
}

function cellText(value: unknown, unit: Unit, width = 0, decimals = 1): string {
  if (value === null || value === undefined) return NOTHING;
  if (typeof value === 'number') return numberText(value, unit, width, decimals);
  if (unit === 'exact') return valueText(value);
  if (typeof value === 'boolean') return value ? 'yes' : 'no';
  return Array.isArray(value) ? value.map(valueText).join(', ') : valueText(value);
}

interface Bounds {
  readonly low: string;
  readonly high: string;
  /** The key of the figure between them. */
  readonly figure: string | undefined;
}

function boundsAmong(keys: readonly string[], numeric: readonly string[], columns: Columns): Bounds[] {
  return keys.flatMap((low) => {
    const stem = low === 'low' ? '' : /^(.+)Low$/.exec(low)?.[1];
    const high = stem === '' ? 'high' : `${stem}High`;
    if (stem === undefined || !keys.includes(high)) return [];
    return [{ low, high, figure: columns[low]?.bounds ?? (stem || FIGURES.find((key) => numeric.includes(key))) }];
  });
}

/** Records as a designer reads them. */
export function writtenTable(records: readonly object[], columns: Columns = {}): WrittenTable {
  const [rows, keys] = [records as readonly Row[], keysOf(records)];
  const numeric = keys.filter((key) => rows.some((row) => typeof row[key] === 'number'));
  const allBounds = boundsAmong(keys, numeric, columns);
  const columnOf = (key: string): Column => ({ ...USUAL[key], ...columns[key] });
  const unitOf = (key: string | undefined, row: number): Unit => {
    const { unit = 'number' } = key === undefined ? {} : columnOf(key);
    return typeof unit === 'function' ? unit(row) : unit;
  };
  const widthOf = (bounds: Bounds | undefined, row: Row): number => {
    const [low, high] = bounds ? [row[bounds.low], row[bounds.high]] : [];
    return typeof low === 'number' && typeof high === 'number' ? high - low : 0;
  };

  const single = (key: string): string[] => {
    const bounds = allBounds.find(({ figure }) => figure === key);
    const cells = rows.map((row, place) =>
      cellText(row[key], unitOf(key, place), widthOf(bounds, row), columnOf(key).decimals),
    );
    return [columnOf(key).heading ?? headingOf(key), ...cells];
  };
  const interval = (bounds: Bounds): string[] => {
    const { heading = '95% interval', unit } = columnOf(bounds.low);
    const cells = rows.map((row, place) => {
      const inUnit = unitOf(unit === undefined ? bounds.figure : bounds.low, place);
      const ends = [row[bounds.low], row[bounds.high]].map((end) => cellText(end, inUnit, widthOf(bounds, row)));
      return ends.includes(NOTHING) ? NOTHING : ends.join(' to ');
    });
    return [heading, ...cells];
  };

  const shown = keys
    .filter((key) => !columnOf(key).hidden && !allBounds.some(({ high }) => high === key))
    .sort((a, b) => Number(columnOf(a).last ?? false) - Number(columnOf(b).last ?? false));
  const written = shown.map((key) => {
    const bounds = allBounds.find(({ low }) => low === key);
    return bounds ? interval(bounds) : single(key);
  });
  return {
    head: written.map(([heading]) => heading),
    rows: rows.map((_, place) => written.map((column) => column[place + 1])),
    figures: shown.map((key) => numeric.includes(key)),
  };
}
