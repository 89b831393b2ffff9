// Who plays for a program that imports us: a pool, or the calling thread for a game that is an object.
import type { Plan } from '../sim/plan/plan.js';
import type { Batch } from '../sim/results/columns.js';
import { Audit } from '../workers/audit.js';
import { warnOnce, withDiceWarning } from '../workers/dice-warning.js';
import { playerOf } from '../workers/plan-player.js';
import { type Pool, withPool } from '../workers/pool.js';
import type { SimulateOptions } from './options.js';

const GAMES_IN_A_BATCH = 10_000;
/** The process is the caller's. */
const NO_V8_FLAGS: readonly string[] = [];

export function withPlayers<T>(
  { game, workers, strict = false }: SimulateOptions,
  work: (pool: Pool) => Promise<T>,
): Promise<T> {
  return typeof game === 'object' ? work(here(strict)) : withPool({ workers, strict, v8Flags: NO_V8_FLAGS }, work);
}

/** Stands in for a pool, since functions cannot be sent to another thread. */
export function here(strict = false): Pool {
  const call = async (name: string, task: object): Promise<unknown> =>
    name === 'solveTask'
      ? (await import('../workers/solve-task.js')).solveTask(task as never)
      : (await import('../workers/learning-task.js')).learningTask(task as never);
  return { workers: 1, ownThreads: 1, call, play: (plan: Plan) => playHere(plan, strict) } as Pool;
}

async function* playHere(plan: Plan, strict: boolean): AsyncGenerator<Batch> {
  const player = await playerOf(plan);
  const audit = new Audit(plan.versions.plugins ?? []);
  for (let first = 0; first < plan.games; first += GAMES_IN_A_BATCH) {
    const [count, start] = [Math.min(GAMES_IN_A_BATCH, plan.games - first), performance.now()];
    const play = (): { batch: Batch } => ({ batch: player.play(first, count, strict ? 'all' : 'sample') });
    const { batch, warning } = withDiceWarning(player, undefined, play);
    warnOnce(plan, warning);
    audit.observe(count, performance.now() - start);
    const again = audit.take(count);
    const playAgain = async (): Promise<Batch> => player.play(first + count - again, again, strict ? 'all' : 'none');
    if (again > 0) await audit.compare(batch, playAgain());
    yield batch;
  }
}
