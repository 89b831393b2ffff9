import { InputError } from '../engine/errors.js';
import { asSolvable } from '../engine/solver/solvable.js';
import { gameOf } from '../plan/perfect-players.js';
import type { Plan } from '../plan/plan.js';
import { scheduleOf } from '../plan/schedule.js';

/** Why the solver would refuse a plan at sight. With `null` it may still find the game too big, once it has begun. */
export async function solveFault(plan: Plan): Promise<string | null> {
  const { game } = await gameOf(plan);
  try {
    asSolvable(
      game,
      scheduleOf(plan)
        .lineup(0)
        .map((place) => plan.entrants[place]),
    );
    return null;
  } catch (error) {
    if (error instanceof InputError) return error.message;
    throw error;
  }
}
