// Edges that come from where a side sits, or from going first.
import { range } from '../../api/dice.js';
import { ownFlags } from '../../plan/description.js';
import { type Moments, pooled } from '../../stats/intervals.js';
import { bySeatOf } from '../by-seat.js';
import type { Choice } from '../findings/choices.js';
import { capitalised, listed, percent } from '../format.js';
import type { Tally } from '../tally.js';
import { WIDEST_GAP } from './entrants.js';
import {
  crowdingOf,
  evenScoreOf,
  figuresAtOnce,
  fromBest,
  gapAcross,
  inPoints,
  type Look,
  leadOver,
  limitOnGap,
  outlierIn,
  pointsText,
  type Scorer,
  scoreChart,
  scoreIn,
} from './look.js';
import { aimFor, EDIT_RULES, ifHalfway, rateText, safeguards, seeGames, tryFix } from './steps.js';

/** Ours, for two seats: 52.5% against 47.5%. Nobody picks a seat, so it is allowed half of what a build is. */
const WIDEST_SEAT_GAP = 0.05;
/** Ours, for two seats: how much more a seat may do for one entrant than for the others. */
const WIDEST_HOME_EDGE = 0.1;
/** A flag may go with winning and not cause it, so only one that is named for going first is held against the game. */
const GOING_FIRST = /^((went|goes|moved|moves|played|plays|acted|acts)first|(is|was)?(first|start|starting)player)$/i;

const [WINS, LOSES] = [['win', 'wins'] as const, ['loss', 'loses'] as const];

const bySeat = (tally: Tally, places?: readonly number[]): (Scorer & { readonly seat: number })[] =>
  range(tally.plan.seats).map((seat) => ({ seat, label: `Seat ${seat}`, record: tally.seatRecord(seat, places) }));

function seatInWords(seat: number, seats: number): string {
  if (seat === 0) return 'the first seat';
  return seat < seats - 1 ? `seat ${seat}` : seats === 2 ? 'the second seat' : 'the last seat';
}

export const seatGap: Look = ({ tally }) => {
  const [even, { seats }] = [evenScoreOf(tally), tally.plan];
  if (even === null) return undefined;
  const all = bySeat(tally);
  const order = fromBest(all);
  const [figures, crowding] = [figuresAtOnce(order), crowdingOf(tally)];
  const [gap, threshold] = [gapAcross(figures), WIDEST_SEAT_GAP / crowding];
  if (gap.low <= threshold) return limitOnGap('seats', gap, threshold, (amount) => `a gap of ${amount} between seats`);

  const [best, worst] = [order[0], order[seats - 1]];
  const outlier = seats === 2 ? 'best' : outlierIn(figures);
  const named = outlier === 'worst' ? worst : best;
  const fault = `${capitalised(seatInWords(named.seat, seats))} wins too ${outlier === 'best' ? 'often' : 'seldom'}`;
  const aim = aimFor(gap.value, threshold);
  const inOrder = scoreChart('Seat', all, outlier ? [named] : [best, worst], even);
  const [result, verb] = outlier === 'worst' || tally.seatRecord(best.seat).wins === 0 ? LOSES : WINS;
  const { seat } = result === 'win' ? best : worst;
  return {
    kind: 'seats',
    headline: outlier ? fault : 'Some seats win more often than others',
    sentences: [
      `Whoever has seat ${best.seat} scores ${percent(scoreIn(best.record))}, and whoever has seat ${worst.seat} ` +
        `scores ${percent(scoreIn(worst.record))}: a gap of ${pointsText(gap)}.`,
    ],
    note: `Our threshold is a gap of ${inPoints(threshold)}.`,
    figure: gap,
    harm: Math.min(1, gap.low * crowding),
    chart: inOrder.leftOut === 0 ? inOrder : scoreChart('Seat', order, outlier ? [named] : [best, worst], even),
    steps: [
      seeGames(tally, { seat, result }, `that seat ${seat} ${verb}`),
      tryFix(
        `seats at most ${inPoints(aim)} apart${ifHalfway(gap.value, threshold)}`,
        `gap: seats, max: ${rateText(aim)}`,
        ...safeguards(tally),
      ),
    ],
  };
};

function without(all: Moments, part: Moments): Moments {
  const count = all.count - part.count;
  // Shared draws leave rounding in the sums.
  const within = (total: number): number => Math.min(count, Math.max(0, total));
  return { count, sum: within(all.sum - part.sum), squares: within(all.squares - part.squares) };
}

