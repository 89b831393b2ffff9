import type { Dice } from '../../engine/contract.js';
import { shuffle } from '../../engine/draw.js';
import { type PlayRounds, Racecourse } from './racecourse.js';

export interface SearchSpace<T> {
  readonly size: number;
  keyOf(candidate: T): string;
  /** The same for candidates too alike to be listed together, such as one team in two orders. */
  kindOf(candidate: T): string;
  all(): T[];
  draw(count: number, dice: Dice): T[];
  neighbours(candidate: T): T[];
}

export interface Effort {
  /** Rounds against the field, in all. */
  readonly rounds: number;
  /** The fewest that say anything of a candidate. */
  readonly fewest: number;
  /** How many winners are wanted. */
  readonly winners: number;
}

export interface Climb<T> {
  /** Best first. */
  readonly winners: readonly T[];
  readonly tried: number;
  /** Whether every candidate ran. */
  readonly exhaustive: boolean;
}

/** Shares of the effort. The rest goes to the races of neighbours. */
const [OPENING, FINAL] = [0.15, 0.2];
const GENERATIONS = 10;
const LEADERS = 4;
const FINALISTS_PER_WINNER = 3;

/** Races every candidate if there are few enough. Otherwise races a sample, then again and again the leaders' neighbours. */
export async function climb<T>(
  space: SearchSpace<T>,
  starters: readonly T[],
  play: PlayRounds<T>,
  { rounds, fewest, winners }: Effort,
  dice: Dice,
): Promise<Climb<T>> {
  const course = new Racecourse(play, (candidate: T) => space.keyOf(candidate));
  const unlike = (candidates: readonly T[]): T[] => {
    const kinds = new Set<string>();
    return candidates.filter((each) => !kinds.has(space.kindOf(each)) && kinds.add(space.kindOf(each)));
  };
  const finalists = winners * FINALISTS_PER_WINNER;
  const beforeFinal = rounds * (1 - FINAL);
  const exhaustive = space.size <= Racecourse.capacity(beforeFinal, finalists, 2 * fewest);

  if (exhaustive) await course.race(space.all(), beforeFinal, finalists);
  else {
    const places = Racecourse.capacity(rounds * OPENING, LEADERS, fewest);
    const entries = course.distinct([...starters, ...space.draw(places, dice)]).slice(0, places);
    await course.race(entries, rounds * OPENING, LEADERS);
    for (let left = GENERATIONS; left > 0; left--) {
      const effort = (beforeFinal - course.spent) / left;
      const leaders = unlike(course.standings()).slice(0, LEADERS);
      const room = Racecourse.capacity(effort, LEADERS, 2 * fewest) - leaders.length;
      // The first leader's neighbours come first, and the others' take what room is left.
      const near = course.distinct(leaders.flatMap((leader) => shuffle(dice, space.neighbours(leader))));
      await course.race([...leaders, ...near.slice(0, Math.max(1, room))], effort, LEADERS);
    }
  }
  const best = unlike(course.standings()).slice(0, finalists);
  return { winners: await course.race(best, rounds - course.spent, winners), tried: course.tried, exhaustive };
}
