import { range } from '../../api/dice.js';
import { groupBy } from '../../base/key-paths.js';
import type { Interval } from '../../stats/intervals.js';
import { sumOf } from '../../stats/linear.js';
import { firstFew, listed, pointsWithRange } from '../format.js';
import { abridged, type Finding, type FindingKind, highest, NOTHING_TO_COMPARE, only } from './evidence.js';
import { beats, gapBetween, noteOn, type Payoffs, resultText } from './payoffs.js';

/** An entrant that another outdoes, whoever the opponent. The figures are for the opponent where it is closest. */
interface Dominated extends Interval {
  readonly entrant: string;
  /** Of those that dominate it, the highest scorer. */
  readonly by: string;
  /** `null` where nobody has a rival. */
  readonly opponent: string | null;
  readonly gap: number;
}

export interface Dominance extends Finding {
  readonly dominant: string | null;
  /** From the most surely. */
  readonly dominated: readonly Dominated[];
}

export const DOMINANCE: FindingKind<Dominance> = {
  heading: 'Dominant and dominated',
  find: ({ comparison }) =>
    comparison ? dominanceOf(comparison.payoffs) : { ...only(NOTHING_TO_COMPARE), dominant: null, dominated: [] },
};

function dominanceOf(payoffs: Payoffs): Dominance {
  const { rows } = payoffs;
  const everyone = range(rows.length);
  const outdoes = (one: number, other: number): boolean =>
    byBeating(payoffs) && !payoffs.apart[one][other] ? beats(payoffs, one, other) : dominates(payoffs, one, other);
  const dominant = everyone.find((one) => everyone.every((other) => other === one || outdoes(one, other)));
  const dominated = dominatedIn(payoffs);
  const definition = payoffs.unopposed
    ? 'One entrant dominates another if it scores more; a dominant one dominates all others.'
    : byBeating(payoffs)
      ? 'A dominant entrant beats every other. One is dominated if another does better against every opponent.'
      : 'One entrant dominates another if it does better against every opponent; a dominant one dominates all others.';
  const opening = dominant === undefined ? nearMissSentence(payoffs) : dominantSentence(payoffs, dominant);
  return {
    sentences: [opening, ...dominatedSentences(dominated)],
    note: dominant === undefined && dominated.length === 0 ? definition : noteOn(payoffs, definition),
    dominant: dominant === undefined ? null : rows[dominant].label,
    dominated,
  };
}

/** Where two sides can both lose, the one that drags its rival down may beat everyone and still score least. */
const byBeating = ({ mutual, zeroSum, seats }: Payoffs): boolean => mutual && (zeroSum || seats > 2);

const bothMeet = ({ apart }: Payoffs, one: number, other: number, column: number): boolean =>
  !apart[one][column] && !apart[other][column];

function dominates(payoffs: Payoffs, one: number, other: number): boolean {
  const { cells } = payoffs;
  const isShared = (column: number): boolean => bothMeet(payoffs, one, other, column);
  const leads = cells[one].every((_, column) => !isShared(column) || gapBetween(payoffs, one, other, column).low > 0);
  return leads && cells[one].some((_, column) => isShared(column));
}

function narrowestGap(payoffs: Payoffs, one: number, other: number): Dominated {
  const { rows, columns, cells } = payoffs;
  const shared = range(cells[one].length).filter((each) => bothMeet(payoffs, one, other, each));
  const column = highest(shared, (each) => -gapBetween(payoffs, one, other, each).gap);
  const opponent = columns[column]?.label ?? null;
  return { entrant: rows[other].label, by: rows[one].label, opponent, ...gapBetween(payoffs, one, other, column) };
}

export function dominatedIn(payoffs: Payoffs): Dominated[] {
  const totals = payoffs.scores.map((row) => sumOf(row.map(({ score }) => score)));
  const ranked = range(totals.length).sort((a, b) => totals[b] - totals[a]);
  const found = ranked.flatMap((row, rank) => {
    const better = ranked.slice(0, rank).find((other) => dominates(payoffs, other, row));
    return better === undefined ? [] : [narrowestGap(payoffs, better, row)];
  });
  return found.sort((a, b) => b.low - a.low);
}

function nearMissSentence(payoffs: Payoffs): string {
  const { rows, cells, complete } = payoffs;
  const none = 'No entrant is dominant beyond noise';
  const row = cells.findIndex((own, at) => own.every(({ score }, column) => column === at || score > 0.5));
  if (!byBeating(payoffs) || !complete || row < 0) return `${none}.`;
  return `${none}. ${rows[row].label} is ahead in every matchup, but its closest is ${closestMatchup(payoffs, row)}.`;
}

function closestMatchup(payoffs: Payoffs, row: number): string {
  const { rows, cells, apart } = payoffs;
  const met = range(rows.length).filter((other) => other !== row && !apart[row][other]);
  const closest = highest(met, (other) => -cells[row][other].low);
  return `${resultText(payoffs, cells[row][closest])} against ${rows[closest].label}`;
}

function dominantSentence(payoffs: Payoffs, row: number): string {
  const { rows } = payoffs;
  const others = range(rows.length).filter((other) => other !== row);
  if (byBeating(payoffs)) {
    const whom = payoffs.apart[row].includes(true) ? 'every entrant that it can meet' : 'every other entrant';
    const result = closestMatchup(payoffs, row);
    const how = others.length === 1 ? `with ${result}` : `beating ${whom}; its closest matchup is ${result}`;
    return `${rows[row].label} is dominant, ${how}.`;
  }
  const gaps = others.map((other) => narrowestGap(payoffs, row, other));
  const { entrant, opponent, gap, low, high } = highest(gaps, (each) => -each.gap);
  const lead = `${pointsWithRange(gap, low, high)} over ${entrant}${opponent === null ? '' : `, against ${opponent}`}`;
  return `${rows[row].label} is dominant: its narrowest lead is ${lead}.`;
}

function dominatedSentences(dominated: readonly Dominated[]): string[] {
  if (dominated.length === 0) return ['No entrant is dominated beyond noise.'];
  const sentences = [...groupBy(dominated, ({ by }) => by)].map(([better, worse]) => {
    const { gap, low, high } = highest(worse, (each) => -each.gap);
    const names = listed(firstFew(worse.map(({ entrant }) => entrant)));
    const verb = worse.length === 1 ? 'is' : 'are';
    const lead = pointsWithRange(gap, low, high);
    return `${names} ${verb} dominated by ${better}, which at its closest is ahead by ${lead}.`;
  });
  return abridged(sentences);
}
