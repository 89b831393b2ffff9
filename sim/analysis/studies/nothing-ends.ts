import { RunError } from '../../engine/errors.js';
import type { Batch } from '../../plan/columns.js';
import type { Plan } from '../../plan/plan.js';
import { limitInWords, noneEnds, TRIAL_GAMES, trialGames } from '../endless.js';
import { counted } from '../format.js';
import { sliceOf } from '../stopping.js';

/** A plan was given up, because its first games were all unfinished. */
export class NothingEnds extends RunError {
  constructor(
    readonly reason: string,
    plan: Plan,
  ) {
    super(`${circumstances(plan)}, ${reason}; check that they can end`);
  }
}

/** Why a plan was given up, for a study that can do without it. Any other failure is thrown on. */
export function whyGivenUp(error: unknown): string {
  if (error instanceof NothingEnds) return error.reason;
  throw error;
}

/** Passes on the batches of a plan's first `games`, or gives it up at a game that does not depend on their sizes. */
export async function* unlessNothingEnds(
  batches: AsyncIterable<Batch>,
  plan: Plan,
  games: number,
): AsyncGenerator<Batch> {
  const trial = Math.min(trialGames(plan), games);
  let hopeless = trial >= TRIAL_GAMES.fewest;
  for await (const batch of batches) {
    hopeless &&= noneEnds(batch, trial - batch.first);
    if (hopeless && batch.first + batch.count >= trial) {
      yield sliceOf(batch, batch.first, trial);
      const played = counted(trial, plan.description.noun);
      throw new NothingEnds(`none of the first ${played} ended within ${limitInWords(plan)}`, plan);
    }
    yield batch;
  }
}

/** A study stores no games, so a failure says what `sim run` needs to play that one again. */
export function circumstances({ seed, ruleChanges }: Plan): string {
  const set = ruleChanges.filter(({ to }) => to !== undefined).map(({ key, to }) => `${key}=${JSON.stringify(to)}`);
  return `with seed ${seed}${set.length === 0 ? '' : ` and ${set.join(', ')}`}`;
}
