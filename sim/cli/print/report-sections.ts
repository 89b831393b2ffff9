import { range } from '../../api/dice.js';
import { withCommas } from '../../base/numbers.js';
import { ownCategories } from '../../plan/description.js';
import type { Attended } from '../../reports/attention/concern.js';
import { NOTHING_FOUND } from '../../reports/attention/wording.js';
import type { EntrantFigures, Means, Standing } from '../../reports/figures.js';
import { poolingNote } from '../../reports/findings/outline.js';
import {
  byScore,
  capitalised,
  counted,
  meanWithRange,
  percent,
  percentRange,
  percentWithRange,
  whereValued,
} from '../../reports/format.js';
import { actionsOf, categoriesOf, flagsOf, groupsOf, type Labelled, scoreLinesOf } from '../../reports/headlines.js';
import type { Report } from '../../reports/report.js';
import { buildBeside, withBuild } from '../../reports/shown-names.js';
import { bar, dim, lines, type Section, section, shareRow, table, wrapped } from '../../reports/terminal.js';
import type { Rate } from '../../stats/intervals.js';
import { unfoldingSections } from './report-series.js';
import { titleSections } from './report-titles.js';

/** A summary of a larger field shows only its two ends. */
const ROWS_IN_SUMMARY = 30;
export const WIDEST_GRID = 24;
export const TOO_MANY_MATCHUPS = section('Matchups', 'Too many for a grid; --json lists them all.');
const MOST_OPPONENT_COLUMNS = 4;
/** Longer builds would push the figures off the screen, so they go under the table. */
const LONGEST_INLINE_BUILD = 24;

/** All that comes between a report's verdict and its caveat. */
export function reportSections(report: Report, full: boolean): Section[] {
  return [
    ...(report.alike ? [seats(report)] : [ranking(report, full), matchups(report, full)]),
    report.repeats === null ? undefined : wrapped(report.repeats, ''),
    ...(full ? findingSections(report) : []),
    ...groups(report),
    ...titleSections(report, full),
    endings(report),
    ...categoryShares(report),
    scoreLines(report),
    section('Length', report.headlines.length),
    report.alike ? undefined : seats(report),
    entrantsBySeat(report),
    flagScores(report),
    otherMeasures(report),
    ...(full ? [...actions(report), ...unfoldingSections(report)] : []),
  ];
}

function ranking(report: Report, full: boolean): string {
  const { description, evenScore } = report;
  const { noun } = description;
  const ranked = byScore(report.entrants);
  const inline = ranked.every((entrant) => buildBeside(entrant, description).length <= LONGEST_INLINE_BUILD);
  const best = Math.max(ranked[0].score ?? 0, 1 / report.seats.length);
  const rows = ranked.map((entrant, place) => [
    `${place + 1}`,
    inline ? withBuild(entrant, description) : entrant.label,
    percent(entrant.score),
    bar((entrant.score ?? 0) / best),
    percentRange(entrant),
    withCommas(entrant.games),
  ]);
  const hidden = full ? 0 : Math.max(0, rows.length - ROWS_IN_SUMMARY);
  const shown = hidden === 0 ? ranked : ranked.toSpliced(ROWS_IN_SUMMARY / 2, hidden);
  if (hidden > 0) rows.splice(ROWS_IN_SUMMARY / 2, hidden, ['', dim(`… ${hidden} more`), '', '', '', '']);

  const rivals = report.against.length > 0 ? opponentNames(report) : 'the rest of the field';
  const even =
    evenScore === null || percent(evenScore) === percent(0.5) ? '' : ` An even share is ${percent(evenScore)}.`;
  const scoring =
    report.seats.length === 1
      ? 'A win is 1.'
      : report.together
        ? `With ${rivals}. All win or lose together, and a win is 1.`
        : `Against ${rivals}. A win is 1, and a draw is shared.${even}`;
  return lines(
    table('rlrlrr', ['#', 'Entrant', 'Score', '', '95% interval', capitalised(noun[1])], rows),
    dim(scoring),
    inline ? undefined : `\n${section('Builds', buildList(shown, report))}`,
  );
}

function buildList(entrants: readonly EntrantFigures[], { description }: Report): string {
  const rows = entrants.map((entrant) => [entrant.label, buildBeside(entrant, description).replaceAll(' + ', '\n')]);
  const withBuilds = rows.filter(([, build]) => build !== '');
  return table('ll', undefined, withBuilds);
}

