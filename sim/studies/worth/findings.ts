// Which options a designer should look at, and why, in words. docs/worth.md has the thresholds, which are ours.
import jStat from 'jstat';
import { groupBy } from '../../base/key-paths.js';
import { counted, firstFew, listed, type Noun, percent } from '../../reports/format.js';
import { quoted } from '../../worth/survey.js';
import { endsOf } from './groups.js';
import { priceCharts } from './prices.js';
import {
  type Combination,
  type FindingKind,
  type GroupWorth,
  type OptionWorth,
  type PriceChart,
  type PricedOption,
  points,
  type Worth,
  type WorthFinding,
  worthText,
} from './result.js';

/** As shares of the side's score, so that they suit a table of any size: at 50%, 10, 2, 1 and 0.5 points. */
const [MUST, MATTERS, NEGLIGIBLE, TRAP] = [0.2, 0.04, 0.02, 0.01];
/** A side that hardly ever wins is held to the thresholds of this score. */
const LEAST_SCORE = 0.1;
/** An option is hardly taken at under this share of what chance would give. */
const HARDLY = 0.1;
const FEWEST_PEERS = 5;

/** The worths at which an option is a must, matters, and (below 0) is a trap, for a side that scores so much. */
export function thresholdsAt(score: number): { must: number; matters: number; trap: number } {
  const scale = Math.max(LEAST_SCORE, score);
  return { must: MUST * scale, matters: MATTERS * scale, trap: TRAP * scale };
}

export const leastThatMatters = (score: number): number => thresholdsAt(score).matters;

/** What is known of a game's options. */
export interface Evidence {
  readonly rules: unknown;
  readonly score: number;
  readonly options: readonly OptionWorth[];
}

export type Verdict = 'underpriced' | 'must' | 'trap' | 'overpriced' | 'pointless' | 'uneven';

export interface Singled {
  readonly verdict: Verdict;
  readonly option: OptionWorth;
  /** For `uneven`: to whom it is worth most, and least. */
  readonly ends?: readonly [GroupWorth, GroupWorth] | undefined;
}

export const pricesOf = ({ rules, options, score }: Evidence): PriceChart[] =>
  priceCharts(rules, options, leastThatMatters(score));

/** The options whose worths say something. Each is judged by its interval, and not by its estimate. */
export function singleOut(evidence: Evidence): Singled[] {
  const { options } = evidence;
  const scale = Math.max(LEAST_SCORE, evidence.score);
  const priced = pricesOf(evidence).flatMap((chart) => chart.options);
  return options.flatMap((option) => {
    const { label, low, high } = option;
    const off = priced.find((each) => each.label === label && each.off !== null)?.off;
    const isNothing =
      low <= 0 && Math.max(high, -low) < NEGLIGIBLE * scale && option.taken.count > 0 && !isHardlyTaken(option);
    const verdicts: (Verdict | false | null | undefined)[] = [
      off,
      low > MUST * scale && 'must',
      high < -TRAP * scale && 'trap',
      isNothing && usualAmongPeers(option, options) > MATTERS * scale && 'pointless',
    ];
    const ends = endsOf(option.groups);
    const uneven: Singled[] = ends && areUneven(ends) ? [{ verdict: 'uneven', option, ends }] : [];
    return [...verdicts.flatMap((verdict) => (verdict ? { verdict, option } : [])), ...uneven];
  });
}

export const isMustFor = ({ low, score }: GroupWorth): boolean => low > thresholdsAt(score).must;
const isTrapFor = ({ high, score }: GroupWorth): boolean => high < -thresholdsAt(score).trap;

/** Worths differ a little from side to side in any game, so it takes a must for one and not the other, or a trap. */
export function areUneven([most, least]: readonly [GroupWorth, GroupWorth]): boolean {
  const gap = most.low - least.high;
  const isMustForOne = isMustFor(most) && least.high < most.low / 2;
  return (
    gap > leastThatMatters(Math.max(most.score, least.score)) && (isMustForOne || (isTrapFor(least) && most.low > 0))
  );
}

