// Each series as a median with bands, for winners and for losers.
import { range } from '../../api/dice.js';
import { withCommas } from '../../base/numbers.js';
import { spacingAt, type Value } from '../../engine/series.js';
import type { SeriesDescription } from '../../plan/description.js';
import { DRAW, LOSS, WIN } from '../../results/columns.js';
import { counted, listed, valueInBrief } from '../format.js';
import { afterTicks, endOfShare, type Followed, followed, held, pointAt, quantileOf, type Sampled } from './sample.js';

/** A chart runs until this share of the games have ended, so that one marathon does not squash the rest. */
const SHARE_ENDED = 0.95;
/** Draws get a line if they are this share of the results. */
const SHARE_DRAWN = 0.1;

/** How some values are spread. These are percentiles of the sample, and not an interval. */
export interface Spread {
  /** How many sides, or games, had a value by then. */
  readonly count: number;
  readonly p10: number;
  readonly p25: number;
  readonly median: number;
  readonly p75: number;
  readonly p90: number;
}

export interface SeriesLine {
  /** Whose it is, by how they finished. In a series of the game, that is the field's result, or `all`. */
  readonly result: 'win' | 'loss' | 'draw' | 'all';
  /** `winners`, or `games lost`. */
  readonly name: string;
  /** One for each of the `times`: `null` until any has a value. A game that has ended counts with its last value. */
  readonly spreads: readonly (Spread | null)[];
  readonly atEnd: Spread;
}

export interface SeriesFigures {
  readonly name: string;
  /** The series' label, and whose it is where the sides are unlike. */
  readonly heading: string;
  /** Where the sides are unlike, each has figures of its own. */
  readonly sides: 'field' | 'against' | null;
  /** The finished games of the sample. */
  readonly games: number;
  /** Readings of the game's clock, from 0. */
  readonly times: readonly number[];
  /** For each of the `times`, the share of the games that had not yet ended. */
  readonly stillGoing: readonly number[];
  readonly lines: readonly SeriesLine[];
  readonly sentence: string;
  readonly note: string;
}

/** One side's values through one game, or the game's own. */
interface Path {
  readonly game: Followed;
  readonly values: readonly Value[];
  /** Whether it ever loses its value. */
  readonly stops: boolean;
  readonly result: SeriesLine['result'];
}

const RESULT_NAMES = { [WIN]: 'win', [LOSS]: 'loss', [DRAW]: 'draw' } as Readonly<Record<number, Path['result']>>;
const SIDE_NAMES = { win: 'winners', loss: 'losers', draw: 'sides that drew', all: 'all sides' };
const GAME_ENDINGS = { win: 'won', loss: 'lost', draw: 'drawn' };

export function seriesFiguresOf(sampled: Sampled): SeriesFigures[] {
  const { seats, description } = sampled.plan;
  const oneResult = description.fixedSeats || seats === 1 || sampled.winTogether;
  return (description.series ?? []).flatMap((series) => {
    const games = followed(sampled, series);
    const pathsOf = (tracks: readonly number[]): Path[] =>
      games.flatMap((game) =>
        tracks.flatMap((track) => {
          const result = series.perSeat || oneResult ? RESULT_NAMES[game.results[track]] : 'all';
          const values = held(game.tracks[track]);
          const stops = values.some((value, point) => value !== game.tracks[track][point]);
          return values.at(-1) === null ? [] : [{ game, values, stops, result }];
        }),
      );
    const groups: [SeriesFigures['sides'], number[]][] =
      series.perSeat && description.fixedSeats
        ? [
            ['field', [0]],
            ['against', range(seats).slice(1)],
          ]
        : [[null, range(series.perSeat ? seats : 1)]];
    const found = groups.map(([sides, tracks]) => ({ sides, paths: pathsOf(tracks) }));
    // One of two unlike sides may have no use for a series. If neither has, it is still shown, to say so.
    const shown = found.some(({ paths }) => paths.length > 0)
      ? found.filter(({ paths }) => paths.length > 0)
      : [{ sides: null, paths: [] }];
    return shown.map(({ sides, paths }) => figuresOf(sampled, series, sides, games, paths));
  });
}

/** What a table or chart of unlike sides adds to its heading. */
export const ofSides = (sides: SeriesFigures['sides']): string =>
  sides === null ? '' : sides === 'field' ? ', for the field' : ', for its opponents';

