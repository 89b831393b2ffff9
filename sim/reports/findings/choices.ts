import { groupBy } from '../../base/key-paths.js';
import type { Entrant, Plan } from '../../plan/plan.js';
import { type Moments, scoreInterval } from '../../stats/intervals.js';
import { namesIn } from '../shown-names.js';
import type { Tally } from '../tally.js';

/** Something that a player could pick: the entrants with one build and strategy, pooled, so that copies count once. */
export interface Choice {
  /** The name shown for the first of them. */
  readonly label: string;
  readonly entrant: Entrant;
  /** Their places in the plan. */
  readonly places: readonly number[];
  readonly record: Moments;
}

/** Chance passes this many standard errors about once in two million tries. */
const BEYOND_DOUBT = 5;

const identityOf = ({ members, strategy, extras, team }: Entrant): string =>
  JSON.stringify([members.map(({ name: _name, ...build }) => build), strategy, extras, team?.members]);

/** Whether there are several, and they differ in nothing but their names. */
export function areIdentical(entrants: readonly Entrant[]): boolean {
  return entrants.length > 1 && new Set(entrants.map(identityOf)).size === 1;
}

/**
 * Whether only the seats can differ, so that there is nobody to rank. A game may read a player's name, and then equal
 * builds are not equal players, so their scores must agree too.
 */
export function allAlike({ entrants, description }: Plan, scoresOf: (place: number) => Moments): boolean {
  if (description.fixedSeats || !areIdentical(entrants)) return false;
  return !entrants.some((_, place) => differ(scoresOf(0), scoresOf(place)));
}

/** The same, where the matchups are known too. */
export function allPlayAlike(tally: Tally): boolean {
  return allAlike(tally.plan, (place) => tally.record([place])) && playAlike(tally, [...tally.plan.entrants.keys()]);
}

/** The choices among some entrants that have played, in the order given. */
export function choicesAmong(tally: Tally, places: readonly number[]): Choice[] {
  const [{ entrants }, names] = [tally.plan, namesIn(tally.plan)];
  const groups = groupBy(places, (place) => identityOf(entrants[place]));
  return [...groups.values()]
    .flatMap((group) => (playAlike(tally, group) ? [group] : group.map((place) => [place])))
    .map((group) => ({
      label: names[group[0]],
      entrant: entrants[group[0]],
      places: group,
      record: tally.record(group),
    }))
    .filter(({ record }) => record.count > 0);
}

function differ(...records: Moments[]): boolean {
  const [one, other] = records.map((record) => scoreInterval(record, BEYOND_DOUBT));
  return one.low > other.high || other.low > one.high;
}

function playAlike(tally: Tally, [first, ...others]: readonly number[]): boolean {
  return !others.some(
    (other) =>
      differ(tally.record([first]), tally.record([other])) ||
      differ(tally.recordAgainst([first], [other]), tally.recordAgainst([other], [first])),
  );
}

export const scoreOf = ({ record }: Choice): number => record.sum / record.count;