function unevenFinding(label: string, ends: readonly [GroupWorth, GroupWorth]): WorthFinding {
  const [most, least] = ends.map((group) => {
    const whose = `${group.by === 'seat' ? 'in' : 'to'} ${group.name}`;
    const kind = isMustFor(group) ? 'a must' : isTrapFor(group) ? 'a trap' : undefined;
    return `${worthText(group)} ${whose}${kind ? `, where it is ${kind}` : ''}`;
  });
  return {
    kinds: ['uneven'],
    options: [label],
    sentence: `${quoted(label)} is not worth the same to all: ${most}; but ${least}.`,
  };
}

/** Two options, neither of which is missed while the other is there. */
export interface StandIns {
  readonly options: readonly [string, string];
  readonly together: Worth;
}

function standInFinding({ options, together }: StandIns): WorthFinding {
  const [one, other] = options.map(quoted);
  const sentence = `${one} is hardly missed only because ${other} stands in for it: without both, a side loses ${worthText(together)}.`;
  return { kinds: ['standIn'], options, sentence };
}

/** Where all are alike, none is missed, and that is no fault of any. */
function usualAmongPeers(option: OptionWorth, options: readonly OptionWorth[]): number {
  const peers = options.filter(
    (each) => each !== option && each.taken.count > 0 && `${each.questions}` === `${option.questions}`,
  );
  return peers.length < FEWEST_PEERS ? 0 : jStat.median(peers.map(({ worth }) => worth));
}

const isHardlyTaken = ({ taken, byChance }: OptionWorth): boolean => taken.high < HARDLY * byChance;

export interface Wording {
  /** The field's strategies. */
  readonly strategy: string;
  readonly noun: Noun;
  readonly surveyed: number;
}

const MOST_NAMED = 8;

/** What a retest bore out. */
export interface BorneOut {
  readonly singled: readonly Singled[];
  readonly combinations: readonly Combination[];
  readonly standIns: readonly StandIns[];
}

/** The most pressing first. */
export function findingsOf(evidence: Evidence & BorneOut, wording: Wording): WorthFinding[] {
  const { combinations, standIns } = evidence;
  const priced = pricesOf(evidence).flatMap((chart) => chart.options);
  const uneven = evidence.singled.flatMap(({ option, ends }) => (ends ? unevenFinding(option.label, ends) : []));
  const isExplained = ({ label }: OptionWorth): boolean =>
    [...uneven, ...standIns].some(({ options }) => options.includes(label));
  // A mean over sides that differ is no side's own, so only a price is judged by it.
  const singled = evidence.singled.filter(
    ({ verdict, option }) => verdict !== 'uneven' && (verdict.endsWith('priced') || !isExplained(option)),
  );
  const findings = [...groupBy(singled, ({ option }) => option)].map(([option, all]) => {
    const price = priced.find(({ label }) => label === option.label);
    return {
      option,
      ...findingOn(
        option,
        all.map(({ verdict }) => verdict),
        price,
        evidence.score,
        wording,
      ),
    };
  });
  const withKind = (...kinds: FindingKind[]): WorthFinding[] =>
    findings.flatMap(({ option, ...finding }) =>
      kinds.includes(finding.kinds[0]) ? { ...finding, options: [option.label] } : [],
    );
  return [
    ...withKind('underpriced'),
    ...withKind('must'),
    ...uneven,
    ...combinations.map(combinationFinding),
    ...standIns.map(standInFinding),
    ...withKind('trap', 'overpriced').toReversed(),
    ...withKind('dead'),
    ...unusedFindings({ ...evidence, options: evidence.options.filter((option) => !isExplained(option)) }, wording),
  ];
}

