import { InputError } from '../../sim/base/errors.js';
import type { Plan } from '../../sim/plan/plan.js';
import { placeOf } from '../../sim/reports/filter.js';
import type { QueryAnswer } from '../../sim/reports/guarded-query.js';
import type { ExactOdds } from '../../sim/runs/exact-odds.js';
import { findRun, type StoredRun } from '../../sim/store/runs.js';
import { Jobs } from './jobs.js';
import { LIMITS } from './limits.js';
import type { Registered } from './registered.js';
import { type ResultOf, TaskRunner } from './task-runner.js';
import type { Tasks } from './tasks.js';

const MOST_KEPT = 100;

/** The answers most lately asked for. Those who ask at once share the work, and a failure is not kept. */
class Cache {
  private readonly answers = new Map<string, Promise<unknown>>();

  get<T>(key: string, work: () => Promise<T>): Promise<T> {
    const answer = this.answers.get(key) ?? work();
    this.answers.delete(key);
    this.answers.set(key, answer);
    answer.catch(() => this.answers.delete(key));
    const [oldest] = this.answers.keys();
    if (this.answers.size > MOST_KEPT) this.answers.delete(oldest);
    return answer as Promise<T>;
  }
}

const SOLUTIONS_KEPT = 20;

/** A run's plan, or just one matchup of it. The solver charts the first matchup of whatever it is given. */
export function planOfMatchup(plan: Plan, labels: readonly string[] | undefined): Plan {
  if (labels === undefined) return plan;
  const places = new Set(labels.map((label) => placeOf(plan, label)));
  const entrants = plan.entrants.filter((_, place) => places.has(place));
  const opponents = entrants.filter(({ against }) => against).length;
  if (entrants.length !== plan.seats || opponents !== +plan.entrants.some(({ against }) => against)) {
    throw new InputError(`${labels.join(' against ')} is not a matchup of this run`);
  }
  return { ...plan, entrants };
}

const keyOf = ({ games: _games, seed: _seed, ...plan }: Plan): string => JSON.stringify(plan);

/** The exact odds most lately worked out. Runs that differ only in their dice share them. */
class Solutions {
  private readonly known = new Map<string, ExactOdds>();

  of(plan: Plan): ExactOdds | null {
    return this.known.get(keyOf(plan)) ?? null;
  }

  keep(plan: Plan, odds: ExactOdds): void {
    this.known.set(keyOf(plan), odds);
    const [oldest] = this.known.keys();
    if (this.known.size > SOLUTIONS_KEPT) this.known.delete(oldest);
  }
}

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
