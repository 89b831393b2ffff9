import { withCommas } from '../../plan/numbers.js';
import type { Finding } from '../check/result.js';
import { describeFinding } from '../check/wording.js';
import { counted, listed } from '../format.js';
import type { Change, TuneResult } from './result.js';

type Found = Pick<TuneResult, 'outcome' | 'changes' | 'better' | 'before' | 'after' | 'search'>;

export const WHOSE = { stated: "the author's", ours: 'ours', changed: 'yours' } as const;
export const MARKS = { pass: 'met', fail: 'missed', inconclusive: 'not settled' };
const SETS = ['set of rules', 'sets of rules'] as const;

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

/** Where all is well, the figure to name is the one that was worst before. */
function keyFigure({ outcome, changes, before, ...found }: Found, noun: readonly [string, string]): string {
  const after = found.better || changes.length === 0 ? found.after : before;
  const [worstBefore] = worstFirst(before.findings);
  const mended = outcome === 'met' ? after.findings.find(({ figure }) => figure === worstBefore.figure) : undefined;
  const { figure, now, interval, allowed } = describeFinding(mended ?? worstFirst(after.findings)[0]);
  const games = counted(after.games, [`fresh ${noun[0]}`, `fresh ${noun[1]}`]);
  // A measure's name may be plural, or no noun at all.
  const subject = /^(score|gap|head-to-head) /.test(figure) ? `the ${figure}` : `the figure for ${figure}`;
  const was = mended && changes.length > 0 ? `, from ${describeFinding(worstBefore).now}` : '';
  return `in ${games}, ${subject} is ${now} (${interval})${outcome === 'met' ? was : `, and should be ${allowed}`}`;
}

export function verdictOf(found: Found, noun: readonly [string, string]): string {
  const { outcome, changes, search } = found;
  const [figure, values] = [keyFigure(found, noun), changesInWords(changes)];
  if (outcome === 'met' && changes.length === 0) return `The rules meet the targets as they are: ${figure}.`;
  if (outcome === 'met') return `Changing ${values} meets the targets: ${figure}.`;
  const sets = counted(search.tried, SETS);
  const among = search.exhaustive ? `all ${sets} allowed` : `the ${sets} tried`;
  const meet = outcome === 'missed' ? 'meet' : 'are sure to meet';
  const none = `No rules were found that ${meet} the targets, among ${among}.`;
  if (found.better) return `${none} The nearest is changing ${values}: ${figure}.`;
  return `${none} None was shown to be better than the rules as they are: ${figure}.`;
}

/** The heading over the changes. A study stored without `better` never tested its nearest rules. */
export function changesHeading({ outcome, better, changes }: TuneResult): string {
  if (outcome === 'met') return 'Changes';
  return better === false && changes.length > 0 ? 'Looked nearest, but no better beyond noise' : 'The nearest rules';
}

/** Each target's figure after, with the same figure before if the field had it. */
export function sideBySide({ before, after }: Pick<TuneResult, 'before' | 'after'>): [Finding | undefined, Finding][] {
  const earlier = new Map(before.findings.map((finding) => [finding.figure, finding]));
  return after.findings.map((finding) => [earlier.get(finding.figure), finding]);
}

export function searchInWords({ search, freshSeed }: TuneResult, noun: readonly [string, string]): string {
  const tried = counted(search.tried, SETS);
  const least = search.exhaustive ? ', taking the least change first' : '';
  const keys = counted(search.keys, ['key', 'keys']);
  return (
    `The search played ${tried} over ${keys} in ${counted(search.games, noun)}${least}. The figures are from other ` +
    `${noun[1]}, with seed ${freshSeed}, and the targets' intervals hold together with 95% confidence.`
  );
}

export function warningsOf(
  { outcome, changes, before, after, search }: Found,
  refusal: string,
  budget: number,
): string[] {
  const hope = outcome === 'met' ? 'a smaller change' : 'rules that meet the targets';
  const needless = changes.length > 0 && before.findings.every(({ verdict }) => verdict === 'pass');
  return [
    search.gamesNeeded !== null &&
      `The search ran out of its ${withCommas(budget)} games. It needs about ${withCommas(search.gamesNeeded)} ` +
        `(--games ${search.gamesNeeded}) to look properly for ${hope}.`,
    search.refused > 0 &&
      `The search passed over ${counted(search.refused, SETS)} that could not be played. The first: ${refusal}.`,
    after.unfinished > 0 &&
      `${withCommas(after.unfinished)} of the fresh games passed the step limit, and scored nothing.`,
    needless && 'The rules as they are pass too, if narrowly. Give the targets a smaller margin to accept that.',
  ].filter((warning) => warning !== false);
}
