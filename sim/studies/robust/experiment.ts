import { GameFailure } from '../../../workers/play-batch.js';
import { RunError } from '../../base/errors.js';
import type { Plan } from '../../plan/plan.js';
import { scheduleOf } from '../../plan/schedule.js';
import { outcomeSeries, SCORE, UNFINISHED_SHARE } from '../../reports/changes/series.js';
import { SeriesTotals } from '../../reports/changes/totals.js';
import { type Batch, joinBatches } from '../../results/columns.js';
import { onFreshSeed, refusalOf } from '../plans.js';
import { NothingEnds, type Session } from '../session.js';
import { type Claim, type ClaimStatus, claimsFrom, figureOf, judge } from './claims.js';
import type { ReadingScore, TriedReading } from './findings.js';
import type { PlannedReading, Reading, SkippedReading } from './readings.js';

/** The shares of a plan's games after which claims are judged. Play goes on only while one of them is open. */
const LOOKS = [1 / 16, 1 / 4, 1];
/** A reading is first played for this share of the games, within these bounds, to see whether it changes any. */
const PROBE = { share: 1 / 100, fewest: 300, most: 2000 };

/** One reading's games so far. */
class ReadingGames {
  readonly ledger: SeriesTotals;

  constructor(
    readonly plan: Plan,
    private readonly session: Session,
  ) {
    this.ledger = new SeriesTotals(plan, outcomeSeries(plan));
  }

  /** Plays the first games, and gives them. */
  async probe(): Promise<Batch> {
    const batches: Batch[] = [];
    for await (const batch of this.session.batches(this.plan, 0, probeGames(this.plan))) {
      this.ledger.add(batch);
      batches.push(batch);
    }
    return joinBatches(batches);
  }

  scores(): ReadingScore[] {
    return this.ledger.field.map((place) => {
      const { label } = this.plan.entrants[place];
      const { value: score, low, high } = figureOf(this.ledger, { name: SCORE, place, label });
      return { label, score, low, high };
    });
  }

  get mostlyUnfinished(): boolean {
    return 2 * this.ledger.moments(UNFINISHED_SHARE).sum > this.ledger.games;
  }

  /** The first clear outcome of each claim stands. */
  async judge(claims: readonly Claim[]): Promise<ClaimStatus[]> {
    const { cycle } = scheduleOf(this.plan);
    let outcomes = claims.map((): ClaimStatus => 'open');
    for (const share of LOOKS) {
      if (!outcomes.includes('open')) break;
      const games = Math.min(this.plan.games, Math.ceil((share * this.plan.games) / cycle) * cycle);
      await this.session.extendLedger(this.ledger, Math.max(games, this.ledger.games));
      outcomes = outcomes.map((old, place) => (old === 'open' ? judge(claims[place], this.ledger, LOOKS.length) : old));
    }
    return outcomes;
  }
}

export function probeGames({ games }: Plan): number {
  return Math.min(games, PROBE.most, Math.max(PROBE.fewest, Math.ceil(PROBE.share * games)));
}

function sameGames(one: Batch, other: Batch): boolean {
  const names = new Set([one, other].flatMap(({ columns }) => Object.keys(columns)));
  return [...names].every((name) => one.columns[name]?.every((value, row) => value === other.columns[name]?.[row]));
}

/** A designer's game may break under rules that its schema allows. That is no reason to give up the other readings. */
async function unlessBroken<T>(work: () => Promise<T>, { signal }: Session): Promise<T | { reason: string }> {
  try {
    return await work();
  } catch (error) {
    signal.throwIfAborted();
    if (error instanceof NothingEnds) return { reason: error.reason };
    return {
      reason: error instanceof RunError && error.cause instanceof GameFailure ? error.cause.message : refusalOf(error),
    };
  }
}

/** A bare reading is one that changed no game. */
export type Tried = Reading | SkippedReading | TriedReading;

/** Claims come from the plan's own seed. All readings then share a fresh one, so that no claim is judged on its own luck. */
export class Experiment {
  private constructor(
    readonly claims: readonly Claim[],
    /** The rules as given, on the fresh seed. */
    readonly given: ReadingGames,
    readonly outcomes: readonly ClaimStatus[],
    private readonly usualGames: Batch,
    private readonly session: Session,
  ) {}

  static async begin(plan: Plan, session: Session): Promise<Experiment> {
    const claims = claimsFrom(await session.extendLedger(new ReadingGames(plan, session).ledger));
    const given = new ReadingGames(onFreshSeed(plan), session);
    const usualGames = await given.probe();
    const outcomes = await given.judge(claims);
    await session.extendLedger(given.ledger);
    return new Experiment(claims, given, outcomes, usualGames, session);
  }

  /** `more` is how many readings will follow these. */
  tryOut(readings: readonly PlannedReading[], more: number): Promise<Tried[]> {
    const { session } = this;
    const start = session.played;
    let done = 0;
    return session.map(readings, async ({ plan, ...reading }) => {
      const result = await unlessBroken(() => this.resultOf(new ReadingGames(onFreshSeed(plan), session)), session);
      done++;
      session.expect(Math.round(((readings.length + more - done) * (session.played - start)) / done));
      return { ...reading, ...result };
    });
  }

  private async resultOf(trial: ReadingGames): Promise<object> {
    if (sameGames(await trial.probe(), this.usualGames)) return {};
    if (trial.mostlyUnfinished && !this.given.mostlyUnfinished) {
      return { reason: `most ${trial.plan.description.noun[1]} did not finish` };
    }
    const outcomes = await trial.judge(this.claims);
    return { games: trial.ledger.games, outcomes, entrants: trial.scores() } satisfies Omit<
      TriedReading,
      keyof Reading
    >;
  }
}
