import { setMaxListeners } from 'node:events';
import { learnAhead, needsNetworks } from '../../workers/learn-ahead.js';
import type { LearningOptions } from '../../workers/learning.js';
import { GameFailure } from '../../workers/play-batch.js';
import type { Pool } from '../../workers/pool.js';
import { solveAhead } from '../../workers/solve-all.js';
import type { SurveyTask } from '../../workers/survey-task.js';
import { rowChange } from '../base/card-lists.js';
import { RunError } from '../base/errors.js';
import type { Plan } from '../plan/plan.js';
import type { SeriesTotals } from '../reports/changes/totals.js';
import {
  couldBeSlow,
  firstUnfinished,
  limitInWords,
  noneEnds,
  TRIAL_GAMES,
  trialGames,
  warningOfSilence,
} from '../reports/endless.js';
import { counted } from '../reports/format.js';
import { sliceOf } from '../reports/stopping.js';
import type { Tally } from '../reports/tally.js';
import type { Batch } from '../results/columns.js';
import { askingWorths, type WorthAsked } from '../worth/asking.js';
import { type Survey, surveyOptions } from '../worth/survey.js';

/** While one plan's last batches are played, the next ones' are queued. Workers keep twice as many plans compiled. */
const PLANS_AT_ONCE = 3;

export interface SessionOptions extends Pick<LearningOptions, 'onLearning'> {
  /** The data folder, for the caches of the solver and the learner. */
  readonly data?: string | undefined;
  /** Stops the work by throwing its reason. */
  readonly signal?: AbortSignal | undefined;
  onProgress?(played: number, expected: number): void;
  /** For while exact figures are worked out, which plays no games. */
  onSolving?(solved: number, total: number): void;
  /** For what should not wait until the result, and is no part of it. */
  onWarning?(warning: string): void;
}

/** The games of one study: many plans on one pool, under one count of progress. */
export class Session {
  played = 0;
  private expected = 0;
  private readonly warnedOf = new Set<'silence' | 'unfinished'>();
  private readonly failed = new AbortController();
  /** By the number of seats: the plan whose `learned` players serve for all that have none of their own. */
  private readonly teachers = new Map<number, Promise<Plan>>();
  readonly signal: AbortSignal;

  constructor(
    readonly pool: Pool,
    readonly options: SessionOptions = {},
  ) {
    this.signal = AbortSignal.any([this.failed.signal, ...(options.signal ? [options.signal] : [])]);
    // Every task that is being solved listens.
    setMaxListeners(0, this.signal);
  }

  /** Says how many games are still to come. It may be said again whenever the guess improves. */
  expect(games: number): void {
    this.expected = this.played + games;
    this.report();
  }

  /** The plan with `learned` trained for its own rules and field, starting from the players of `from`. */
  adapted(plan: Plan, from?: Plan): Promise<Plan> {
    const { data, onLearning } = this.options;
    return learnAhead(plan, this.pool, { data, signal: this.signal, onLearning }, from);
  }

  /** Each plan with players who have adapted to it, from those of the plan before. */
  async adaptedInTurn(plans: readonly Plan[]): Promise<Plan[]> {
    const adapted: Plan[] = [];
    for (const plan of plans) adapted.push(await this.adapted(plan, adapted.at(-1)));
    return adapted;
  }

  /** Trains `learned` on this plan, for use in any later one with as many seats. It gives the plan as it is then played. */
  learnOn(plan: Plan): Promise<Plan> {
    const learning = this.adapted(plan);
    this.teachers.set(plan.seats, learning);
    return learning;
  }

  /** The plan's options, and how they are used. */
  async survey(plan: Plan, only?: Partial<SurveyTask>): Promise<Survey> {
    return surveyOptions(await this.withPlayers(plan), this.pool, { ...this.options, signal: this.signal }, only);
  }

  /** The plans, each measuring the worths that are asked for; and any reasons to doubt those. */
  async askingWorths(
    plans: readonly Plan[],
    asked: readonly WorthAsked[],
  ): Promise<{ plans: Plan[]; warnings: string[] }> {
    if (asked.length === 0) return { plans: [...plans], warnings: [] };
    return askingWorths(await this.map(plans, async (plan) => [plan, await this.survey(plan)] as const), asked);
  }

  private async withPlayers(plan: Plan): Promise<Plan> {
    if (!(await needsNetworks(plan))) return plan;
    const { learned } = await (this.teachers.get(plan.seats) ?? this.learnOn(plan));
    return this.adapted({ ...plan, learned: { ...learned, ...plan.learned } });
  }

  /** Some of a plan's games, in order, `to` not included. It throws `NothingEnds` if the plan's first games do not. */
  async *batches(given: Plan, from = 0, to = given.games): AsyncGenerator<Batch> {
    const { signal } = this;
    const plan = await this.withPlayers(given);
    try {
      await solveAhead(plan, this.pool, { data: this.options.data, signal });
      const played = this.watched(this.pool.play(plan, { from, to, signal }), plan);
      for await (const batch of from === 0 ? unlessNothingEnds(played, plan, to) : played) {
        this.played += batch.count;
        this.report();
        yield batch;
      }
    } catch (error) {
      signal.throwIfAborted();
      if (!(error instanceof GameFailure)) throw error;
      throw new RunError(`${error.message} (${circumstances(plan)})`, { cause: error });
    }
    signal.throwIfAborted();
  }

