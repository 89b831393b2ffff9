// Whether a change brought the best and the worst closer together.
import { type Interval, type Moments, scoreInterval, zFor } from '../../stats/intervals.js';
import type { Change, Changes } from './changes.js';
import { SCORE } from './series.js';
import type { PairedTotals, SeriesTotals } from './totals.js';

/** The distance from the best score to the worst, under two plans. */
export interface Gap {
  readonly among: 'entrants' | 'seats';
  readonly before: number;
  readonly after: number;
  /** `null` if the change is within noise. */
  readonly direction: 'narrowed' | 'widened' | null;
  readonly sentence: string;
}

/** The scores under one plan, by name. */
type Scores = ReadonlyMap<string, Moments>;

const scoreOf = ({ sum, count }: Moments): number => sum / count;
const errorOf = ({ low, high }: Interval): number => (high - low) / 2 / zFor(0.95);

/** The entrants' gap, or the seats' if the players are alike; then the seats' in any case, if it moved. */
export function gapsOf(twins: PairedTotals, { alike, entrants, seats }: Changes): Gap[] {
  const sides = [twins.before, twins.after];
  const gap = (
    among: Gap['among'],
    scoresIn: (side: SeriesTotals) => [string, Moments][],
    changes: readonly Change[],
  ): Gap[] => {
    const [before, after] = sides.map((side) => new Map(scoresIn(side).filter(([, { count }]) => count >= 2)));
    return before.size < 2 || after.size < 2 ? [] : [gapBetween(among, before, after, changes)];
  };
  const ofSeats = gap('seats', seatScores, seats);
  return alike ? ofSeats : [...gap('entrants', entrantScores, entrants), ...ofSeats.filter((each) => each.direction)];
}

function entrantScores(side: SeriesTotals): [string, Moments][] {
  return side.field.map((place) => [side.plan.entrants[place].label, side.moments(SCORE, place)]);
}

function seatScores(side: SeriesTotals): [string, Moments][] {
  const seats = side.series.filter(({ kind, perEntrant }) => kind === 'score' && !perEntrant);
  return seats.map(({ name, label }) => [label, side.moments(name)]);
}

/** `changes` are the tests of the scores that both plans have. On the same dice they are surer than the scores. */
export function gapBetween(
  among: Gap['among'],
  before: Scores,
  after: Scores,
  changes: readonly Pick<Change, 'label' | 'low' | 'high' | 'significant'>[],
): Gap {
  const errors = new Map(changes.map((change) => [change.label, errorOf(change)]));
  // Among the same sides, the gap is not said to have moved unless some score is.
  const sameSides = changes.length === before.size && changes.length === after.size;
  const mayHaveMoved = !sameSides || changes.some(({ significant }) => significant);
  const wider = (one: Scores, other: Scores): boolean => mayHaveMoved && isWider(one, other, errors);
  const direction = wider(before, after) ? 'narrowed' : wider(after, before) ? 'widened' : null;
  const [from, to] = [before, after].map((side) => {
    const scores = [...side.values()].map(scoreOf);
    return Math.max(...scores) - Math.min(...scores);
  });
  const gap = { among, before: from, after: to, direction } as const;
  return { ...gap, sentence: inWords(gap) };
}

/**
 * Whether one plan's gap is wider than the other's, beyond noise. It adds up the least by which its best is above every
 * score of the other, and the least by which its worst is below. Adding their errors holds however they are related.
 */
function isWider(wide: Scores, narrow: Scores, changeErrors: ReadonlyMap<string, number>): boolean {
  const order = [...wide].sort(([, a], [, b]) => scoreOf(b) - scoreOf(a));
  // The ends were picked from many, so noise alone sets them apart. With two there was no choice.
  const z = zFor(1 - 0.05 / (wide.size - 1));
  // Sides that share games have scores that move against each other.
  const opposed = Math.sqrt(wide.size / (wide.size - 1));
  const leastBeyond = ([end, own]: [string, Moments], sign: number): number => {
    const margins = [...narrow].map(([name, other]) => {
      const apart = opposed * Math.hypot(errorOf(scoreInterval(own)), errorOf(scoreInterval(other)));
      const error = name === end ? (changeErrors.get(name) ?? apart) : apart;
      return sign * (scoreOf(own) - scoreOf(other)) - z * error;
    });
    return Math.min(...margins);
  };
  return leastBeyond(order[0], 1) + leastBeyond(order[order.length - 1], -1) > 0;
}

function inWords({ among, before, after, direction }: Omit<Gap, 'sentence'>): string {
  const subject = `The gap between the best and the worst ${among === 'seats' ? 'seat' : 'entrant'}`;
  const [from, to] = [before, after].map((gap) => (100 * gap).toFixed(1));
  if (direction !== null) return `${subject} ${direction}, from ${from} to ${to} points.`;
  return `${subject} did not change beyond noise: it was ${from} points, and is now ${to}.`;
}
