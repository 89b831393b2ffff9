// The allrounder, and the crowdpleaser, who changes some of its answers.
import type { Mind, Strategy } from '../../sim/api/index.js';
import { JUDGES_OF_STAGE, moodOf } from '../../sim/games/bakehouse/judging.js';
import type { Action, Answers, Flourish, Question, Show } from '../../sim/games/bakehouse/show-state.js';
import { NOBODY } from '../../sim/games/bakehouse/show-state.js';
import { Appraisal, type Person, type View } from './appraisal.js';
import { askedOf, type BakehouseStrategy, Habit } from './habits.js';
import {
  bestAim,
  bestVerb,
  fightingFlourish,
  nextExchange,
  offers,
  Planner,
  targetValue,
  wantsMore,
} from './tactics.js';

type Answerer<Answer> = (show: View, baker: Person, options: readonly Answer[], me: Mind) => Answer;

/** How a baker answers each question. */
type Answerers = { readonly [Asked in Question]: Answerer<Answers[Asked]> };

/** Unlike one long `switch`, which V8 compiles again wherever the rules ask anything, each answerer is compiled once. */
function answering(answerers: Answerers): Strategy<Show, Action> {
  return {
    choose: (show, options, me) =>
      options.length === 1
        ? options[0]
        : (answererOf(answerers, show.asking) as Answerer<Action>)(show, askedOf(show, me), options, me),
  };
}

/** The commonest questions are spelt out, since V8 is slow to find a property by a name that varies. */
function answererOf(answerers: Answerers, question: Question): Answerers[Question] {
  if (question === 'pick') return answerers.pick;
  if (question === 'aim') return answerers.aim;
  if (question === 'complexity') return answerers.complexity;
  if (question === 'bakingSkill') return answerers.bakingSkill;
  if (question === 'fightingFlourish') return answerers.fightingFlourish;
  if (question === 'fightOn') return answerers.fightOn;
  return question === 'bakingFlourish' ? answerers.bakingFlourish : answerers[question];
}

/** Every answer comes from the state alone, so any stage of a decision can be asked first, or again with less. */
function allroundAnswers(worth: Appraisal): Answerers {
  const planner = new Planner(worth);
  const habit = new Habit(0, false);
  const bestSkill = (_show: View, baker: Person, skills: readonly number[]): number => worth.bestSkill(baker, skills);
  const byHabit = (show: View, _baker: Person, options: readonly number[], me: Mind): number =>
    habit.choose(show, options, me) as number;
  return {
    pick(show, baker, verbs) {
      const target = planner.targetOf(show, baker);
      const planned = target === NOBODY ? 'bake' : show.bakers[target].seat === baker.seat ? 'revive' : 'attack';
      return offers(verbs, planned) ? planned : bestVerb(worth, show, baker, verbs);
    },
    /** The one that he planned or, if the verb was not his choice, the best on offer. */
    target(show, baker, ids) {
      const planned = planner.targetOf(show, baker);
      for (let place = 0; place < ids.length; place++) if (ids[place] === planned) return planned;
      const values = ids.map((id) => targetValue(worth, show, baker, show.bakers[id]));
      return ids[values.indexOf(Math.max(...values))];
    },
    bakingSkill: bestSkill,
    bakingFlourish: (show, baker, flourishes) => bakingFlourish(worth, show, baker, flourishes),
    complexity: (show, baker, complexities) =>
      bestComplexity(worth, show, baker, complexities, worth.caution(show, baker.seat)),
    aim: (show, baker) => bestAim(worth, show, baker),
    fightingSkill: bestSkill,
    fightingFlourish: (show, baker, flourishes) => fightingFlourish(worth, show, baker, flourishes),
    victim: byHabit,
    injury: byHabit,
    fightOn: (show, baker) => (wantsMore(worth, show, baker) ? 'fightOn' : 'stop'),
  };
}

/** A signature move whenever it helps, and the trick once it gains more than its penalty will cost. */
function bakingFlourish(worth: Appraisal, show: View, baker: Person, flourishes: readonly Flourish[]): Flourish {
  const signature = worth.wouldSign(baker, baker.skill) && offers(flourishes, 'signature');
  if (flourishes[flourishes.length - 1] === 'trick') {
    const honest = worth.odds.ofBaking(worth.bakingBonus(show, baker, baker.skill, signature)).best.mean;
    if ((worth.trickBake(baker) - honest) * JUDGES_OF_STAGE[show.stage] > worth.trickCost(show, baker)) return 'trick';
  }
  return signature ? 'signature' : flourishes[0];
}

/** The complexity with the best mean, counting the mix that it might ruin, less `caution` for each unit of variance. */
function bestComplexity(
  worth: Appraisal,
  show: View,
  baker: Person,
  complexities: readonly number[],
  caution: number,
): number {
  if (baker.flourish === 'trick') return complexities[complexities.length - 1];
  const { recipes, best: usual } = worth.odds.ofBaking(
    worth.bakingBonus(show, baker, baker.skill, baker.flourish === 'signature'),
  );
  const mix = Math.max(0, show.teams[baker.seat].stagePoints[show.stage]);
  if (caution === 0 && (mix === 0 || usual.ruin === 0) && complexities.length === recipes.length)
    return usual.complexity;
  const wariness = caution * JUDGES_OF_STAGE[show.stage];
  let best = complexities[0];
  let most = Number.NEGATIVE_INFINITY;
  for (let place = 0; place < complexities.length; place++) {
    const { complexity, mean, meanSquare, ruin } = recipes[complexities[place]];
    const net = mean - ruin * mix;
    const value = net - wariness * (meanSquare + ruin * mix * mix - net * net);
    if (value > most) {
      best = complexity;
      most = value;
    }
  }
  return best;
}

export const allrounder: BakehouseStrategy = {
  description: 'Picks complexity by the odds and the score, fights when that pays, and uses every special move.',
  create: ({ rules, mode }) => answering(allroundAnswers(new Appraisal(rules, mode))),
};

function outclassesSomeone(show: View, baker: Person): boolean {
  return show.cast.some((other) => other.seat !== baker.seat && other.conscious && other.topMight < baker.topMight);
}

/** Picks skills, victims and injuries as allrounder does. */
function crowdpleasingAnswers(worth: Appraisal): Answerers {
  const flourish = (_show: View, baker: Person, flourishes: readonly Flourish[]): Flourish =>
    worth.wouldSign(baker, baker.skill) && offers(flourishes, 'signature') ? 'signature' : flourishes[0];
  const isFavourite = (show: View, baker: Person): boolean => {
    const { win, lose } = nextExchange(worth, show, baker);
    return win > lose;
  };
  return {
    ...allroundAnswers(worth),
    pick: (show, baker, verbs) =>
      moodOf(worth.rules, show.audience) !== 'bonus' && outclassesSomeone(show, baker) && offers(verbs, 'attack')
        ? 'attack'
        : verbs[0],
    target: ({ bakers }, _baker, ids) =>
      ids.reduce((weakest, id) => (bakers[id].topMight < bakers[weakest].topMight ? id : weakest)),
    bakingFlourish: flourish,
    complexity: (show, baker, complexities) => bestComplexity(worth, show, baker, complexities, 0),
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
