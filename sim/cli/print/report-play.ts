import type { Means } from '../../analysis/figures.js';
import { counted, meanWithRange, percent, percentRange, percentWithRange } from '../../analysis/format.js';
import { actionsOf, categoriesOf, flagsOf, type Labelled, scoreLinesOf } from '../../analysis/headlines.js';
import type { Report } from '../../analysis/report.js';
import { ownCategories } from '../../plan/description.js';
import type { Rate } from '../../stats/intervals.js';
import { bar, dim, lines, section, table } from './style.js';

const BAR_WIDTH = 20;
const SCORE_LINES_SHOWN = 6;
const SEATS_LISTED = 8;

type Section = string | undefined;

function shareTable(rates: readonly Labelled<Rate>[]): string {
  const rows = rates.map((rate) => [
    rate.label,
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

export function categoryShares(report: Report): Section[] {
  return ownCategories(report.description).map(({ name, label }) =>
    section(label, lines(report.headlines.categories[name], shareTable(categoriesOf(report, name)))),
  );
}

export function scoreLines(report: Report): Section {
  const { scoreLine, measures } = report.description;
  if (scoreLine === undefined) return undefined;
  const sides = scoreLine.map((key) => measures.find(({ name }) => name === key)?.label);
  const commonest = shareTable(scoreLinesOf(report).slice(0, SCORE_LINES_SHOWN));
  return section(`Commonest score lines (${sides.join(' – ')})`, lines(report.headlines.scoreLines, commonest));
}

export function seats({ seats: standings, verdict }: Report): Section {
  if (verdict.seats === null) return undefined;
  const rows = (standings.length > SEATS_LISTED ? [] : standings).map((each, seat) => [
    `Seat ${seat}`,
    `scores ${percentWithRange(each.score, each)}`,
    dim(`over ${counted(each.games, ['result', 'results'])}`),
  ]);
  return section('Seats', lines(verdict.seats, table('lll', undefined, rows)));
}

export function flags(report: Report): Section {
  const rows = flagsOf(report).map((each) => [each.label, percent(each.share), percentWithRange(each.score, each)]);
  if (rows.length === 0) return undefined;
  const head = ['', 'How often true', 'Score when true'];
  return section('Flags', lines(report.headlines.flags, table('lrr', head, rows)));
}

export function otherMeasures(report: Report): Section {
  const { description, measures, fieldMeasures } = report;
  const rowsOf = (described: typeof description.measures, means: Means, per: string): string[][] =>
    described
      .filter(({ name, kind }) => kind === 'number' && name !== description.length)
      .map(({ name, label }) => [label, meanWithRange(means[name]), dim(`per ${per}`)]);
  const rows = [
    ...rowsOf(description.measures, measures, description.noun[0]),
    ...rowsOf(description.seatMeasures, fieldMeasures, report.against.length > 0 ? 'side of the field' : 'side'),
  ];
  return section('Averages', table('lrl', undefined, rows));
}

export function actions(report: Report): Section[] {
  const usage = (who: string, against: boolean): Section => {
    const own = actionsOf(report, against);
    const most = Math.max(...own.map(({ mean }) => mean ?? 0));
    const rows = own.map((each) => [each.label, meanWithRange(each), bar((each.mean ?? 0) / most || 0, BAR_WIDTH)]);
    const body = lines(report.headlines[against ? 'againstActions' : 'actions'], table('lrl', undefined, rows));
    return section(`Actions chosen${who}, per side per ${report.description.noun[0]}`, body);
  };
  if (report.against.length === 0) return [usage('', false)];
  return [usage(' by the field', false), usage(' by its opponents', true)];
}
