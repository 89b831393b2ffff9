import type { Dice } from '../../api/contract.js';
import { shuffle } from '../../api/dice.js';
import { SAMPLE_STREAM, SeededDice } from '../../engine/seeded-dice.js';
import { type PlayRounds, SuccessiveHalving } from '../../stats/successive-halving.js';

export interface SearchSpace<T> {
  readonly size: number;
  keyOf(candidate: T): string;
  /** The same for candidates too alike to be listed together, such as one team in two orders. */
  kindOf(candidate: T): string;
  /** The same for candidates that differ only by degree. Each family may have a peak of its own. */
  familyOf(candidate: T): string;
  all(): T[];
  draw(count: number, dice: Dice): T[];
  neighbours(candidate: T): T[];
}

interface Effort {
  /** Rounds against the field, in all. */
  readonly rounds: number;
  /** The fewest that say anything of a candidate. */
  readonly fewest: number;
  /** How many winners are wanted. */
  readonly winners: number;
}

interface Climb<T> {
  /** Best first. */
  readonly winners: readonly T[];
  readonly tried: number;
  /** Whether every candidate ran. */
  readonly exhaustive: boolean;
}

/** Shares of the effort. The rest goes to the races of neighbours. */
const [OPENING, FINAL] = [0.15, 0.2];
const RACES = 21;
const LEADERS = 4;
const FINALISTS_PER_WINNER = 3;

/** For the search's own draws. Game 0 of this stream draws `--sample`. */
export const searchDice = (seed: number): Dice => new SeededDice(seed, 1, SAMPLE_STREAM);

/** Races every candidate if there are few enough. Otherwise races a sample, and then the neighbours of its best. */
export async function climb<T>(
  space: SearchSpace<T>,
  starters: readonly T[],
  play: PlayRounds<T>,
  { rounds, fewest, winners }: Effort,
  dice: Dice,
): Promise<Climb<T>> {
  const course = new SuccessiveHalving(play, (candidate: T) => space.keyOf(candidate));
  const finalists = winners * FINALISTS_PER_WINNER;
  const beforeFinal = rounds * (1 - FINAL);
  const exhaustive = space.size <= SuccessiveHalving.capacity(beforeFinal, finalists, 2 * fewest);

  if (exhaustive) await course.race(space.all(), beforeFinal, finalists);
  else {
    const places = SuccessiveHalving.capacity(rounds * OPENING, LEADERS, fewest);
    const entries = course.distinct([...starters, ...space.draw(places, dice)]).slice(0, places);
    await course.race(entries, rounds * OPENING, LEADERS);
    await raceNeighbours(space, course, beforeFinal, fewest, dice);
  }
  const best = bestUnlike(space, course, finalists);
  return { winners: await course.race(best, rounds - course.spent, winners), tried: course.tried, exhaustive };
}

/** Every other race is for an outsider to the leader's family, who may be at the foot of a higher peak. */
async function raceNeighbours<T>(
  space: SearchSpace<T>,
  course: SuccessiveHalving<T>,
  until: number,
  fewest: number,
  dice: Dice,
): Promise<void> {
  const outsiders = new Set<string>();
  for (let left = RACES; left > 0; left--) {
    const leaders = bestUnlike(space, course, LEADERS);
    const family = space.familyOf(leaders[0]);
    const isOutside = (candidate: T): boolean => space.familyOf(candidate) !== family;
    const outsider =
      left % 2 === 0
        ? course.standings().find((each) => isOutside(each) && !outsiders.has(space.kindOf(each)))
        : undefined;
    if (outsider !== undefined) outsiders.add(space.kindOf(outsider));

    const centres = outsider === undefined ? leaders : [outsider];
    // The first leader's neighbours come first, and the others' take what room is left.
    const near = centres.flatMap((centre) => shuffle(dice, space.neighbours(centre)));
    const entries = course.distinct([...centres, ...(outsider === undefined ? near : near.filter(isOutside))]);
    const effort = (until - course.spent) / left;
    const room = Math.max(centres.length + 1, SuccessiveHalving.capacity(effort, LEADERS, 2 * fewest));
    await course.race(entries.slice(0, room), effort, LEADERS);
  }
}

function bestUnlike<T>(space: SearchSpace<T>, course: SuccessiveHalving<T>, wanted: number): T[] {
  const kinds = new Map<string, T>();
  for (const each of course.standings()) {
    if (kinds.size === wanted) break;
    if (!kinds.has(space.kindOf(each))) kinds.set(space.kindOf(each), each);
  }
  return [...kinds.values()];
}
