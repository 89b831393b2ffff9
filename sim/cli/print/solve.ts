import { groupBy } from '../../base/key-paths.js';
import {
  byScore,
  caveatOf,
  counted,
  describeChange,
  listed,
  percent,
  playersInWords,
  titleOf,
} from '../../reports/format.js';
import { asShown, withBuild } from '../../reports/shown-names.js';
import { bar, bold, dim, indent, lines, paragraphs, type Section, section, table } from '../../reports/terminal.js';
import type { EntrantChart, ExactMatchup, ExactOdds, ScoredOdds } from '../../runs/exact-odds.js';
import type { ChartAxis } from '../../solver/chart-maker.js';
import { axesInWords, bandText } from '../../solver/chart-words.js';
import { matchupGrid, TOO_MANY_MATCHUPS, WIDEST_GRID } from './report-sections.js';

const CHANGES_LISTED = 4;
const ODDS_HEAD = ['Score', 'Win', 'Draw', 'Loss'];

export function printOdds(solved: ExactOdds): string {
  const odds = asShown(solved);
  const { matchups, seats } = odds;
  const single = matchups.length === 1 && seats === 2;
  return paragraphs(
    heading(odds),
    stepLimitNote(odds),
    ...(single ? [oneMatchup(odds, matchups[0])] : [ranking(odds), grid(odds), byStrategy(odds)]),
    givenAway(odds, single),
    printCharts(odds),
    caveatOf(odds.description),
  );
}

const cellsOf = ({ score, win, draw, loss }: ScoredOdds, decimals: number): string[] =>
  [score, win, draw, loss].map((share) => percent(share, decimals));

function heading({ description, mode, entrants, against, ruleChanges, matchups, cached, solved }: ExactOdds): string {
  const changes =
    ruleChanges.length > CHANGES_LISTED ? `${ruleChanges.length} values` : listed(ruleChanges.map(describeChange));
  const rules = ruleChanges.length === 0 ? 'the default rules' : `changed rules: ${changes}`;
  const largest = matchups.reduce((most, { positions }) => Math.max(most, positions), 0);
  const size = `${matchups.length > 1 ? 'up to ' : ''}${counted(largest, ['position', 'positions'])}`;
  const source = cached === 0 ? '' : solved === 0 ? ', from the cache' : ', partly from the cache';
  return lines(
    bold(`${titleOf(description.title, mode)}: exact odds`),
    `Played by ${playersInWords(entrants, against)}, under ${rules}.`,
    dim(`${counted(matchups.length, ['matchup', 'matchups'])} of ${size}${source}.`),
  );
}

function stepLimitNote({ ignoredStepLimit: limit }: ExactOdds): string | undefined {
  if (limit === null) return undefined;
  return `Note: these odds ignore the game's stepLimit of ${limit}. A simulation leaves longer games unfinished, so it may differ.`;
}

function oneMatchup({ entrants, against, description }: ExactOdds, { a, bySeat }: ExactMatchup): string {
  const rows = [...entrants, ...against].map((entrant) => [withBuild(entrant, description), ...cellsOf(entrant, 4)]);
  const seatsDiffer = bySeat.some(({ win }) => Math.abs(win - bySeat[0].win) > 1e-9);
  const seatRows = bySeat.map((each) => [
    `${a} in the ${each.seat === 0 ? 'first' : 'second'} seat`,
    ...cellsOf(each, 4),
  ]);
  return lines(
    table('lrrrr', ['Entrant', ...ODDS_HEAD], seatsDiffer ? [...rows, ...seatRows] : rows),
    dim(`A win is 1, and a draw is shared.${seatsDiffer ? ' The first two rows take each seat half the time.' : ''}`),
  );
}

function ranking(odds: ExactOdds): string {
  const entrants = byScore(odds.entrants);
  const best = Math.max(entrants[0].score, 1 / odds.seats);
  const rows = entrants.map((entrant, place) => {
    const [score, ...ends] = cellsOf(entrant, 2);
    return [`${place + 1}`, withBuild(entrant, odds.description), score, bar(entrant.score / best), ...ends];
  });
  const rivals =
    odds.against.length > 0
      ? listed(odds.against.map((each) => withBuild(each, odds.description)))
      : 'the rest of the field';
  return lines(
    table('rlrlrrr', ['#', 'Entrant', ...ODDS_HEAD.toSpliced(1, 0, '')], rows),
    odds.seats === 1 ? undefined : dim(`Against ${rivals}. A win is 1, and a draw is shared.`),
  );
}

function grid(odds: ExactOdds): string | undefined {
  const entrants = byScore(odds.entrants);
  const rivals = odds.against.length > 0 ? odds.against : entrants;
  if (odds.seats === 1 || rivals.length < 2) return undefined;
  if (rivals.length > WIDEST_GRID) return TOO_MANY_MATCHUPS;
  const scores = new Map<string, number>();
  for (const { a, b, score } of odds.matchups) scores.set(`${a}\n${b}`, score).set(`${b}\n${a}`, 1 - score);
  const cell = (score: number | undefined): string => (score === undefined ? dim('·') : (100 * score).toFixed(1));
  return matchupGrid(entrants, odds.against, ({ label }) =>
    rivals.map((rival) => cell(scores.get(`${label}\n${rival.label}`))),
  );
}

