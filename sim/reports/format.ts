import { rowChange } from '../base/card-lists.js';
import { withCommas } from '../base/numbers.js';
import type { GameDescription, MeasureDescription } from '../plan/description.js';
import type { RuleChange } from '../plan/plan.js';
import { ONLY_MODE } from '../plugins/plugin.js';
import type { Interval, Mean } from '../stats/intervals.js';

/** What one of something is called, and many. */
export type Noun = readonly [one: string, many: string];

const NO_FIGURE = '–';

/** Never rounds a possible thing to 0% or 100%. */
export function percent(share: number | null, decimals = 1): string {
  if (share === null) return NO_FIGURE;
  const step = 10 ** -decimals;
  if (share > 0 && share * 100 < step / 2) return `<${step.toFixed(decimals)}%`;
  if (share < 1 && share * 100 >= 100 - step / 2) return `>${(100 - step).toFixed(decimals)}%`;
  return `${(share * 100).toFixed(decimals)}%`;
}

/** A narrow interval gets more decimals, so that its ends differ. */
function decimalsFor({ low, high }: Interval): number {
  const width = high - low;
  return width >= 0.002 ? 1 : width <= 0 ? 2 : Math.min(8, Math.max(2, Math.ceil(-Math.log10(100 * width))));
}

/** `51.2–52.0%`. */
export function percentRange(interval: Interval): string {
  const [low, high] = [interval.low, interval.high].map((end) => (end * 100).toFixed(decimalsFor(interval)));
  return `${low}–${high}%`;
}

/** `51.6% (51.2–52.0%)`. */
export function percentWithRange(share: number | null, interval: Interval): string {
  return `${percent(share, decimalsFor(interval))} (${percentRange(interval)})`;
}

/** `24.31 ± 0.02`, with as many decimals as the interval warrants. */
export function meanWithRange({ mean, high }: Mean): string {
  if (mean === null) return NO_FIGURE;
  const half = high === null ? 0 : high - mean;
  if (half <= 1e-9 * Math.abs(mean)) return String(Number(Math.abs(mean) < 1 ? mean.toPrecision(3) : mean.toFixed(3)));
  const decimals = Math.min(20, Math.max(1, Math.ceil(-Math.log10(half))));
  return `${mean.toFixed(decimals)} ± ${Math.max(half, 10 ** -decimals).toFixed(decimals)}`;
}

/** `, in the 480 of 1,000 with a value`, or nothing for a measure that always has one. */
export function whereValued({ count, of }: Mean & { readonly count?: number; readonly of?: number }): string {
  if (count === undefined || of === undefined) return '';
  return `, in the ${withCommas(count)} of ${withCommas(of)} with a value`;
}

/** A value of a series: whole as it is, and otherwise to three figures or so. */
export function valueInBrief(value: number): string {
  const size = Math.abs(value);
  const digits =
    size >= 100 || Number.isInteger(size) ? withCommas(Math.round(size)) : `${Number(size.toPrecision(3))}`;
  return value < 0 ? `−${digits}` : digits;
}

/** `1 bout`, `1,000 bouts`. */
export function counted(count: number, [one, many]: readonly [string, string]): string {
  return `${withCommas(count)} ${count === 1 ? one : many}`;
}

/** `a, b and c`. */
export function listed(items: readonly string[], last = 'and'): string {
  return items.length < 2 ? items.join('') : `${items.slice(0, -1).join(', ')} ${last} ${items.at(-1)}`;
}

/** The first few of a list, and then how many more there are. */
export function firstFew(items: readonly string[], most = 4): string[] {
  return items.length <= most + 1 ? [...items] : [...items.slice(0, most), `${items.length - most} others`];
}

/** A list in words, of which only so many are named: `a, b and 3 more`. */
export function listedUpTo(most: number, items: readonly string[]): string {
  return listed(items.length > most ? [...items.slice(0, most), `${items.length - most} more`] : items);
}

/** From the highest score. Those who have none come last. */
export function byScore<T extends { readonly score: number | null }>(sides: readonly T[]): T[] {
  return sides.toSorted((a, b) => (b.score ?? -1) - (a.score ?? -1));
}

/** `, within noise of a and b`, or nothing if there are none. */
export const withinNoiseOf = (rivals: readonly string[]): string =>
  rivals.length === 0 ? '' : `, within noise of ${listed(firstFew(rivals, 2))}`;

/** Of some figures, from the highest, the later ones whose intervals reach the first's. */
export function closeTo<T extends Pick<Mean, 'low' | 'high'>>([first, ...rest]: readonly T[]): T[] {
  return rest.filter(({ high }) => (high ?? Infinity) >= (first.low ?? -Infinity));
}

export const capitalised = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1);

/** `WrestleFest singles`, or just `Pig`. */
export const titleOf = (title: string, mode: string): string => (mode === ONLY_MODE ? title : `${title} ${mode}`);

/** What the mean of a measure is called. That of a flag is not the score that goes with it. */
export function meanLabel({ kind, label }: MeasureDescription): string {
  return kind === 'action' ? `Chose ${label}` : kind === 'flag' ? `How often “${label}” is true` : label;
}

export function describeChange({ key, from, to }: RuleChange): string {
  const ofRows = rowChange({ key, from, to });
  if (ofRows !== undefined) return `${key} ${ofRows}`;
  const show = (value: unknown): string => (value === undefined ? 'none' : JSON.stringify(value));
  return `${key} ${show(from)} → ${show(to)}`;
}

export function rulesInWords(changes: readonly string[], most = 4): string {
  return changes.length === 0 ? 'the default rules' : `changed rules: ${listedUpTo(most, changes)}`;
}

type Players = readonly { readonly strategy: string }[];

export const strategiesAmong = (sides: Players): string[] => [...new Set(sides.map(({ strategy }) => strategy))];

/** `flyer and steady against random`. */
export function playersInWords(field: Players, against: Players): string {
  return listed(strategiesAmong(field)) + (against.length > 0 ? ` against ${listed(strategiesAmong(against))}` : '');
}

/** What a game's length is counted in: `attacks`. */
export function lengthUnit({ measures, length }: GameDescription): string | undefined {
  return measures.find(({ name }) => name === length)?.label.toLowerCase();
}

/** A rules value, with no quotes around text. */
export const valueWord = (value: unknown): string => (typeof value === 'string' ? value : JSON.stringify(value));

/** A change in score, as percentage points: `3.2 points (1.1 to 5.3)`. */
export function pointsWithRange(change: number, low: number, high: number): string {
  const shown = (share: number): string => (100 * share).toFixed(high - low < 0.002 ? 2 : 1).replace('-', '−');
  return `${shown(change)} points (${shown(low)} to ${shown(high)})`;
}

/** The lines that go with every result: whose numbers they are, and what players who search can see. */
export function caveatOf({ caveat, sight }: Pick<GameDescription, 'caveat' | 'sight'>): string | null {
  return [caveat, sight].filter(Boolean).join('\n') || null;
}
