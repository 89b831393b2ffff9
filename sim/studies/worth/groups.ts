// An option's worth by seat and by entrant, since a mean over unlike sides can hide a must, or cancel it against a trap.
import { range } from '../../api/dice.js';
import type { Plan } from '../../plan/plan.js';
import type { Among, BanTally } from '../../reports/ban-tally.js';
import { areIdentical } from '../../reports/findings/choices.js';
import { namesIn } from '../../reports/shown-names.js';
import { pairedScoreDifference } from '../../stats/differences.js';
import type { Moments } from '../../stats/intervals.js';
import type { GroupWorth, Worth } from './result.js';

export type Group = Pick<GroupWorth, 'by' | 'place' | 'name'>;

export function groupsOf(plan: Plan): Group[] {
  const field = plan.entrants.filter(({ against }) => !against);
  const seats = plan.seats === 1 || plan.description.fixedSeats ? [] : range(plan.seats);
  const names = areIdentical(field) ? [] : namesIn(plan).slice(0, field.length);
  return [
    ...seats.map((place): Group => ({ by: 'seat', place, name: `seat ${place}` })),
    ...names.map((name, place): Group => ({ by: 'entrant', place, name })),
  ];
}

export function worthOf(losses: Moments): Worth {
  const { change, low, high } = pairedScoreDifference(losses);
  return { worth: change, low, high };
}

export function groupWorths(groups: readonly Group[], tally: BanTally, ban: number): GroupWorth[] {
  return groups.flatMap((group) => {
    const { sum, count } = tally.free(group);
    return count === 0 ? [] : { ...group, ...worthOf(tally.loss(ban, group)), score: sum / count };
  });
}

export const isSameGroup = (one: Among, other: Among): boolean => one.by === other.by && one.place === other.place;

/** The two seats, or the two entrants, to whom it is worth most and least; whichever pair is the further apart. */
export function endsOf(all: readonly GroupWorth[]): [most: GroupWorth, least: GroupWorth] | undefined {
  const pairs = (['seat', 'entrant'] as const).flatMap((by): [GroupWorth, GroupWorth][] => {
    const own = all.filter((group) => group.by === by);
    return own.length < 2
      ? []
      : [[own.reduce((a, b) => (b.low > a.low ? b : a)), own.reduce((a, b) => (b.high < a.high ? b : a))]];
  });
  return pairs.sort((a, b) => b[0].low - b[1].high - (a[0].low - a[1].high))[0];
}
