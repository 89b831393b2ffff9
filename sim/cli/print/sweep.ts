import type { Study } from '../../studies/study.js';
import type { Figure } from '../../studies/sweep/cell.js';
import {
  briefText,
  type Curve,
  figureIn,
  figureText,
  isEntrant,
  isSeen,
  notesOn,
  spanOf,
  valueText,
} from '../../studies/sweep/curves.js';
import type { Sweep } from '../../studies/sweep/sweep.js';
import { bar, cyan, dim, lines, paragraphs, section, table } from './style.js';

const BAR_WIDTH = 24;
const MOST_CURVES = 30;
const HEIGHTS = [...'▁▂▃▄▅▆▇█'];
const SHADES = [...' ░▒▓█'];

export function printSweep(study: Study<Sweep>): string {
  const { axes, curves, cells, show, noun } = study;
  const headline = curves.find(({ name }) => name === show) as Curve;
  const title = headline.kind === 'score' ? `Score of ${headline.label}` : headline.label;
  const notes = dim(lines(...notesOn(study, headline, noun)));
  if (axes.length === 2) return section(title, lines(heatmap(study, headline), notes)) as string;
  const others = curves.filter((curve) => curve !== headline && isSeen(cells, curve));
  return paragraphs(
    section(title, lines(bars(study, headline), notes)),
    section('Scores', sparklines(study, others.filter(isEntrant))),
    section(
      'How it plays',
      sparklines(
        study,
        others.filter((curve) => !isEntrant(curve)),
      ),
    ),
  );
}

/** Gives each figure one of some signs, by where it lies among them all. */
function signsFor(figures: readonly (Figure | undefined)[], signs: readonly string[]): (figure: Figure) => string {
  const [least, most] = spanOf(figures.filter((figure) => figure !== undefined));
  return ({ value }) => signs[Math.round((most > least ? (value - least) / (most - least) : 0.5) * (signs.length - 1))];
}

function bars({ axes, cells }: Sweep, curve: Curve): string {
  const longest = Math.max(...cells.map((cell) => figureIn(cell, curve)?.value ?? 0), Number.MIN_VALUE);
  const rows = cells.map((cell) => {
    const figure = figureIn(cell, curve);
    const build = axes[0].kind === 'stat' ? cell.entrants.find(({ label }) => label === curve.label)?.build : '';
    return [
      valueText(cell.values[0]),
      figure ? figureText(curve, figure) : dim('·'),
      bar(Math.max(0, figure?.value ?? 0) / longest, BAR_WIDTH),
      dim(
        curve.kind === 'gap' && cell.gap ? `${cell.gap.best} over ${cell.gap.worst}` : (build?.split(' + ')[0] ?? ''),
      ),
    ];
  });
  return table('rrll', [axes[0].key, '', '', ''], rows);
}

function sparklines({ axes: [{ key }], cells }: Sweep, curves: readonly Curve[]): string | undefined {
  if (curves.length === 0) return undefined;
  const width = cells.length <= 12 ? 2 : 1;
  const rows = curves.slice(0, MOST_CURVES).map((curve) => {
    const figures = cells.map((cell) => figureIn(cell, curve));
    const sign = signsFor(figures, HEIGHTS);
    const [first, last] = [figures[0], figures.at(-1)].map((end) => (end ? figureText(curve, end) : dim('·')));
    return [
      curve.label,
      first,
      cyan(figures.map((figure) => (figure ? sign(figure) : ' ').repeat(width)).join('')),
      last,
    ];
  });
  const [first, last] = [cells[0], cells[cells.length - 1]].map(({ values }) => `${key}=${valueText(values[0])}`);
  const hidden = curves.length - rows.length;
  return lines(table('lrll', ['', first, '', last], rows), hidden > 0 ? dim(`… and ${hidden} more, in --json`) : '');
}

function heatmap({ axes: [down, across], cells }: Sweep, curve: Curve): string {
  const byValues = new Map(cells.map((cell) => [JSON.stringify(cell.values), figureIn(cell, curve)]));
  const figures = [...byValues.values()].filter((figure) => figure !== undefined);
  const shade = signsFor(figures, SHADES);
  const rows = down.values.map((row) => [
    valueText(row),
    ...across.values.map((column) => {
      const figure = byValues.get(JSON.stringify([row, column]));
      return figure ? `${briefText(curve, figure.value)} ${cyan(shade(figure).repeat(2))}` : dim('·   ');
    }),
  ]);
  const head = [`${down.key} ↓ ${across.key} →`, ...across.values.map((value) => `${valueText(value)}   `)];
  const margin = Math.max(
    0,
    ...figures.map(({ value, low, high }) => Math.max(value - (low ?? value), (high ?? value) - value)),
  );
  const within = curve.kind === 'mean' ? briefText(curve, margin) : `${(100 * margin).toFixed(1)} points`;
  return lines(table('r'.repeat(head.length), head, rows), dim(`Each figure is within ±${within}.`));
}
