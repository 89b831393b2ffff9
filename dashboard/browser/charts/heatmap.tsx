import * as Plot from '@observablehq/plot';
import type { VNode } from 'preact';
import type { Figures } from '../../../sim/reports/figures.js';
import { Drawing, TARGETS } from './drawing.js';
import { AXIS, AXIS_HEIGHT, CELL_TEXT, cellAxis, fitted, Legend, shade, shadingOf, textWidth } from './style.js';

const ROW_HEIGHT = 26;
/** A cell narrower than the first has smaller figures, and one narrower than the second has none. */
const [ROOMY_CELL, NARROWEST_CELL_WITH_TEXT] = [19, 14];
const LONGEST_SLANTED_LABEL = 130;

type HeatmapSquare = Pick<Figures['matchups'][number], 'entrant' | 'opponent' | 'score'>;

interface HeatmapProps<Matchup> {
  readonly matchups: readonly Matchup[];
  readonly rows: readonly string[];
  readonly columns: readonly string[];
  readonly centre: number;
  /** Where the columns are not opponents: what they are, and the word that joins a row to one. */
  readonly across?: { readonly axis: string; readonly joiner: string };
  /** The tooltip, below the two names. */
  describe(matchup: Matchup): string;
  link(matchup: Matchup): string | undefined;
}

/** Each row's score against each column. */
export function Heatmap<Matchup extends HeatmapSquare>(props: HeatmapProps<Matchup>): VNode {
  const { matchups, rows, columns, centre, across, describe, link } = props;
  const cells = matchups
    .filter(({ entrant, opponent }) => rows.includes(entrant) && columns.includes(opponent))
    .map((each) => ({
      row: rows.indexOf(each.entrant),
      column: columns.indexOf(each.opponent),
      score: each.score,
      tip: `${each.entrant} ${across?.joiner ?? 'against'} ${each.opponent}\n${describe(each)}`,
      href: link(each),
    }))
    .sort((a, b) => a.row - b.row || a.column - b.column);
  const scores = cells.map(({ score }) => score);
  const shading = shadingOf(scores, centre);
  // Where the columns are the rows again, numbers stand for their names.
  const numbered = rows.length > 4 && `${rows}` === `${columns}`;
  const labels = rows.map((label, row) => (numbered ? `${row + 1}. ${label}` : label));

  const draw = (width: number): Plot.PlotOptions => {
    const marginLeft = Math.min(0.36 * width, textWidth(labels) + 10);
    const cellWidth = (width - marginLeft) / columns.length;
    const slanted = !numbered && textWidth(columns) > cellWidth - 6;
    const slantHeight = slanted ? 0.72 * Math.min(LONGEST_SLANTED_LABEL, textWidth(columns)) : 0;
    const marginBottom = AXIS_HEIGHT + slantHeight;
    const columnLabel = (column: number): string =>
      numbered ? `${column + 1}` : fitted(columns[column], slanted ? LONGEST_SLANTED_LABEL : cellWidth);
    const text = ({ score }: HeatmapSquare): string => (100 * (score ?? 0)).toFixed(cellWidth > 70 ? 1 : 0);
    const fontSize = cellWidth < ROOMY_CELL ? 9 : 11;
    const place = { x: 'column', y: 'row' };
    return {
      height: rows.length * ROW_HEIGHT + marginBottom,
      marginTop: 0,
      marginRight: 0,
      marginLeft,
      marginBottom,
      x: {
        ...cellAxis(columns, Math.ceil(17 / cellWidth)),
        tickFormat: columnLabel,
        tickRotate: slanted ? -45 : 0,
        label: across?.axis ?? (numbered ? 'Opponent, by row number' : 'Opponent'),
        labelOffset: AXIS.labelOffset + slantHeight,
      },
      y: { type: 'band', padding: 0, domain: [...rows.keys()], axis: null },
      marks: [
        Plot.text([...rows.keys()], {
          y: (row) => row,
          text: (row) => fitted(labels[row], marginLeft - 10),
          frameAnchor: 'left',
          dx: -marginLeft,
        }),
        Plot.cell(cells, { ...place, fill: ({ score }) => shade(shading, score), inset: 0.75, rx: 2, ...TARGETS }),
        cellWidth < NARROWEST_CELL_WITH_TEXT ? null : Plot.text(cells, { ...place, text, fontSize, ...CELL_TEXT }),
      ],
    };
  };
  return <Drawing draw={draw} legend={<Legend shading={shading} />} />;
}
