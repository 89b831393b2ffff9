import { mayMeet, uniqueInWords } from '../../plan/unique-traits.js';
import { designEffect, type Interval, type Moments, scoreInterval, zFor } from '../../stats/intervals.js';
import { dot, sumOf, type Vector } from '../../stats/linear.js';
import { percentWithRange, pointsWithRange } from '../format.js';
import type { Tally } from '../tally.js';
import { type Choice, scoreOf } from './choices.js';

/** The work grows with the cube of the field, so a larger one is cut to its highest scorers. */
const MOST_COMPARED = 100;
const MOST_UNSHARED = 0.01;

/** How one choice does against another. Its interval holds at once with all the others in its table. */
interface Payoff extends Interval {
  readonly score: number;
  /** Of `score` as an estimate. */
  readonly variance: number;
  readonly games: number;
}

/** The field against its opponents, or against itself. */
export interface Payoffs {
  readonly seats: number;
  /** Whether nobody has a rival: there is one seat, or all the sides win and lose together. */
  readonly unopposed: boolean;
  /** Whether there are two sides, and what one does not score the other does. */
  readonly zeroSum: boolean;
  readonly rows: readonly Choice[];
  /** Empty where nobody has a rival. The table then has a single column, of scores over all. */
  readonly columns: readonly Choice[];
  /** Whether the field met itself, so that the columns are the rows. */
  readonly mutual: boolean;
  /** In a mutual table these are head to head, so that each is 1 less its opposite. */
  readonly cells: readonly (readonly Payoff[])[];
  /** What each row itself scored against each column. They are the `cells` wherever those are that. */
  readonly scores: readonly (readonly Payoff[])[];
  /** Whether every row has met every column. */
  readonly complete: boolean;
  /** By row and column, whether a unique trait keeps the two from ever meeting. Such a cell says nothing. */
  readonly apart: readonly (readonly boolean[])[];
  /** If it keeps any apart, the reason: `faction is unique at the table`. */
  readonly whyApart: string | undefined;
  /** How many standard errors put a difference beyond noise, given how many the table holds. */
  readonly z: number;
  /** Says so if the table was cut. */
  readonly caveat: string;
}

const MIRROR: Payoff = { score: 0.5, low: 0.5, high: 0.5, variance: 0, games: 0 };

export function payoffsOf(tally: Tally, field: readonly Choice[], opponents: readonly Choice[]): Payoffs {
  const { seats } = tally.plan;
  const unopposed = seats === 1 || tally.winTogether;
  const mutual = opponents.length === 0 && !unopposed;
  const rows = strongest(field);
  const columns = mutual ? rows : unopposed ? [] : strongest(opponents);
  // Those left out count too: the rest were picked by their results.
  const z = zAmong(((field.length * (field.length - 1)) / 2) * Math.max(1, opponents.length));
  const scoreIn = (row: Choice, column: Choice): Payoff =>
    payoffOf(tally.recordAgainst(row.places, column.places), z, repeatsOf(seats, row, column));
  const cells: Payoff[][] = [];
  for (const [at, row] of rows.entries()) {
    const against = (column: Choice, place: number): Payoff => {
      if (mutual && place <= at) return place === at ? MIRROR : reversed(cells[place][at]);
      return mutual ? payoffOf(headToHead(tally, row, column), z, repeatsOf(seats, row, column)) : scoreIn(row, column);
    };
    cells.push(unopposed ? [payoffOf(row.record, z, 1)] : columns.map(against));
  }
  const complete = cells.every((row) => row.every((cell) => cell === MIRROR || cell.games > 0));
  const cut = rows.length < field.length || (!mutual && !unopposed && columns.length < opponents.length);
  const caveat = cut ? `Only the ${MOST_COMPARED} highest scorers on a side are compared.` : '';
  const zeroSum = seats === 2 && rows.every((row) => columns.every((column) => addsUp(tally, row, column)));
  const scores =
    mutual && !zeroSum ? rows.map((row) => rows.map((other) => (other === row ? MIRROR : scoreIn(row, other)))) : cells;
  const { unique } = tally.plan.description;
  const apart = rows.map((row) =>
    columns.map((column) => column !== row && !mayMeet(row.entrant, column.entrant, unique)),
  );
  const whyApart = apart.some((row) => row.includes(true)) ? uniqueInWords(unique) : undefined;
  return { seats, unopposed, zeroSum, rows, columns, mutual, cells, scores, complete, apart, whyApart, z, caveat };
}

