// `unbeaten`: that a scenario's strategy plays well enough for its figures to be trusted, as no learner gains much on it.
import * as z from 'zod';
import { EFFORT, LEARNED, learnedName } from '../../strategies/generic.js';
import { refuse } from '../base/errors.js';
import type { Plan } from '../plan/plan.js';
import { Recaster } from '../plan/recasting.js';
import { definitionOf, findMode, findStrategy, strategiesOf } from '../plan/registry.js';
import { listed, strategiesAmong } from '../reports/format.js';
import type { Tally } from '../reports/tally.js';
import type { Sample } from '../stats/bounds.js';
import { amount, readAmount } from './quantities.js';
import type { Target } from './targets.js';

export const challengeSchema = z.strictObject({
  by: amount,
  effort: z.number().min(EFFORT.min).max(EFFORT.max).optional(),
});

export type WrittenChallenge = z.infer<typeof challengeSchema>;

/** How near its limit the lead may be, and go either way. */
const MARGIN_IN_POINTS = 1;

/** A plan in which the learner and the strategy take turns in one place, and the limit on the learner's lead. */
export async function challengeOf(
  field: Plan,
  { by, effort }: WrittenChallenge,
  where: string,
): Promise<{ plan: Plan; target: Target }> {
  const game = await definitionOf(field);
  const mode = findMode(game, field.mode);
  const played = strategiesAmong(field.entrants.filter(({ against }) => !against));
  if (played.length > 1) refuse(where, `unbeaten is for one strategy, but this scenario plays ${listed(played)}`);
  const [strategy] = played;
  const { isLearned, looksAhead } = findStrategy(mode, strategy).definition;
  if (isLearned || looksAhead)
    refuse(where, `unbeaten is for a strategy that is written by hand, and ${strategy} is not`);
  if (!strategiesOf(mode)[LEARNED].isLearned)
    refuse(where, `unbeaten needs "${LEARNED}", but the game has its own by that name`);

  const learner = effort === undefined ? LEARNED : learnedName(effort);
  const plan = new Recaster(game, field, [strategy]).against([learner, strategy]);
  const placesOf = (name: string): number[] =>
    [...plan.entrants.keys()].filter(
      (place) => !plan.entrants[place].against && plan.entrants[place].strategy === name,
    );
  const read = (tally: Tally): Sample => {
    const [learned, usual] = [learner, strategy].map((name) => tally.record(placesOf(name)));
    const count = Math.min(learned.count, usual.count);
    if (count === 0) return { count, mean: 0, deviation: 0 };
    // Padded with a win and a loss, so that a few games that all went one way do not pass for certainty.
    const varianceOf = ({ count: games, sum, squares }: typeof usual): number =>
      (squares + 1) / (games + 2) - ((sum + 1) / (games + 2)) ** 2;
    const lead = learned.sum / learned.count - usual.sum / usual.count;
    return { count, mean: 100 * lead, deviation: 100 * Math.sqrt(varianceOf(learned) + varianceOf(usual)) };
  };
  const quantity = { name: `points by which ${LEARNED} beats ${strategy}`, unit: 'number', read } as const;
  const max = 100 * readAmount(by, 'rate', `${where}: by`);
  return { plan, target: { quantity, min: -Infinity, max, margin: MARGIN_IN_POINTS, strict: false, where } };
}
