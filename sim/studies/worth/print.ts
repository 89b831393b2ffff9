// Worths, for a terminal.
import { counted, percent } from '../../reports/format.js';
import { bar, bold, dim, lines, paragraphs, section, table } from '../../reports/terminal.js';
import type { Study } from '../study.js';
import {
  adaptedInWords,
  DEFINITION,
  marksOf,
  methodOf,
  type PriceChart,
  points,
  shownOf,
  type Worths,
} from './result.js';

const BAR_WIDTH = 14;

export function printWorths(study: Study<Worths>): string {
  const { findings, prices } = study;
  return paragraphs(
    section(
      'What each option is worth, in points of score',
      lines(worthTable(study), dim(lines(DEFINITION, ...methodOf(study, study.noun)))),
    ),
    ...prices.map((chart) => section(`Worth against ${chart.key}`, scatter(chart))),
    section('When the side adapts', lines(...study.options.flatMap(adaptedInWords))),
    section('Findings', lines(...findings.map(({ sentence }) => sentence))),
  );
}

function worthTable(study: Worths): string {
  const { options, exact } = study;
  const most = Math.max(0.05, ...options.map(({ worth }) => worth));
  const shown = shownOf(study);
  const rows = shown.map(({ label, worth, low, high, offered, taken, underBan }) => [
    label,
    points(worth, exact ? 2 : 1),
    ...(exact ? [] : [`${points(low)} to ${points(high)}`]),
    bar(Math.max(0, worth) / most, BAR_WIDTH),
    percent(offered.rate, 0),
    percent(taken.rate, 0),
    underBan?.instead ?? '',
    bold(marksOf(study, label)),
  ]);
  const instead = shown.some(({ underBan }) => underBan?.instead) ? 'Instead' : '';
  const head = ['Option', 'Worth', ...(exact ? [] : ['95% interval']), '', 'On offer', 'Taken', instead, ''];
  const hidden = options.length - shown.length;
  return lines(
    table(exact ? 'lrlrrll' : 'lrrlrrll', head, rows),
    hidden > 0 ? dim(`--json has ${counted(hidden, ['other', 'others'])}, from the middle.`) : '',
  );
}

const WIDTH = 48;

/** A row for each cost, with a dot for each option along an axis of worth. */
function scatter({ options, intercept, slope }: PriceChart): string {
  const costs = [...new Set(options.map(({ cost }) => cost))];
  const values = [0, 0.05, ...options.flatMap(({ worth, usual }) => [worth, usual])];
  const [least, most] = [Math.min(...values), Math.max(...values)];
  const columnOf = (worth: number): number => Math.round(((worth - least) / (most - least)) * (WIDTH - 1));
  const rows = costs.map((cost) => {
    const own = options.filter((option) => option.cost === cost);
    const cells = Array<string>(WIDTH).fill(' ');
    cells[columnOf(intercept + slope * cost)] = '│';
    for (const { worth } of own) cells[columnOf(worth)] = '•';
    for (const { worth, off } of own) if (off !== null) cells[columnOf(worth)] = '◆';
    return [String(cost), cells.join(''), own.flatMap(({ label, off }) => (off === null ? [] : label)).join(', ')];
  });
  const axis = points(least).padEnd(WIDTH - points(most).length) + points(most);
  return lines(
    table('rll', ['Cost', axis, ''], rows),
    dim('│ is the usual worth for a cost, and ◆ an option that is well off it.'),
  );
}
