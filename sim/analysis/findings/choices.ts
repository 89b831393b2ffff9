import type { Entrant } from '../../plan/plan.js';
import { type Moments, scoreInterval } from '../../stats/intervals.js';
import type { Tally } from '../tally.js';

/** Something that a player could pick: the entrants with one build and strategy, pooled, so that copies count once. */
export interface Choice {
  /** That of the first of them. */
  readonly label: string;
  readonly entrant: Entrant;
  /** Their places in the plan. */
  readonly places: readonly number[];
  readonly record: Moments;
}

/** Chance passes this many standard errors about once in two million tries. */
const BEYOND_DOUBT = 5;

/** The choices among some entrants that have played, in the order given. */
export function choicesAmong(tally: Tally, places: readonly number[]): Choice[] {
  const { entrants } = tally.plan;
  const groups = new Map<string, number[]>();
  for (const place of places) {
    const { members, strategy, extras, team } = entrants[place];
    const key = JSON.stringify([members.map(({ name: _name, ...build }) => build), strategy, extras, team?.members]);
    groups.set(key, [...(groups.get(key) ?? []), place]);
  }
  return [...groups.values()]
    .flatMap((group) => (playAlike(tally, group) ? [group] : group.map((place) => [place])))
    .map((group) => {
      const entrant = entrants[group[0]];
      return { label: entrant.label, entrant, places: group, record: tally.record(group) };
    })
    .filter(({ record }) => record.count > 0);
}

/** A game may read a player's name, and then equal builds are not equal players. */
function playAlike(tally: Tally, [first, ...others]: readonly number[]): boolean {
  const differ = (...records: Moments[]): boolean => {
    const [one, other] = records.map((record) => scoreInterval(record, BEYOND_DOUBT));
    return one.low > other.high || other.low > one.high;
  };
  return !others.some(
    (other) =>
      differ(tally.record([first]), tally.record([other])) ||
      differ(tally.recordAgainst([first], [other]), tally.recordAgainst([other], [first])),
  );
}

export const scoreOf = ({ record }: Choice): number => record.sum / record.count;
