// How good a trained player is, and how it plays, in words.
import type { Habit, Habits, Taking } from '../learner/habits.js';
import type { Plan } from '../plan/plan.js';
import { percent, percentWithRange, pointsWithRange } from '../reports/format.js';
import type { Appraisal } from './result.js';

type Figures = Pick<Appraisal, 'usual' | 'against' | 'instead' | 'gain'>;

export function strengthInWords({ usual, against: [main], instead: [par], gain }: Figures, { seats }: Plan): string {
  const { change, low, high } = gain;
  const rivals = seats === 1 ? '' : ` against ${seats > 2 ? `${seats - 1} of ` : ''}${main.strategy}`;
  const scores = `it scores ${percentWithRange(main.score, main)}${rivals}, where ${usual} scores ${percent(par.score)}`;
  if (low > 0) return `It beats ${usual} by ${pointsWithRange(change, low, high)}: ${scores}.`;
  const advice = 'More --effort may help; until then, what follows is about this player, and not about better play.';
  if (high < 0)
    return `It is no better than ${usual}, but worse, by ${pointsWithRange(-change, -high, -low)}: ${scores}. ${advice}`;
  return `It is no better than ${usual}, beyond noise: ${scores}.`;
}

const MOST_TOLD = 4;

export function habitsInWords({ agreement, options, decisions }: Habits, usual: string): string[] {
  if (decisions === 0) return ['It had no choices to make.'];
  const differing = options.filter(({ differs }) => differs);
  const told = differing.filter(
    (habit, place) => !differing.slice(0, place).some((earlier) => mirrors(earlier, habit)),
  );
  const alike = `It chooses as ${usual} would in ${percent(agreement, 0)} of its decisions`;
  if (told.length === 0) return [`${alike}, and takes no option clearly more or less often.`];
  return [`${alike}.`, ...told.slice(0, MOST_TOLD).map((habit) => habitInWords(habit, usual))];
}

/** Of two options that are only ever offered together, one says it all. */
const mirrors = (one: Habit, other: Habit): boolean =>
  one.offered === other.offered &&
  Math.abs(one.learned + other.learned - 1) < 1e-9 &&
  Math.abs(one.usual + other.usual - 1) < 1e-9;

function habitInWords(habit: Habit, usual: string): string {
  const shares = ({ learned, usual: theirs }: Taking): string =>
    `${percent(learned, 0)} of the time, against ${percent(theirs, 0)}`;
  const { option, situation } = habit;
  const overall = `Offered “${option}”, it takes it ${habit.learned > habit.usual ? 'more' : 'less'} than ${usual} would: ${shares(habit)}.`;
  return situation === null ? overall : `${overall} When ${situation.when}: ${shares(situation)}.`;
}

/** Opponents that were given keep their own strategies. */
export const whoPlays = ({ entrants }: Plan): string =>
  entrants.some(({ against }) => against) ? 'the field plays' : 'all play';
