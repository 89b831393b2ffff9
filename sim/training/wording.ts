// How good a trained player is, and how it plays, in words.
import type { Tryout } from '../../workers/learning.js';
import { range } from '../api/dice.js';
import type { Habit, Habits, Taking } from '../learner/habits.js';
import type { Plan } from '../plan/plan.js';
import { listed, percent, percentWithRange, pointsWithRange } from '../reports/format.js';
import type { Tally } from '../reports/tally.js';
import { scoreDifference } from '../stats/differences.js';
import { type Moments, scoreInterval } from '../stats/intervals.js';
import type { Appraisal, Scored } from './result.js';

type Figures = Pick<Appraisal, 'usual' | 'against' | 'instead' | 'gain'>;

export function strengthInWords({ usual, against: [main], instead: [par], gain }: Figures, { seats }: Plan): string {
  const { change, low, high } = gain;
  const rivals = seats === 1 ? '' : ` against ${seats > 2 ? `${seats - 1} of ` : ''}${main.strategy}`;
  const scores = `it scores ${percentWithRange(main.score, main)}${rivals}, where ${usual} scores ${percent(par.score)}`;
  if (low > 0) return `It beats ${usual} by ${pointsWithRange(change, low, high)}: ${scores}.`;
  const advice = 'More effort may help; until then, what follows is about this player, and not about better play.';
  if (high < 0)
    return `It is no better than ${usual}: it falls ${pointsWithRange(-change, -high, -low)} short, as ${scores}. ${advice}`;
  return `It is no better than ${usual}, beyond noise: ${scores}.`;
}

/** In a co-operative game the others are partners, so what counts is the whole table. */
export function togetherInWords(usual: string, before: Moments, after: Moments): string {
  const { change, low, high } = scoreDifference(before, after);
  const learned = percentWithRange(after.sum / after.count, scoreInterval(after));
  const scores = `a table of learned players scores ${learned}, and one of ${usual} ${percent(before.sum / before.count)}`;
  return low > 0
    ? `It beats ${usual} by ${pointsWithRange(change, low, high)}: ${scores}.`
    : `It is no better than ${usual}: ${scores}.`;
}

export const outplayedInWords = (perfect: Scored): string =>
  `But it is far from perfect: against optimal it scores ${percentWithRange(perfect.score, perfect)}.`;

/** Seats whose gains differ by less than this are told as one. */
const UNLIKE_GAINS = 0.1;

/** Where seats play unlike parts, a mean over them says little. */
export function bySeatInWords(usual: string, before: Tally, after: Tally): string | undefined {
  const { seats, description } = after.plan;
  if (seats === 1 || description.fixedSeats) return undefined;
  const records = range(seats).map((seat) =>
    [before, after].map((tally) => tally.seatRecord(seat, tally.placesOf(false))),
  );
  const gains = records.map(([was, is]) => scoreDifference(was, is));
  if (Math.max(...gains.map(({ low }) => low)) - Math.min(...gains.map(({ high }) => high)) < UNLIKE_GAINS)
    return undefined;
  const scores = records.map(
    ([was, is], seat) => `${percent(is.sum / is.count)} in seat ${seat} (${usual}: ${percent(was.sum / was.count)})`,
  );
  return `It scores ${listed(scores)}.`;
}

/** Where picks are hidden, the soundest player is not the one that gains most on a predictable strategy. */
export function exploitInWords(usual: string, exploit: Tryout | undefined, final: Scored): string | undefined {
  if (exploit === undefined || exploit.score - exploit.margin < final.high + GIVEN_UP) return undefined;
  return (
    `${usual} can be beaten by more: part-way through, it scored ${percent(exploit.score, 0)}, ` +
    `but it gave that up so as not to be predictable itself.`
  );
}

const GIVEN_UP = 0.02;

const MOST_TOLD = 4;
/** With fewer, no habit could be told from noise. */
const FEWEST_DECISIONS = 200;

export function habitsInWords({ agreement, options, decisions }: Habits, usual: string): string[] {
  if (decisions === 0) return ['It had no choices to make.'];
  const differing = options.filter(({ differs }) => differs);
  const told = differing.filter(
    (habit, place) => !differing.slice(0, place).some((earlier) => mirrors(earlier, habit)),
  );
  const alike = `It chooses as ${usual} would in ${percent(agreement, 0)} of its decisions`;
  if (decisions < FEWEST_DECISIONS) return [`There were too few games to tell how it differs from ${usual}.`];
  if (told.length === 0) return [`${alike}, and takes no option clearly more or less often.`];
  return [
    `${alike}.`,
    ...told.slice(0, MOST_TOLD).map((habit) =>
      habitInWords(
        habit,
        usual,
        differing.find((other) => other !== habit && mirrors(habit, other)),
      ),
    ),
  ];
}

/** Of two options that are only ever offered together, one says it all. */
const mirrors = (one: Habit, other: Habit): boolean =>
  one.offered === other.offered &&
  Math.abs(one.learned + other.learned - 1) < 1e-9 &&
  Math.abs(one.usual + other.usual - 1) < 1e-9;

function habitInWords(habit: Habit, usual: string, mirror: Habit | undefined): string {
  const shares = ({ learned, usual: theirs }: Taking): string =>
    `${percent(learned, 0)} of the time, against ${percent(theirs, 0)}`;
  const { option, situation } = habit;
  const [way, otherWay] = habit.learned > habit.usual ? ['more', 'less'] : ['less', 'more'];
  const instead = mirror ? `, and “${mirror.option}” ${otherWay}` : '';
  const overall = `Offered “${option}”, it takes it ${way} than ${usual} would${instead}: ${shares(habit)}.`;
  return situation === null ? overall : `${overall} When ${situation.when}: ${shares(situation)}.`;
}

/** Opponents that were given keep their own strategies. */
export const whoPlays = ({ entrants }: Plan): string =>
  entrants.some(({ against }) => against) ? 'the field plays' : 'all play';
