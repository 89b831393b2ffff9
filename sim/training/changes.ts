// What learned play does to a game's balance: the same field, played all by the default and all as learned.
import { range } from '../api/dice.js';
import { allPlayAlike } from '../reports/findings/choices.js';
import { findingsOf } from '../reports/findings/findings.js';
import { firstFew, lengthUnit, listed, percent } from '../reports/format.js';
import { namesIn } from '../reports/shown-names.js';
import type { Tally } from '../reports/tally.js';
import { holm, meanDifference, scoreDifference } from '../stats/differences.js';
import { clearlyAbove, type Moments } from '../stats/intervals.js';
import type { Shift } from './result.js';
import { whoPlays } from './wording.js';

/** Smaller changes are left unsaid, however sure. These are ours. */
const LEAST = { score: 0.02, length: 0.05 };
const RISK = 0.05;
/** Of a side's counted choices: an action that was hardly used must reach this to be called used. */
const USED = 0.03;
const MOST_NAMED = 3;

const meanOf = ({ sum, count }: Moments): number => sum / count;
const fromTo = (usual: number, learned: number): string => `from ${percent(usual)} to ${percent(learned)}`;

export function changesBetween(
  usual: Tally,
  learned: Tally,
  strategy: string,
): { ranking: Shift[]; sentences: string[] } {
  const field = learned.placesOf(false).filter((place) => usual.record([place]).count > 1);
  const names = namesIn(learned.plan);
  const isRanked = field.length > 1 && !allPlayAlike(learned);
  const entrants = isRanked ? shiftsOf(field, names, usual, learned, (tally, place) => tally.record([place])) : [];
  const { seats, description } = learned.plan;
  const seatNames = range(seats).map((seat) => `Seat ${seat}`);
  // Of two seats, the second only mirrors the first.
  const told = description.fixedSeats || seats === 1 || learned.winTogether ? [] : range(seats === 2 ? 1 : seats);
  const sentences = [
    ...(isRanked ? leadersChanged(field, names, usual, learned) : []),
    ...moved(entrants),
    ...moved(
      shiftsOf(isRanked || told.length > 0 ? [] : [0], ['The score'], usual, learned, (tally) => tally.record(field)),
    ),
    ...moved(shiftsOf(told, seatNames, usual, learned, (tally, seat) => tally.seatRecord(seat))),
    ...dominanceChanged(usual, learned, entrants),
    ...actionsChanged(usual, learned),
    ...lengthChanged(usual, learned),
  ];
  const checked = 'among those checked: scores, seats, dominance, actions and length.';
  const players = whoPlays(learned.plan);
  const none = `No finding changes beyond noise when ${players} as learned, and not as ${strategy}, ${checked}`;
  return {
    ranking: entrants.toSorted((a, b) => b.learned - a.learned),
    sentences: sentences.length > 0 ? sentences : [none],
  };
}

function shiftsOf(
  places: readonly number[],
  names: readonly string[],
  usual: Tally,
  learned: Tally,
  recordOf: (tally: Tally, place: number) => Moments,
): Shift[] {
  const pairs = places.map((place) => [recordOf(usual, place), recordOf(learned, place)] as const);
  const differences = pairs.map((pair) => scoreDifference(...pair));
  const risks = holm(differences.map(({ p }) => p));
  return differences.map(({ change, low, high }, at) => ({
    label: names[places[at]],
    usual: meanOf(pairs[at][0]),
    learned: meanOf(pairs[at][1]),
    change,
    low,
    high,
    significant: risks[at] < RISK,
  }));
}

function moved(shifts: readonly Shift[]): string[] {
  const clear = shifts.filter(({ significant, change }) => significant && Math.abs(change) >= LEAST.score);
  const largest = clear.sort((a, b) => Math.abs(b.change) - Math.abs(a.change)).slice(0, MOST_NAMED);
  const clauses = largest.map(
    ({ label, usual, learned, change }) => `${label} ${change > 0 ? 'rises' : 'falls'} ${fromTo(usual, learned)}`,
  );
  const more = clear.length > largest.length ? ` ${clear.length - largest.length} more move by 2 points or over.` : '';
  return clauses.length === 0 ? [] : [`${listed(clauses)}.${more}`];
}

