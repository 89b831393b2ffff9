// How games end: never, in a draw, very early, or nearly always one way.
import { range } from '../../api/dice.js';
import { type Rate, rateOf, scoreInterval } from '../../stats/intervals.js';
import { sumOf } from '../../stats/linear.js';
import { counted, lengthUnit, percent, percentWithRange } from '../format.js';
import type { Tally } from '../tally.js';
import type { ChartBar, ConcernChart } from './concern.js';
import {
  type Case,
  evenScoreOf,
  figureOf,
  fromBest,
  hundredths,
  type Look,
  limitOnRate,
  scoreChart,
  scoreIn,
} from './look.js';
import { aimFor, EDIT_RULES, ifHalfway, MOST_DRAWS, rateText, seeGames, tryFix } from './steps.js';

/** Ours. */
const MOST_UNFINISHED = 0.01;
const MOST_EARLY = 0.05;
/** Ours: a side with no even share should still neither win nor lose more than this. */
const MOST_ONE_WAY = 0.9;
/** Ours: an unfinished game also bends every other figure, so it counts several times. */
const UNFINISHED_WEIGHT = 3;
/** Ours: a game may be meant to be very easy or very hard. */
const ONE_WAY_WEIGHT = 0.25;
const LENGTH_BARS = 6;

/** Ours: the interval for something seen fewer times than this is too rough to accuse a game by. */
const FEWEST_SEEN = 10;

const isOver = ({ low, count }: Rate, threshold: number): boolean => low > threshold && count >= FEWEST_SEEN;
const withRange = (rate: Rate): string => percentWithRange(rate.rate, rate);
const thresholdNote = (share: number): string => `Our threshold is ${hundredths(share)}%.`;

function sharesChart(of: string, { plan }: Tally, bars: readonly ChartBar[]): ConcernChart {
  return { of, measure: `Share of ${plan.description.noun[1]}`, unit: 'share', even: null, bars, leftOut: 0 };
}

function endingsChart(tally: Tally, marked: 'Drawn' | 'Unfinished'): ConcernChart {
  const { games, drawn, unfinished } = tally;
  const counts = Object.entries({ Decided: games - drawn - unfinished, Drawn: drawn, Unfinished: unfinished });
  const bars = counts
    .filter(([name, count]) => count > 0 || name === 'Decided')
    .map(([name, count]) => ({ name, ...figureOf(rateOf(count, games)), marked: name === marked }));
  return sharesChart('Ending', tally, bars);
}

export const unfinishedGames: Look = ({ tally }) => {
  const { noun } = tally.plan.description;
  const rate = rateOf(tally.unfinished, tally.games);
  const figure = figureOf(rate);
  if (rate.count === 0) return undefined;
  if (!isOver(rate, MOST_UNFINISHED) && rate.count < rate.of)
    return limitOnRate('unfinished', figure, MOST_UNFINISHED, `of ${noun[1]} unfinished`);
  const [steps, aim] = [counted(tally.plan.stepLimit, ['step', 'steps']), rateText(MOST_UNFINISHED)];
  return {
    kind: 'unfinished',
    headline: rate.count === rate.of ? `No ${noun[0]} finishes` : `Too many ${noun[1]} do not finish`,
    sentences: [
      `${withRange(rate)} of ${noun[1]} were still going at the limit of ${steps}.`,
      'They count as a loss for every side, which bends the other figures.',
    ],
    note: thresholdNote(MOST_UNFINISHED),
    figure,
    harm: Math.min(1, UNFINISHED_WEIGHT * rate.low),
    chart: endingsChart(tally, 'Unfinished'),
    steps: [
      seeGames(tally, { result: 'unfinished' }, 'that did not finish'),
      tryFix(`at most ${aim} unfinished`, `measure: unfinished, max: ${aim}`),
    ],
    explains: ['oneSided'],
  };
};

export const manyDraws: Look = ({ tally }) => {
  const { noun } = tally.plan.description;
  const rate = rateOf(tally.drawn, tally.games);
  const figure = figureOf(rate);
  if (!isOver(rate, MOST_DRAWS)) {
    // Many games have no way to draw, so where none is seen none is suspected.
    const text = `of ${noun[1]} drawn`;
    return rate.count === 0 ? undefined : limitOnRate('draws', figure, MOST_DRAWS, text);
  }
  const aim = rateText(aimFor(figure.value, MOST_DRAWS));
  return {
    kind: 'draws',
    headline: rate.count === rate.of ? `Every ${noun[0]} is drawn` : `Too many ${noun[1]} are drawn`,
    sentences: [`${withRange(rate)} of ${noun[1]} end in a draw.`],
    note: thresholdNote(MOST_DRAWS),
    figure,
    harm: rate.low,
    chart: endingsChart(tally, 'Drawn'),
    steps: [
      seeGames(tally, { result: 'draw' }, 'that were drawn'),
      tryFix(`at most ${aim} drawn${ifHalfway(figure.value, MOST_DRAWS)}`, `measure: draws, max: ${aim}`),
    ],
  };
};

