// Whether an entrant's score depends on its seat, beyond what the seat does for everyone.

import { range } from '../api/dice.js';
import { type Interval, type Moments, pooled, scoreInterval, zFor } from '../stats/intervals.js';
import type { WinRecord } from './counters.js';
import { type Standing, standingOf } from './figures.js';
import { type Choice, choicesAmong } from './findings/choices.js';
import { percent, percentWithRange } from './format.js';
import type { Tally } from './tally.js';

/** A score in one seat, and over all the other seats. */
interface Split {
  readonly there: number;
  readonly elsewhere: number;
}

interface SeatEffect extends Split {
  readonly entrant: string;
  readonly seat: number;
  readonly better: boolean;
  /** The same for those that it was compared with: all that are not named before it. */
  readonly others: Split;
}

export interface BySeat {
  /** One for each of `effects`, and a last if there are more than those. */
  readonly sentences: readonly string[];
  /** From the surest. */
  readonly effects: readonly SeatEffect[];
  /** Identical entrants are pooled under the first one's label. */
  readonly entrants: readonly { readonly label: string; readonly seats: readonly Standing[] }[];
}

const FALSE_ALARMS = 0.05;
const MOST_NAMED = 3;
/** A smaller effect than this does not matter, however sure. */
const LEAST_EFFECT = 0.005;
/** A seat is worth more in a close game than in a lopsided one, so its worth varies by this share with no more to it. */
const USUAL_VARIATION = 1 / 3;

/** A choice, with its results in each seat. */
interface Row {
  readonly choice: Choice;
  readonly seats: readonly WinRecord[];
}

/** `null` unless some entrant's seat matters. */
export function bySeatOf(tally: Tally): BySeat | null {
  const { seats, description } = tally.plan;
  if (seats === 1 || description.fixedSeats) return null;
  const field = choicesAmong(tally, tally.placesOf(false));
  const choices = field.length > 1 ? field : [...field, ...choicesAmong(tally, tally.placesOf(true))];
  const rows = choices.map((choice) => ({
    choice,
    seats: range(seats).map((seat) => tally.seatRecord(seat, choice.places)),
  }));
  const z = zFor(1 - FALSE_ALARMS / Math.max(1, rows.length * (seats === 2 ? 1 : seats)));

  // What one entrant gains in a seat the others lose, so each that is found is set aside before the next is looked for.
  const found: Contrast[] = [];
  for (let left: readonly Row[] = rows; left.length > 1 && found.length <= MOST_NAMED; ) {
    const surest = contrastsAmong(left, z).reduce((a, b) => (b.surplus > a.surplus ? b : a));
    if (surest.surplus <= 0) break;
    found.push(surest);
    left = left.filter((row) => row !== surest.row);
  }
  if (found.length === 0) return null;
  const more = found.splice(MOST_NAMED).map(() => 'The seat matters to at least one more entrant too.');
  return {
    sentences: [...found.map((contrast, place) => sentenceOf(contrast, place === 0, seats)), ...more],
    effects: found.map(({ row, seat, better, own, others }) => ({
      entrant: row.choice.entrant.label,
      seat,
      better,
      ...splitOf(own),
      others: splitOf(others),
    })),
    entrants: rows.map((row) => ({ label: row.choice.entrant.label, seats: row.seats.map(standingOf) })),
  };
}

type Results = Record<keyof Split, Moments>;

interface Contrast {
  readonly row: Row;
  readonly seat: number;
  readonly better: boolean;
  readonly own: Results;
  readonly others: Results;
  /** How far the score is beyond all that the seat and noise could explain. */
  readonly surplus: number;
}

const meanOf = ({ sum, count }: Moments): number => sum / count;
const splitOf = ({ there, elsewhere }: Results): Split => ({ there: meanOf(there), elsewhere: meanOf(elsewhere) });

function less(all: Moments, part: Moments): Moments {
  const count = all.count - part.count;
  // Shared draws leave rounding in the sums.
  const within = (total: number): number => Math.min(count, Math.max(0, total));
  return { count, sum: within(all.sum - part.sum), squares: within(all.squares - part.squares) };
}

function contrastsAmong(rows: readonly Row[], z: number): Contrast[] {
  const seats = range(rows[0].seats.length);
  const bySeat = seats.map((seat) => pooled(rows.map((row) => row.seats[seat])));
  const [total, sides] = [pooled(bySeat), rows.reduce((count, { choice }) => count + choice.places.length, 0)];
  return rows.flatMap((row) => {
    const [whole, copies] = [pooled(row.seats), row.choice.places.length];
    return seats.flatMap((seat) => {
      const own = { there: row.seats[seat], elsewhere: less(whole, row.seats[seat]) };
      const others = {
        there: less(bySeat[seat], own.there),
        elsewhere: less(less(total, bySeat[seat]), own.elsewhere),
      };
      // One game can fill several of the other seats, and at worst counts only once.
      const boundsOf = ({ there, elsewhere }: Results, sharing: number): Bounds => ({
        there: scoreInterval(there, z),
        elsewhere: scoreInterval(elsewhere, z * Math.sqrt(Math.min(sharing, seats.length - 1))),
      });
      const [mine, theirs] = [boundsOf(own, copies), boundsOf(others, sides - copies)];
      const general = Math.abs(meanOf(others.there) - meanOf(others.elsewhere)) || 0;
      const slack = Math.max(LEAST_EFFECT, USUAL_VARIATION * general);
      const above =
        mine.there.low - Math.max(...expected(mine.elsewhere.high, theirs.there.high, theirs.elsewhere.low));
      const below =
        Math.min(...expected(mine.elsewhere.low, theirs.there.low, theirs.elsewhere.high)) - mine.there.high;
      // With two seats, worse in one is better in the other.
      const better = seats.length === 2 || above > below;
      return { row, seat, better, own, others, surplus: (better ? above : below) - slack };
    });
  });
}

type Bounds = Record<keyof Split, Interval>;

/** A score moved as the others' was: by as many points, or by the same ratio of odds. Either may be the game's way. */
function expected(score: number, to: number, from: number): number[] {
  const [wins, losses] = [score * to * (1 - from), (1 - score) * (1 - to) * from];
  return [score + to - from, wins + losses === 0 ? score : wins / (wins + losses)];
}

function sentenceOf({ row, seat, better, own, others }: Contrast, isFirst: boolean, seats: number): string {
  const there = percentWithRange(meanOf(own.there), scoreInterval(own.there));
  const elsewhere = `${percent(meanOf(own.elsewhere))} in ${seats === 2 ? `seat ${1 - seat}` : 'the other seats'}`;
  const rest = isFirst ? 'the others' : 'those not yet named';
  return (
    `Seat ${seat} suits ${row.choice.label} ${better ? 'better' : 'worse'} than it suits ${rest} on average: it scores ${there} there ` +
    `and ${elsewhere}, where they score ${percent(meanOf(others.there))} and ${percent(meanOf(others.elsewhere))}.`
  );
}
