// The loops that step a game, or a game within a campaign, to its end.
import type { Game, InnerGame, Member, Outcome, Table } from '../api/contract.js';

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

/**
 * Makes a function that steps a game to its end. No outcome means that it passed the step limit and is unfinished.
 * As a closure it lets V8 treat the game and the table as constants, and fold the rules into the compiled code.
 */
export function gameLoop<State, Action>(
  game: Pick<Game<Member, State, Action>, 'step'>,
  table: Table<Action>,
  stepLimit: number,
): (state: State) => Outcome | undefined {
  return (state) => {
    try {
      for (let steps = 0; steps < stepLimit; steps++) {
        const outcome = game.step(state, table);
        if (outcome !== undefined) return outcome;
      }
    } catch (error) {
      if (!(error instanceof UnfinishedInnerGame)) throw error;
    }
    return undefined;
  };
}