export const earlyFinishes: Look = ({ tally, findings: { pacing } }) => {
  const [{ early }, { description }] = [pacing, tally.plan];
  if (early === null) return undefined;
  const [figure, [, many], unit] = [figureOf(early), description.noun, lengthUnit(description)];
  if (!isOver(early, MOST_EARLY)) {
    const text = `of ${many} ending very early`;
    return early.count === 0 ? undefined : limitOnRate('early', figure, MOST_EARLY, text);
  }
  const median = pacing.percentiles.find(({ percentile }) => percentile === 50)?.value;
  return {
    kind: 'early',
    headline: `Too many ${many} end very early`,
    sentences: [
      `${withRange(early)} of ${many} are over in under ${early.under} ${unit}, where the median is ${median}.`,
    ],
    note: `Very early is under a third of the median. Our threshold is ${hundredths(MOST_EARLY)}% of ${many}.`,
    figure,
    harm: early.low,
    chart: sharesChart('Length', tally, lengthBars(tally, early.under, unit as string)),
    steps: [seeGames(tally, { to: early.under }, `of under ${early.under} ${unit}`), EDIT_RULES],
  };
};

/** The first bar is the very early finishes, and the rest are as wide, but for the last. */
function lengthBars({ lengths, games }: Tally, width: number, unit: string): ChartBar[] {
  const bins = lengths.bins();
  const whole = bins.every(({ value }) => Number.isInteger(value));
  const edge = (bar: number): number => Number((bar * width).toPrecision(12));
  const bars = range(LENGTH_BARS).filter((bar) => edge(bar) <= bins[bins.length - 1].value);
  return bars.map((bar) => {
    const [from, to] = [bar === 0 ? -Infinity : edge(bar), bar === LENGTH_BARS - 1 ? Infinity : edge(bar + 1)];
    const count = sumOf(bins.filter(({ value }) => value >= from && value < to).map((bin) => bin.count));
    const span = whole && width === 1 ? `${from}` : `${from} to ${whole ? to - 1 : to}`;
    const name = bar === 0 ? `Under ${to} ${unit}` : to === Infinity ? `${from} or more` : span;
    return { name, ...figureOf(rateOf(count, games)), marked: bar === 0 };
  });
}

/** Where the sides are alike, but the field was given its opponents. */
function overOpponents(tally: Tally, field: Case['field']): ReturnType<Look> {
  if (tally.placesOf(true).length === 0 || tally.plan.description.titles !== undefined) return undefined;
  const record = tally.record(tally.placesOf(false));
  const figure = { value: scoreIn(record), ...scoreInterval(record) };
  const even = 1 / tally.plan.seats;
  const least = 2 * even * (1 - MOST_ONE_WAY);
  const easy = figure.low > MOST_ONE_WAY;
  if (!easy && figure.high >= least) return undefined;
  const overall = { label: 'Over all', record };
  return {
    kind: 'oneSided',
    headline: `The entrants hardly ever ${easy ? 'lose to' : 'beat'} their opponents`,
    sentences: [`They score ${percentWithRange(figure.value, figure)}, where even is ${percent(even)}.`],
    note: `Our thresholds are ${hundredths(least)}% and ${percent(MOST_ONE_WAY, 0)}.`,
    figure,
    harm: ONE_WAY_WEIGHT * (easy ? figure.low : 1 - figure.high),
    chart: scoreChart('Entrant', [overall, ...(field.peers.length > 1 ? fromBest(field.peers) : [])], [overall], even),
    steps: [seeGames(tally, { result: easy ? 'win' : 'loss' }, `that they ${easy ? 'win' : 'lose'}`), EDIT_RULES],
  };
}

/** For one player, a team of all, or unlike sides. A campaign's prize may well be meant for few. */
export const oneSided: Look = ({ tally, field }) => {
  const { description, seats } = tally.plan;
  if (evenScoreOf(tally) !== null) return overOpponents(tally, field);
  const record = tally.record(tally.placesOf(false));
  const figure = { value: scoreIn(record), ...scoreInterval(record) };
  const easy = figure.value > 0.5;
  const surely = easy ? figure.low : 1 - figure.high;
  const score = percentWithRange(figure.value, figure);
  if (surely <= MOST_ONE_WAY || description.titles !== undefined)
    return {
      remark: `The score over all is ${score}. This game has no even score, so only you can say if that is right.`,
    };
  const who = description.fixedSeats ? `The ${description.memberNoun}'s side` : seats === 1 ? 'The player' : 'The team';
  const overall = { label: 'Over all', record };
  const limit = rateText(easy ? MOST_ONE_WAY : 1 - MOST_ONE_WAY);
  return {
    kind: 'oneSided',
    headline: `${who} ${easy ? 'hardly ever loses' : 'hardly ever wins'}`,
    sentences: [`It scores ${score}. That is a fault only if the result should be in doubt.`],
    note: `Our thresholds are ${percent(1 - MOST_ONE_WAY, 0)} and ${percent(MOST_ONE_WAY, 0)}.`,
    figure,
    harm: ONE_WAY_WEIGHT * surely,
    chart: scoreChart('Entrant', [overall, ...(field.peers.length > 1 ? fromBest(field.peers) : [])], [overall], null),
    steps: [
      seeGames(tally, { result: easy ? 'win' : 'loss' }, `that it ${easy ? 'wins' : 'loses'}`),
      tryFix(`a score of at ${easy ? 'most' : 'least'} ${limit}`, `seat: 0, ${easy ? 'max' : 'min'}: ${limit}`),
    ],
  };
};
