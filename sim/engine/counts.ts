// What a game counts by name, through `table.count`.
import type { Counting, InnerGame, Seat } from '../api/contract.js';
import { asText, RunError } from '../base/errors.js';
import { isMapValue } from '../base/key-paths.js';
import { LIMITS } from '../base/limits.js';
import { withCommas } from '../base/numbers.js';
import { unknown } from '../base/suggestions.js';

/** How often one name was counted in one game, and the sum of its amounts. The seat is `null` for the whole game. */
export type Count = [counter: string, name: string, seat: Seat | null, times: number, amount: number];

const EXAMPLE = "table.count?.('damage', card, { seat, amount })";
const DETAILS = ['seat', 'amount'];

/** It is printed as it is, so it can hold nothing that a terminal would obey. */
export const isCountName = (text: unknown): text is string =>
  typeof text === 'string' && text.length <= LIMITS.nameLength && /^[^\p{Cc}\p{Cs}]+$/u.test(text);

const shown = (value: unknown): string => (typeof value === 'number' ? `${value}` : asText(value).slice(0, 60));

function refuse(given: string, value: unknown, rule: string): never {
  throw new RunError(`count was given the ${given} ${shown(value)}; ${rule}, as in ${EXAMPLE}`);
}

/** Adds up the counts of one game. */
export class CountRecorder {
  readonly counts: Count[] = [];
  /** By counter, by name and by seat, with the whole game's last. */
  private readonly found = new Map<string, Map<string, Count[]>>();

  constructor(private readonly seats: number) {}

  readonly count: Counting = (counter, name, details = {}) => {
    if (!isMapValue(details)) refuse('third argument', details, 'it must be an object with a seat, an amount or both');
    for (const key in details)
      if (!DETAILS.includes(key)) throw new RunError(`count was given an ${unknown('key', key, DETAILS)}`);
    const { seat = 0, amount = 1 } = details as { seat?: number; amount?: number };
    // A key that is there but `undefined` is a slip, and not a wish for the default.
    const [seatGiven, amountGiven] = ['seat' in details, 'amount' in details];
    if (seatGiven && !(Number.isInteger(details.seat) && seat >= 0 && seat < this.seats))
      refuse('seat', details.seat, `it must be from 0 to ${this.seats - 1}`);
    if (amountGiven && !Number.isFinite(details.amount)) refuse('amount', details.amount, 'it must be a number');
    const entry = this.entryFor(counter, name, seatGiven ? seat : null);
    entry[3]++;
    entry[4] += amount;
    if (!Number.isFinite(entry[4])) refuse('amount', amount, 'the total must stay a finite number');
  };

  private entryFor(counter: string, name: string, seat: Seat | null): Count {
    const known = this.found.get(counter)?.get(name)?.[seat ?? this.seats];
    if (known !== undefined) return known;
    const rule = `it must be text on one line, of 1 to ${LIMITS.nameLength} characters`;
    if (!isCountName(counter)) refuse('counter', counter, rule);
    if (!isCountName(name)) refuse('name', name, rule);
    if (this.counts.length === LIMITS.countsInAGame) {
      throw new RunError(
        `count was given over ${withCommas(LIMITS.countsInAGame)} different names and seats in one game, ` +
          `the last being ${shown(name)}; a name should be a kind of thing, such as a card`,
      );
    }
    const names = this.found.get(counter) ?? new Map<string, Count[]>();
    const bySeat = names.get(name) ?? [];
    this.found.set(counter, names.set(name, bySeat));
    const entry: Count = [counter, name, seat, 0, 0];
    bySeat[seat ?? this.seats] = entry;
    this.counts.push(entry);
    return entry;
  }
}

/** A game within a campaign counts for the campaign, and each of its seats for whoever plays it. */
export function countingWithin<State>({ players, state }: InnerGame<State>, count: Counting): Counting {
  return (counter, name, details) => {
    if (!isMapValue(details) || !Number.isInteger(details.seat)) return count(counter, name, details);
    const own = details.seat as Seat;
    const seat = typeof players === 'function' ? players(own, state as never) : players[own];
    if (seat === undefined) refuse('seat', own, 'it must be one of the inner game');
    count(counter, name, { ...details, seat });
  };
}
