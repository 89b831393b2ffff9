// The gap between entrants. A dominant build, a stat that is worth too much and a trait that decides are all that one
// fact, so it is told once, by its likeliest cause.
import { groupBy } from '../../base/key-paths.js';
import { inWords } from '../../base/words.js';
import { sumOf } from '../../stats/linear.js';
import type { Choice } from '../findings/choices.js';
import { highest } from '../findings/evidence.js';
import { percent, pointsWithRange } from '../format.js';
import type { Tally } from '../tally.js';
import type { Figure, Step } from './concern.js';
import {
  type Candidate,
  type Case,
  crowdingOf,
  evenScoreOf,
  figuresAtOnce,
  fromBest,
  gapAcross,
  inPoints,
  type Look,
  limitOnGap,
  outlierIn,
  pointsText,
  scoreChart,
  scoreIn,
} from './look.js';
import { aimFor, fewDraws, ifHalfway, quoted, rateText, safeguards, seeGames, tryFix } from './steps.js';

/** Ours, for two seats: 55% against 45%. */
export const WIDEST_GAP = 0.1;
/** Ours: a stat is blamed only if a point of it is surely worth this much more than a point of another. */
const LEAST_STAT_EDGE = 0.02;
/** Ours: a trait is blamed only if it accounts for this share of the spread of scores. */
const TRAIT_ACCOUNTS_FOR = 0.8;
/** Ours: with a gap this wide, an early lead tells only who is the stronger. */
const DECIDES_BEFOREHAND = 0.5;
const MOVES_DRAWN = 6;

export const entrantGap: Look = (given) => {
  const { tally, field, findings } = given;
  const order = fromBest(field.peers);
  if (order.length < 2) return undefined;
  const [figures, crowding] = [figuresAtOnce(order), crowdingOf(tally)];
  const [gap, threshold] = [gapAcross(figures), WIDEST_GAP / crowding];
  if (gap.low <= threshold)
    return limitOnGap('entrants', gap, threshold, (amount) => `a gap of ${amount} between entrants`);

  const [best, worst] = [order[0], order[order.length - 1]];
  const dominant = order.length > 2 && findings.dominance.dominant === best.entrant.label;
  const scores =
    `${best.label}${dominant ? ', which outdoes every other entrant,' : ''} scores ${percent(scoreIn(best.record))}, ` +
    `and ${worst.label} scores ${percent(scoreIn(worst.record))}: a gap of ${pointsText(gap)}.`;
  const outlier = outlierIn(figures) ?? (dominant ? 'best' : undefined);
  const marked = order.length === 2 || outlier === undefined ? [best, worst] : [outlier === 'best' ? best : worst];
  const harm = Math.min(1, gap.low * crowding);
  const plain: Candidate = {
    kind: 'entrants',
    headline: headlineOf(order, outlier),
    sentences: [scores],
    note: `Our threshold is a gap of ${inPoints(threshold)}.`,
    figure: gap,
    harm,
    chart: scoreChart(
      'Entrant',
      order,
      marked,
      field.whole && tally.placesOf(true).length > 0 ? null : evenScoreOf(tally),
    ),
    steps: [...gamesBetween(tally, best, worst), closing(given, best, worst, gap.value, threshold)],
    explains: harm > DECIDES_BEFOREHAND ? ['matchup', 'decided'] : ['matchup'],
  };
  const cause = statBehind(given, order, gap) ?? traitBehind(given, order);
  return cause ? { ...plain, ...cause, sentences: [...cause.sentences, scores] } : plain;
};

function headlineOf(order: readonly Choice[], outlier: 'best' | 'worst' | undefined): string {
  const [best, worst] = [order[0].label, order[order.length - 1].label];
  if (order.length === 2) return `${best} is much stronger than ${worst}`;
  if (outlier !== undefined) return outlier === 'best' ? `${best} is too strong` : `${worst} is too weak`;
  return 'Some entrants are much stronger than others';
}

/** The one's wins over the other, or where they are not rivals, the weaker one's losses. */
export function gamesBetween(tally: Tally, best: Choice, worst: Choice): Step[] {
  const [[strong], [weak]] = [best.places, worst.places];
  const [winner, loser] = [best.entrant.label, worst.entrant.label];
  if (!tally.winTogether && tally.recordAgainst([strong], [weak]).wins > 0) {
    const games = best.entrant.against
      ? ({ entrant: loser, opponent: winner, result: 'loss' } as const)
      : ({ entrant: winner, opponent: loser, result: 'win' } as const);
    return [seeGames(tally, games, `in which ${best.label} beats ${worst.label}`)];
  }
  if (tally.record([weak]).losses === 0) return [];
  return [seeGames(tally, { entrant: loser, result: 'loss' }, `that ${worst.label} loses`)];
}