function opponentNames({ against, description }: Report): string {
  if (against.length > MOST_OPPONENT_COLUMNS) return `${against.length} opponents`;
  return against.map((opponent) => withBuild(opponent, description)).join(', ');
}

/** Each entrant against each of a few opponents, always; a grid of the whole field, in the full report. */
function matchups(report: Report, full: boolean): string | undefined {
  const ranked = byScore(report.entrants);
  const rivals = report.against.length > 0 ? report.against : ranked;
  const fewOpponents = report.against.length > 0 && rivals.length <= MOST_OPPONENT_COLUMNS;
  if (report.seats.length !== 2 || rivals.length < (fewOpponents ? 2 : 3)) return undefined;
  if (!full && (!fewOpponents || ranked.length > ROWS_IN_SUMMARY)) return undefined;
  if (rivals.length > WIDEST_GRID) return TOO_MANY_MATCHUPS;

  const cells = new Map(report.matchups.map((matchup) => [`${matchup.entrant}\n${matchup.opponent}`, matchup]));
  const row = ({ label }: EntrantFigures, show: (matchup: Standing) => string): string[] =>
    rivals.map((rival) => cells.get(`${label}\n${rival.label}`)).map((matchup) => (matchup ? show(matchup) : dim('·')));
  const fewest = report.matchups.reduce((least, { games }) => Math.min(least, games), Infinity);
  const sample = `At least ${counted(fewest, report.description.noun)} a cell`;

  if (fewOpponents) {
    const rows = ranked.map((entrant) => [
      entrant.label,
      ...row(entrant, (each) => percentWithRange(each.score, each)),
    ]);
    const grid = table(`l${'r'.repeat(rivals.length)}`, ['', ...rivals.map(({ label }) => label)], rows);
    return section('Score against each opponent', lines(grid, dim(`${sample}.`)));
  }
  const margin = report.matchups.reduce((widest, { low, high }) => Math.max(widest, (high - low) / 2), 0);
  const note = dim(`${sample}, and within ±${(100 * margin).toFixed(1)} points.`);
  const cellsOf = (entrant: EntrantFigures): string[] => row(entrant, ({ score }) => (100 * (score ?? 0)).toFixed(0));
  return matchupGrid(ranked, report.against, cellsOf, note);
}

/** Each of a field, from the best, against its opponents, or else against each other by their numbers. */
export function matchupGrid<T extends Labelled<object>>(
  ranked: readonly T[],
  against: readonly T[],
  cellsOf: (entrant: T) => string[],
  note?: string,
): Section {
  const columns = against.length > 0 ? against.map(({ label }) => label) : ranked.map((_, place) => `${place + 1}`);
  const rows = ranked.map((entrant, place) => [`${place + 1}`, entrant.label, ...cellsOf(entrant)]);
  const grid = table(`rl${'r'.repeat(columns.length)}`, ['', '', ...columns], rows);
  return section("Matchups: the row's score against the column, in %", lines(grid, note));
}

function groups(report: Report): (string | undefined)[] {
  return Object.entries(report.headlines.groups).map(([key, headline]) => {
    const rows = groupsOf(report, key).map((each) => [
      each.label,
      percentWithRange(each.score, each),
      dim(`${counted(each.entrants, ['entrant', 'entrants'])}, ${counted(each.games, ['result', 'results'])}`),
    ]);
    return section(`Score by ${key}`, lines(headline, table('lrl', undefined, rows)));
  });
}

const SCORE_LINES_SHOWN = 6;
const SEATS_LISTED = 8;

const shareTable = (rates: readonly Labelled<Rate>[]): string => table('lrlr', undefined, rates.map(shareRow));

function endings({ draws, unfinished, description: { noun } }: Report): string {
  const line = (name: string, rate: Rate): string =>
    `${name}: ${percentWithRange(rate.rate, rate)}, ${counted(rate.count, noun)}`;
  return lines(line('Draws', draws), unfinished.count > 0 ? line('Unfinished', unfinished) : undefined);
}

function categoryShares(report: Report): Section[] {
  return ownCategories(report.description).map(({ name, label }) =>
    section(label, lines(report.headlines.categories[name], shareTable(categoriesOf(report, name)))),
  );
}

