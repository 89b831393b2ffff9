import { InputError } from '../sim/base/errors.js';
import { parsePrecision } from '../sim/base/numbers.js';
import { makePlan } from '../sim/plan/make-plan.js';
import { withPrecision } from '../sim/plan/precision.js';
import { withRecording } from '../sim/plan/recording.js';
import { withAttention } from '../sim/reports/attention/attention.js';
import { withResults } from '../sim/reports/report.js';
import { untilPrecise } from '../sim/reports/stopping.js';
import { Tally } from '../sim/reports/tally.js';
import { learnAhead } from '../workers/learn-ahead.js';
import { requestFrom, type SimulateOptions, type Simulation } from './options.js';
import { withPlayers } from './players.js';

export async function simulate(options: SimulateOptions): Promise<Simulation> {
  const plan = withPrecision(await makePlan(requestFrom('simulate', options)), precisionOf(options));
  const tally = await withPlayers(options, async (pool) => {
    const counted = new Tally(withRecording(await learnAhead(plan, pool, {})));
    for await (const batch of untilPrecise(pool.play(counted.plan), counted)) counted.add(batch);
    return counted;
  });
  return withAttention(withResults({ game: plan.game, mode: plan.mode, seed: plan.seed }, tally));
}

function precisionOf({ precision, games }: SimulateOptions): number | undefined {
  if (precision === undefined) return undefined;
  if (games !== undefined) throw new InputError('simulate: give either games or precision, not both');
  return parsePrecision('simulate: precision', String(precision));
}
