import { GameFailure } from '../../../../workers/play-batch.js';
import { RunError } from '../../../engine/errors.js';
import { type Batch, joinBatches } from '../../../plan/columns.js';
import type { Plan } from '../../../plan/plan.js';
import { scheduleOf } from '../../../plan/schedule.js';
import { Ledger } from '../../changes/ledger.js';
import { outcomeSeries, SCORE, UNFINISHED_SHARE } from '../../changes/series.js';
import { refusalOf } from '../edited.js';
import { NothingEnds } from '../nothing-ends.js';
import type { Session } from '../session.js';
import { type Claim, figureOf, judge, type Outcome } from './claim.js';
import type { ReadingScore } from './findings.js';

/** The shares of a plan's games after which claims are judged. Play goes on only while one of them is open. */
const LOOKS = [1 / 16, 1 / 4, 1];
/** A reading is first played for this share of the games, within these bounds, to see whether it changes any. */
const PROBE = { share: 1 / 100, fewest: 300, most: 2000 };

/** One reading's games so far. */
export class Trial {
  readonly ledger: Ledger;

  constructor(
    readonly plan: Plan,
    private readonly session: Session,
  ) {
    this.ledger = new Ledger(plan, outcomeSeries(plan));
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
  async judge(claims: readonly Claim[]): Promise<Outcome[]> {
    const { cycle } = scheduleOf(this.plan);
    let outcomes = claims.map((): Outcome => 'open');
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

export function sameGames(one: Batch, other: Batch): boolean {
  const names = new Set([one, other].flatMap(({ columns }) => Object.keys(columns)));
  return [...names].every((name) => one.columns[name]?.every((value, row) => value === other.columns[name]?.[row]));
}

/** A designer's game may break under rules that its schema allows. That is no reason to give up the other readings. */
export async function unlessBroken<T>(work: () => Promise<T>, { signal }: Session): Promise<T | { reason: string }> {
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
