import { randomUUID } from 'node:crypto';
import { InputError, messageOf } from '../../sim/base/errors.js';
import type { KeptRequest, Plan } from '../../sim/plan/plan.js';
import { withRecording } from '../../sim/plan/recording.js';
import { listRuns } from '../../sim/store/runs.js';
import { Refusal } from './errors.js';
import { LIMITS } from './limits.js';
import { type ResultOf, TaskRunner } from './task-runner.js';
import type { Tasks } from './tasks/index.js';

const ENDED_JOBS_KEPT = 20;
const BUSY = `${LIMITS.runsAtOnce} runs are going already; wait for one to finish, or cancel it`;

/** Work that takes long: plans being played, a solving, a study or a training. */
export interface Job {
  readonly id: string;
  readonly title: string;
  readonly noun: readonly [string, string];
  /** Counted in `noun`. A solving has 0 until its first matchup is done. */
  games: number;
  /** Only for a run to a precision. Its `games` are then the latest guess. */
  readonly precision?: number | undefined;
  /** For a search, whose `games` are only the most that it may play. */
  readonly mayEndSooner?: boolean;
  played: number;
  status: 'playing' | 'done' | 'cancelled' | 'failed';
  /** The run of each plan so far. */
  readonly runs: string[];
  /** Only for a study: its id, once it is stored. */
  study?: string | null;
  /** The view that shows its result, once it is done. */
  address: string | null;
  error: string | null;
}

type Heading = Pick<Job, 'title' | 'noun'> &
  Partial<Pick<Job, 'games' | 'precision' | 'mayEndSooner' | 'study' | 'address'>>;

/** Does a task for a job, until the job is cancelled. Without `onProgress`, the task's progress is the job's. */
type Perform = <Name extends keyof Tasks>(
  task: Name,
  args: Parameters<Tasks[Name]>,
  onProgress?: (done: number, total: number | undefined) => void,
) => Promise<ResultOf<Name>>;

export interface Step {
  readonly plan: Plan;
  readonly request: KeptRequest | undefined;
  readonly name?: string | undefined;
  /** Whether a stored run of the very same plan will do. */
  readonly reuse?: boolean;
}

/** The jobs that pages have started. */
export class Jobs {
  private readonly runner = new TaskRunner({ atOnce: LIMITS.runsAtOnce, whenBusy: BUSY });
  private readonly entries = new Map<string, { job: Job; stopper: AbortController; ended: Promise<void> }>();

  constructor(private readonly data: string) {}

  /** Oldest first. */
  list(): Job[] {
    return [...this.entries.values()].map(({ job }) => job);
  }

  /** Plays some plans, one after another. `addressOf` says where their runs are shown. */
  start(steps: readonly Step[], addressOf: (runs: readonly string[]) => string): Job {
    const [{ description, mode, precision }] = steps.map(({ plan }) => plan);
    const games = steps.reduce((total, { plan }) => total + plan.games, 0);
    const heading = { title: `${description.title} ${mode}`, noun: description.noun, games, precision };
    return this.begin(heading, async (job, perform, stop) => {
      const finished = await this.play(job, steps, perform, stop);
      if (finished) job.address = addressOf(job.runs);
      return finished;
    });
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

  /** `work` says whether it got to the end. */
  begin(heading: Heading, work: (job: Job, perform: Perform, stop: AbortSignal) => Promise<boolean>): Job {
    const over = this.list().filter(({ status }) => status !== 'playing');
    if (this.entries.size - over.length >= LIMITS.runsAtOnce) throw new Refusal(429, BUSY);
    for (const { id } of over.slice(0, -ENDED_JOBS_KEPT)) this.entries.delete(id);

    const job: Job = {
      id: randomUUID(),
      games: 0,
      address: null,
      ...heading,
      played: 0,
      status: 'playing',
      runs: [],
      error: null,
    };
    const stopper = new AbortController();
    const count = (played: number, games = job.games): unknown => Object.assign(job, { played, games });
    const perform: Perform = (task, args, onProgress = count) =>
      this.runner.run(task, args, { stop: stopper.signal, onProgress });
    const ended = work(job, perform, stopper.signal).then(
      (finished) => {
        job.status = finished ? 'done' : 'cancelled';
      },
      (error: unknown) => {
        job.status = 'failed';
        job.error = messageOf(error);
      },
    );
    this.entries.set(job.id, { job, stopper, ended });
    return job;
  }

  private async play(job: Job, steps: readonly Step[], perform: Perform, stop: AbortSignal): Promise<boolean> {
    for (const { plan, reuse, ...kept } of steps) {
      if (stop.aborted) break;
      const earlier = job.played;
      const others = job.games - plan.games;
      const onProgress = (played: number, expected = plan.games): void => {
        job.played = earlier + played;
        job.games = others + expected;
      };
      const stored = reuse ? this.storedRunOf(plan) : undefined;
      if (stored !== undefined) onProgress(plan.games);
      job.runs.push(stored ?? (await perform('play', [plan, { ...kept, data: this.data }], onProgress)));
    }
    return job.played === job.games;
  }

  private storedRunOf(plan: Plan): string | undefined {
    const wanted = JSON.stringify(withRecording(plan));
    const runs = listRuns(this.data);
    return runs.findLast((run) => 'manifest' in run && run.complete && JSON.stringify(run.manifest.plan) === wanted)
      ?.id;
  }
}
