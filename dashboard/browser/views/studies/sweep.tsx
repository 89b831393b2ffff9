import * as Plot from '@observablehq/plot';
import type { VNode } from 'preact';
import { pick } from '../../../../sim/base/key-paths.js';
import { valueWord } from '../../../../sim/reports/format.js';
import type { Study } from '../../../../sim/studies/study.js';
import {
  type Curve,
  curveTitle,
  type Figure,
  figureIn,
  figureText,
  isEntrant,
  isSeen,
  notesOn,
  type Sweep,
  settingsText,
  shortText,
  spanOf,
} from '../../../../sim/studies/sweep/result.js';
import type { Columns, Unit } from '../../charts/columns.js';
import { Chart, Drawing, type Hotspot, TARGETS } from '../../charts/drawing.js';
import {
  AXIS,
  AXIS_HEIGHT,
  CELL_TEXT,
  COLOUR,
  cellAxis,
  FRAME,
  fitted,
  MOST_SERIES,
  percentTick,
  pointsTick,
  SeriesKey,
  SHARE_AXIS,
  seriesAmong,
  seriesAt,
  textWidth,
} from '../../charts/style.js';
import { replaceParam } from '../../location.js';
import { Chips, Select } from '../../parts/fields.js';
import { ByPlayersCard } from './by-players.js';
import type { FiguresProps } from './page.js';

/** With none picked, those whose scores move most. */
const USUAL_PICKS = 4;

export function SweepFigures({ study, query }: FiguresProps<Sweep>): VNode {
  const choices = study.curves.filter((each) => each.name === study.show || isSeen(study.cells, each));
  const named = (name: string | null): Curve | undefined => choices.find((each) => each.name === name);
  const curve = named(query.get('show')) ?? (named(study.show) as Curve);
  const labels = choices.map(({ name, label }) => [name, label] as const);
  const single = study.axes.length === 1;
  return (
    <>
      {study.byPlayers && (
        <div class="grid">
          <ByPlayersCard table={study.byPlayers} />
        </div>
      )}
      <div class="controls">
        <Select label="Show" value={curve.name} choices={labels} onChange={replaceParam('show')} />
      </div>
      <div class="grid">
        <Chart
          name="sweep"
          topic={single ? 'Curve' : 'Heatmap'}
          finding={`${curveTitle(curve)}, by ${study.axes.map(({ key }) => key).join(' and ')}`}
          note={[...notesOn(study, curve, study.noun), single ? '' : noiseNote(pointsOf(study, curve))].join(' ')}
          records={recordsOf(study, [curve])}
          columns={columnsOf(study, curve)}
        >
          {single ? <Curves sweep={study} curves={[curve]} /> : <CellMap sweep={study} curve={curve} />}
        </Chart>
        <Scores study={study} picked={query.getAll('entrant')} />
      </div>
    </>
  );
}

function recordsOf(sweep: Sweep, curves: readonly Curve[]): object[] {
  return curves.flatMap((curve) =>
    pointsOf(sweep, curve).map((point) => ({
      figure: curve.label,
      ...Object.fromEntries(sweep.axes.map(({ key }, place) => [`at ${key}`, point.values[place]])),
      ...pick(point, 'value', 'low', 'high'),
    })),
  );
}

const UNITS: Readonly<Record<Curve['kind'], Unit>> = {
  gap: 'points',
  worth: 'points',
  score: 'share',
  share: 'share',
  mean: 'number',
};

const columnsOf = ({ axes }: Sweep, curve: Curve): Columns => ({
  figure: { heading: isEntrant(curve) ? 'Entrant' : 'Figure' },
  ...Object.fromEntries(axes.map(({ key }) => [`at ${key}`, { heading: key, unit: 'exact' }])),
  value: { heading: unitOf(curve), unit: UNITS[curve.kind] },
});

