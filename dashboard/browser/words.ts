import { rowChange } from '../../sim/base/card-lists.js';
import { inWords } from '../../sim/base/words.js';
import type { RuleChange } from '../../sim/plan/plan.js';
import { counted, type Noun, percentWithRange } from '../../sim/reports/format.js';
import type { Score } from '../../sim/studies/plans.js';

export const dateAndTime = (moment: string): string =>
  new Date(moment).toLocaleString('en-GB', { dateStyle: 'medium', timeStyle: 'short' });

/** `51.6% (51.2–52.0%) over 1,000 bouts`. */
export function scoreOver(standing: Score<number | null>, noun: Noun): string {
  return `${percentWithRange(standing.score, standing)} over ${counted(standing.games, noun)}`;
}

/** Where both sides of a game may count, games are not what is counted. */
export const RESULTS_NOUN = ['result', 'results'] as const;

/** A value of a table or of the rules. A figure's last digits, which are only rounding, are left off. */
export function valueText(value: unknown): string {
  if (typeof value === 'number' && !Number.isInteger(value)) {
    const typed = String(Number(value.toPrecision(12))) === String(value);
    return String(typed ? value : Number(Math.abs(value) < 1000 ? value.toPrecision(6) : value.toFixed(2)));
  }
  return typeof value === 'string' ? value : value === undefined ? 'none' : JSON.stringify(value);
}

export function changeText(change: RuleChange): string {
  return `${change.key} ${rowChange(change) ?? `${valueText(change.from)} → ${valueText(change.to)}`}`;
}

/** A change as a row of a table: its key, before and after. */
export function changeCells(change: RuleChange): string[] {
  const cells = { added: ['none', 'added'], removed: ['listed', 'removed'], reordered: ['', 'reordered'] };
  const ofRows = rowChange(change);
  return [change.key, ...(ofRows === undefined ? [change.from, change.to].map(valueText) : cells[ofRows])];
}

const LONGEST_NAME_PART = 60;

/** Words as the name of a file on any system, without its ending. */
export function fileName(...parts: readonly string[]): string {
  const safe = (part: string): string =>
    [...part.replace(/[^\p{L}\p{M}\p{N}_]+/gu, '-')].slice(0, LONGEST_NAME_PART).join('');
  return parts.map(safe).join('-').replace(/-+/g, '-').replace(/^-|-$/g, '');
}

/** `goodWithFans` is "Good with fans". A name, such as a card's, stays as it was written. */
export const partInWords = (part: string): string => (/^\p{Ll}+(\p{Lu}\p{Ll}+)*$/u.test(part) ? inWords(part) : part);
export const keyInWords = (key: string): string => key.split('.').map(partInWords).join(' › ');
