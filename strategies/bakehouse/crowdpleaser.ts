import type { Mind, Strategy } from '../../sim/engine/contract.js';
import { moodOf } from '../../sim/games/bakehouse/measures.js';
import type { Action, Show } from '../../sim/games/bakehouse/show-state.js';
import { Appraisal, type Person, type View } from './appraisal.js';
import { bestComplexity } from './cook.js';
import { nextExchange } from './fighter.js';
import { askedOf, type BakehouseStrategy, Habit } from './habits.js';

class Crowdpleaser implements Strategy<Show, Action> {
  private readonly habit = new Habit(0, false);

  constructor(private readonly worth: Appraisal) {}

  choose(show: View, options: readonly Action[], me: Mind): Action {
    const { worth } = this;
    const baker = askedOf(show, me);
    switch (show.asking) {
      case 'pick':
        return moodOf(worth.rules, show.audience) !== 'bonus' && this.outclassesSomeone(show, baker)
          ? 'attack'
          : 'bake';
      case 'target':
        return (options as readonly number[]).reduce((weakest, id) =>
          this.power(show, show.bakers[id]) < this.power(show, show.bakers[weakest]) ? id : weakest,
        );
      case 'bakingSkill':
      case 'fightingSkill':
        return worth.bestSkill(baker, options as readonly number[]);
      case 'bakingFlourish':
      case 'fightingFlourish':
        return worth.wouldSign(baker, baker.skill) ? 'signature' : 'plain';
      case 'complexity':
        return bestComplexity(worth, show, baker, 0);
      case 'aim':
        return this.isFavourite(show, baker) ? 'drama' : 'damage';
      case 'fightOn':
        return this.isFavourite(show, baker) ? 'fightOn' : 'stop';
      default:
        return this.habit.choose(show, options, me);
    }
  }

  private power(show: View, baker: Person): number {
    return this.worth.might(show, baker, true);
  }

  private outclassesSomeone(show: View, baker: Person): boolean {
    const power = this.power(show, baker);
    return show.cast.some((other) => other.seat !== baker.seat && other.conscious && this.power(show, other) < power);
  }

  private isFavourite(show: View, baker: Person): boolean {
    const { win, lose } = nextExchange(this.worth, show, baker);
    return win > lose;
  }
}

export const crowdpleaser: BakehouseStrategy = {
  description:
    'Picks fights that it should win, for drama, until the audience earns a bonus; otherwise bakes by the odds.',
  create: ({ rules, mode }) => new Crowdpleaser(new Appraisal(rules, mode)),
};
