import type { QueryAnswer } from '../../sim/analysis/guarded-query.js';
import { findRun, type StoredRun } from '../../sim/store/runs.js';
import { Cache } from './cache.js';
import { Jobs } from './jobs.js';
import { LIMITS } from './limits.js';
import type { Registered } from './registered.js';
import { Solutions } from './solutions.js';
import { type ResultOf, TaskRunner } from './task-runner.js';
import type { Tasks } from './tasks.js';

/** Time for a query's process to start, and for DuckDB to give up of its own accord. */
const QUERY_GRACE_SECONDS = 3;

/** What routes work with. */
export class Services {
  readonly jobs: Jobs;
  readonly solutions = new Solutions();
  private readonly cache = new Cache();
  /** The Balance view asks two things at once, so two processes stand ready. */
  private readonly analysts = new TaskRunner({
    atOnce: LIMITS.analysesAtOnce,
    waiting: LIMITS.analysesWaiting,
    whenBusy: 'the dashboard has too much to do; try again in a moment',
    kept: 2,
  });
  private readonly queries = new TaskRunner({
    atOnce: LIMITS.queriesAtOnce,
    whenBusy: `${LIMITS.queriesAtOnce} queries are going already; wait for one to finish`,
    spare: true,
    megabytes: LIMITS.queryProcessMegabytes,
  });

  constructor(
    readonly data: string,
    readonly registered: Registered,
    private readonly querySeconds: number,
  ) {
    this.jobs = new Jobs(data);
  }

  /** Looked for afresh among the folder's runs, never by path. Default: the latest. */
  run(reference: string | undefined): StoredRun {
    return findRun(this.data, reference);
  }

  /** A run whose game's code may be loaded. */
  playableRun(reference: string | undefined): StoredRun {
    const run = this.run(reference);
    this.registered.checkPlan(run.manifest.plan);
    return run;
  }

  /** Work on stored runs, remembered. A run among the arguments lists its parts, so one that has grown is a new question. */
  analyse<Name extends keyof Tasks>(task: Name, ...args: Parameters<Tasks[Name]>): Promise<ResultOf<Name>> {
    return this.cache.get(JSON.stringify([task, args]), () => this.analysts.run(task, args));
  }

  /** Work that runs a game's code on a page's input, and so might never end. */
  consultGame<Name extends keyof Tasks>(task: Name, ...args: Parameters<Tasks[Name]>): Promise<ResultOf<Name>> {
    return this.analysts.run(task, args, { seconds: LIMITS.gameCodeSeconds });
  }

  query(runs: readonly StoredRun[], sql: string, abandon: AbortSignal): Promise<QueryAnswer> {
    const limits = { ...LIMITS.query, seconds: this.querySeconds };
    return this.queries.run('guardedQuery', [runs, sql, limits], {
      seconds: limits.seconds + QUERY_GRACE_SECONDS,
      abandon,
    });
  }

  async close(): Promise<void> {
    this.analysts.close();
    this.queries.close();
    await this.jobs.close();
  }
}
