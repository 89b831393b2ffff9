// Finds pairs of options that are worth having only together. Bans at random suggest them, and a retest decides.
import { range } from '../../api/dice.js';
import type { Ban, Bans, Plan } from '../../plan/plan.js';
import { BanDice, FREE_SCORE, lossColumn, ONE_GAME_IN } from '../../results/bans.js';
import type { Jackknife } from '../../stats/jackknife.js';
import type { Session } from '../session.js';
import { type Evidence, leastThatMatters } from './findings.js';
import type { Combination, OptionWorth } from './result.js';

export type Pair = readonly [string, string];

/** More would leave too little of the game under a random ban. */
const MOST_CANDIDATES = 24;
const MOST_RETESTED = 4;
/** In standard errors: how well a pair must look to be retested. */
const PROMISING = 2;

/** Half of a combination is missed on its own, so it is worth something. One that a side cannot do without tells nothing. */
export function candidatesOf({ options, score }: Evidence): OptionWorth[] {
  const least = leastThatMatters(score);
  return options.filter(({ worth, low }) => low > least / 2 && worth < score - least).slice(0, MOST_CANDIDATES);
}

const pairsOf = (count: number): [number, number][] =>
  range(count).flatMap((one) => range(one).map((other): [number, number] => [other, one]));

export const needsScreening = (candidates: readonly OptionWorth[]): boolean =>
  pairsOf(candidates.length).length > MOST_RETESTED;

/** A pair cannot be judged if a side that is barred from both must still take them this often, beside its usual. */
const MOST_LEAKING = 0.25;
const GAMES_FOR_LEAKS = 100;

/** Those that are worth a retest. */
export async function promisingPairs(plan: Plan, evidence: Evidence, games: number, session: Session): Promise<Pair[]> {
  const standsIn = (one: string, other: string): boolean =>
    evidence.options.some(({ label, underBan }) => label === one && underBan?.insteadWhenInsisting === other);
  // Where a stand-in is all that ties them, the tie is of our making.
  const together = (await screened(plan, evidence, games, session)).filter(
    ([one, other]) => !standsIn(one, other) && !standsIn(other, one),
  );
  if (together.length === 0) return [];
  const { leaks } = await session.survey(plan, { together, tried: 0, games: Math.min(games, GAMES_FOR_LEAKS) });
  return together.filter((_, place) => leaks[place] < MOST_LEAKING).slice(0, MOST_RETESTED);
}

/**
 * With many pairs, each option is banned by chance in every game. The bans are independent, so a pair's effect is how the
 * score goes with the product of the two, each less its chance.
 */
async function screened(plan: Plan, evidence: Evidence, games: number, session: Session): Promise<Pair[]> {
  const candidates = candidatesOf(evidence);
  const labels = candidates.map(({ label }) => label);
  const pairs = pairsOf(labels.length);
  const named = ([one, other]: [number, number]): Pair => [labels[one], labels[other]];
  if (!needsScreening(candidates)) return pairs.map(named);

  const atRandom: Plan = { ...plan, bans: { ...(plan.bans as Bans), each: [], atRandom: labels } };
  const [dice, size] = [new BanDice(atRandom), labels.length];
  // For each two options, and each with itself: the games in which both were banned, and the score in those.
  const [counts, sums] = [new Float64Array(size * size), new Float64Array(size * size)];
  let [total, squares] = [0, 0];
  for await (const { first, count, columns } of session.batches(atRandom, 0, games)) {
    for (let row = 0; row < count; row++) {
      const score = columns[FREE_SCORE][row] - columns[lossColumn(0)][row];
      const banned = dice.draw(first + row).atRandom;
      total += score;
      squares += score * score;
      for (const one of banned) {
        for (const other of banned) {
          counts[one * size + other]++;
          sums[one * size + other] += score;
        }
      }
    }
  }
  const [mean, chance] = [total / games, 1 / ONE_GAME_IN];
  const spread = chance * (1 - chance);
  const excess = (one: number, other: number): number => sums[one * size + other] - mean * counts[one * size + other];
  const error = Math.sqrt(Math.max(0, squares / games - mean * mean) / games) / spread;
  const overlaps = pairs.map(([one, other]) => {
    const [first, second] = [one, other].map((each) => excess(each, each) / games / spread);
    const joint = (excess(one, other) - chance * (excess(one, one) + excess(other, other))) / games / spread ** 2;
    return { pair: named([one, other]), overlap: joint - (first * second) / mean };
  });
  return overlaps
    .filter(({ overlap }) => overlap > PROMISING * error)
    .sort((a, b) => b.overlap - a.overlap)
    .slice(0, 2 * MOST_RETESTED)
    .map(({ pair }) => pair);
}

export const bansFor = ([one, other]: Pair): Ban[] => [
  { options: [one] },
  { options: [other] },
  { options: [one, other] },
];

/** Each of the two must owe this share of its worth to the other, or one merely depends on the other. */
const OWED = 0.4;

/**
 * Two unrelated bans each take their share of what the other leaves, so even they cost less than their sum. A combination
 * is a pair whose ban leaves clearly more than that. `totals` has the free score at 0, and `keys` are those of `bansFor`.
 */
export function combinationOf(
  pair: Pair,
  totals: Jackknife,
  keys: readonly number[],
  gamesKey: number,
): Combination | undefined {
  const [overlap, score, first, second, together] = totals.estimate((total) => {
    const [free, one, other, both] = [0, ...keys].map((key) => total(key) / total(gamesKey));
    return [free - both - ((free - one) * (free - other)) / free, free, one, other, both];
  });
  const [worth, low, high] = [overlap.mean, overlap.low, overlap.high];
  if (worth === null || low === null || high === null) return undefined;
  const worths = [Number(first.mean), Number(second.mean)] as const;
  const owed = worths[0] + worths[1] - Number(together.mean);
  if (low < leastThatMatters(Number(score.mean)) || owed < OWED * Math.max(...worths)) return undefined;
  return { options: pair, worths, together: Number(together.mean), overlap: { worth, low, high } };
}
