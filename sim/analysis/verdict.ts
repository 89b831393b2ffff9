import { range } from '../engine/draw.js';
import { scheduleOf } from '../plan/schedule.js';
import { clearlyAbove, type Moments } from '../stats/intervals.js';
import { extentWarnings } from './extent.js';
import { placesOf, standingOf } from './figures.js';
import { counted, percent, percentWithRange } from './format.js';
import type { Tally } from './tally.js';

/** What a run found, a sentence each. A difference within noise is called that. */
export interface Verdict {
  readonly balance: string;
  /** `null` where seats are not alike, or there is only one. */
  readonly seats: string | null;
}

const scoreOf = ({ sum, count }: Moments): number => sum / count;
const points = (higher: Moments, lower: Moments): string =>
  `${(100 * (scoreOf(higher) - scoreOf(lower))).toFixed(1)} points`;

function ranked<T extends { record: Moments }>(items: readonly T[]): T[] {
  return items.filter(({ record }) => record.count > 0).sort((a, b) => scoreOf(b.record) - scoreOf(a.record));
}

/** Whether the sides have no builds and one strategy, so that there is nothing to rank. */
export function allAlike(sides: readonly { build: string; strategy: string }[]): boolean {
  return sides.length > 1 && sides.every(({ build, strategy }) => build === '' && strategy === sides[0].strategy);
}

export function verdictOf(tally: Tally): Verdict {
  return { balance: balanceVerdict(tally), seats: seatVerdict(tally) };
}

function balanceVerdict(tally: Tally): string {
  const { entrants, description } = tally.plan;
  const field = ranked(
    placesOf(tally, false).map((place) => ({ label: entrants[place].label, record: tally.record([place]) })),
  );
  if (field.length === 0) return `No ${description.noun[1]} were played.`;
  const [best, second] = field;
  if (field.every(({ record }) => record.unfinished === record.count)) return `No ${description.noun[0]} finished.`;
  if (field.length === 1) {
    const standing = standingOf(best.record);
    return `${best.label} scores ${percentWithRange(standing.score, standing)}.`;
  }

  if (allAlike(entrants)) return 'The players are all alike, so only their seats can differ.';

  const worst = field[field.length - 1];
  const gap = points(best.record, worst.record);
  if (!clearlyAbove(best.record, worst.record, field.length)) {
    return `No entrant is clearly ahead: the ${gap} from first to last are within noise.`;
  }
  // The winner against the runner-up needs no allowance for the rest of the field.
  const close = clearlyAbove(best.record, second.record, 2) ? '' : `, within noise of ${second.label}`;
  const scores = (entrant: typeof best): string => percent(scoreOf(entrant.record));
  return `${best.label} leads with ${scores(best)}${close}; ${worst.label} is last with ${scores(worst)}, ${gap} behind.`;
}

function seatVerdict(tally: Tally): string | null {
  const { seats, entrants, description } = tally.plan;
  if (description.fixedSeats || seats === 1 || tally.games === 0) return null;
  const bySeat = ranked(range(seats).map((seat) => ({ seat, record: tally.record(range(entrants.length), [seat]) })));
  const [best, worst] = [bySeat[0], bySeat[seats - 1]];
  const gap = points(best.record, worst.record);
  return clearlyAbove(best.record, worst.record, seats)
    ? `Seat ${best.seat} has an advantage: it scores ${gap} more than seat ${worst.seat}.`
    : `No seat advantage beyond noise: the seats are ${gap} apart.`;
}

/** Reasons not to take the figures at face value. */
export function warningsOf(tally: Tally): string[] {
  const { plan, games } = tally;
  const { noun } = plan.description;
  const { unfinished } = tally.record(range(plan.entrants.length), [0]);
  const { cycle } = scheduleOf(plan);
  const warnings = extentWarnings(tally);
  if (unfinished > 0) {
    const limit = `the limit of ${counted(plan.stepLimit, ['step', 'steps'])} (--step-limit)`;
    const titles = tally.titles === undefined ? '' : ', and the title figures leave them out';
    warnings.push(
      `${counted(unfinished, noun)} passed ${limit}. Unfinished ${noun[1]} score 0 for every side${titles}.`,
    );
  }
  if (games > 0 && games < cycle) {
    warnings.push(
      `Too few ${noun[1]} for a fair ranking: it takes ${counted(cycle, noun)} to play every seating once.`,
    );
  }
  return warnings;
}
