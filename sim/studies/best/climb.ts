// The search for the best candidates: races among a sample, and then among the neighbours of those that lead.

import type { Dice } from '../../api/contract.js';
import { shuffle } from '../../api/dice.js';
import { groupBy } from '../../base/key-paths.js';
import { SAMPLE_STREAM, SeededDice } from '../../engine/seeded-dice.js';
import { type Moments, pooled } from '../../stats/intervals.js';
import { capacity, stagesFor, successiveHalving } from '../../stats/successive-halving.js';

/** Gives each candidate this many rounds of new games against the field, and their scores. */
type PlayRounds<T> = (candidates: readonly T[], rounds: number) => Promise<Moments[]>;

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
  const races = new Races(play, (candidate: T) => space.keyOf(candidate));
  const finalists = winners * FINALISTS_PER_WINNER;
  const beforeFinal = rounds * (1 - FINAL);
  const exhaustive = space.size <= capacity(beforeFinal, finalists, 2 * fewest);

  if (exhaustive) await races.race(space.all(), beforeFinal, finalists);
  else {
    const places = capacity(rounds * OPENING, LEADERS, fewest);
    const entries = races.distinct([...starters, ...space.draw(places, dice)]).slice(0, places);
    await races.race(entries, rounds * OPENING, LEADERS);
    await raceNeighbours(space, races, beforeFinal, fewest, dice);
  }
  const best = bestUnlike(space, races, finalists);
  return { winners: await races.race(best, rounds - races.spent, winners), tried: races.tried, exhaustive };
}

/** Every other race is for an outsider to the leader's family, who may be at the foot of a higher peak. */
async function raceNeighbours<T>(
  space: SearchSpace<T>,
  races: Races<T>,
  until: number,
  fewest: number,
  dice: Dice,
): Promise<void> {
  const outsiders = new Set<string>();
  for (let left = RACES; left > 0; left--) {
    const leaders = bestUnlike(space, races, LEADERS);
    const family = space.familyOf(leaders[0]);
    const isOutside = (candidate: T): boolean => space.familyOf(candidate) !== family;
    const outsider =
      left % 2 === 0
        ? races.standings().find((each) => isOutside(each) && !outsiders.has(space.kindOf(each)))
        : undefined;
    if (outsider !== undefined) outsiders.add(space.kindOf(outsider));

    const centres = outsider === undefined ? leaders : [outsider];
    // The first leader's neighbours come first, and the others' take what room is left.
    const near = centres.flatMap((centre) => shuffle(dice, space.neighbours(centre)));
    const entries = races.distinct([...centres, ...(outsider === undefined ? near : near.filter(isOutside))]);
    const effort = (until - races.spent) / left;
    const room = Math.max(centres.length + 1, capacity(effort, LEADERS, 2 * fewest));
    await races.race(entries.slice(0, room), effort, LEADERS);
  }
}

function bestUnlike<T>(space: SearchSpace<T>, races: Races<T>, wanted: number): T[] {
  const kinds = groupBy(races.standings(), (candidate) => space.kindOf(candidate));
  return [...kinds.values()].slice(0, wanted).map(([best]) => best);
}

const NO_GAMES: Moments = { count: 0, sum: 0, squares: 0 };

/** Keeps candidates' scores from one race to the next. Effort is in rounds against the field. */
export class Races<T> {
  spent = 0;
  private readonly records = new Map<string, { readonly candidate: T; readonly scores: Moments }>();

  constructor(
    private readonly play: PlayRounds<T>,
    private readonly keyOf: (candidate: T) => string,
  ) {}

  get tried(): number {
    return this.records.size;
  }

  distinct(candidates: readonly T[]): T[] {
    return [...new Map(candidates.map((candidate) => [this.keyOf(candidate), candidate])).values()];
  }

  /** The best few, best first. Each stage has an even share of the effort. */
  async race(entries: readonly T[], effort: number, keep: number): Promise<T[]> {
    const [distinct, limit] = [this.distinct(entries), this.spent + effort];
    const ranked = await successiveHalving(distinct, {
      stages: stagesFor(distinct.length, keep),
      fewest: keep,
      // Fewer stages are better than one in which nobody plays.
      affordable: (count) => Math.floor((limit - this.spent) / count),
      measure: async (candidates, stagesLeft) => {
        await this.run(candidates, Math.floor((limit - this.spent) / stagesLeft / candidates.length));
        return candidates.map((candidate) => -worthOf(this.scoresOf(candidate), 0));
      },
    });
    return ranked.slice(0, keep);
  }

  /** All that have played, best first. */
  standings(): T[] {
    const rated = [...this.records.values()].map(({ candidate, scores }) => ({ candidate, worth: worthOf(scores, 2) }));
    return rated.sort((a, b) => b.worth - a.worth).map(({ candidate }) => candidate);
  }

  private scoresOf(candidate: T): Moments {
    return this.records.get(this.keyOf(candidate))?.scores ?? NO_GAMES;
  }

  private async run(candidates: readonly T[], rounds: number): Promise<void> {
    if (rounds < 1) return;
    const results = await this.play(candidates, rounds);
    this.spent += candidates.length * rounds;
    for (const [place, candidate] of candidates.entries()) {
      const scores = pooled([this.scoresOf(candidate), results[place]]);
      this.records.set(this.keyOf(candidate), { candidate, scores });
    }
  }
}

/** The score less some standard errors, so that a few lucky games do not outrank a long record. */
function worthOf({ count, sum }: Moments, errors: number): number {
  return count === 0 ? -1 : sum / count - (errors * 0.5) / Math.sqrt(count);
}
