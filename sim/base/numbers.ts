// Counts and precisions, as users write and read them.
import { InputError } from './errors.js';

const NUMBER = /^(\d+|\d{1,3}(?:,\d{3})+|\d+(?:_\d+)+)(\.\d+)?(?:e\+?(\d{1,3})|([km]))?$/i;
const SUFFIX_EXPONENTS: Readonly<Record<string, number>> = { k: 3, m: 6 };

/** Reads a whole number written as `1000000`, `1e6`, `1_000_000`, `1,000,000`, `250k` or `1M`. */
export function parseWhole(flag: string, text: string, min: number, max: number): number {
  const [, digits, fraction = '', exponent, suffix] = NUMBER.exec(text.trim()) ?? [];
  // Some countries write a thousand as 1.000, which would pass for 1.
  const ambiguous = fraction !== '' && exponent === undefined && suffix === undefined;
  const power = exponent ?? SUFFIX_EXPONENTS[suffix?.toLowerCase()] ?? 0;
  const value = digits === undefined || ambiguous ? NaN : Number(`${digits.replace(/[,_]/g, '')}${fraction}e${power}`);
  return checkWhole(flag, value, min, max, JSON.stringify(text));
}

/** A game's number, which may be written as pages print it: `#1,338`. */
export const parseGameNumber = (flag: string, text: string): number =>
  parseWhole(flag, text.replace(/^\s*#/, ''), 0, Number.MAX_SAFE_INTEGER);

export function checkWhole(flag: string, value: number, min: number, max: number, shown = String(value)): number {
  if (Number.isInteger(value) && value >= min && value <= max) return value;
  // The largest exact number is no limit that anyone needs telling of, until they pass it.
  const range =
    max === Number.MAX_SAFE_INTEGER && !(value > max) ? `from ${min} up` : `from ${min} to ${withCommas(max)}`;
  throw new InputError(`${flag} must be a whole number ${range}, not ${shown}`);
}

/** Done by hand because the first call of `toLocaleString` takes tens of milliseconds. */
export function withCommas(whole: number): string {
  return String(Math.round(whole)).replace(/\B(?=(\d{3})+$)/g, ',');
}

const AMOUNT = /^(?:±|\+-)?\s*(\d+(?:\.\d+)?|\.\d+)(?:e([+-]?\d{1,2}))?\s*(%?)$/i;
/** From here up, a number with no % sign is more likely to be meant as a percentage than as a share. */
const DOUBTFUL = 0.1;

/** Reads the half-width of an interval, as `0.5%` or as the share `0.005`, and gives the share. */
export function parsePrecision(name: string, text: string): number {
  const [, digits, exponent = '0', percent] = AMOUNT.exec(text.trim()) ?? [];
  const share = Number(`${digits}e${Number(exponent) - (percent ? 2 : 0)}`);
  if (!percent && share >= DOUBTFUL && share < 50) {
    throw new InputError(`${name} ${text} is unclear; for ±${share} points write ${share}%`);
  }
  if (share > 0 && share < 0.5) return share;
  throw new InputError(`${name} must be a half-width above 0% and below 50%, like 0.5%, not ${JSON.stringify(text)}`);
}

/** `±0.5%`. */
export const showPrecision = (share: number): string => `±${Number((100 * share).toPrecision(12))}%`;
