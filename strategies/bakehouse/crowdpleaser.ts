import type { Mind } from '../../sim/engine/contract.js';
import { moodOf } from '../../sim/games/bakehouse/measures.js';
import type { Action } from '../../sim/games/bakehouse/show-state.js';
import { Allrounder } from './allrounder.js';
import { Appraisal, type Person, type View } from './appraisal.js';
import { bestComplexity } from './cook.js';
import { nextExchange } from './fighter.js';
import { askedOf, type BakehouseStrategy } from './habits.js';

/** Picks skills, victims and injuries as allrounder does. */
class Crowdpleaser extends Allrounder {
  override choose(show: View, options: readonly Action[], me: Mind): Action {
    const { worth } = this;
    const baker = askedOf(show, me);
    switch (show.asking) {
      case 'pick':
        return moodOf(worth.rules, show.audience) !== 'bonus' && this.outclassesSomeone(show, baker)
          ? 'attack'
          : 'bake';
      case 'target':
        return (options as readonly number[]).reduce((weakest, id) =>
          show.bakers[id].topMight < show.bakers[weakest].topMight ? id : weakest,
        );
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
        return super.choose(show, options, me);
    }
  }

  private outclassesSomeone(show: View, baker: Person): boolean {
    return show.cast.some((other) => other.seat !== baker.seat && other.conscious && other.topMight < baker.topMight);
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
