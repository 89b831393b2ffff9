import { range } from '../../api/dice.js';
import { uniqueInWords } from '../../plan/unique-traits.js';
import type { Interval } from '../../stats/intervals.js';
import { sumOf } from '../../stats/linear.js';
import { guaranteeOf, maxEntropyMix } from '../../stats/nash.js';
import { lookalikesIn, mixBoundsOf, type SampledGame } from '../../stats/sampled-nash.js';
import { counted, firstFew, listed, type Noun, percent, percentWithRange } from '../format.js';
import { namesIn } from '../shown-names.js';
import type { Tally } from '../tally.js';
import type { Choice } from './choices.js';
import { dominatedIn } from './dominance.js';
import { abridged, type Finding, type FindingKind, NOTHING_TO_COMPARE, only } from './evidence.js';
import { beats, gapBetween, type Payoffs } from './payoffs.js';

const SHARES_TOLD = 6;
/** An entrant outside the mix is mentioned if noise could hide this large a share. */
const WORTH_MENTION = 0.2;
/** Lookalikes share evenly only if that gives away less than this in the table as it was seen. */
const MOST_GIVEN_AWAY = 0.01;
/** A smaller lead than this is not worth the games that it would take to show. */
const LEAST_LEAD = 0.005;

const NOTE =
  'This is the maximum-entropy Nash mix of the matchups as they were played: no way of picking is sure of more, ' +
  'whatever the other side picks. The ranges cover every mix that these results cannot rule out.';

interface Share extends Interval {
  readonly entrant: string;
  readonly share: number;
}

/** Some entrants of which any could be the one to pick. */
interface CloseCall {
  readonly entrants: readonly string[];
  /** About how many games in all would tell, if the leads seen are real. */
  readonly games: number;
  /** Whether some lead is so small that even those games may not. */
  readonly allButLevel: boolean;
}

export interface Mix extends Finding {
  /** In the order given. Empty where there is no mix, or where no two entrants can be told apart. */
  readonly entrants: readonly Share[];
  /** The opponents' own mix, if the field met opponents. */
  readonly against: readonly Share[];
  /** What the field then scores against them. */
  readonly value: (Interval & { readonly score: number }) | null;
  /** Different entrants in the mix that these results cannot tell apart, and that therefore share evenly. */
  readonly lookalikes: readonly (readonly string[])[];
  /** `null` unless some share could be anything from nothing to all. */
  readonly closeCall: CloseCall | null;
}

type Side = SampledGame & Pick<Payoffs, 'z'>;

export const MIX: FindingKind<Mix> = {
  heading: 'What rational players would pick',
  find: ({ comparison, tally }) => (comparison ? mixOf(comparison.payoffs, tally) : noMix(NOTHING_TO_COMPARE)),
};

function noMix(why: string): Mix {
  return { ...only(why), entrants: [], against: [], value: null, lookalikes: [], closeCall: null };
}

