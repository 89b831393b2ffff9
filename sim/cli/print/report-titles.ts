import { range } from '../../api/dice.js';
import type { GameDescription } from '../../plan/description.js';
import { meanWithRange, percent, percentWithRange } from '../../reports/format.js';
import type { Labelled } from '../../reports/headlines.js';
import type { Report } from '../../reports/report.js';
import { withValueNames } from '../../reports/shown-names.js';
import { dim, lines, paragraphs, type Section, section, shareRow, table } from '../../reports/terminal.js';
import type { Haul } from '../../reports/titles/advantages.js';
import type { TitleFigures, TitlesFigures } from '../../reports/titles/title-tally.js';
import {
  haulsOf,
  isEverAtStake,
  likeliest,
  meanInPoints,
  type NamedOdds,
  roundTick,
  sidesOf,
  titlesInOrder,
  vacancyOf,
} from '../../reports/titles/wording.js';
import type { Mean, Rate } from '../../stats/intervals.js';

const ROWS = { summary: 5, full: 20 };
const ROUNDS_SHOWN = 12;

export function titleSections(report: Report, full: boolean): Section[] {
  const { titles, description } = report;
  if (titles === null || titles.campaigns === 0) return [];
  const takeTurns = titles.collectors.sides.some(({ entries }) => entries < titles.campaigns);
  return [
    report.headlines.title ?? undefined,
    ...titlesInOrder(report).map((title) =>
      section(
        `${title.name}: who holds it at the end`,
        paragraphs(holders(title, description, full), full ? byRound(title, titles, description) : null),
      ),
    ),
    takeTurns ? dim(`Each chance is out of the ${description.noun[1]} that its holder was in.`) : undefined,
    reigns(titles, description.noun[0]),
    headStarts(titles),
    ...collectors(titles, description.memberNoun, full ? Infinity : ROWS.full),
  ];
}

function oddsRows(all: readonly NamedOdds[], most: number): string[][] {
  const rows = all.slice(0, most).map(shareRow);
  return all.length > most ? [...rows, [dim(`… ${all.length - most} more`), '', '', '']] : rows;
}

/** Sides, then their members or teams, then builds: but no list that would only repeat the one before. */
function holders(title: TitleFigures, description: GameDescription, full: boolean): string {
  const most = ROWS[full ? 'full' : 'summary'];
  const named = title.holders.map((holder) => ({ ...holder, label: `${holder.name} (${holder.entrant})` }));
  const builds = title.builds.map((odds) => ({
    ...odds,
    label: `${withValueNames(odds.build)} (${odds.holders} in the field)`,
  }));
  const onePerSide = named.length <= title.sides.length;
  const bySide = onePerSide && title.holders.some(({ wholeSide }) => !wholeSide) ? likeliest(named) : sidesOf(title);
  const buildsShared = builds.length > 1 && builds.length < named.length;
  const vacancy = vacancyOf(title, description);
  const lists = [
    [...oddsRows(bySide, most), ...oddsRows(vacancy?.count ? [vacancy] : [], 1)],
    ...(onePerSide ? [] : [oddsRows(likeliest(named), most)]),
    ...(full && buildsShared ? [oddsRows(likeliest(builds), most)] : []),
  ];
  const spaced = lists.flatMap((rows, place) => (place === 0 ? rows : [['', '', '', ''], ...rows]));
  return table('lrlr', undefined, spaced);
}