/** Whether two sides' scores against each other come to 1, but for the odd unfinished game. */
function addsUp(tally: Tally, one: Choice, other: Choice): boolean {
  const [own, theirs] = [tally.recordAgainst(one.places, other.places), tally.recordAgainst(other.places, one.places)];
  return Math.abs(own.sum + theirs.sum - own.count) <= MOST_UNSHARED * own.count + 1e-6;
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
  const { cells, scores, mutual, seats, zeroSum } = payoffs;
  const [own, theirs] = [scores[one][column], scores[other][column]];
  if (own === MIRROR || theirs === MIRROR) {
    // Only in a zero-sum game is a mirror match known to be even. Otherwise the one's lead over the other stands in.
    const { score, low, high } = cells[one][other];
    const beyondEven = (share: number): number => (zeroSum ? 1 : 2) * (share - 0.5);
    return { gap: beyondEven(score), low: beyondEven(low), high: beyondEven(high) };
  }
  // Newcombe's interval, from the two of Wilson's. At a larger table the two can be rivals in those same games.
  const joint = (a: number, b: number): number => (mutual && seats > 2 ? a + b : Math.hypot(a, b));
  const gap = own.score - theirs.score;
  return {
    gap,
    low: gap - joint(own.score - own.low, theirs.high - theirs.score),
    high: gap + joint(own.high - own.score, theirs.score - theirs.low),
  };
}

/** Each choice's score over the whole field, and how noisy any weighted sum of these is. */
export class Strengths {
  readonly scores: Vector;
  /** A full table of two-sided games lets all face the same rivals, each counted once and a mirror match as even. */
  private readonly tabled: boolean;

  constructor(
    readonly field: readonly Choice[],
    private readonly payoffs: Payoffs,
  ) {
    const { seats, mutual, zeroSum, unopposed, complete, caveat, cells } = payoffs;
    this.tabled = (mutual ? zeroSum : seats === 2 && !unopposed) && complete && caveat === '';
    this.scores = this.tabled
      ? cells.map((row) => sumOf(row.map(({ score }) => score)) / row.length)
      : field.map(scoreOf);
  }

  /** Of the sum of `weights` times `scores`. */
  variance(weights: Vector): number {
    const { cells, mutual, seats } = this.payoffs;
    let total = 0;
    for (const [row, weight] of weights.entries()) {
      if (this.tabled) {
        // In a mutual table one cell moves two scores, in opposite directions.
        const reach = mutual ? row : cells[row].length;
        for (let column = 0; column < reach; column++) {
          total += ((weight - (mutual ? weights[column] : 0)) / cells[row].length) ** 2 * cells[row][column].variance;
        }
      } else {
        const { record } = this.field[row];
        const { count, sum, squares } = record;
        // Rivals at one table take wins from each other. Leaving the squares uncentred allows for the worst of that.
        const centring = seats === 1 ? (sum + 1) ** 2 / (count + 2) : 0;
        total += (weight ** 2 * designEffect(record) * (squares + 1 - centring)) / count ** 2;
      }
    }
    return total;
  }

  clearlyAbove(higher: Choice, lower: Choice, z: number): boolean {
    const weights = this.field.map((choice) => +(choice === higher) - +(choice === lower));
    const gap = dot(weights, this.scores);
    return gap > 0 && gap > z * Math.sqrt(this.variance(weights));
  }
}

/** A matchup from its winner's side. */
export type MatchupResult = Omit<Payoff, 'variance'>;

export const resultOf = ({ score, low, high, games }: Payoff): MatchupResult => ({ score, low, high, games });

/** `56.1% (54.0–58.2%)`; or, where the two's scores do not add up to 1, `a lead of 4.0 points (2.1 to 5.9)`. */
export function resultText({ mutual, zeroSum }: Payoffs, result: MatchupResult): string {
  if (!mutual || zeroSum) return percentWithRange(result.score, result);
  return `a lead of ${pointsWithRange(2 * result.score - 1, 2 * result.low - 1, 2 * result.high - 1)}`;
}

/** What every note on a table of payoffs ends with. */
export function noteOn({ mutual, zeroSum, whyApart, caveat }: Payoffs, definition: string): string {
  const beating = mutual && !zeroSum ? 'To beat another is to outscore it when both are at the table.' : '';
  const unmet = whyApart && `Some pairs never meet, since ${whyApart}; only the matchups that can happen count.`;
  return [definition, beating, unmet, ALL_AT_ONCE, caveat].filter(Boolean).join(' ');
}

/** The matchups and the worth of stats each get half, so a report on equals has a false finding once in twenty. */
const FALSE_ALARMS = 0.05 / 2;

/** The confidence for each of a family of intervals that must all hold at once (Bonferroni). */
export const confidenceAmong = (tests: number): number => 1 - FALSE_ALARMS / Math.max(1, tests);

export const zAmong = (tests: number): number => zFor(confidenceAmong(tests));

export const ALL_AT_ONCE = 'Ranges are widened to hold all at once.';
