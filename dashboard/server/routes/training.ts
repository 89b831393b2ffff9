// Learned play: training a player on a run's game, and playing the run again with it.
import * as z from 'zod';
import { InputError, orRefusal } from '../../../sim/base/errors.js';
import { titleOf } from '../../../sim/reports/format.js';
import { EFFORT } from '../../../strategies/generic.js';
import { href } from '../../address.js';
import type { Job } from '../jobs.js';
import { LIMITS } from '../limits.js';
import type { Services } from '../services.js';
import { route, run } from './route.js';

/** Times the usual practice. */
const MOST_EFFORT = 4;
const EFFORTS = `it must be a number from ${EFFORT.min} to ${MOST_EFFORT}`;

const regimeOfRun = z.strictObject({
  run,
  effort: z.number(EFFORTS).min(EFFORT.min, EFFORTS).max(MOST_EFFORT, EFFORTS).default(EFFORT.default),
  unaided: z.boolean().default(false),
});

type Asked = z.output<typeof regimeOfRun>;

function startTraining({ run, ...regime }: Asked, services: Services): Job {
  const { id, manifest } = services.playableRun(run);
  const { plan } = manifest;
  const address = href('/training', { run: id, effort: regime.effort, unaided: regime.unaided ? 'yes' : 'no' });
  const going = services.jobs.list().find((job) => job.status === 'playing' && job.address === address);
  if (going !== undefined) return going;
  const title = `Learning ${titleOf(plan.description.title, plan.mode)}`;
  return services.jobs.begin({ title, noun: ['step', 'steps'], address }, async (job, perform) => {
    const isDone = (await perform('train', [plan, regime, services.data])) === true;
    if (isDone) job.played = job.games;
    return isDone;
  });
}

async function startRematch({ run, ...regime }: Asked, services: Services): Promise<Job> {
  const { id, manifest, games: stored } = services.playableRun(run);
  const games = Math.min(LIMITS.games, stored || manifest.plan.games);
  const { before, after } = await services.consultGame('rematch', manifest.plan, games, regime, services.data);
  const step = (plan: typeof after, players: string) => {
    const name = manifest.name === undefined ? players : `${manifest.name}, ${players}`;
    return { plan, request: undefined, name, reuse: true };
  };
  const steps = [...(before ? [step(before, 'default play')] : []), step(after, 'learned play')];
  return services.jobs.start(steps, (runs) => {
    const [before, after] = [id, ...runs].slice(-2);
    return href('/compare', { run: after, before, after });
  });
}

export const TRAINING = {
  reads: {
    training: route(z.strictObject({ run }), async (input, services) => {
      const { plan } = services.run(input.run).manifest;
      const refusal = orRefusal(() => services.registered.checkPlan(plan));
      if (refusal instanceof InputError) return { fault: refusal.message };
      const { fault, ...found } = await services.consultGame('trainingsOf', plan, services.data);
      return fault === null ? { fault, ...found } : { fault };
    }),
  },
  actions: {
    train: route(regimeOfRun, startTraining),

    rematch: route(regimeOfRun, startRematch),

    player: route(regimeOfRun, async ({ run, ...regime }, services) => ({
      text: await services.consultGame('playerText', services.playableRun(run).manifest.plan, regime, services.data),
    })),
  },
};
