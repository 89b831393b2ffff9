import { randomUUID } from 'node:crypto';
import { InputError, messageOf } from '../../sim/engine/errors.js';
import type { Plan } from '../../sim/plan/plan.js';
import { listRuns } from '../../sim/store/runs.js';
import { Refusal } from './errors.js';
import { LIMITS } from './limits.js';
import { TaskRunner } from './task-runner.js';

const ENDED_JOBS_KEPT = 20;
const BUSY = `${LIMITS.runsAtOnce} runs are going already; wait for one to finish, or cancel it`;

/** Some plans being played, one after another. */
export interface Job {
  readonly id: string;
  readonly title: string;
  readonly noun: readonly [string, string];
  readonly games: number;
  played: number;
  status: 'playing' | 'done' | 'cancelled' | 'failed';
  /** The run of each plan so far. */
  readonly runs: string[];
  error: string | null;
}

export interface Step {
  readonly plan: Plan;
  readonly name?: string | undefined;
  /** Whether a stored run of the very same plan will do. */
  readonly reuse?: boolean;
}

/** The runs that pages have started. */
export class Jobs {
  private readonly runner = new TaskRunner({ atOnce: LIMITS.runsAtOnce, whenBusy: BUSY });
  private readonly entries = new Map<string, { job: Job; stopper: AbortController; ended: Promise<void> }>();

  constructor(private readonly data: string) {}

  /** Oldest first. */
  list(): Job[] {
    return [...this.entries.values()].map(({ job }) => job);
  }

  start(steps: readonly Step[]): Job {
    const ended = this.list().filter(({ status }) => status !== 'playing');
    if (this.entries.size - ended.length >= LIMITS.runsAtOnce) throw new Refusal(429, BUSY);
    for (const { id } of ended.slice(0, -ENDED_JOBS_KEPT)) this.entries.delete(id);

    const [{ description, mode }] = steps.map(({ plan }) => plan);
    const job: Job = {
      id: randomUUID(),
      title: `${description.title} ${mode}`,
      noun: description.noun,
      games: steps.reduce((total, { plan }) => total + plan.games, 0),
      played: 0,
      status: 'playing',
      runs: [],
      error: null,
    };
    const stopper = new AbortController();
    this.entries.set(job.id, { job, stopper, ended: this.play(job, steps, stopper.signal) });
    return job;
  }

  /** Stops a job, keeping the games played so far. */
  async cancel(id: string): Promise<Job> {
    const entry = this.entries.get(id);
    if (entry === undefined) throw new InputError(`there is no job ${JSON.stringify(id)}`);
    entry.stopper.abort();
    await entry.ended;
    return entry.job;
  }

  async close(): Promise<void> {
    await Promise.all([...this.entries.keys()].map((id) => this.cancel(id)));
    this.runner.close();
  }

  private async play(job: Job, steps: readonly Step[], stop: AbortSignal): Promise<void> {
    try {
      for (const { plan, name, reuse } of steps) {
        if (stop.aborted) break;
        const earlier = job.played;
        const onProgress = (played: number): void => {
          job.played = earlier + played;
        };
        const stored = reuse ? this.storedRunOf(plan) : undefined;
        if (stored !== undefined) onProgress(plan.games);
        job.runs.push(stored ?? (await this.runner.run('play', [plan, this.data, name], { stop, onProgress })));
      }
      job.status = job.played === job.games ? 'done' : 'cancelled';
    } catch (error) {
      job.status = 'failed';
      job.error = messageOf(error);
    }
  }

  private storedRunOf(plan: Plan): string | undefined {
    const wanted = JSON.stringify(plan);
    const runs = listRuns(this.data);
    return runs.findLast((run) => 'manifest' in run && run.complete && JSON.stringify(run.manifest.plan) === wanted)
      ?.id;
  }
}