function Scores({ study, picked }: { study: Study<Sweep>; picked: readonly string[] }): VNode | null {
  const entrants = study.curves.filter((curve) => isEntrant(curve) && isSeen(study.cells, curve));
  if (study.axes.length > 1 || entrants.length < 2) return null;
  const reach = (curve: Curve): number => {
    const values = pointsOf(study, curve).map(({ value }) => value);
    return Math.max(...values) - Math.min(...values);
  };
  const chosen = picked.flatMap((label) => entrants.filter((curve) => curve.label === label));
  const shown = chosen.length > 0 ? chosen : entrants.toSorted((a, b) => reach(b) - reach(a)).slice(0, USUAL_PICKS);
  return (
    <Chart
      name="sweep-scores"
      topic="Scores"
      finding={chosen.length > 0 || shown.length === entrants.length ? "Entrants' scores" : 'The scores that move most'}
      note="Bands are 95% intervals. The table has every entrant."
      records={recordsOf(study, entrants)}
      columns={columnsOf(study, entrants[0])}
    >
      <Curves sweep={study} curves={shown} />
      <Chips
        label="Entrants"
        choices={entrants.map(({ label }) => label)}
        value={shown.map(({ label }) => label)}
        most={MOST_SERIES}
        onChange={replaceParam('entrant')}
      />
    </Chart>
  );
}

interface SweepPoint extends Figure, Hotspot {
  readonly values: readonly unknown[];
  /** For each axis, the place of the cell's value. */
  readonly places: readonly number[];
}

function pointsOf({ axes, cells }: Sweep, curve: Curve): SweepPoint[] {
  return cells.flatMap((cell) => {
    const figure = figureIn(cell, curve);
    if (figure === undefined) return [];
    const { values, gap } = cell;
    const pair = curve.kind === 'gap' ? `\n${gap?.best} over ${gap?.worst}` : '';
    const tip = `${curve.label}, with ${settingsText(axes, values)}\n${figureText(curve, figure)}${pair}`;
    const places = axes.map((axis, place) => axis.values.map(valueWord).indexOf(valueWord(values[place])));
    return [{ values, value: figure.value, low: figure.low, high: figure.high, tip, places }];
  });
}

const unitOf = ({ kind }: Curve): string =>
  ({ gap: 'Points', worth: 'Points', score: 'Score', share: 'Share', mean: 'Mean' })[kind];

function tickOf({ kind }: Curve): (value: number) => string {
  if (kind === 'mean') return (value) => String(Number(value.toPrecision(6)));
  return kind === 'gap' || kind === 'worth' ? pointsTick : percentTick;
}

/** Curves of one kind along a sweep's only axis, each in the band of its 95% interval. Words are not joined up. */
function Curves({ sweep, curves }: { sweep: Sweep; curves: readonly Curve[] }): VNode {
  const [{ key, values }] = sweep.axes;
  const numeric = values.every((value) => typeof value === 'number');
  const seriesOf = seriesAmong(sweep.curves.filter(isEntrant).map(({ label }) => label));
  const series = curves.map((curve) => (isEntrant(curve) ? seriesOf(curve.label) : seriesAt(0, curve.label)));
  const alongAxis = ({ values, places }: SweepPoint): unknown => (numeric ? values[0] : places[0]);
  const points = curves.flatMap((curve, line) =>
    pointsOf(sweep, curve).map((point) => ({ ...point, ...series[line], at: alongAxis(point) })),
  );
  const ends = [...spanOf(points), ...points.flatMap(({ low, high }) => [low ?? [], high ?? []].flat())];
  const floor = points.every(({ value }) => value >= 0) ? 0 : -Infinity;
  const domain = [Math.max(floor, Math.min(...ends)), Math.max(...ends)];
  const place = { x: 'at', y: 'value' };
  const draw = (width: number): Plot.PlotOptions => {
    const stride = Math.ceil((values.length * (textWidth(values.map(valueWord)) + 14)) / (width - 60));
    const along = numeric
      ? { inset: 14, ticks: values.filter((_, at) => at % stride === 0), tickFormat: String }
      : {
          type: 'point' as const,
          tickFormat: (at: number) => fitted(valueWord(values[at]), (width - 60) / values.length),
        };
    const band = { x: 'at', y1: 'low', y2: 'high', z: 'label' };
    return {
      ...FRAME,
      height: 300,
      marginLeft: 46,
      x: { ...AXIS, label: key, ...along },
      y: { ...SHARE_AXIS, label: unitOf(curves[0]), domain, tickFormat: tickOf(curves[0]) },
      marks: [
        numeric
          ? Plot.areaY(points, { ...band, sort: 'at', fill: 'colour', fillOpacity: 0.16 })
          : Plot.ruleX(points, { ...band, stroke: 'colour', marker: 'tick' }),
        numeric ? Plot.line(points, { ...place, z: 'label', sort: 'at', stroke: 'colour', strokeWidth: 1.75 }) : null,
        Plot.text(points, { ...place, text: 'sign', fill: 'colour', fontSize: 11, ariaHidden: 'true' }),
        Plot.dot(points, { ...place, r: 7, fill: 'transparent', ...TARGETS }),
      ],
    };
  };
  return <Drawing draw={draw} legend={series.length > 1 && <SeriesKey series={series} />} />;
}

