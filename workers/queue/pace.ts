import { MOST_CELLS } from './protocol.js';

const FIRST_BATCH = 8;
const FASTEST_GROWTH = 32;
/** One being played, one on its way out, one on its way back, and one for machines of unequal speed. */
const IN_FLIGHT_PER_THREAD = 4;
/** In all the batches in flight, which bounds Redis's memory however many threads there are. */
const MOST_CELLS_IN_FLIGHT = 2 ** 26;
/** A batch takes a few round trips, which should be a small part of its time. */
const ROUND_TRIPS_PER_BATCH = 30;
const SHORTEST_MILLISECONDS = 250;
const LONGEST_MILLISECONDS = 5000;

/** The workers that can play a plan, as they are now. */
export interface Fleet {
  readonly threads: number;
  /** From the submitter to the furthest of them and back. */
  readonly roundTrip: number;
}

export const roomFor = (threads: number): number => IN_FLIGHT_PER_THREAD * Math.max(1, threads);

/** Sizes batches for other machines by the speed seen so far. Sizes never affect results. */
export class Pace {
  private gamesPerMillisecond = Infinity;
  private trusted = FIRST_BATCH;

  observe(games: number, milliseconds: number): void {
    this.gamesPerMillisecond = games / milliseconds;
    this.trusted = Math.max(this.trusted, games * FASTEST_GROWTH);
  }

  /** The last batches taper, so that the threads finish together. */
  next(remaining: number, columns: number, { threads, roundTrip }: Fleet): number {
    const aim = Math.min(LONGEST_MILLISECONDS, Math.max(SHORTEST_MILLISECONDS, ROUND_TRIPS_PER_BATCH * roundTrip));
    const cells = Math.min(MOST_CELLS, MOST_CELLS_IN_FLIGHT / roomFor(threads));
    const size = Math.min(this.trusted, aim * this.gamesPerMillisecond, cells / columns);
    const share = Math.max(remaining / (2 * Math.max(1, threads)), size / 8);
    return Math.max(1, Math.floor(Math.min(remaining, size, share)));
  }
}
