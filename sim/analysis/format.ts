import { withCommas } from '../plan/numbers.js';
import { ONLY_MODE } from '../plan/plugins/plugin.js';
import type { Interval, Mean } from '../stats/intervals.js';

const NO_FIGURE = '–';

/** Never rounds a possible thing to 0% or 100%. */
export function percent(share: number | null, decimals = 1): string {
  if (share === null) return NO_FIGURE;
  const step = 10 ** -decimals;
  if (share > 0 && share * 100 < step / 2) return `<${step.toFixed(decimals)}%`;
  if (share < 1 && share * 100 >= 100 - step / 2) return `>${(100 - step).toFixed(decimals)}%`;
  return `${(share * 100).toFixed(decimals)}%`;
}

/** `51.2–52.0%`. A very narrow interval gets another decimal, so that its ends differ. */
export function percentRange({ low, high }: Interval): string {
  const decimals = high - low < 0.002 ? 2 : 1;
  return `${(low * 100).toFixed(decimals)}–${(high * 100).toFixed(decimals)}%`;
}

/** `51.6% (51.2–52.0%)`. */
export function percentWithRange(share: number | null, interval: Interval): string {
  return `${percent(share, interval.high - interval.low < 0.002 ? 2 : 1)} (${percentRange(interval)})`;
}

/** `24.31 ± 0.02`, with as many decimals as the interval warrants. */
export function meanWithRange({ mean, high }: Mean): string {
  if (mean === null) return NO_FIGURE;
  const half = high === null ? 0 : high - mean;
  if (half <= 1e-9 * Math.abs(mean)) return String(Number(Math.abs(mean) < 1 ? mean.toPrecision(3) : mean.toFixed(3)));
  const decimals = Math.min(20, Math.max(1, Math.ceil(-Math.log10(half))));
  return `${mean.toFixed(decimals)} ± ${Math.max(half, 10 ** -decimals).toFixed(decimals)}`;
}

/** `1 bout`, `1,000 bouts`. */
export function counted(count: number, [one, many]: readonly [string, string]): string {
  return `${withCommas(count)} ${count === 1 ? one : many}`;
}

/** `a, b and c`. */
export function listed(items: readonly string[]): string {
  return items.length < 2 ? items.join('') : `${items.slice(0, -1).join(', ')} and ${items.at(-1)}`;
}

/** An entrant with its build beside its name: `Bludgeon (Spd0 Str4 Sta0)`. */
export function withBuild({ label, build }: { label: string; build: string }): string {
  return label.includes(build) ? label : `${label} (${build})`;
}

/** `WrestleFest singles`, or just `Pig`. */
export const titleOf = (title: string, mode: string): string => (mode === ONLY_MODE ? title : `${title} ${mode}`);
