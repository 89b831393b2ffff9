import type { AnyStrategy } from '../sim/api/contract.js';
import { InputError, messageOf } from '../sim/base/errors.js';
import type { Playable } from '../sim/engine/look-ahead.js';
import { RestrictedPlay } from '../sim/engine/restricted-play.js';
import type { Plan } from '../sim/plan/plan.js';
import { definitionOf } from '../sim/plan/registry.js';
import { GAME, heartbeat, NO_GAME } from '../sim/plugins/heartbeat.js';
import { type Answers, answer, type Questions } from '../sim/solver/answers.js';
import type { Policy } from '../sim/solver/policy.js';
import { Solution } from '../sim/solver/solution.js';
import { seatingOf } from '../sim/solver/solvable.js';
import type { Task } from './backend.js';
import { playableOf } from './compiled-plan.js';
import { withDiceWarning } from './dice-warning.js';

export interface SolveTask extends Pick<Task, 'supervision'> {
  /** As JSON, which is the key of the worker's cache. */
  readonly plan: string;
  /** Indexes into the plan's entrants, by seat. */
  readonly lineup: readonly number[];
  /** With none, the result is the policy. Some entrant of the plan must have each strategy that they name. */
  readonly questions: Questions | undefined;
  readonly mostPositions?: number | undefined;
}

export interface Solved {
  readonly result: Answers | Policy;
  readonly warning?: string;
}

/** A failure travels as data: an error thrown across threads loses its class. */
export type SolveReply = Solved | { readonly failure: string; readonly refused: boolean };

let latest: { json: string; plan: Plan; playable: Playable } | undefined;

/** What a worker thread runs to solve one matchup. */
export async function solveTask(task: SolveTask): Promise<SolveReply> {
  const { plan: json, lineup, questions, mostPositions, supervision } = task;
  try {
    if (latest?.json !== json) {
      const plan: Plan = JSON.parse(json);
      const free = playableOf(plan, await definitionOf(plan));
      latest = { json, plan, playable: plan.entrants.some(({ banned }) => banned) ? new RestrictedPlay(free) : free };
    }
    const { plan, playable } = latest;
    const seating = seatingOf(
      playable.game,
      lineup.map((place) => plan.entrants[place]),
    );
    heartbeat[GAME] = NO_GAME;
    return withDiceWarning(plan, supervision, (): Solved => {
      if (questions === undefined) return { result: new Solution(playable.game, seating, { mostPositions }).policy };
      const strategies = questions.strategies.map((names, seat) => strategiesFor(plan, playable, seat, names));
      const solution = new Solution(playable.game, seating, { strategies, charted: questions.charted });
      return { result: answer(solution, questions) };
    });
  } catch (error) {
    return { failure: messageOf(error), refused: error instanceof InputError };
  }
}

function strategiesFor(
  plan: Plan,
  playable: Playable,
  seat: number,
  names: readonly string[],
): Map<string, AnyStrategy> {
  const placeOf = (name: string): number =>
    plan.entrants.findIndex(
      ({ strategy, against }) => strategy === name && (!plan.description.fixedSeats || against === seat > 0),
    );
  return new Map(names.map((name) => [name, playable.strategies[placeOf(name)]]));
}
