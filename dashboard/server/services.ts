import { LRUCache } from 'lru-cache';
import type { ExactOdds } from '../../sim/runs/exact-odds.js';
import { findRun, type StoredRun } from '../../sim/store/runs.js';
import { ROOMY_HEAP } from '../../workers/v8-flags.js';
import { Jobs } from './jobs.js';
import { LIMITS } from './limits.js';
import type { Registered } from './registered.js';
import { type ResultOf, TaskRunner } from './task-runner.js';
import type { Tasks } from './tasks/index.js';

const ANSWERS_KEPT = 100;
const SOLUTIONS_KEPT = 20;

/** Time for a query's process to start, and for DuckDB to give up of its own accord. */
const QUERY_GRACE_SECONDS = 3;

/** What routes work with. */
export class Services {
  readonly jobs: Jobs;
  /** Exact odds, by the JSON of a plan without its dice. */
  readonly solutions = new LRUCache<string, ExactOdds>({ max: SOLUTIONS_KEPT });
  /** They are promises, so that those who ask at once share the work. */
  private readonly answers = new LRUCache<string, Promise<unknown>>({ max: ANSWERS_KEPT });
  /** The Balance view asks two things at once, so two processes stand ready. */
  private readonly analyses = new TaskRunner({
    atOnce: LIMITS.analysesAtOnce,
    waiting: LIMITS.analysesWaiting,
    whenBusy: 'the dashboard has too much to do; try again in a moment',
    kept: 2,
    nodeFlags: [ROOMY_HEAP],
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

  /** Work on stored runs, remembered unless it fails. A run lists its parts, so one that has grown is asked afresh. */
  analyse<Name extends keyof Tasks>(task: Name, ...args: Parameters<Tasks[Name]>): Promise<ResultOf<Name>> {
    const key = JSON.stringify([task, args]);
    const answer = this.answers.get(key) ?? this.analyses.run(task, args);
    this.answers.set(key, answer);
    answer.catch(() => this.answers.delete(key));
    return answer as Promise<ResultOf<Name>>;
  }

  /** Work that runs a game's code on a page's input, and so might never end. */
  consultGame<Name extends keyof Tasks>(task: Name, ...args: Parameters<Tasks[Name]>): Promise<ResultOf<Name>> {
    return this.analyses.run(task, args, { seconds: LIMITS.gameCodeSeconds });
  }

  /**
   * A designer's own SQL, in a process of its own. `size` bounds the answer, and `patience` multiplies the time
   * allowed.
   */
  query<Name extends 'guardedQuery' | 'guardedCsv'>(
    task: Name,
    { runs, sql }: { runs: readonly StoredRun[]; sql: string },
    { patience = 1, ...size }: { rows: number; characters: number; patience?: number },
    abandon: AbortSignal,
  ): Promise<ResultOf<Name>> {
    const limits = { ...size, megabytes: LIMITS.query.megabytes, seconds: patience * this.querySeconds };
    const args = [runs, sql, limits] as Parameters<Tasks[Name]>;
    return this.queries.run(task, args, { seconds: limits.seconds + QUERY_GRACE_SECONDS, abandon });
  }

  async close(): Promise<void> {
    this.analyses.close();
    this.queries.close();
    await this.jobs.close();
  }
}
