import { JUDGES_OF_STAGE } from '../../sim/games/bakehouse/judging.js';
import type { Flourish } from '../../sim/games/bakehouse/show-state.js';
import type { Appraisal, Person, View } from './appraisal.js';

/** A signature move whenever it helps, and the trick once it gains more than its penalty will cost. */
export function bakingFlourish(worth: Appraisal, show: View, baker: Person): Flourish {
  const signature = worth.wouldSign(baker, baker.skill);
  if (baker.tricksLeft > 0) {
    const honest = worth.odds.ofBaking(worth.bakingBonus(show, baker, baker.skill, signature)).best.mean;
    if ((worth.trickBake(baker) - honest) * JUDGES_OF_STAGE[show.stage] > worth.trickCost(show, baker)) return 'trick';
  }
  return signature ? 'signature' : 'plain';
}

/** The complexity with the best mean, counting the mix that it might ruin, less `caution` for each unit of variance. */
export function bestComplexity(worth: Appraisal, show: View, baker: Person, caution: number): number {
  if (baker.flourish === 'trick') return worth.rules.maxComplexity;
  const { recipes, best: usual } = worth.odds.ofBaking(
    worth.bakingBonus(show, baker, baker.skill, baker.flourish === 'signature'),
  );
  const mix = Math.max(0, show.teams[baker.seat].stagePoints[show.stage]);
  if (caution === 0 && (mix === 0 || usual.ruin === 0)) return usual.complexity;
  const wariness = caution * JUDGES_OF_STAGE[show.stage];
  let best = 0;
  let most = Number.NEGATIVE_INFINITY;
  for (let complexity = 0; complexity < recipes.length; complexity++) {
    const { mean, meanSquare, ruin } = recipes[complexity];
    const net = mean - ruin * mix;
    const value = net - wariness * (meanSquare + ruin * mix * mix - net * net);
    if (value > most) {
      best = complexity;
      most = value;
    }
  }
  return best;
}
