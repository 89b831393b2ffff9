import { messageOf, RunError } from '../sim/engine/errors.js';
import type { Policies } from '../sim/engine/solver/perfect-play.js';
import { type Batch, layoutOf } from '../sim/plan/columns.js';
import type { Plan } from '../sim/plan/plan.js';
import { bundlesOf } from '../sim/plan/plugins/admitted.js';
import type { Bundle } from '../sim/plan/plugins/plugin.js';
import { Audit } from './audit.js';
import type { Engagement, Played } from './backend.js';
import { BatchSizer } from './batch-sizer.js';
import { Crew } from './crew.js';
import { errorOf, ThreadFailure } from './failures.js';
import type { Reply, Task } from './messages.js';

/** Enough to keep a worker busy while an earlier batch is awaited; memory stays the same however long the run. */
const IN_FLIGHT_PER_WORKER = 3;

/** The threads of this machine. */
export class Threads {
  private readonly players: Crew;
  /** Started when a plan first has plugins. */
  private auditor: Crew | undefined;

  constructor(readonly count: number) {
    this.players = new Crew(count, count + 1, { audits: false });
  }

  engage(plan: Plan, policies: Policies | undefined): Engagement {
    const json = JSON.stringify(plan);
    const bundles = bundlesOf(plan);
    const audit = new Audit(bundles);
    const sizer = new BatchSizer(layoutOf(plan).length, this.count);
    return {
      room: IN_FLIGHT_PER_WORKER * this.count,
      nextCount: (remaining) => sizer.next(remaining),
      play: async (first, count) => {
        const played = await this.playAudited({ plan: json, first, count, policies }, bundles, audit);
        sizer.observe(count, played.milliseconds);
        return played;
      },
      end() {},
    };
  }

  call<Result>(name: string, task: object, bundles: readonly Bundle[]): Promise<Result> {
    return this.players.run<Result>(task, bundles, name);
  }

  async close(): Promise<void> {
    await Promise.all([this.players.close(), this.auditor?.close()]);
  }

  private async playAudited(task: Task, bundles: readonly Bundle[], audit: Audit): Promise<Played> {
    const playing = playOn(this.players, task, bundles);
    const count = audit.take(task.count);
    const again =
      count === 0 ? undefined : this.playAgain({ ...task, first: task.first + task.count - count, count }, bundles);
    // If both fail, the first playing is the one to report.
    again?.catch(() => {});
    const played = await playing;
    if (again !== undefined) await audit.compare(played.batch, again);
    return played;
  }

  private async playAgain(task: Task, bundles: readonly Bundle[]): Promise<Batch> {
    this.auditor ??= new Crew(1, this.count + 1, { audits: true });
    return (await playOn(this.auditor, task, bundles)).batch;
  }
}

async function playOn(crew: Crew, task: Task, bundles: readonly Bundle[]): Promise<Played> {
  const reply = await crew.run<Reply>(task, bundles).catch((error: unknown) => {
    if (error instanceof RunError) throw error;
    const last = task.first + task.count - 1;
    throw new ThreadFailure(`a worker failed in games ${task.first} to ${last}: ${messageOf(error)}`);
  });
  if ('failure' in reply) throw errorOf(reply.failure);
  return reply;
}
