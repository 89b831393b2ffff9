import type { EntrantChart, ExactOdds } from '../../analysis/exact-odds.js';
import type { Axis } from '../../engine/solver/chart-maker.js';
import { dim, indent, lines, paragraphs, section } from './style.js';

const NEVER = ' ';
const SPARE_SIGNS = 'abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789';
const COLUMNS_BETWEEN_TICKS = 5;

/** One side's chart is enough where both are alike, and where they are only an example from a larger field. */
export function printCharts({ charts, matchups, entrants, against, description }: ExactOdds): string | undefined {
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
  const more =
    charts.length > 0 && builds.size > 2
      ? dim("For another matchup's chart, name its two sides with --entrant.")
      : undefined;
  return paragraphs(...charts.slice(0, both ? 2 : 1).map((chart) => section(titleOf(chart), printChart(chart))), more);
}

function printChart(chart: EntrantChart): string {
  const { moves, pages, rows, columns, givesAway } = chart;
  const used = moves.flatMap((_, move) => (pages.some(({ cells }) => cells.flat().includes(move)) ? [move] : []));
  const signs = new Map<number | null, string>();
  for (const move of used) {
    const taken = [...signs.values()];
    signs.set(
      move,
      [...moves[move].replace(/[^a-z0-9]/gi, ''), ...SPARE_SIGNS].find((sign) => !taken.includes(sign)) ?? '?',
    );
  }
  const guide = lines(
    `${rows.label} down the side; ${columns.label.replace(/^./, (first) => first.toLowerCase())} along the top.`,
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
function printGrid(texts: readonly string[], rows: Axis, columns: Axis): string {
  const merged: { from: number; to: number; text: string }[] = [];
  texts.forEach((text, row) => {
    const last = merged.at(-1);
    if (last?.text === text) last.to = rows.bands[row].to;
    else merged.push({ ...rows.bands[row], text });
  });
  const ticks = columns.bands
    .filter((_, column) => column % COLUMNS_BETWEEN_TICKS === 0)
    .reduce(
      (line, { from }, tick) =>
        line.length > tick * COLUMNS_BETWEEN_TICKS ? line : `${line.padEnd(tick * COLUMNS_BETWEEN_TICKS)}${from} `,
      '',
    );
  const labelled = merged
    .filter(({ text }) => text.trim() !== '')
    .map(({ from, to, text }) => [from === to ? `${from}` : `${from}–${to}`, text]);
  const width = Math.max(...labelled.map(([label]) => label.length));
  return lines(
    dim(`${' '.repeat(width)}  ${ticks.trimEnd()}`),
    ...labelled.map(([label, text]) => `${dim(label.padStart(width))}  ${text}`.trimEnd()),
  );
}