function figuresOf(
  sampled: Sampled,
  { name, label, perSeat }: SeriesDescription,
  sides: SeriesFigures['sides'],
  games: readonly Followed[],
  paths: readonly Path[],
): SeriesFigures {
  const { noun, fixedSeats } = sampled.plan.description;
  const about = { name, heading: label + ofSides(sides), sides, games: games.length };
  if (paths.length === 0) {
    const sentence =
      games.length === 0
        ? `No recorded ${noun[0]} was finished.`
        : `It had no value in any of ${counted(games.length, noun)}: check what it reads.`;
    return { ...about, times: [], stillGoing: [], lines: [], sentence, note: '' };
  }
  const last = endOfShare(games, SHARE_ENDED);
  const spacing = spacingAt(last);
  const times = range(Math.ceil(last / spacing) + 1).map((place) => place * spacing);
  const drawn = paths.filter(({ result }) => result === 'draw').length;
  const hidesDraws = drawn < SHARE_DRAWN * paths.length;
  const gameNames = (result: Path['result']): string =>
    result === 'all' ? `all ${noun[1]}` : `${noun[1]} ${GAME_ENDINGS[result]}${fixedSeats ? ' by the field' : ''}`;
  const lines = (['win', 'loss', 'draw', 'all'] as const).flatMap((result): SeriesLine[] => {
    const own = paths.filter((path) => path.result === result);
    if (own.length === 0 || (result === 'draw' && hidesDraws)) return [];
    const spreadAt = (time: number): Spread | null =>
      spreadOf(own.map(({ game, values }) => values[pointAt(game, time)]));
    const name = perSeat ? SIDE_NAMES[result] : gameNames(result);
    return [{ result, name, spreads: times.map(spreadAt), atEnd: spreadAt(Infinity) as Spread }];
  });

  const unfinished = sampled.sample.length - games.length;
  const leftOut = [
    hidesDraws && drawn > 0 && counted(drawn, perSeat ? ['side that drew', 'sides that drew'] : ['draw', 'draws']),
    unfinished > 0 && `${withCommas(unfinished)} unfinished ${noun[+(unfinished !== 1)]}`,
  ].filter((part) => part !== false);
  const notes = [
    `Over ${listed(lines.map(({ name, atEnd }) => `${withCommas(atEnd.count)} ${name.replace(/^all /, '')}`))}.`,
    leftOut.length > 0 && `Left out: ${listed(leftOut)}.`,
    games.some(({ end }) => end < last) &&
      `Each ${noun[0]} that has ended still counts, at its last value, so later figures are not of the long ones alone.`,
    paths.some(({ stops }) => stops) && 'Where it stops having a value, the last one stands.',
    lines.some(({ spreads, atEnd }) => spreads.some((spread) => spread?.count !== atEnd.count)) &&
      'Until it first has a value, it is not counted.',
  ];
  return {
    ...about,
    times,
    stillGoing: times.map((time) => games.filter(({ end }) => end > time).length / games.length),
    lines,
    sentence: sentenceOn(lines, times, paths, endOfShare(games, 0.5), sampled),
    note: notes.filter(Boolean).join(' '),
  };
}

function spreadOf(values: readonly Value[]): Spread | null {
  const sorted = Float64Array.from(values.filter((value) => value !== null)).sort();
  if (sorted.length === 0) return null;
  const [p10, p25, median, p75, p90] = [0.1, 0.25, 0.5, 0.75, 0.9].map((share) => quantileOf(sorted, share));
  return { count: sorted.length, p10, p25, median, p75, p90 };
}

/** It gives the medians halfway through a usual game, and at the end. */
function sentenceOn(
  lines: readonly SeriesLine[],
  times: readonly number[],
  paths: readonly Path[],
  usualEnd: number,
  { plan }: Sampled,
): string {
  const halfway = times.findLastIndex((time) => time <= usualEnd / 2);
  const medians = (spreadIn: (line: SeriesLine) => Spread | null, named: boolean): string =>
    listed(
      lines.map((line) => {
        const whose = named && line.result !== 'all' ? ` for ${line.name}` : '';
        return valueInBrief((spreadIn(line) as Spread).median) + whose;
      }),
    );
  const end = paths.some(({ stops }) => stops) ? 'when it last had a value' : 'at the end';
  if (lines.some(({ spreads }) => spreads[halfway] === null))
    return `The median ${end} is ${medians(({ atEnd }) => atEnd, true)}.`;
  const [midway, atEnd] = [medians(({ spreads }) => spreads[halfway], true), medians(({ atEnd }) => atEnd, false)];
  return `The median ${afterTicks(times[halfway], plan)} is ${midway}; ${end} it is ${atEnd}.`;
}