/** A target for the gap would take in the whole field, so for part of it the two ends are each given a limit. */
function closing({ tally, field }: Case, best: Choice, worst: Choice, gap: number, threshold: number): Step {
  const [aim, halfway] = [aimFor(gap, threshold), ifHalfway(gap, threshold)];
  // A field that plays itself cannot all win, so a limit on its gap is safeguard enough.
  const isClosed = field.whole && evenScoreOf(tally) !== null && tally.placesOf(true).length === 0;
  const others = isClosed ? fewDraws(tally) : safeguards(tally);
  if (field.whole)
    return tryFix(`a gap of at most ${inPoints(aim)}${halfway}`, `gap: entrants, max: ${rateText(aim)}`, ...others);
  const middle = (scoreIn(best.record) + scoreIn(worst.record)) / 2;
  return tryFix(
    `${best.label} and ${worst.label} at most ${inPoints(aim)} apart${halfway}`,
    `entrant: ${quoted(best.entrant.label)}, max: ${rateText(middle + aim / 2)}`,
    `entrant: ${quoted(worst.entrant.label)}, min: ${rateText(middle - aim / 2)}`,
    ...others,
  );
}

type Cause = Pick<Candidate, 'kind' | 'headline' | 'sentences' | 'chart' | 'finding'>;

/** A stat is the cause if the points that the best has in it, over the worst, would make half the gap. */
function statBehind({ tally, findings }: Case, order: readonly Choice[], gap: Figure): Cause | undefined {
  const clear = findings.statWorth.moves.filter(({ significant }) => significant);
  if (clear.length === 0) return undefined;
  const move = highest(clear, ({ low }) => low);
  const level = ({ entrant: { members } }: Choice, key: string): number =>
    sumOf(members.map((member) => Number(member[key]))) / members.length;
  const ahead = (key: string): number => level(order[0], key) - level(order[order.length - 1], key);
  const explained = move.change * Math.max(ahead(move.to), -ahead(move.from));
  const isSure = move.low * crowdingOf(tally) > LEAST_STAT_EDGE && move.low > move.change / 2;
  if (!isSure || explained < gap.value / 2) return undefined;

  const worth = pointsWithRange(move.change, move.low, move.high).replace('points', 'points of score');
  const shown = [move, ...clear.filter((each) => each !== move)].slice(0, MOVES_DRAWN);
  return {
    kind: 'stat',
    headline: `${inWords(move.to)} is worth far more than ${inWords(move.from).toLowerCase()}`,
    sentences: [
      `Moving one point of a build from ${move.from} to ${move.to} gains ${worth}${move.method === 'fit' ? ', by a fit' : ''}.`,
    ],
    chart: {
      of: 'Point moved',
      measure: 'Points of score gained by moving one point',
      unit: 'points',
      even: 0,
      bars: shown.map((each) => {
        const { from, to, change, low, high } = each;
        return { name: `${from} → ${to}`, value: change, low, high, marked: each === move };
      }),
      leftOut: 0,
    },
    finding: 'statWorth',
  };
}

/** A trait is the cause if builds that share a value of it score alike, whatever else they have. */
function traitBehind({ tally, field }: Case, order: readonly Choice[]): Cause | undefined {
  const spreadOf = (choices: readonly Choice[]): number => {
    const scores = choices.map(({ record }) => scoreIn(record));
    const mean = sumOf(scores) / scores.length;
    return sumOf(scores.map((score) => (score - mean) ** 2));
  };
  const fits = tally.plan.description.traits.flatMap((key) => {
    const pickOf = ({ entrant }: Choice): string => [...new Set(entrant.members.map((each) => each[key]))].join(' + ');
    const groups = [...groupBy(order, pickOf)];
    if (groups.length < 2 || groups.some(([, choices]) => choices.length < 2)) return [];
    const within = sumOf(groups.map(([, choices]) => spreadOf(choices))) / (order.length - groups.length);
    return [{ key, groups, share: 1 - within / (spreadOf(order) / (order.length - 1)) }];
  });
  const fit = fits.length === 0 ? undefined : highest(fits, ({ share }) => share);
  if (fit === undefined || fit.share < TRAIT_ACCOUNTS_FOR) return undefined;

  const values = fromBest(
    fit.groups.map(([label, choices]) => ({ label, record: tally.record(choices.flatMap(({ places }) => places)) })),
  );
  const [best, worst, trait] = [values[0], values[values.length - 1], inWords(fit.key)];
  const gap = gapAcross(figuresAtOnce(values, fits.length));
  const even = field.whole && tally.placesOf(true).length === 0 ? evenScoreOf(tally) : null;
  return {
    kind: 'trait',
    headline: `The choice of ${trait.toLowerCase()} decides too much`,
    sentences: [
      `Entrants whose ${fit.key} is ${best.label} score ${pointsText(gap)} more than those with ${worst.label}.`,
    ],
    chart: scoreChart(trait, values, [best, worst], even),
  };
}
