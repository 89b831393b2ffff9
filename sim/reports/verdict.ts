import { range } from '../api/dice.js';
import { clearlyAbove, type Moments } from '../stats/intervals.js';
import type { WinRecord } from './counters.js';
import { fairnessWarnings } from './endless.js';
import { extentWarnings } from './extent.js';
import { standingOf } from './figures.js';
import { allPlayAlike } from './findings/choices.js';
import { listed, percent, percentWithRange, withinNoiseOf } from './format.js';
import { idleOpponentWarnings } from './repeated-traits.js';
import { namesIn } from './shown-names.js';
import type { Tally } from './tally.js';

/** What a run found, a sentence each. A difference within noise is called that. */
export interface Verdict {
  readonly balance: string;
  /** `null` where seats are not alike, or there is only one. */
  readonly seats: string | null;
}

interface Ranked {
  readonly name: string;
  readonly record: WinRecord;
}

const scoreOf = ({ sum, count }: Moments): number => sum / count;
const points = (higher: Ranked, lower: Ranked): string =>
  `${(100 * (scoreOf(higher.record) - scoreOf(lower.record))).toFixed(1)} points`;

function ranked(items: readonly Ranked[]): Ranked[] {
  return items.filter(({ record }) => record.count > 0).sort((a, b) => scoreOf(b.record) - scoreOf(a.record));
}

/** Those that cannot be told from the first, and from the last. An end against its neighbour is one comparison. */
function endsOf(order: readonly Ranked[]): { top: Ranked[]; bottom: Ranked[] } {
  const [best, worst] = [order[0], order[order.length - 1]];
  return {
    top: order.filter(({ record }) => !clearlyAbove(best.record, record, 2)),
    bottom: order.filter(({ record }) => !clearlyAbove(record, worst.record, 2)).reverse(),
  };
}

export function verdictOf(tally: Tally): Verdict {
  return { balance: balanceVerdict(tally), seats: seatVerdict(tally) };
}

function balanceVerdict(tally: Tally): string {
  const [{ description, seats }, names] = [tally.plan, namesIn(tally.plan)];
  const field = ranked(tally.placesOf(false).map((place) => ({ name: names[place], record: tally.record([place]) })));
  if (field.length === 0) return `No ${description.noun[1]} were played.`;
  if (field.every(({ record }) => record.unfinished === record.count)) return `No ${description.noun[0]} finished.`;
  if (allPlayAlike(tally)) return alikeVerdict(tally, seats);
  const [best, worst] = [field[0], field[field.length - 1]];
  if (field.length === 1) {
    const standing = standingOf(best.record);
    return `${best.name} scores ${percentWithRange(standing.score, standing)}.`;
  }

  const gap = points(best, worst);
  if (!clearlyAbove(best.record, worst.record, field.length)) {
    return `No entrant is clearly ahead: the ${gap} from first to last are within noise.`;
  }
  const { top, bottom } = endsOf(field);
  const [ahead, behind] = [top, bottom].map((end) => withinNoiseOf(end.slice(1).map(({ name }) => name)));
  const [most, least] = [best, worst].map(({ record }) => percent(scoreOf(record)));
  return `${best.name} leads with ${most}${ahead}; ${worst.name} is last with ${least}, ${gap} behind${behind}.`;
}

/** Their score is news only if the sides can win or lose together. */
function alikeVerdict(tally: Tally, seats: number): string {
  const record = tally.record(range(tally.plan.entrants.length));
  const standing = standingOf(record);
  const score = percentWithRange(standing.score, standing);
  if (seats === 1) return `The players are all alike, and score ${score}.`;
  const oneWinEach = Math.abs(record.sum - (tally.games - tally.unfinished)) < 1e-3;
  return `The players are all alike, so only their seats can differ.${oneWinEach ? '' : ` They score ${score}.`}`;
}

/** A seat is singled out only if it stands clear of all the others. */
function seatVerdict(tally: Tally): string | null {
  const { seats, description } = tally.plan;
  if (description.fixedSeats || seats === 1 || tally.games === 0) return null;
  const order = ranked(range(seats).map((seat) => ({ name: `${seat}`, record: tally.seatRecord(seat) })));
  const [best, worst] = [order[0], order[seats - 1]];
  const gap = points(best, worst);
  if (!clearlyAbove(best.record, worst.record, seats)) {
    return `No seat advantage beyond noise: the seats are ${gap} apart.`;
  }
  if (seats === 2) return `Seat ${best.name} has an advantage: it scores ${gap} more than seat ${worst.name}.`;

  const { top, bottom } = endsOf(order);
  const sentences = [
    top.length === 1 && `Seat ${best.name} has an advantage: it scores ${points(best, order[1])} more than any other.`,
    bottom.length === 1 &&
      `Seat ${worst.name} is handicapped: it scores ${points(order[seats - 2], worst)} less than any other.`,
  ].filter((sentence) => sentence !== false);
  if (sentences.length > 0) return sentences.join(' ');
  const [high, low] = [top, bottom].map((end) => listed(end.map(({ name }) => name).sort((a, b) => +a - +b)));
  return `The seats differ by up to ${gap}: seats ${high} are level at the top within noise, and ${low} at the bottom.`;
}

/** Reasons not to take the figures at face value. */
export function warningsOf(tally: Tally): string[] {
  const { plan, games, unfinished } = tally;
  const titles = tally.titles === undefined ? '' : ', and the title figures leave them out';
  const effect = `${titles}. Their lengths and other measures count as they stood`;
  return [
    ...extentWarnings(tally),
    ...fairnessWarnings(plan, games, unfinished, effect),
    ...idleOpponentWarnings(plan),
    ...emptyMeasureWarnings(tally),
  ];
}

/** A misspelt part of the state is `undefined` too, and would otherwise pass for a measure with no value. */
function emptyMeasureWarnings(tally: Tally): string[] {
  const { entrants, description } = tally.plan;
  const numbers = (all: typeof description.measures): string[] =>
    all.filter(({ kind }) => kind === 'number').map(({ name }) => name);
  const empty = [
    ...numbers(description.measures).filter((name) => tally.gameMoments(name).count === 0),
    ...numbers(description.seatMeasures).filter((name) => tally.seatMoments(name, range(entrants.length)).count === 0),
  ];
  if (tally.games === 0) return [];
  return empty.map((name) => `The measure ${name} had no value in any ${description.noun[0]}: check what it reads.`);
}