function mixOf(payoffs: Payoffs, tally: Tally): Mix {
  const { seats, unopposed, zeroSum, rows, columns, mutual, complete, z } = payoffs;
  const { noun, unique } = tally.plan.description;
  if (unopposed) return noMix('With no opponent to outguess, a rational player picks the highest score.');
  if (seats > 2) {
    return noMix(
      `With ${seats} seats the best pick depends on the whole table, and equilibria can disagree, so no mix is given.`,
    );
  }
  if (mutual && !zeroSum) {
    return noMix(
      "Both sides can end without a win, or both with one, so one's loss is not the other's gain, and no mix is given.",
    );
  }
  // A mix takes it that both sides can pick alike.
  if (unique !== undefined && (mutual || payoffs.whyApart !== undefined)) {
    return noMix(`One side's pick limits the other's, since ${uniqueInWords(unique)}, so no mix is given.`);
  }
  if (!complete) return noMix('Some matchups have not been played, so there is no mix yet. Play more games.');

  if (!range(rows.length).some((one) => range(one).some((other) => differ(payoffs, one, other)))) {
    const closeCall = closeCallOf(payoffs, range(rows.length), tally.games);
    const why = 'No matchup tells two entrants apart beyond noise, so it is too close to call.';
    return { ...noMix(why), sentences: [why, settling(closeCall, noun)], closeCall };
  }
  const names = namesIn(tally.plan);
  const ruledOut = dominatedIn(payoffs).map(({ entrant }) => rows.findIndex(({ label }) => label === entrant));
  const own = solveSide({ ...payoffs, ruledOut }, (one, other) => differ(payoffs, one, other));
  const theirs = mutual || !zeroSum ? undefined : solveSide({ mutual, z, cells: fromOpponents(payoffs) }, () => false);
  const rowsWhere = (holds: (share: RowShare) => boolean): number[] =>
    range(rows.length).filter((row) => holds(own.shares[row]));
  const likely = rowsWhere((each) => isOpen(each) || each.share > 0);
  const contenders = likely.length > 1 ? likely : rowsWhere(({ high }) => high > 0);
  const figures = {
    entrants: byEntrant(own.shares, rows, names),
    against: theirs ? byEntrant(theirs.shares, columns, names) : [],
    value: mutual ? null : own.value,
    lookalikes: own.lookalikes.map((group) => group.map((row) => rows[row].label)),
    closeCall: own.shares.some(isOpen) ? closeCallOf(payoffs, contenders, tally.games) : null,
  };
  const rivalsOpen = theirs?.shares.some(isOpen) ?? false;
  return { sentences: sentencesOf(figures, rivalsOpen, noun), note: `${NOTE} ${payoffs.caveat}`.trim(), ...figures };
}

/** Whether the other findings would tell two rows apart. */
function differ(payoffs: Payoffs, one: number, other: number): boolean {
  if (payoffs.mutual) return beats(payoffs, one, other) || beats(payoffs, other, one);
  return payoffs.cells[one].some((_, column) => {
    const { low, high } = gapBetween(payoffs, one, other, column);
    return low > 0 || high < 0;
  });
}

const scoresIn = ({ cells }: SampledGame): number[][] => cells.map((row) => row.map(({ score }) => score));

function fromOpponents({ cells }: Payoffs): SampledGame['cells'] {
  return cells[0].map((_, column) => cells.map((row) => ({ ...row[column], score: 1 - row[column].score })));
}

type RowShare = Omit<Share, 'entrant'>;

const isOpen = ({ low, high }: Interval): boolean => low < 0.005 && high > 0.995;
const isPossible = ({ share, high }: RowShare): boolean => share > 0 || high >= WORTH_MENTION;

/**
 * The mix of the table as it was seen. Between equals that would follow the noise and give one of them everything, so
 * lookalikes then share evenly: but never in place of a pick, nor if the mix would stop holding its own.
 */
function solveSide(
  game: Side,
  known: (one: number, other: number) => boolean,
): { shares: RowShare[]; value: Mix['value']; lookalikes: number[][] } {
  const scores = scoresIn(game);
  const [exact, bounds] = [maxEntropyMix(scores), mixBoundsOf(game, game.z)];
  const score = guaranteeOf(scores, exact);
  const shareOf = (group: readonly number[]): number => sumOf(group.map((row) => exact[row]));
  const groups = lookalikesIn(game, known).filter((group) => group.length > 1 && shareOf(group) > 0);
  const even = exact.map((share, row) => {
    const group = groups.find((members) => members.includes(row));
    return group === undefined ? share : shareOf(group) / group.length;
  });
  const evened = !bounds.shares.some(isOpen) && guaranteeOf(scores, even) > score - MOST_GIVEN_AWAY;
  return {
    shares: (evened ? even : exact).map((share, row) => ({ share, ...reaching(bounds.shares[row], share) })),
    value: { score, ...reaching(bounds.value, score) },
    lookalikes: evened ? groups : [],
  };
}

function reaching({ low, high }: Interval, estimate: number): Interval {
  return { low: Math.max(0, Math.min(low, estimate)), high: Math.min(1, Math.max(high, estimate)) };
}

