import { range } from '../sim/api/dice.js';
import { InputError } from '../sim/base/errors.js';
import { gameOf, OPTIMAL, playsPerfectly } from '../sim/plan/perfect-players.js';
import type { Entrant, Plan } from '../sim/plan/plan.js';
import { scheduleOf } from '../sim/plan/schedule.js';
import type { Policies } from '../sim/solver/perfect-play.js';
import type { Policy } from '../sim/solver/policy.js';
import { checkSeats, type Seating, seatingOf } from '../sim/solver/solvable.js';
import { type SolveAllOptions, type SolvingPool, solveAll } from './solve-all.js';

const MOST_BYTES = 1.5e9;

/** A plan may be played in several stretches. */
const solved = new WeakMap<Plan, Policies>();

/** Solves, once each, the matchups in which `optimal` will play. The policies are in memory that all workers share. */
export async function solveAhead(
  plan: Plan,
  pool: SolvingPool,
  options: SolveAllOptions,
): Promise<Policies | undefined> {
  if (solved.has(plan) || !plan.entrants.some(({ strategy }) => strategy === OPTIMAL)) return solved.get(plan);
  const seatings = await seatingsToSolve(plan);
  // Other machines solve for themselves, since policies are far too big to send.
  if (pool.remote !== undefined) return undefined;
  const policies = new Map<string, Policy>();
  let bytes = 0;
  const jobs = seatings.map((seating) => ({
    seating,
    take({ keys, values, decisions }: Policy): void {
      bytes += keys.byteLength + values.byteLength + decisions.byteLength;
      if (bytes > MOST_BYTES) {
        throw new InputError(
          `perfect play for ${seatings.length} matchups takes too much memory; choose fewer entrants`,
        );
      }
      policies.set(seating.id, { keys: shared(keys), values: shared(values), decisions: shared(decisions) });
    },
  }));
  await solveAll(plan, jobs, pool, options);
  if (policies.size === seatings.length) solved.set(plan, policies);
  return policies;
}

async function seatingsToSolve(plan: Plan): Promise<Seating<Entrant>[]> {
  const { mode, game } = await gameOf(plan);
  const perfect = plan.entrants.filter((entrant) => playsPerfectly(mode, entrant));
  if (perfect.length > 0) checkSeats(plan.seats);
  const schedule = scheduleOf(plan);
  const seatings = range(Math.min(plan.games, schedule.cycle))
    .map((number) => schedule.lineup(number).map((place) => plan.entrants[place]))
    .filter((lineup) => lineup.some((entrant) => perfect.includes(entrant)))
    .map((lineup) => seatingOf(game, lineup));
  return [...new Map(seatings.map((seating) => [seating.id, seating])).values()];
}

function shared<Numbers extends Int32Array | Float64Array>(array: Numbers): Numbers {
  const copy = new (array.constructor as new (buffer: SharedArrayBuffer) => Numbers)(
    new SharedArrayBuffer(array.byteLength),
  );
  copy.set(array);
  return copy;
}