function byRound(title: TitleFigures, titles: TitlesFigures, description: GameDescription): string {
  const { rounds, roundNoun } = titles;
  const steps = Math.min(rounds, ROUNDS_SHOWN);
  const shown = range(steps + 1).map((step) => Math.round((step * rounds) / steps));
  const vacancy = vacancyOf(title, description);
  const all = [
    ...sidesOf(title).slice(0, ROWS.full),
    ...(vacancy?.byRound.some(({ count }) => count) ? [vacancy] : []),
    ...(isEverAtStake(title) ? [{ label: 'Holder then has it at the end', byRound: title.heldAtEnd }] : []),
  ];
  const cell = ({ rate }: Rate): string => (rate === null ? dim('·') : percent(rate, 0).slice(0, -1));
  const rows = all.map(({ label, byRound: rates }) => [label, ...shown.map((round) => cell(rates[round]))]);
  const margins = all.flatMap((each) => shown.map((round) => each.byRound[round]).filter(({ of }) => of > 0));
  const margin = Math.max(...margins.map(({ low, high }) => (high - low) / 2));
  const head = [`After ${roundNoun[0]}, in %`, ...shown.map((round) => roundTick(titles, round))];
  return lines(table(`l${'r'.repeat(shown.length)}`, head, rows), dim(`Within ±${(100 * margin).toFixed(1)} points.`));
}

function reigns({ titles, roundNoun }: TitlesFigures, campaign: string): Section {
  const rows = titles
    .filter(isEverAtStake)
    .map(({ name, reigns: { mean, median, survival }, changes, vacantRounds }) => {
      const last = survival[survival.length - 1];
      return [
        name,
        meanWithRange(mean),
        median === null ? `over ${last.rounds}` : `${median}`,
        `${percentWithRange(last.rate, last)} past ${last.rounds}`,
        meanWithRange(changes),
        meanWithRange(vacantRounds),
      ];
    });
  if (rows.length === 0) return undefined;
  const head = ['', 'Mean', 'Median', 'Lasting', 'Changes', `Vacant ${roundNoun[1]}`];
  const notes = [
    'A reign still running at the end counts for as long as it was seen, and the mean stops where "Lasting" does.',
    `Changes of holder and vacant ${roundNoun[1]} are per ${campaign}.`,
  ];
  return section(`Reigns, in ${roundNoun[1]}`, lines(table('lrrrrr', head, rows), ...notes.map(dim)));
}

function points(mean: Mean): string {
  const gain = meanInPoints(mean);
  const shown = Number.parseFloat(gain);
  return shown === 0 ? gain.replace('-', '') : `${shown > 0 ? '+' : ''}${gain}`;
}

function headStarts({ titles }: TitlesFigures): Section {
  const rows = titles.flatMap(({ name, start, heldAtEnd: [holder] }) => {
    if (start === null) return [];
    const { sideHoldsAtEnd: side, worth } = start;
    const gains = worth === null ? ['–', '–'] : [points(worth.title.gain), points(worth.score.gain)];
    return [[name, percentWithRange(holder.rate, holder), percentWithRange(side.rate, side), ...gains]];
  });
  if (rows.length === 0) return undefined;
  const head = ['', 'Holder ends with it', 'Side ends with it', 'Gain in that', 'Gain in score'];
  const fixed = titles.some(({ start }) => start?.worth === null);
  const body = lines(
    table('lrrrr', head, rows),
    dim('Gains are in points, against the same side when it starts without that title.'),
    fixed ? dim('There is no gain to show where no side was seen both with and without it.') : undefined,
  );
  return section('Starting as champion', body);
}

function collectors(titles: TitlesFigures, member: string, most: number): Section[] {
  const { sides, builds } = haulsOf(titles);
  const hauls = (heading: string, column: string, all: readonly Labelled<Haul>[]): Section => {
    const rows = all
      .toSorted((a, b) => (b.heldAtEnd.mean ?? -1) - (a.heldAtEnd.mean ?? -1))
      .map(({ label, heldAtEnd, won }) => [label, meanWithRange(heldAtEnd), meanWithRange(won)]);
    const more = rows.length > most ? dim(`… ${rows.length - most} more`) : undefined;
    const body = lines(table('lrr', [column, 'Held at the end', 'Won on the way'], rows.slice(0, most)), more);
    return rows.length > 1 ? section(heading, body) : undefined;
  };
  return [hauls('Titles per side', 'Entrant', sides), hauls(`Titles per ${member}, by build`, 'Build', builds)];
}
