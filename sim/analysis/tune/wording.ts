import { withCommas } from '../../plan/numbers.js';
import type { Finding } from '../check/result.js';
import { describeFinding } from '../check/wording.js';
import { counted, listed } from '../format.js';
import type { Change, TuneResult } from './result.js';

export const WHOSE = { stated: "the author's", ours: 'ours', changed: 'yours' } as const;
export const MARKS = { pass: 'met', fail: 'missed', inconclusive: 'too near to tell' };

const MOST_NAMED = 3;

export const valueWord = (value: unknown): string => (typeof value === 'string' ? value : JSON.stringify(value));

/** How far a figure is outside its range, in widths of its interval. It is negative inside. */
function overshoot({ value, min, max, low, high }: Finding): number {
  const width = low === null || high === null ? Infinity : high - low;
  const canBeCrossed = (limit: number | null): limit is number => limit !== null && limit !== value;
  return Math.max(canBeCrossed(min) ? min - value : -Infinity, canBeCrossed(max) ? value - max : -Infinity) / width;
}

/** Misses first, then what is nearest its limit. */
export function worstFirst(findings: readonly Finding[]): Finding[] {
  const order = ['fail', 'inconclusive', 'pass'];
  return findings.toSorted(
    (a, b) => order.indexOf(a.verdict) - order.indexOf(b.verdict) || overshoot(b) - overshoot(a) || 0,
  );
}

function changesInWords(changes: readonly Change[]): string {
  if (changes.length > MOST_NAMED) return `${changes.length} values`;
  return listed(changes.map(({ key, from, to }) => `${key} from ${valueWord(from)} to ${valueWord(to)}`));
}

export function verdictOf(
  { outcome, changes, before, after, search }: Pick<TuneResult, 'outcome' | 'changes' | 'before' | 'after' | 'search'>,
  noun: readonly [string, string],
): string {
  // Where all is well, the figure to name is the one that was worst before.
  const [worst] = worstFirst(outcome === 'met' ? before.findings : after.findings);
  const place = before.findings.indexOf(worst);
  const same = after.findings[place]?.figure === worst.figure ? after.findings[place] : undefined;
  const { figure, now, interval, allowed } = describeFinding(same ?? worstFirst(after.findings)[0]);
  const was = outcome === 'met' && same && changes.length > 0 ? `, from ${describeFinding(worst).now}` : '';
  const figures = `in ${counted(after.games, [`fresh ${noun[0]}`, `fresh ${noun[1]}`])}, the ${figure} is ${now} (${interval})${was}`;
  const rules = changes.length === 0 ? 'the rules as they are' : `changing ${changesInWords(changes)}`;
  if (outcome === 'met') {
    return changes.length === 0
      ? `The rules meet the targets as they are: ${figures}.`
      : `Changing ${changesInWords(changes)} meets the targets: ${figures}.`;
  }
  const tried = search.exhaustive
    ? 'None of the rules allowed'
    : `None of the ${withCommas(search.tried)} sets of rules tried`;
  const lead = outcome === 'missed' ? 'meets the targets' : 'is sure to meet the targets';
  return `${tried} ${lead}. The nearest is ${rules}: ${figures}, and should be ${allowed}.`;
}

/** Each target's figure after, with the same figure before if the field had it. */
export function sideBySide({ before, after }: Pick<TuneResult, 'before' | 'after'>): [Finding | undefined, Finding][] {
  const earlier = new Map(before.findings.map((finding) => [finding.figure, finding]));
  return after.findings.map((finding) => [earlier.get(finding.figure), finding]);
}

export function searchInWords({ search, freshSeed }: TuneResult, noun: readonly [string, string]): string {
  const tried = counted(search.tried, ['set of rules', 'sets of rules']);
  const least = search.exhaustive ? ', taking the least change first' : '';
  return (
    `The search played ${tried} over ${counted(search.keys, ['key', 'keys'])} in ${counted(search.games, noun)}${least}. ` +
    `The figures are from other ${noun[1]}, with seed ${freshSeed}, and the targets' intervals hold together with 95% confidence.`
  );
}
