import type { Mind, Strategy } from '../../sim/api/contract.js';
import type { Action, Answers, Question, Show } from '../../sim/games/bakehouse/show-state.js';
import type { Person, View } from './appraisal.js';
import { askedOf } from './habits.js';

type Answerer<Answer> = (show: View, baker: Person, options: readonly Answer[], me: Mind) => Answer;

/** How a baker answers each question. */
export type Answerers = { readonly [Asked in Question]: Answerer<Answers[Asked]> };

/** Unlike one long `switch`, which V8 compiles again wherever the rules ask anything, each answerer is compiled once. */
export function answering(answerers: Answerers): Strategy<Show, Action> {
  return {
    choose: (show, options, me) =>
      (answererOf(answerers, show.asking) as Answerer<Action>)(show, askedOf(show, me), options, me),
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
