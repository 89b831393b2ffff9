import { moodOf } from '../../sim/games/bakehouse/measures.js';
import type { Flourish } from '../../sim/games/bakehouse/show-state.js';
import { allroundAnswers } from './allrounder.js';
import { type Answerers, answering } from './answering.js';
import { Appraisal, type Person, type View } from './appraisal.js';
import { bestComplexity } from './cook.js';
import { nextExchange } from './fighter.js';
import type { BakehouseStrategy } from './habits.js';

function outclassesSomeone(show: View, baker: Person): boolean {
  return show.cast.some((other) => other.seat !== baker.seat && other.conscious && other.topMight < baker.topMight);
}

/** Picks skills, victims and injuries as allrounder does. */
function crowdpleasingAnswers(worth: Appraisal): Answerers {
  const flourish = (_show: View, baker: Person): Flourish =>
    worth.wouldSign(baker, baker.skill) ? 'signature' : 'plain';
  const isFavourite = (show: View, baker: Person): boolean => {
    const { win, lose } = nextExchange(worth, show, baker);
    return win > lose;
  };
  return {
    ...allroundAnswers(worth),
    pick: (show, baker) =>
      moodOf(worth.rules, show.audience) !== 'bonus' && outclassesSomeone(show, baker) ? 'attack' : 'bake',
    target: ({ bakers }, _baker, ids) =>
      ids.reduce((weakest, id) => (bakers[id].topMight < bakers[weakest].topMight ? id : weakest)),
    bakingFlourish: flourish,
    complexity: (show, baker) => bestComplexity(worth, show, baker, 0),
    aim: (show, baker) => (isFavourite(show, baker) ? 'drama' : 'damage'),
    fightingFlourish: flourish,
    fightOn: (show, baker) => (isFavourite(show, baker) ? 'fightOn' : 'stop'),
  };
}

export const crowdpleaser: BakehouseStrategy = {
  description:
    'Picks fights that it should win, for drama, until the audience earns a bonus; otherwise bakes by the odds.',
  create: ({ rules, mode }) => answering(crowdpleasingAnswers(new Appraisal(rules, mode))),
};
