// Targets that are held at several numbers of players, in a check or a tune.

import * as z from 'zod';
import { range } from '../api/dice.js';
import { LIMITS } from '../base/limits.js';

/** `4`, `3..5`, `3,5` or a list of such. Anything else gives nothing. */
export function readSeatCounts(written: unknown): number[] | undefined {
  const parts = [written].flat().flatMap((each) => (typeof each === 'object' ? '' : String(each).split(',')));
  const counts = parts.flatMap((part) => {
    const [, from, to = from] = /^\s*(\d+)\s*(?:\.\.\s*(\d+)\s*)?$/.exec(part) ?? [];
    const isSound = +from >= 1 && +to >= +from && +to <= LIMITS.entrants;
    return isSound ? range(+to - +from + 1).map((step) => +from + step) : Number.NaN;
  });
  return counts.length === 0 || counts.includes(Number.NaN) ? undefined : [...new Set(counts)].sort((a, b) => a - b);
}

export const SEAT_COUNTS_ADVICE = 'must be a number of players, a range such as 3..5 or a list such as [3, 5]';

export type WrittenCounts = number | string | readonly (number | string)[];

export const seatCounts = z.custom<WrittenCounts>((value) => readSeatCounts(value) !== undefined, SEAT_COUNTS_ADVICE);

/** One number of seats to play, with the places in their list of the targets that are held at it. */
export interface SeatCount {
  /** Absent for the game's own default. */
  readonly seats: number | undefined;
  readonly targets: readonly number[];
  /** Whether it is one of the counts given for all, and not only a target's own. */
  readonly isUsual: boolean;
}

/** A target is held at its own `seats` if it has any, and otherwise at the `usual` ones. */
export function seatCountsFor(usual: WrittenCounts | undefined, targets: readonly { seats?: unknown }[]): SeatCount[] {
  const forAll: (number | undefined)[] = readSeatCounts(usual) ?? [undefined];
  const held = targets.map(({ seats }) => readSeatCounts(seats) ?? forAll);
  const counts = [...new Set([...forAll, ...held.flat()])].sort((a = 0, b = 0) => a - b);
  return counts.map((seats) => ({
    seats,
    targets: range(targets.length).filter((place) => held[place].includes(seats)),
    isUsual: forAll.includes(seats),
  }));
}

export const seatsInWords = (seats: number): string => `${seats} ${seats === 1 ? 'seat' : 'seats'}`;