/** Where the dice say who starts, the seats are level however much it matters. */
export const goingFirst: Look = ({ tally }) => {
  const flag = ownFlags(tally.plan.description).find(({ name }) => GOING_FIRST.test(name.replace(/[^a-z]/gi, '')));
  if (flag === undefined || tally.plan.seats === 1 || tally.winTogether) return undefined;
  const field = tally.placesOf(false);
  const [all, flagged] = [tally.record(field), tally.recordWhen(flag.name, 'field')];
  const isASeat = bySeat(tally, field).some(
    ({ record }) => record.count === flagged.count && record.sum === flagged.sum,
  );
  const first = { label: 'Went first', record: flagged };
  const later = { label: 'Did not', record: without(all, flagged) };
  const order = fromBest([first, later]);
  if (order.length < 2) return undefined;
  const crowding = crowdingOf(tally);
  const [gap, threshold] = [gapAcross(figuresAtOnce(order)), WIDEST_SEAT_GAP / crowding];
  if (someStartMore(tally, flag.name)) {
    const remark =
      'Going first is not judged, since some entrants do it more often than others. ' +
      'A run of one build against itself would show what it is worth.';
    return gap.low > threshold ? { remark } : undefined;
  }
  if (gap.low <= threshold)
    return limitOnGap('goingFirst', gap, threshold, (amount) => `an edge of ${amount} in who goes first`);

  const helps = order[0] === first;
  // Closing the gap moves each end by the other's share of the results.
  const shift = (gap.value - aimFor(gap.value, threshold)) * (later.record.count / all.count);
  const limit = rateText(scoreIn(flagged) + (helps ? -shift : shift));
  const [[result, verb], amongItself] = [helps ? WINS : LOSES, tally.placesOf(true).length === 0];
  return {
    kind: 'goingFirst',
    headline: `Whoever goes first wins too ${helps ? 'often' : 'seldom'}`,
    sentences: [
      `A side${amongItself ? '' : ' of the field'} scores ${percent(scoreIn(flagged))} when it goes first, and ` +
        `${percent(scoreIn(later.record))} when it does not: a gap of ${pointsText(gap)}.`,
    ],
    note: `Our threshold is a gap of ${inPoints(threshold)}.`,
    figure: gap,
    harm: Math.min(1, gap.low * crowding),
    chart: scoreChart('Side', [first, later], [first], scoreIn(all)),
    steps: [
      seeGames(tally, { flag: flag.name, result }, `in which the side that goes first ${verb}`),
      tryFix(
        `going first scoring at ${helps ? 'most' : 'least'} ${limit}`,
        `when: ${flag.name}, ${helps ? 'max' : 'min'}: ${limit}`,
        ...safeguards(tally),
      ),
    ],
    followsFrom: isASeat ? ['seats'] : [],
  };
};

/** If so, the score of those who go first is partly their own strength. */
function someStartMore(tally: Tally, flag: string): boolean {
  const starts = tally.placesOf(false).map((place) => ({ label: '', record: tally.seatMoments(flag, [place]) }));
  return gapAcross(figuresAtOnce(fromBest(starts))).low > 0;
}

/** Some entrants' edge in one seat lifts that seat and those entrants too, which are then not told again. */
export const homeSeat: Look = ({ tally, field: { peers } }) => {
  const effects = bySeatOf(tally)?.effects ?? [];
  if (effects.length === 0) return undefined;
  const [{ seat, better }] = effects;
  const isSuited = ({ entrant }: Choice): boolean =>
    effects.some((each) => each.entrant === entrant.label && each.seat === seat && each.better === better);
  const [suited, rest] = [true, false].map((wanted) => peers.filter((each) => isSuited(each) === wanted));
  if (suited.length === 0 || rest.length === 0) return undefined;
  const [own, others] = [suited, rest].map((choices) =>
    bySeat(
      tally,
      choices.flatMap(({ places }) => places),
    ),
  );
  const split = (seats: readonly Scorer[]): Scorer[] => {
    const away = seats.filter((_, each) => each !== seat).map(({ record }) => record);
    return [seats[seat], { label: 'Elsewhere', record: pooled(away) }];
  };
  // They were picked out of every entrant in every seat.
  const [mine, theirs] = [own, others].map((seats) => figuresAtOnce(split(seats), peers.length * seats.length));
  const [edge, usual] = [mine, theirs].map(([there, away]) =>
    better ? leadOver(there, [away]) : leadOver(away, [there]),
  );
  const crowding = crowdingOf(tally);
  const [surplus, threshold] = [edge.low - Math.max(0, usual.value), WIDEST_HOME_EDGE / crowding];
  if (!(surplus > threshold)) return undefined;

  const isLevel = (scorers: readonly Scorer[], most: number): boolean =>
    gapAcross(figuresAtOnce(fromBest(scorers))).low <= most / crowding;
  const awayScores = peers.map(({ label, record, places }) => ({
    label,
    record: without(record, tally.seatRecord(seat, places)),
  }));
  // The others gain a little there too, just by keeping these out of it.
  const isTheirs = usual.low <= Math.max(WIDEST_SEAT_GAP / crowding, edge.value / 4);
  const seatsAreLevel = isTheirs && isLevel(others.toSpliced(seat, 1), WIDEST_SEAT_GAP);
  const [[result, verb], [first], names] = [better ? WINS : LOSES, suited, listed(suited.map(({ label }) => label))];
  const [are, score] = suited.length === 1 ? ['is', 'It scores'] : ['are', 'They score'];
  return {
    kind: 'homeSeat',
    headline: `${names} ${are} too ${better ? 'strong' : 'weak'} in ${seatInWords(seat, own.length)}`,
    sentences: [
      `${score} ${percent(mine[0].value)} in seat ${seat} and ${percent(mine[1].value)} elsewhere: a gap of ${pointsText(edge)}.`,
      `The others score ${percent(theirs[0].value)} there and ${percent(theirs[1].value)} elsewhere.`,
    ],
    note: `Our threshold is ${inPoints(threshold)} beyond what the seat does for the others.`,
    figure: edge,
    harm: (Math.min(1, surplus * crowding) * suited.length) / peers.length,
    chart: { ...scoreChart('Seat', own, [own[seat]], evenScoreOf(tally)), measure: `Score of ${names}` },
    steps: [
      seeGames(tally, { entrant: first.entrant.label, seat, result }, `that ${first.label} ${verb} in seat ${seat}`),
      EDIT_RULES,
    ],
    explains: [
      ...(seatsAreLevel ? (['seats'] as const) : []),
      ...(isLevel(awayScores, WIDEST_GAP) ? (['entrants', 'stat', 'trait'] as const) : []),
    ],
  };
};
