import type { Mind, Strategy } from '../../sim/engine/contract.js';
import { type Action, NOBODY, type Show } from '../../sim/games/bakehouse/show-state.js';
import { Appraisal, type Person, type View } from './appraisal.js';
import { bakingFlourish, bestComplexity } from './cook.js';
import { bestAim, fightingFlourish, wantsMore } from './fighter.js';
import { askedOf, type BakehouseStrategy, Habit } from './habits.js';
import { Planner, targetValue } from './planner.js';

/** Every answer comes from the state alone, so any stage of a decision can be asked first. */
export class Allrounder implements Strategy<Show, Action> {
  private readonly habit = new Habit(0, false);
  private readonly planner: Planner;

  constructor(protected readonly worth: Appraisal) {
    this.planner = new Planner(worth);
  }

  choose(show: View, options: readonly Action[], me: Mind): Action {
    const { worth } = this;
    const baker = askedOf(show, me);
    switch (show.asking) {
      case 'pick': {
        const target = this.planner.targetOf(show, baker);
        if (target === NOBODY) return 'bake';
        return show.bakers[target].seat === baker.seat ? 'revive' : 'attack';
      }
      case 'bakingSkill':
      case 'fightingSkill':
        return worth.bestSkill(baker, options as readonly number[]);
      case 'bakingFlourish':
        return bakingFlourish(worth, show, baker);
      case 'complexity':
        return bestComplexity(worth, show, baker, worth.caution(show, baker.seat));
      case 'aim':
        return bestAim(worth, show, baker);
      case 'fightingFlourish':
        return fightingFlourish(worth, show, baker);
      case 'fightOn':
        return wantsMore(worth, show, baker) ? 'fightOn' : 'stop';
      case 'target':
        return this.target(show, baker, options as readonly number[]);
      default:
        return this.habit.choose(show, options, me);
    }
  }

  /** The one that he planned or, if the verb was not his choice, the best on offer. */
  private target(show: View, baker: Person, ids: readonly number[]): number {
    const planned = this.planner.targetOf(show, baker);
    for (let place = 0; place < ids.length; place++) if (ids[place] === planned) return planned;
    const values = ids.map((id) => targetValue(this.worth, show, baker, show.bakers[id]));
    return ids[values.indexOf(Math.max(...values))];
  }
}

export const allrounder: BakehouseStrategy = {
  description: 'Picks complexity by the odds and the score, fights when that pays, and uses every special move.',
  create: ({ rules, mode }) => new Allrounder(new Appraisal(rules, mode)),
};