/** Only where each was clearly ahead of the other in its turn. */
function leadersChanged(field: readonly number[], names: readonly string[], usual: Tally, learned: Tally): string[] {
  return (['first', 'last'] as const).flatMap((end) => {
    const sign = end === 'first' ? 1 : -1;
    const [was, is] = [usual, learned].map((tally) =>
      field.reduce((best, place) =>
        sign * (meanOf(tally.record([place])) - meanOf(tally.record([best]))) > 0 ? place : best,
      ),
    );
    const isBeyond = (tally: Tally, one: number, other: number): boolean =>
      clearlyAbove(tally.record([sign > 0 ? one : other]), tally.record([sign > 0 ? other : one]), 2);
    return isBeyond(usual, was, is) && isBeyond(learned, is, was)
      ? `${names[is]} takes ${end} place from ${names[was]}.`
      : [];
  });
}

/** A finding can come and go by luck, so it counts as changed only where its entrant's score has. */
function dominanceChanged(usual: Tally, learned: Tally, shifts: readonly Shift[]): string[] {
  const names = namesIn(learned.plan);
  const nameOf = (label: string): string =>
    names[learned.plan.entrants.findIndex((entrant) => entrant.label === label)];
  const [before, after] = [usual, learned].map((tally) => {
    const { dominant = null, dominated = [] } = (shifts.length > 0 && findingsOf(tally)?.dominance) || {};
    return {
      dominant: dominant === null ? [] : [nameOf(dominant)],
      dominated: dominated.map(({ entrant }) => nameOf(entrant)),
    };
  });
  return (['dominant', 'dominated'] as const).flatMap((kind) =>
    [true, false].flatMap((isNew) => {
      const [has, lacks] = isNew ? [after, before] : [before, after];
      const sign = (kind === 'dominant') === isNew ? 1 : -1;
      const hasMoved = (name: string): boolean =>
        shifts.some(({ label, significant, change }) => label === name && significant && sign * change >= LEAST.score);
      const changed = has[kind].filter((name) => !lacks[kind].includes(name) && hasMoved(name));
      const verb = `${changed.length === 1 ? 'is' : 'are'} ${isNew ? 'now' : 'no longer'} found to be`;
      return changed.length === 0 ? [] : `${listed(firstFew(changed))} ${verb} ${kind}.`;
    }),
  );
}

function actionsChanged(usual: Tally, learned: Tally): string[] {
  const counts = learned.plan.description.seatMeasures.filter(({ kind }) => kind === 'action');
  const [before, after] = [usual, learned].map((tally) => {
    const sums = counts.map(({ name }) => tally.seatMoments(name, tally.placesOf(false)).sum);
    const total = sums.reduce((all, sum) => all + sum, 0);
    return sums.map((sum) => sum / total);
  });
  return counts.flatMap(({ label }, at) => {
    const share = `${fromTo(before[at], after[at])} of the counted choices`;
    if (before[at] < 0.01 && after[at] >= USED) return `“${label}” is no longer hardly used: it goes ${share}.`;
    return after[at] < 0.01 && before[at] >= USED ? `“${label}” is now hardly used: it goes ${share}.` : [];
  });
}

function lengthChanged(usual: Tally, learned: Tally): string[] {
  const { description } = learned.plan;
  if (description.length === undefined || learned.games < 2) return [];
  const [before, after] = [usual, learned].map((tally) => tally.gameMoments(description.length as string));
  const { change, p } = meanDifference(before, after);
  if (!(p < RISK && Math.abs(change) >= LEAST.length * Math.abs(meanOf(before)))) return [];
  const [was, is] = [before, after].map((moments) => Number(meanOf(moments).toPrecision(3)));
  return [`The average ${description.noun[0]} goes from ${was} to ${is} ${lengthUnit(description)}.`];
}
