import type { Mind } from '../../sim/api/contract.js';
import { NOBODY } from '../../sim/games/bakehouse/show-state.js';
import { type Answerers, answering } from './answering.js';
import { Appraisal, type Person, type View } from './appraisal.js';
import { bakingFlourish, bestComplexity } from './cook.js';
import { bestAim, fightingFlourish, wantsMore } from './fighter.js';
import { type BakehouseStrategy, Habit } from './habits.js';
import { Planner, targetValue } from './planner.js';

/** Every answer comes from the state alone, so any stage of a decision can be asked first. */
export function allroundAnswers(worth: Appraisal): Answerers {
  const planner = new Planner(worth);
  const habit = new Habit(0, false);
  const bestSkill = (_show: View, baker: Person, skills: readonly number[]): number => worth.bestSkill(baker, skills);
  const byHabit = (show: View, _baker: Person, options: readonly number[], me: Mind): number =>
    habit.choose(show, options, me) as number;
  return {
    pick(show, baker) {
      const target = planner.targetOf(show, baker);
      if (target === NOBODY) return 'bake';
      return show.bakers[target].seat === baker.seat ? 'revive' : 'attack';
    },
    /** The one that he planned or, if the verb was not his choice, the best on offer. */
    target(show, baker, ids) {
      const planned = planner.targetOf(show, baker);
      for (let place = 0; place < ids.length; place++) if (ids[place] === planned) return planned;
      const values = ids.map((id) => targetValue(worth, show, baker, show.bakers[id]));
      return ids[values.indexOf(Math.max(...values))];
    },
    bakingSkill: bestSkill,
    bakingFlourish: (show, baker) => bakingFlourish(worth, show, baker),
    complexity: (show, baker) => bestComplexity(worth, show, baker, worth.caution(show, baker.seat)),
    aim: (show, baker) => bestAim(worth, show, baker),
    fightingSkill: bestSkill,
    fightingFlourish: (show, baker) => fightingFlourish(worth, show, baker),
    victim: byHabit,
    injury: byHabit,
    fightOn: (show, baker) => (wantsMore(worth, show, baker) ? 'fightOn' : 'stop'),
  };
}

export const allrounder: BakehouseStrategy = {
  description: 'Picks complexity by the odds and the score, fights when that pays, and uses every special move.',
  create: ({ rules, mode }) => answering(allroundAnswers(new Appraisal(rules, mode))),
};
