import { InputError } from '../sim/base/errors.js';
import { parsePrecision } from '../sim/base/numbers.js';
import { makePlan } from '../sim/plan/make-plan.js';
import type { Plan } from '../sim/plan/plan.js';
import { withPrecision } from '../sim/plan/precision.js';
import { withResults } from '../sim/reports/report.js';
import { untilPrecise } from '../sim/reports/stopping.js';
import { Tally } from '../sim/reports/tally.js';
import type { Batch } from '../sim/results/columns.js';
import { Audit } from '../workers/audit.js';
import { warnOnce, withDiceWarning } from '../workers/dice-warning.js';
import { playerOf } from '../workers/plan-player.js';
import { withPool } from '../workers/pool.js';
import { requestFrom, type SimulateOptions, type Simulation } from './options.js';

const GAMES_IN_A_BATCH = 10_000;
/** The process is the caller's. */
const NO_V8_FLAGS: readonly string[] = [];

export async function simulate(options: SimulateOptions): Promise<Simulation> {
  const plan = withPrecision(await makePlan(requestFrom('simulate', options)), precisionOf(options));
  const { workers, strict = false } = options;
  const tally = new Tally(plan);
  const count = async (batches: AsyncIterable<Batch>): Promise<void> => {
    for await (const batch of untilPrecise(batches, tally)) tally.add(batch);
  };
  if (typeof options.game === 'object') await count(playHere(plan, strict));
  else await withPool({ workers, strict, v8Flags: NO_V8_FLAGS }, (pool) => count(pool.play(plan)));
  return withResults({ game: plan.game, mode: plan.mode, seed: plan.seed }, tally);
}

function precisionOf({ precision, games }: SimulateOptions): number | undefined {
  if (precision === undefined) return undefined;
  if (games !== undefined) throw new InputError('simulate: give either games or precision, not both');
  return parsePrecision('simulate: precision', String(precision));
}

/** Functions cannot be sent to another thread. */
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
