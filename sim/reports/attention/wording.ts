// What the terminal and the pages both say of concerns. It imports no analysis, so pages can bundle it.
import { type Noun, percentWithRange, pointsWithRange } from '../format.js';
import type { Attention, ConcernChart, Figure } from './concern.js';

export const NOTHING_FOUND = 'Nothing found, or too noisy to say';

/** The concerns that did not make the first five. */
export const furtherInWords = ({ further }: Attention): string[] =>
  further.map(({ headline, sentences }) => `Also: ${headline}. ${sentences[0]}`);

/** In place of a step's own text, where only the first of its games can be shown. */
export const seeOne = ([one]: Noun): string => `See one such ${one}`;

export const leftOutOf = ({ leftOut }: ConcernChart): string => `… ${leftOut} more`;

export const numberText = (value: number): string => String(Number(value.toPrecision(3)));

/** A bar's figure with its interval. */
export function barText({ value, low, high }: Figure, unit: ConcernChart['unit']): string {
  if (unit === 'share') return percentWithRange(value, { low, high });
  if (unit === 'points') return pointsWithRange(value, low, high);
  return low === high ? numberText(value) : `${numberText(value)} (${numberText(low)} to ${numberText(high)})`;
}