function findingOn(
  option: OptionWorth,
  verdicts: readonly Verdict[],
  price: PricedOption | undefined,
  score: number,
  { strategy }: Wording,
): Omit<WorthFinding, 'options'> {
  const { worth, low, high } = option;
  const [name, figure] = [quoted(option.label), worthText(option)];
  const has = (verdict: Verdict): boolean => verdicts.includes(verdict);
  const usual = price && `about ${points(price.usual)} is usual for a cost of ${price.cost}`;
  if (has('underpriced')) {
    const sentence = `${name} looks under-priced${has('must') ? ', and is a must' : ''}: it is worth ${figure}, where ${usual}.`;
    return { kinds: has('must') ? ['underpriced', 'must'] : ['underpriced'], sentence };
  }
  if (has('trap')) {
    const gain = worthText({ worth: -worth, low: -high, high: -low });
    const also = has('overpriced') ? ', and looks over-priced' : '';
    const sentence = `${name} is a trap${also}: without it, ${strategy} would score ${gain} more.`;
    return { kinds: has('overpriced') ? ['trap', 'overpriced'] : ['trap'], sentence };
  }
  if (has('pointless')) {
    const sentence = `${name} is dead: ${strategy} takes it, but it is worth only ${figure}, which is low for its kind.`;
    return { kinds: has('overpriced') ? ['dead', 'overpriced'] : ['dead'], sentence };
  }
  if (has('overpriced'))
    return { kinds: ['overpriced'], sentence: `${name} looks over-priced: it is worth ${figure}, where ${usual}.` };
  return {
    kinds: ['must'],
    sentence: `${name} is a must: a side that may not take it loses ${figure} of its ${percent(score)}.`,
  };
}

/** It is no fault of a game that nobody wants to do nothing. */
const DOING_NOTHING = /^(pass|skip|none|nothing|do nothing)$/i;

function unusedFindings({ options, score }: Evidence, { strategy, noun, surveyed }: Wording): WorthFinding[] {
  const unused = options.filter(
    (option) =>
      isHardlyTaken(option) && !DOING_NOTHING.test(option.label) && Math.abs(option.worth) < leastThatMatters(score),
  );
  const unseen = options.filter(({ offered }) => offered.count === 0);
  const howOften = unused.some(({ taken }) => taken.count > 0) ? 'hardly ever' : 'never';
  const finding = (some: readonly OptionWorth[], why: (them: string, were: string) => string): WorthFinding[] => {
    const [are, them, were] = some.length === 1 ? ['is', 'it', 'it was'] : ['are', 'them', 'they were'];
    const labels = some.map(({ label }) => label);
    const sentence = `${listed(firstFew(labels.map(quoted), MOST_NAMED))} ${are} dead: ${why(them, were)}.`;
    return some.length === 0 ? [] : [{ kinds: ['dead'], options: labels, sentence }];
  };
  return [
    ...finding(unused, (them) => `${strategy} ${howOften} takes ${them}`),
    ...finding(unseen, (_them, were) => `in ${counted(surveyed, noun)}, ${were} never among a side's choices`),
  ];
}

function combinationFinding({ options, worths, together }: Combination): WorthFinding {
  const [one, other] = options.map(quoted);
  const sentence =
    `${one} and ${other} are a combination: ${one} is worth ${points(worths[0])} points, ` +
    `but ${points(together - worths[1])} to a side that may not take ${other}.`;
  return { kinds: ['combination'], options, sentence };
}

export function verdictOf({ options }: Evidence, [first, ...more]: readonly WorthFinding[]): string {
  const rest = more.length === 1 ? ' There is 1 more finding.' : ` There are ${more.length} more findings.`;
  if (first !== undefined) return first.sentence + (more.length > 0 ? rest : '');
  const [best] = options;
  const most = best.low > 0 ? ` The highest worth measured is that of ${quoted(best.label)}, ${worthText(best)}.` : '';
  return `No option was shown to be a must, a trap or dead.${most}`;
}
