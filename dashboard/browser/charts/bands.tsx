import * as Plot from '@observablehq/plot';
import type { VNode } from 'preact';
import { capitalised, counted, type Noun, percent, valueInBrief } from '../../../sim/reports/format.js';
import type { SeriesFigures, SeriesLine } from '../../../sim/reports/series/bands.js';
import { Drawing, TARGETS } from './drawing.js';
import { AXIS, type ChartSeries, COLOUR, FRAME, percentTick, SeriesKey, textWidth } from './style.js';

const STYLES: Readonly<Record<SeriesLine['result'], Omit<ChartSeries, 'label'>>> = {
  win: { sign: '▲', colour: COLOUR.above },
  loss: { sign: '▼', colour: COLOUR.below },
  draw: { sign: '◆', colour: COLOUR.muted },
  all: { sign: '●', colour: COLOUR.above },
};

const SIGN_WIDTH = 26;
const TICK_WIDTH = 60;
const STRIP_HEIGHT = 110;

interface BandsProps {
  readonly series: SeriesFigures;
  readonly clock: Noun;
  readonly noun: Noun;
}

/** Medians over time, each in the bands that hold half and eight in ten, over the share of games that are still going. */
export function Bands({ series: { times, lines, stillGoing }, clock, noun }: BandsProps): VNode {
  const key = lines.map(({ name, result }) => ({ label: capitalised(name), ...STYLES[result] }));
  const going = times.map((time, place) => ({ time, share: stillGoing[place] }));
  const points = lines.flatMap(({ spreads }, line) =>
    spreads.flatMap((spread, place) => {
      if (spread === null) return [];
      const [median, p10, p25, p75, p90] = [spread.median, spread.p10, spread.p25, spread.p75, spread.p90].map(
        valueInBrief,
      );
      const tip = [
        `${key[line].label}, after ${counted(times[place], clock)}: ${median}`,
        `Half are from ${p25} to ${p75}, and eight in ten from ${p10} to ${p90}`,
        `${percent(stillGoing[place], 0)} of ${noun[1]} are still going`,
      ].join('\n');
      return [{ ...spread, ...key[line], line, place, time: times[place], tip }];
    }),
  );
  const ends = points.flatMap(({ p10, p90 }) => [p10, p90]);
  const widest = textWidth([Math.min(...ends), Math.max(...ends)].map(valueInBrief));
  const frame = { ...FRAME, marginTop: 12, marginLeft: Math.max(FRAME.marginLeft, widest + 14) };
  const last = times[times.length - 1];
  const axis = (width: number): Plot.ScaleOptions => ({
    ...AXIS,
    label: `${capitalised(clock[1])} played`,
    domain: [0, last],
    inset: 8,
    ticks: Math.min(last, width / TICK_WIDTH),
    tickFormat: ',d',
  });
  const someEndEarly = stillGoing.slice(0, -1).some((share) => share < 1);
  const place = { x: 'time', y: 'median' };
  const band = { x: 'time', z: 'line', fill: 'colour' };
  const draw = (width: number): Plot.PlotOptions => {
    const stride = Math.ceil((times.length * SIGN_WIDTH) / width);
    const signed = points.filter((point) => point.place % stride === 0);
    return {
      ...frame,
      x: axis(width),
      y: { label: null, ticks: 5, tickSize: 0, tickFormat: valueInBrief, grid: true, nice: true },
      marks: [
        Plot.areaY(points, { ...band, y1: 'p10', y2: 'p90', fillOpacity: 0.11 }),
        Plot.areaY(points, { ...band, y1: 'p25', y2: 'p75', fillOpacity: 0.2 }),
        Plot.line(points, { ...place, z: 'line', stroke: 'colour', strokeWidth: 2 }),
        Plot.text(signed, { ...place, text: 'sign', fill: 'colour', fontSize: 11, ariaHidden: 'true' }),
        Plot.dot(points, { ...place, r: 7, fill: 'transparent', ...TARGETS }),
      ],
    };
  };
  const drawGoing = (width: number): Plot.PlotOptions => ({
    ...frame,
    height: STRIP_HEIGHT,
    marginTop: FRAME.marginTop,
    marginBottom: 24,
    x: { ...axis(width), label: null },
    y: {
      label: `${capitalised(noun[1])} still going`,
      labelArrow: 'none',
      domain: [0, 1],
      ticks: [0, 0.5, 1],
      tickSize: 0,
      tickFormat: percentTick,
      grid: true,
    },
    marks: [
      Plot.areaY(going, { x: 'time', y: 'share', fill: COLOUR.neutral, fillOpacity: 0.35 }),
      Plot.line(going, { x: 'time', y: 'share', stroke: COLOUR.muted }),
    ],
  });
  return (
    <>
      <Drawing draw={draw} legend={lines.length > 1 && <SeriesKey series={key} />} />
      {someEndEarly && <Drawing draw={drawGoing} />}
    </>
  );
}
