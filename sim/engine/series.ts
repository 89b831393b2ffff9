// Follows a game's series from step to step. They are read from the state between steps, so no playout can touch them.
import type { AnyGame, Frozen, Leading, Outcome, Seat } from '../api/contract.js';
import { range } from '../api/dice.js';
import { RunError } from '../base/errors.js';

/** A series' value at one moment, or `null` where it has none. */
export type Value = number | null;

/** What one game's series did. */
export interface Course {
  /** What the clock read at each point, from 0. The last point of a finished game is its end. */
  readonly clock: readonly number[];
  /** A list of values for each series of the game, and then for each seat of each series of a side. */
  readonly tracks: readonly (readonly Value[])[];
  /** Counted at every tick of the clock, even those whose points are not kept. Only a game with a standing has it. */
  readonly leadChanges?: number;
}

/** Every tick up to this one is kept. */
const TICKS_IN_FULL = 64;

/** How far apart the points are kept at some time: twice as far each time that the game's length doubles. */
export function spacingAt(time: number): number {
  let spacing = 1;
  while (time > spacing * TICKS_IN_FULL) spacing *= 2;
  return spacing;
}

/** The first time, from this one on, at which a point is kept. */
const keptFrom = (time: number): number => Math.ceil(time / spacingAt(time)) * spacingAt(time);

export const NO_LEADER = -1;

/** The seat that is alone in the lead at a point. It takes two sides with a value to have one. */
export function leaderAt(bySeat: Course['tracks'], point: number, standing: Leading): Seat {
  const sign = standing === 'highest' ? 1 : -1;
  let leader = NO_LEADER;
  let best = -Infinity;
  let sides = 0;
  for (let seat = 0; seat < bySeat.length; seat++) {
    const value = bySeat[seat][point];
    if (value === null) continue;
    sides++;
    if (sign * value < best) continue;
    leader = sign * value === best ? NO_LEADER : seat;
    best = sign * value;
  }
  return sides < 2 ? NO_LEADER : leader;
}

type Read = (state: Frozen<unknown>, seat: Seat) => number | undefined | null;

/** Takes a point at the start of a game, whenever its clock moves, and at its end. It serves game after game. */
export class SeriesRecorder {
  private readonly readers: readonly { readonly read: Read; readonly seat: Seat }[];
  private readonly standing: { readonly kind: Leading; readonly firstTrack: number } | undefined;
  private readonly readClock: ((state: unknown) => number) | undefined;
  private clock: number[] = [];
  private tracks: Value[][] = [];
  private standings: Value[][] = [];
  private opening = 0;
  private leader = NO_LEADER;
  private leadChanges = 0;

  constructor(
    { series = {}, seatSeries = {}, clock }: AnyGame,
    private readonly seats: number,
  ) {
    const [ofGame, ofSides] = [Object.values(series), Object.values(seatSeries)];
    this.readers = [
      ...ofGame.map(({ of }) => ({ read: of, seat: 0 })),
      ...ofSides.flatMap(({ of }) => range(seats).map((seat) => ({ read: of, seat }))),
    ];
    const place = ofSides.findIndex(({ standing }) => standing !== undefined);
    const kind = ofSides[place]?.standing;
    this.standing = kind && { kind, firstTrack: ofGame.length + place * seats };
    this.readClock = clock?.of;
  }

  begin(state: unknown): void {
    this.clock = [];
    this.tracks = [];
    for (let track = 0; track < this.readers.length; track++) this.tracks.push([]);
    if (this.standing)
      this.standings = this.tracks.slice(this.standing.firstTrack, this.standing.firstTrack + this.seats);
    this.opening = this.readClock?.(state) ?? 0;
    this.leader = NO_LEADER;
    this.leadChanges = 0;
    this.takePoint(state, 0);
  }

  afterStep(state: unknown, outcome: Outcome | undefined): void {
    const before = this.clock[this.clock.length - 1];
    const now = this.readClock === undefined ? before + 1 : this.readClock(state) - this.opening;
    if (now < before) {
      const [from, to] = [before + this.opening, now + this.opening];
      throw new RunError(`the clock went back from ${from} to ${to}; it must count through the whole game`);
    }
    if (now > before) this.takePoint(state, now);
    // It ended part of the way through the next round.
    else if (outcome !== undefined) this.takePoint(state, before + 1);
  }

  finish(): Course {
    const { clock, tracks, leadChanges } = this;
    return this.standing === undefined ? { clock, tracks } : { clock, tracks, leadChanges };
  }

  private takePoint(state: unknown, time: number): void {
    const { clock, tracks, readers } = this;
    const last = clock.length - 1;
    const point = time > TICKS_IN_FULL && keptFrom(clock[last]) === keptFrom(time) ? last : last + 1;
    clock[point] = time;
    for (let track = 0; track < readers.length; track++)
      tracks[track][point] = readers[track].read(state, readers[track].seat) ?? null;
    if (this.standing === undefined) return;
    const leader = leaderAt(this.standings, point, this.standing.kind);
    if (leader === NO_LEADER) return;
    if (this.leader !== NO_LEADER && leader !== this.leader) this.leadChanges++;
    this.leader = leader;
  }
}
