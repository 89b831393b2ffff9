// A report's series and counts, as tables.
import { capitalised, percent, valueInBrief } from '../../reports/format.js';
import type { Report } from '../../reports/report.js';
import type { SeriesFigures, Spread } from '../../reports/series/bands.js';
import { countGrid } from '../../reports/series/count-grid.js';
import type { CountTable } from '../../reports/series/counts.js';
import { dim, lines, type Section, section, table, wrapped } from '../../reports/terminal.js';

const MOST_TIMES = 10;
const MOST_NAMES = 30;

export function unfoldingSections({ unfolding, description }: Report): Section[] {
  const { noun, clock = [] } = description;
  return [
    section(`How ${noun[1]} unfold`, wrapped(unfolding.sentence, '  ')),
    ...unfolding.series.map((series) => seriesSection(series, clock[1])),
    ...unfolding.counts.map((counts) => countSection(counts, noun)),
  ];
}

function spreadCells(spread: Spread | null): string[] {
  if (spread === null) return ['', ''];
  const [median, low, high] = [spread.median, spread.p10, spread.p90].map(valueInBrief);
  return [median, dim(`${low} to ${high}`)];
}

function seriesSection(series: SeriesFigures, ticks = ''): Section {
  const { heading, sentence, note, times, stillGoing, lines: all } = series;
  if (all.length === 0) return section(heading, sentence);
  const stride = Math.ceil((times.length - 1) / MOST_TIMES);
  const rows = times.flatMap((time, place) =>
    place % stride === 0
      ? [[`${time}`, percent(stillGoing[place], 0), ...all.flatMap(({ spreads }) => spreadCells(spreads[place]))]]
      : [],
  );
  rows.push(['End', '', ...all.flatMap(({ atEnd }) => spreadCells(atEnd))]);
  const head = [capitalised(ticks), 'Still going', ...all.flatMap(({ name }) => [capitalised(name), ''])];
  const key = 'Beside each median is the range that holds eight in ten.';
  const grid = table(`rr${'rl'.repeat(all.length)}`, head, rows);
  return section(heading, lines(wrapped(sentence, '  '), grid, dim(wrapped(`${key} ${note}`, ''))));
}

function countSection(counts: CountTable, noun: Report['description']['noun']): Section {
  const { heading, sentence, note } = counts;
  const { head, cells: all } = countGrid(counts, noun);
  const rows = all.slice(0, MOST_NAMES);
  const more = all.length > rows.length ? dim(`… ${all.length - rows.length} more, which --json lists`) : undefined;
  const grid = table(`l${'r'.repeat(head.length - 1)}`, head, rows);
  return section(`Counts: ${heading}`, lines(wrapped(sentence, '  '), grid, more, dim(wrapped(note, ''))));
}