function scoreLines(report: Report): Section {
  const { scoreLine, measures } = report.description;
  if (scoreLine === undefined) return undefined;
  const sides = scoreLine.map((key) => measures.find(({ name }) => name === key)?.label);
  const commonest = shareTable(scoreLinesOf(report).slice(0, SCORE_LINES_SHOWN));
  return section(`Commonest score lines (${sides.join(' – ')})`, lines(report.headlines.scoreLines, commonest));
}

function seats({ seats: standings, verdict }: Report): Section {
  if (verdict.seats === null) return undefined;
  const rows = (standings.length > SEATS_LISTED ? [] : standings).map((each, seat) => [
    `Seat ${seat}`,
    `scores ${percentWithRange(each.score, each)}`,
    dim(`over ${counted(each.games, ['result', 'results'])}`),
  ]);
  return section('Seats', lines(verdict.seats, table('lll', undefined, rows)));
}

function entrantsBySeat({ bySeat, seats: { length: seats } }: Report): Section {
  if (bySeat === null) return undefined;
  const { sentences, effects, entrants } = bySeat;
  const isNamed = (label: string, seat?: number): boolean =>
    effects.some((effect) => effect.entrant === label && effect.seat === (seat ?? effect.seat));
  const shown = entrants.filter(({ label }) => entrants.length <= ROWS_IN_SUMMARY || isNamed(label));
  const rows = shown.map(({ label, seats: standings }) => [
    label,
    ...standings.map(({ score }, seat) => `${isNamed(label, seat) ? '● ' : ''}${percent(score)}`),
  ]);
  const head = ['', ...range(seats).map((seat) => `Seat ${seat}`)];
  const margin = Math.max(...shown.flatMap((row) => row.seats.map(({ low, high }) => (high - low) / 2)));
  const note = dim(`Each score is within ±${(100 * margin).toFixed(1)} points.`);
  const grid =
    seats > SEATS_LISTED ? dim('--json has each score.') : lines(table(`l${'r'.repeat(seats)}`, head, rows), note);
  return section('Entrant by seat', lines(...sentences.map((sentence) => wrapped(sentence, '  ')), grid));
}

function flagScores(report: Report): Section {
  const rows = flagsOf(report).map((each) => [each.label, percent(each.share), percentWithRange(each.score, each)]);
  if (rows.length === 0) return undefined;
  const head = ['', 'How often true', 'Score when true'];
  return section('Flags', lines(report.headlines.flags, table('lrr', head, rows)));
}

function otherMeasures(report: Report): Section {
  const { description, measures, fieldMeasures } = report;
  const rowsOf = (described: typeof description.measures, means: Means, per: string): string[][] =>
    described
      .filter(({ name, kind }) => kind === 'number' && name !== description.length)
      .map(({ name, label }) => [label, meanWithRange(means[name]), dim(`per ${per}${whereValued(means[name])}`)]);
  const rows = [
    ...rowsOf(description.measures, measures, description.noun[0]),
    ...rowsOf(description.seatMeasures, fieldMeasures, report.against.length > 0 ? 'side of the field' : 'side'),
  ];
  return section('Averages', table('lrl', undefined, rows));
}

function actions(report: Report): Section[] {
  const usage = (who: string, against: boolean): Section => {
    const own = actionsOf(report, against);
    const most = Math.max(...own.map(({ mean }) => mean ?? 0));
    const rows = own.map((each) => [each.label, meanWithRange(each), bar((each.mean ?? 0) / most || 0)]);
    const body = lines(report.headlines[against ? 'againstActions' : 'actions'], table('lrl', undefined, rows));
    return section(`Actions chosen${who}, per side per ${report.description.noun[0]}`, body);
  };
  if (report.against.length === 0) return [usage('', false)];
  return [usage(' by the field', false), usage(' by its opponents', true)];
}

/** Those that found something, and then one line for the rest. */
function findingSections({ findings, attention, alike }: Partial<Attended<object>> & Report): Section[] {
  if (findings === null || !attention) return [];
  const aside = (note: string | null | undefined): string | undefined => (note ? dim(wrapped(note, '')) : undefined);
  const sections = attention.found.map((name) => {
    const { heading, sentences, note } = findings[name];
    return section(heading, lines(...sentences.map((sentence) => wrapped(sentence, '  ')), aside(note)));
  });
  const empty = attention.empty.map((name) => findings[name].heading.toLowerCase());
  const folded = empty.length > 0 ? `${NOTHING_FOUND}: ${empty.join('; ')}. --json has their sentences.` : undefined;
  return [aside(poolingNote(findings, alike)), ...sections, aside(folded)];
}
