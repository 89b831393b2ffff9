import { type Interval, type Moments, scoreInterval } from '../../stats/intervals.js';
import type { Tally } from '../tally.js';
import { type Choice, scoreOf } from './choices.js';
import { zAmong } from './topic.js';

/** The work grows with the cube of the field, so a larger one is cut to its highest scorers. */
const MOST_COMPARED = 100;

/** How one choice does against another. Its interval holds at once with all the others in its table. */
export interface Payoff extends Interval {
  readonly score: number;
  /** Of `score` as an estimate. */
  readonly variance: number;
  readonly games: number;
}

/** The field against its opponents, or against itself. */
export interface Payoffs {
  readonly seats: number;
  readonly rows: readonly Choice[];
  /** Empty in a game for one, whose table has a single column. */
  readonly columns: readonly Choice[];
  /** Whether the field met itself, so that the columns are the rows. */
  readonly mutual: boolean;
  readonly cells: readonly (readonly Payoff[])[];
  /** Whether every row has met every column. */
  readonly complete: boolean;
  /** How many standard errors put a difference beyond noise, given how many the table holds. */
  readonly z: number;
  /** Says so if the table was cut. */
  readonly caveat: string;
}

const MIRROR: Payoff = { score: 0.5, low: 0.5, high: 0.5, variance: 0, games: 0 };

export function payoffsOf(tally: Tally, field: readonly Choice[], opponents: readonly Choice[]): Payoffs {
  const { seats } = tally.plan;
  const mutual = opponents.length === 0 && seats > 1;
  const rows = strongest(field);
  const columns = mutual ? rows : strongest(opponents);
  // Those left out count too: the rest were picked by their results.
  const z = zAmong(((field.length * (field.length - 1)) / 2) * Math.max(1, opponents.length));
  const cells: Payoff[][] = [];
  for (const [at, row] of rows.entries()) {
    const against = (column: Choice, place: number): Payoff => {
      if (mutual && place <= at) return place === at ? MIRROR : reversed(cells[place][at]);
      const results = mutual ? headToHead(tally, row, column) : tally.recordAgainst(row.places, column.places);
      return payoffOf(results, z, repeatsOf(seats, row, column));
    };
    cells.push(seats === 1 ? [payoffOf(row.record, z, 1)] : columns.map(against));
  }
  const complete = cells.every((row) => row.every((cell) => cell === MIRROR || cell.games > 0));
  const cut = rows.length < field.length || (!mutual && columns.length < opponents.length);
  const caveat = cut ? `Only the ${MOST_COMPARED} highest scorers on a side are compared.` : '';
  return { seats, rows, columns, mutual, cells, complete, z, caveat };
}

function strongest(choices: readonly Choice[]): readonly Choice[] {
  if (choices.length <= MOST_COMPARED) return choices;
  const kept = new Set(choices.toSorted((a, b) => scoreOf(b) - scoreOf(a)).slice(0, MOST_COMPARED));
  return choices.filter((choice) => kept.has(choice));
}

/** The pair's own games, with whatever neither won split evenly between them. */
function headToHead(tally: Tally, one: Choice, other: Choice): Moments {
  const own = tally.recordAgainst(one.places, other.places);
  const theirs = tally.recordAgainst(other.places, one.places);
  const lead = own.sum - theirs.sum;
  // The most that the squared leads can add up to, since the tally does not say when both came top together.
  const squares = tally.plan.seats === 2 ? own.wins + theirs.wins : own.squares + theirs.squares;
  return { count: own.count, sum: (own.count + lead) / 2, squares: (own.count + 2 * lead + squares) / 4 };
}

/** At a larger table, copies of a choice can sit together, and one game then counts several times. */
function repeatsOf(seats: number, ...pair: Choice[]): number {
  return Math.min(seats - 1, Math.max(...pair.map(({ places }) => places.length)));
}

function payoffOf(results: Moments, z: number, repeats: number): Payoff {
  const { count, sum, squares } = results;
  // Padded with a win and a loss, so that a few games that all went one way do not pass for certainty.
  const spread = squares + 1 - (sum + 1) ** 2 / (count + 2);
  return {
    score: count === 0 ? 0.5 : sum / count,
    ...scoreInterval(results, z * Math.sqrt(repeats)),
    variance: (repeats * spread) / ((count + 1) * Math.max(1, count)),
    games: count,
  };
}

function reversed({ score, low, high, variance, games }: Payoff): Payoff {
  return { score: 1 - score, low: 1 - high, high: 1 - low, variance, games };
}

/** In a mutual table: whether one beats another beyond noise. */
export const beats = ({ cells }: Payoffs, one: number, other: number): boolean => cells[one][other].low > 0.5;

/** How much better one row does than another against a column, with an interval that holds with all the others. */
export function gapBetween(payoffs: Payoffs, one: number, other: number, column: number): Interval & { gap: number } {
  const [own, theirs] = [payoffs.cells[one][column], payoffs.cells[other][column]];
  const gap = own.score - theirs.score;
  if (own === MIRROR || theirs === MIRROR) {
    const { low, high } = payoffs.cells[one][other];
    return { gap, low: low - 0.5, high: high - 0.5 };
  }
  // Newcombe's interval, from the two of Wilson's.
  return {
    gap,
    low: gap - Math.hypot(own.score - own.low, theirs.high - theirs.score),
    high: gap + Math.hypot(own.high - own.score, theirs.score - theirs.low),
  };
}