function byStrategy({ entrants }: ExactOdds): string | undefined {
  const scores = [...groupBy(entrants, ({ strategy }) => strategy)].map(([strategy, own]) => ({
    strategy,
    score: own.reduce((sum, { score }) => sum + score, 0) / own.length,
  }));
  if (scores.length < 2 || scores.length === entrants.length) return undefined;
  const rows = scores.sort((a, b) => b.score - a.score).map(({ strategy, score }) => [strategy, percent(score, 2)]);
  return section('Score by strategy', table('lr', undefined, rows));
}

function givenAway(odds: ExactOdds, single: boolean): Section {
  const { strategies, passedOver, matchups, entrants, against, seats } = odds;
  const [first] = matchups;
  const points = (share: number): string => (100 * share).toFixed(2);
  const apart = single && against.length === 0 && entrants[0].build !== entrants[1].build;
  const rows = strategies.map(({ strategy, score, givesAway }) =>
    apart
      ? [strategy, points(first.givesAway.a[strategy]), points(first.givesAway.b[strategy])]
      : [strategy, points(givesAway), percent(score, 2)],
  );
  const head = apart ? [`For ${first.a}`, `For ${first.b}`] : ['Gives away', 'Scores'];
  const reasons = [...new Set(passedOver.map(({ reason }) => dim(`${reason}.`)))];
  return section(
    `What other strategies give away ${seats === 1 ? 'beside' : 'against'} perfect play, in points of score`,
    lines(rows.length > 0 ? table('lrr', ['Strategy', ...head], rows) : undefined, ...reasons),
  );
}

const NEVER = ' ';
const SPARE_SIGNS = 'abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789';
const COLUMNS_BETWEEN_TICKS = 5;
const OTHER_CHARTS = "For another matchup's chart, name its two sides with --entrant.";

/** One side's chart is enough where both are alike, and where they are only an example from a larger field. */
function printCharts({ charts, matchups, entrants, against, description }: ExactOdds): string | undefined {
  const sides = [...entrants, ...against];
  const builds = new Set(sides.map(({ build }) => build));
  // A chart is for a build, whatever strategy its entrant was given.
  const names = new Map(sides.map(({ label, strategy }) => [label, label.replace(` (${strategy})`, '')]));
  const titleOf = ({ entrant, opponent, seat }: EntrantChart): string => {
    if (builds.has(''))
      return opponent === null ? 'Perfect play' : `Perfect play in the ${seat === 0 ? 'first' : 'second'} seat`;
    return `Perfect play for ${names.get(entrant)}${opponent === null ? '' : ` against ${names.get(opponent)}`}`;
  };
  const both = matchups.length === 1 && (builds.size > 1 || description.fixedSeats);
  const more = charts.length > 0 && builds.size > 2 ? dim(OTHER_CHARTS) : undefined;
  return paragraphs(...charts.slice(0, both ? 2 : 1).map((chart) => section(titleOf(chart), printChart(chart))), more);
}

function printChart(chart: EntrantChart): string {
  const { moves, pages, rows, columns, givesAway } = chart;
  const used = moves.flatMap((_, move) => (pages.some(({ cells }) => cells.flat().includes(move)) ? [move] : []));
  const signs = new Map<number | null, string>();
  for (const move of used) {
    const taken = [...signs.values()];
    const candidates = [...moves[move].replace(/[^a-z0-9]/gi, ''), ...SPARE_SIGNS];
    signs.set(move, candidates.find((sign) => !taken.includes(sign)) ?? '?');
  }
  const guide = lines(
    ...axesInWords(chart, 'top'),
    used.map((move) => `${signs.get(move)} ${moves[move]}`).join('   '),
    dim(`A cell may cover several positions. Following the chart gives away ${(100 * givesAway).toFixed(2)} points.`),
  );
  const grids = pages.map(({ title, cells }) => {
    const texts = cells.map((row) => row.map((move) => signs.get(move) ?? NEVER).join(''));
    return lines(title, indent(printGrid(texts, rows, columns)));
  });
  return paragraphs(guide, ...grids);
}

/** Neighbouring rows that read the same become one. */
function printGrid(texts: readonly string[], rows: ChartAxis, columns: ChartAxis): string {
  const merged: { from: number; to: number; text: string }[] = [];
  texts.forEach((text, row) => {
    const last = merged.at(-1);
    if (last?.text === text) last.to = rows.bands[row].to;
    else merged.push({ ...rows.bands[row], text });
  });
  let ticks = '';
  for (let column = 0; column < columns.bands.length; column += COLUMNS_BETWEEN_TICKS) {
    if (ticks.length <= column) ticks = `${ticks.padEnd(column)}${columns.bands[column].from} `;
  }
  const labelled = merged
    .filter(({ text }) => text.trim() !== '')
    .map(({ text, ...band }) => [bandText(rows, band), text]);
  const width = Math.max(...labelled.map(([label]) => label.length));
  return lines(
    dim(`${' '.repeat(width)}  ${ticks.trimEnd()}`),
    ...labelled.map(([label, text]) => `${dim(label.padStart(width))}  ${text}`.trimEnd()),
  );
}