/** A choice's share is split evenly among its copies. */
function byEntrant(shares: readonly RowShare[], choices: readonly Choice[], names: readonly string[]): Share[] {
  const copies = choices.flatMap(({ places }, row) => {
    const [share, low, high] = [shares[row].share, shares[row].low, shares[row].high].map((all) => all / places.length);
    return places.map((place) => ({ place, share, low, high }));
  });
  return copies.sort((a, b) => a.place - b.place).map(({ place, ...rest }) => ({ entrant: names[place], ...rest }));
}

/** It is settled when all the contenders but one are seen to fall short against some opponent. */
function closeCallOf(payoffs: Payoffs, contenders: readonly number[], played: number): CloseCall {
  const { rows, cells, mutual, z } = payoffs;
  const scores = scoresIn(payoffs);
  const value = mutual ? 0.5 : guaranteeOf(scores, maxEntropyMix(scores));
  const order = contenders
    .map((row) => {
      const worst = cells[row].filter(({ games }) => games > 0).reduce((a, b) => (b.score < a.score ? b : a));
      // Against opponents, the game's value is as much in doubt as the result.
      return { row, shortfall: value - worst.score, doubt: (mutual ? 1 : 2) * z * Math.sqrt(worst.variance) };
    })
    .sort((a, b) => a.shortfall - b.shortfall);
  const rest = order.slice(1);
  const times = rest.map(({ shortfall, doubt }) => (doubt / Math.max(LEAST_LEAD, shortfall)) ** 2);
  return {
    entrants: order.map(({ row }) => rows[row].label),
    // Doubled, because a lead is as likely as not to shrink.
    games: Number((2 * played * Math.max(1, ...times)).toPrecision(2)),
    allButLevel: rest.some(({ shortfall }) => shortfall < LEAST_LEAD),
  };
}

function settling({ games, allButLevel }: CloseCall, noun: Noun): string {
  const about = `About ${counted(games, noun)} would settle it`;
  return allButLevel
    ? `${about}, unless they are within half a point of level, as they look.`
    : `${about}, if the leads seen so far are real.`;
}

function sentencesOf(mix: Omit<Mix, keyof Finding>, rivalsOpen: boolean, noun: Noun): string[] {
  const { entrants, against, value, lookalikes, closeCall } = mix;
  const sharing = (labels: readonly string[]): string =>
    `${listed(firstFew(labels))} are within noise of each other, so they are given even shares.`;
  const outsiders = entrants.filter((each) => each.share === 0 && isPossible(each)).sort((a, b) => b.high - a.high);
  const hidden = listed(firstFew(outsiders.map(({ entrant }) => entrant)));
  const sentences = closeCall
    ? [`The best pick is too close to call, among ${listed(firstFew(closeCall.entrants))}.`, settling(closeCall, noun)]
    : [`Rational players would ${picking(entrants)}.`, ...abridged(lookalikes.map(sharing), 2)];
  if (closeCall === null && outsiders.length > 0) {
    sentences.push(`Within noise, ${hidden} could also be in the mix, with up to ${percent(outsiders[0].high, 0)}.`);
  }
  if (value !== null && against.length > 1) {
    const among = listed(firstFew(against.filter(isPossible).map(({ entrant }) => entrant)));
    const pick = rivalsOpen
      ? `The opponents' best pick is too close to call, among ${among}`
      : `Rational opponents would ${picking(against)}`;
    sentences.push(`${pick}; the field then scores ${percentWithRange(value.score, value)}.`);
  }
  return sentences;
}

function picking(shares: readonly Share[]): string {
  const used = shares.filter(({ share }) => share > 0).sort((a, b) => b.share - a.share);
  const doubt = used.every(({ low }) => low === 0) ? ', though it takes more games to be sure of any' : '';
  if (used.length > 1) {
    const parts = used.map((each) => `${each.entrant} ${percentWithRange(each.share, each)}`);
    return `mix ${listed(firstFew(parts, SHARES_TOLD))}${doubt}`;
  }
  const [{ entrant, low }] = used;
  const sureness = low === 1 ? 'beyond noise' : `though within noise its share could be as low as ${percent(low, 0)}`;
  return `always pick ${entrant}, ${sureness}`;
}
