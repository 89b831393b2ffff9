import type { Game, InnerGame, Member, Outcome, Side, Table } from '../api/contract.js';
import { type Script, ScriptedTable } from './scripted-table.js';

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
export function referee<State, Action>(
  game: Game<Member, State, Action>,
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

/** Steps a game until it ends or the script does. Running out inside a step, or entries left over, is an error. */
export function continueScript<M extends Member, State, Action>(
  game: Game<M, State, Action>,
  state: State,
  script: Script,
): Outcome | undefined {
  const table = new ScriptedTable<Action>(script);
  let outcome: Outcome | undefined;
  for (let steps = 0; outcome === undefined && !table.exhausted && steps < DEFAULT_STEP_LIMIT; steps++) {
    outcome = game.step(state, table);
  }
  table.assertExhausted();
  return outcome;
}

/** As `continueScript`, from the start of a game. */
export function playScript<M extends Member, State, Action>(
  game: Game<M, State, Action>,
  sides: readonly Side<M>[],
  script: Script,
): { state: State; outcome: Outcome | undefined } {
  const state = game.start(sides);
  return { state, outcome: continueScript(game, state, script) };
}
