import type { InnerGame, Outcome, Table } from './contract.js';

export const DEFAULT_STEP_LIMIT = 10_000;

/** Leaves a campaign whose inner game passed the step limit. The whole campaign is then unfinished. */
export class UnfinishedInnerGame extends Error {}

export function finishInnerGame<State>(
  { game, state }: InnerGame<State>,
  table: Table<unknown>,
  stepLimit: number,
): Outcome {
  for (let steps = 0; steps < stepLimit; steps++) {
    const outcome = game.step(state, table);
    if (outcome !== undefined) return outcome;
  }
  throw new UnfinishedInnerGame('an inner game passed the step limit');
}
