// What `sim tune` finds, and its sentences.

import { withCommas } from '../../base/numbers.js';
import type { AssertionResult } from '../../check/result.js';
import { describeAssertion } from '../../check/wording.js';
import type { RuleChange } from '../../plan/plan.js';
import type { Origin } from '../../plan/rules.js';
import { counted, listed, type Noun, valueWord } from '../../reports/format.js';
import type { Score } from '../plans.js';
import type { StudyResult } from '../study.js';

/** What fresh games showed of one set of rules. */
export interface Measured {
  readonly games: number;
  /** Those of them that passed the step limit. */
  readonly unfinished: number;
  /** One for each figure that has a target. Their intervals hold together with 95% confidence. */
  readonly findings: readonly (AssertionResult & { readonly seats?: number })[];
  /** The field's scores, each with its own 95% interval. With several numbers of seats, they are for the fewest. */
  readonly entrants: readonly (Score & { readonly label: string })[];
  /** Only where targets are held at several numbers of seats. Each finding then has its `seats` too. */
  readonly bySeats?: readonly (Pick<Measured, 'games' | 'entrants'> & { readonly seats: number })[];
}

export interface TunedValue extends Required<RuleChange> {
  /** Whose the old value was: the author's, ours, or one given with `--rules` or `--set`. */
  readonly origin: Origin;
  /** Marks a strategy's parameter, which no rules file holds. */
  readonly isParameter?: boolean;
}

export interface TuneResult extends StudyResult {
  /** By the fresh games alone: every target is met, one is too near its limit to tell, or one is missed. */
  readonly outcome: 'met' | 'unconfirmed' | 'missed';
  /** Unless the targets are met, these are the nearest that the search came. */
  readonly changes: readonly TunedValue[];
  /** Whether the changes are worth making: they meet the targets, or come nearer beyond noise, on fresh games. */
  readonly better: boolean;
  /** The size of the change: 1 for each value, and for a number the share of its range that it moved. */
  readonly change: number;
  /** The fewest, if there are several. */
  readonly seats: number;
  readonly freshSeed: number;
  readonly before: Measured;
  readonly after: Measured;
  readonly search: {
    readonly keys: number;
    readonly tried: number;
    readonly refused: number;
    readonly games: number;
    /** Whether all rules with less change were tried. */
    readonly exhaustive: boolean;
    /** Whether it ended because its games ran out. */
    readonly cutShort: boolean;
    /** If it did, about how many it needs. */
    readonly gamesNeeded: number | null;
  };
  /** Where parameters changed: the strategies with their new values, as `--strategy` takes them. */
  readonly strategies?: readonly string[];
  /** The text of a file for `--rules`, if the targets are met. */
  readonly overlay: string | null;
  /** Where that was written, if it was. */
  readonly out: string | null;
}

type Found = Pick<TuneResult, 'outcome' | 'changes' | 'better' | 'before' | 'after' | 'search'>;

export const WHOSE = { stated: "the author's", ours: 'ours', changed: 'yours' } as const;
export const MARKS = { pass: 'met', fail: 'missed', inconclusive: 'not settled' };
const SETS = ['set of rules', 'sets of rules'] as const;

const MOST_NAMED = 3;

/** How far a figure is outside its range, in widths of its interval. It is negative inside. */
function overshoot({ value, min, max, low, high }: AssertionResult): number {
  const width = low === null || high === null ? Infinity : high - low;
  const canBeCrossed = (limit: number | null): limit is number => limit !== null && limit !== value;
  return Math.max(canBeCrossed(min) ? min - value : -Infinity, canBeCrossed(max) ? value - max : -Infinity) / width;
}

/** Misses first, then what is nearest its limit. */
export function worstFirst<Finding extends AssertionResult>(findings: readonly Finding[]): Finding[] {
  const order = ['fail', 'inconclusive', 'pass'];
  return findings.toSorted(
    (a, b) => order.indexOf(a.verdict) - order.indexOf(b.verdict) || overshoot(b) - overshoot(a) || 0,
  );
}

function changesInWords(changes: readonly TunedValue[]): string {
  if (changes.length > MOST_NAMED) return `${changes.length} values`;
  return listed(changes.map(({ key, from, to }) => `${key} from ${valueWord(from)} to ${valueWord(to)}`));
}

/** Where all is well, the figure to name is the one that was worst before. */
function keyFigure({ outcome, changes, before, ...found }: Found, noun: Noun): string {
  const after = found.better || changes.length === 0 ? found.after : before;
  const [worstBefore] = worstFirst(before.findings);
  const mended = outcome === 'met' ? after.findings.find(({ figure }) => figure === worstBefore.figure) : undefined;
  const finding = mended ?? worstFirst(after.findings)[0];
  const { figure, now, interval, allowed } = describeAssertion(finding);
  const table = after.bySeats?.find(({ seats }) => seats === finding.seats) ?? after;
  const games = counted(table.games, [`fresh ${noun[0]}`, `fresh ${noun[1]}`]);
  // A measure's name may be plural, or no noun at all.
  const subject = /^(score|gap|worth|head-to-head) /.test(figure) ? `the ${figure}` : `the figure for ${figure}`;
  const was = mended && changes.length > 0 ? `, from ${describeAssertion(worstBefore).now}` : '';
  const sequel = ` (${interval})${outcome === 'met' ? was : `, and should be ${allowed}`}`;
  // A gap or a worth is a difference of scores, which is told in points everywhere else.
  const value = /^(gap|worth) /.test(figure) ? now.replace('%', ' points') + sequel.replaceAll('%', '') : now + sequel;
  return `in ${games}, ${subject} is ${value}`;
}

export function verdictOf(found: Found, noun: Noun): string {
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
export function sideBySide({ before, after }: TuneResult): [AssertionResult | undefined, AssertionResult][] {
  const earlier = new Map(before.findings.map((finding) => [finding.figure, finding]));
  return after.findings.map((finding) => [earlier.get(finding.figure), finding]);
}

export function searchInWords({ search, freshSeed }: TuneResult, noun: Noun): string {
  const tried = counted(search.tried, SETS);
  const least = search.exhaustive ? ', taking the least change first' : '';
  const keys = counted(search.keys, ['key', 'keys']);
  return (
    `The search played ${tried} over ${keys} in ${counted(search.games, noun)}${least}. The figures are from other ` +
    `${noun[1]}, with seed ${freshSeed}, and the targets' intervals hold together with 95% confidence.`
  );
}

export function warningsOf(found: Found, refusal: string, budget: number): string[] {
  const { outcome, changes, before, after, search } = found;
  const hope = outcome === 'met' ? 'a smaller change' : 'rules that meet the targets';
  const valueless = after.findings.find(({ count }) => count === 0);
  const needless = changes.length > 0 && before.findings.every(({ verdict }) => verdict === 'pass');
  return [
    valueless !== undefined && `No game gave a value for the ${valueless.figure}, so its target cannot be met.`,
    search.gamesNeeded !== null &&
      valueless === undefined &&
      `The search ran out of its ${withCommas(budget)} games. It needs about ${withCommas(search.gamesNeeded)} ` +
        `(--games ${search.gamesNeeded}) to look properly for ${hope}.`,
    search.refused > 0 &&
      `The search passed over ${counted(search.refused, SETS)} that could not be played. The first: ${refusal}.`,
    after.unfinished > 0 &&
      `${withCommas(after.unfinished)} of the fresh games passed the step limit, and scored nothing.`,
    needless && 'The rules as they are pass too, if narrowly. Give the targets a smaller margin to accept that.',
  ].filter((warning) => warning !== false);
}
