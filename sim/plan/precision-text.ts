import { InputError } from '../engine/errors.js';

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