  /** Plays on from where a tally, or some totals, stand until they have `games` games. */
  async extend<Counts extends Tally | SeriesTotals>(counts: Counts, games = counts.plan.games): Promise<Counts> {
    for await (const batch of this.batches(counts.plan, counts.games, games)) counts.add(batch);
    return counts;
  }

  /** Works on a few items at a time, so that no worker waits between plans. Results are in the order of the items. */
  async map<Item, Result>(
    items: readonly Item[],
    work: (item: Item, place: number) => Promise<Result>,
  ): Promise<Result[]> {
    const results: Result[] = [];
    const waiting = items.entries();
    const lane = async (): Promise<void> => {
      for (const [place, item] of waiting) {
        this.signal.throwIfAborted();
        results[place] = await work(item, place);
      }
    };
    // The first failure stops the other lanes, and with them the session.
    const stop = (error: unknown): void => this.failed.abort(error);
    await Promise.all(Array.from({ length: PLANS_AT_ONCE }, () => lane().catch(stop)));
    this.signal.throwIfAborted();
    return results;
  }

  /** Each unfinished game takes the whole step limit, so a long study warns of the first. */
  private async *watched(batches: AsyncIterable<Batch>, plan: Plan): AsyncGenerator<Batch> {
    if (!couldBeSlow(plan, Math.max(this.expected, plan.games))) return yield* batches;
    const onSilence = (warning: string): void => {
      // A plan may only be waiting behind others.
      if (this.played === 0) this.warnOnce('silence', warning);
    };
    for await (const batch of warningOfSilence(batches, plan, onSilence)) {
      const game = firstUnfinished(batch);
      if (game !== undefined) {
        const fate = `${plan.description.noun[0]} ${game} passed ${limitInWords(plan)} unfinished`;
        this.warnOnce('unfinished', `${circumstances(plan)}, ${fate}; many more would make this a slow study`);
      }
      yield batch;
    }
  }

  private warnOnce(cause: 'silence' | 'unfinished', warning: string): void {
    if (!this.warnedOf.has(cause)) this.options.onWarning?.(warning);
    this.warnedOf.add(cause);
  }

  private report(): void {
    this.options.onProgress?.(this.played, Math.max(this.expected, this.played));
  }
}

/** A plan was given up, because its first games were all unfinished. */
export class NothingEnds extends RunError {
  constructor(
    readonly reason: string,
    plan: Plan,
  ) {
    super(`${circumstances(plan)}, ${reason}; check that they can end`);
  }
}

/** Why a plan was given up, for a study that can do without it. Any other failure is thrown on. */
export function whyGivenUp(error: unknown): string {
  if (error instanceof NothingEnds) return error.reason;
  throw error;
}

/** Passes on the batches of a plan's first `games`, or gives it up at a game that does not depend on their sizes. */
async function* unlessNothingEnds(batches: AsyncIterable<Batch>, plan: Plan, games: number): AsyncGenerator<Batch> {
  const trial = Math.min(trialGames(plan), games);
  let hopeless = trial >= TRIAL_GAMES.fewest;
  for await (const batch of batches) {
    hopeless &&= noneEnds(batch, trial - batch.first);
    if (hopeless && batch.first + batch.count >= trial) {
      yield sliceOf(batch, batch.first, trial);
      const played = counted(trial, plan.description.noun);
      throw new NothingEnds(`none of the first ${played} ended within ${limitInWords(plan)}`, plan);
    }
    yield batch;
  }
}

/** A study stores no games, so a failure says what `sim run` needs to play that one again. */
function circumstances({ seed, ruleChanges }: Plan): string {
  const set = ruleChanges.flatMap((change) => {
    const { key, to } = change;
    if (rowChange(change) === 'reordered') return `${key} reordered`;
    return to === undefined && rowChange(change) === undefined ? [] : `${key}=${JSON.stringify(to ?? null)}`;
  });
  return `with seed ${seed}${set.length === 0 ? '' : ` and ${set.join(', ')}`}`;
}

/**
 * Plays on until the widest 95% interval is within ± `precision`. `playTo` gives that half-width once it has played so
 * many games. Looks at which the interval could hardly be narrow enough are passed over, since each empties the pool.
 */
export async function playUntilPrecise(
  looks: readonly number[],
  precision: number,
  playTo: (games: number) => Promise<number>,
): Promise<void> {
  const last = looks[looks.length - 1];
  for (let games = looks[0]; ; ) {
    const [played, halfWidth] = [games, await playTo(games)];
    if (halfWidth <= precision || played === last) return;
    games = looks.find((look) => look > played && look >= played * (halfWidth / precision) ** 2) ?? last;
  }
}
