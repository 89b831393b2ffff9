import type { Means } from '../../analysis/figures.js';
import { counted, meanWithRange, percent, percentRange, percentWithRange } from '../../analysis/format.js';
import type { Report } from '../../analysis/report.js';
import { ownCategories } from '../../plan/description.js';
import type { Rate } from '../../stats/intervals.js';
import { bar, dim, lines, section, table } from './style.js';

const BAR_WIDTH = 20;
const SCORE_LINES_SHOWN = 6;
const SEATS_LISTED = 8;

type Section = string | undefined;

function shareTable(rates: readonly (readonly [string, Rate])[]): string {
  const rows = rates.map(([name, rate]) => [
    name,
    percent(rate.rate),
    bar(rate.rate ?? 0, BAR_WIDTH),
    percentRange(rate),
  ]);
  return table('lrlr', undefined, rows);
}

export function endings({ draws, unfinished, description: { noun } }: Report): string {
  const line = (name: string, rate: Rate): string =>
    `${name}: ${percentWithRange(rate.rate, rate)}, ${counted(rate.count, noun)}`;
  return lines(line('Draws', draws), unfinished.count > 0 ? line('Unfinished', unfinished) : undefined);
}

/** Categories that never came up are left out. */
export function categoryShares({ shares, description }: Report): Section[] {
  return ownCategories(description).map(({ name, label }) =>
    section(label, shareTable(Object.entries(shares[name]).filter(([, { count }]) => count > 0))),
  );
}

export function scoreLines({ scoreLines: all, description: { scoreLine, measures } }: Report): Section {
  if (scoreLine === undefined) return undefined;
  const sides = scoreLine.map((key) => measures.find(({ name }) => name === key)?.label.toLowerCase());
  const commonest = all.slice(0, SCORE_LINES_SHOWN).map((rate) => [rate.line.join('–'), rate] as const);
  return section(`Commonest score lines (${sides.join(' – ')})`, shareTable(commonest));
}

export function lengthAndSeats({ length, measures, seats, flags, verdict, description }: Report): Section[] {
  const unit = description.measures.find(({ name }) => name === length?.measure)?.label.toLowerCase();
  const lasts =
    length &&
    `${meanWithRange(measures[length.measure])} ${unit} on average; the median is ${length.median}, ` +
      `and nine in ten last ${length.p5} to ${length.p95}.`;

  const listedSeats = verdict.seats === null || seats.length > SEATS_LISTED ? [] : seats;
  const standings = [
    ...listedSeats.map((standing, seat) => [`Seat ${seat}`, standing] as const),
    ...description.seatMeasures
      .filter(({ kind }) => kind === 'flag')
      .map(({ name, label }) => [label, flags[name]] as const),
  ];
  const rows = standings
    .filter(([, { games }]) => games > 0)
    .map(([name, each]) => [
      name,
      `scores ${percentWithRange(each.score, each)}`,
      dim(`over ${counted(each.games, ['result', 'results'])}`),
    ]);
  return [section('Length', lasts ?? undefined), section('Seats', lines(verdict.seats, table('lll', undefined, rows)))];
}

export function otherMeasures({ description, measures, fieldMeasures }: Report): Section {
  const rowsOf = (described: typeof description.measures, means: Means, per: string): string[][] =>
    described
      .filter(({ name, kind }) => kind === 'number' && name !== description.length)
      .map(({ name, label }) => [label, meanWithRange(means[name]), dim(`per ${per}`)]);
  const rows = [
    ...rowsOf(description.measures, measures, description.noun[0]),
    ...rowsOf(description.seatMeasures, fieldMeasures, 'side'),
  ];
  return section('Averages', table('lrl', undefined, rows));
}

export function actions({ description, fieldMeasures, againstMeasures, against }: Report): Section[] {
  const counts = description.seatMeasures.filter(({ kind }) => kind === 'action');
  const usage = (who: string, means: Means, others: Means): Section => {
    const uses = (all: Means, name: string): number => all[name]?.mean ?? 0;
    // Where the seats are unlike, one side's actions are not open to the other.
    const own = counts.filter(
      ({ name }) => !description.fixedSeats || uses(means, name) > 0 || uses(others, name) === 0,
    );
    const most = Math.max(...own.map(({ name }) => uses(means, name)));
    const rows = own.map(({ name, label }) => [
      label,
      meanWithRange(means[name]),
      bar(uses(means, name) / most || 0, BAR_WIDTH),
    ]);
    return section(`Actions chosen${who}, per side per ${description.noun[0]}`, table('lrl', undefined, rows));
  };
  if (against.length === 0) return [usage('', fieldMeasures, {})];
  return [
    usage(' by the field', fieldMeasures, againstMeasures),
    usage(' by its opponents', againstMeasures, fieldMeasures),
  ];
}
