import { range } from '../../engine/draw.js';
import type { Entrant } from '../../plan/plan.js';
import type { Interval } from '../../stats/intervals.js';
import { lookalikesIn, pooledPayoffs } from '../../stats/lookalikes.js';
import { guaranteeOf, maxEntropyMix } from '../../stats/nash.js';
import { mixBoundsOf, type SampledGame } from '../../stats/sampled-nash.js';
import type { Choice } from './choices.js';
import type { Dominated } from './dominance.js';
import { mixSentences } from './mix-wording.js';
import { beats, gapBetween, type Payoffs } from './payoffs.js';
import { only, type Topic } from './topic.js';

export interface Share extends Interval {
  readonly entrant: string;
  readonly share: number;
}

export interface Mix extends Topic {
  /** In the order given. Empty where there is no mix, or where no two entrants can be told apart. */
  readonly entrants: readonly Share[];
  /** The opponents' own mix, if the field met opponents. */
  readonly against: readonly Share[];
  /** What the field then scores against them. */
  readonly value: (Interval & { readonly score: number }) | null;
  /** Different entrants in the mix that these results cannot tell apart, and that therefore share evenly. */
  readonly lookalikes: readonly (readonly string[])[];
}

export type MixFigures = Omit<Mix, keyof Topic>;

export const noMix = (why: string): Mix => ({ ...only(why), entrants: [], against: [], value: null, lookalikes: [] });

export function mixOf(payoffs: Payoffs, entrants: readonly Entrant[], dominated: readonly Dominated[]): Mix {
  const { seats, rows, columns, cells, mutual, complete } = payoffs;
  if (seats === 1) return noMix('With no opponent to outguess, a rational player picks the highest score.');
  if (seats > 2) {
    return noMix(
      `With ${seats} seats the best pick depends on the whole table, and equilibria can disagree, so no mix is given. ` +
        'A mode for two sides has one.',
    );
  }
  if (!complete) return noMix('Some matchups have not been played, so there is no mix yet. Play more games.');

  if (!range(rows.length).some((one) => range(one).some((other) => differ(payoffs, one, other)))) {
    return noMix('No matchup tells two entrants apart beyond noise, so no pick is known to be better than another.');
  }
  const groups = lookalikesIn(payoffs, (one, other) => differ(payoffs, one, other));
  const reverse = { mutual, z: payoffs.z, cells: mutual ? cells : fromOpponents(payoffs) };
  const rivals = mutual ? groups : lookalikesIn(reverse, () => false);
  const ruledOut = dominated.map(({ entrant }) => rows.findIndex(({ label }) => label === entrant));
  const own = sideOf({ ...payoffs, ruledOut }, rows, groups, rivals, entrants);
  const figures: MixFigures = {
    entrants: own.shares,
    against: mutual ? [] : sideOf(reverse, columns, rivals, groups, entrants).shares,
    value: mutual ? null : own.value,
    lookalikes: own.lookalikes,
  };
  return { ...mixSentences(figures, payoffs.caveat), ...figures };
}

/** Whether the other findings would tell two rows apart. */
function differ(payoffs: Payoffs, one: number, other: number): boolean {
  if (payoffs.mutual) return beats(payoffs, one, other) || beats(payoffs, other, one);
  return payoffs.cells[one].some((_, column) => {
    const { low, high } = gapBetween(payoffs, one, other, column);
    return low > 0 || high < 0;
  });
}

function fromOpponents({ cells }: Payoffs): SampledGame['cells'] {
  return cells[0].map((_, column) => cells.map((row) => ({ ...row[column], score: 1 - row[column].score })));
}

/** A group's share is split evenly among its choices, and a choice's among its copies. */
function sideOf(
  game: SampledGame & Pick<Payoffs, 'z'>,
  choices: readonly Choice[],
  groups: readonly (readonly number[])[],
  rivals: readonly (readonly number[])[],
  entrants: readonly Entrant[],
): { shares: Share[]; value: Mix['value']; lookalikes: string[][] } {
  const pooled = pooledPayoffs(game.cells, groups, rivals);
  const mix = maxEntropyMix(pooled);
  // Lookalikes are not pooled here: they may truly differ, and the intervals must allow for that.
  const bounds = mixBoundsOf(game, game.z);
  const shares = choices.flatMap(({ places }, row) => {
    const group = groups.findIndex((members) => members.includes(row));
    const whole = mix[group] / groups[group].length;
    const { low, high } = reaching(bounds.shares[row], whole);
    const each = { share: whole / places.length, low: low / places.length, high: high / places.length };
    return places.map((place) => ({ place, ...each }));
  });
  const score = guaranteeOf(pooled, mix);
  return {
    shares: shares
      .sort((a, b) => a.place - b.place)
      .map(({ place, ...rest }) => ({ entrant: entrants[place].label, ...rest })),
    value: { score, ...reaching(bounds.value, score) },
    lookalikes: groups
      .filter((members, group) => members.length > 1 && mix[group] > 0)
      .map((members) => members.map((row) => choices[row].label)),
  };
}

function reaching({ low, high }: Interval, estimate: number): Interval {
  return { low: Math.max(0, Math.min(low, estimate)), high: Math.min(1, Math.max(high, estimate)) };
}