/** Colours span the values however close those are, so it must be said when they may show only noise. */
function noiseNote(points: readonly Figure[]): string {
  const highestLow = Math.max(...points.map(({ low }) => low ?? -Infinity));
  const overlap = points.length > 1 && points.every(({ high }) => (high ?? Infinity) > highestLow);
  return overlap ? 'All the cells’ intervals overlap, so the differences in colour may be only noise.' : '';
}

const ROW_HEIGHT = 34;
const NARROWEST_CELL_WITH_TEXT = 38;

/** One curve over both axes. The first goes down the side. */
function CellMap({ sweep, curve }: { sweep: Sweep; curve: Curve }): VNode {
  const [down, across] = sweep.axes;
  const points = pointsOf(sweep, curve);
  const [least, most] = [Math.min, Math.max].map((end) => end(...points.map(({ value }) => value)));
  const shade = (value: number): string =>
    `color-mix(in oklab, ${COLOUR.above} ${most > least ? Math.round((80 * (value - least)) / (most - least)) : 0}%, var(--even))`;
  const text = ({ value }: SweepPoint): string => shortText(curve, value);
  const place = { x: ({ places }: SweepPoint) => places[1], y: ({ places }: SweepPoint) => places[0] };
  const draw = (width: number): Plot.PlotOptions => {
    const marginLeft = Math.min(0.3 * width, textWidth(down.values.map(valueWord)) + 14);
    const cellWidth = (width - marginLeft) / across.values.length;
    const stride = Math.ceil(22 / cellWidth);
    return {
      height: down.values.length * ROW_HEIGHT + AXIS_HEIGHT + 22,
      marginTop: 22,
      marginRight: 0,
      marginLeft,
      x: {
        ...cellAxis(across.values, stride),
        label: across.key,
        tickFormat: (at: number) => fitted(valueWord(across.values[at]), stride * cellWidth),
      },
      y: {
        type: 'band',
        padding: 0,
        label: down.key,
        labelAnchor: 'top',
        tickSize: 0,
        domain: [...down.values.keys()],
        tickFormat: (at: number) => fitted(valueWord(down.values[at]), marginLeft - 10),
      },
      marks: [
        Plot.cell(points, { ...place, fill: ({ value }) => shade(value), inset: 0.75, rx: 2, ...TARGETS }),
        cellWidth < NARROWEST_CELL_WITH_TEXT ? null : Plot.text(points, { ...place, text, ...CELL_TEXT }),
      ],
    };
  };
  const legend = (
    <div class="legend">
      {unitOf(curve)} {shortText(curve, least)}
      <span style={{ background: `linear-gradient(90deg, ${shade(least)}, ${shade(most)})` }} />
      {shortText(curve, most)}
    </div>
  );
  return <Drawing draw={draw} legend={legend} />;
}
