import type { Batch } from '../../../plan/columns.js';
import type { Plan } from '../../../plan/plan.js';
import { onFreshSeed } from '../edited.js';
import type { Session } from '../session.js';
import type { Claim, Outcome } from './claim.js';
import { claimsFrom } from './claims.js';
import type { TriedReading } from './findings.js';
import type { PlannedReading, SkippedReading } from './legal-readings.js';
import type { Reading } from './readings.js';
import { sameGames, Trial, unlessBroken } from './trial.js';

/** A bare reading is one that changed no game. */
export type Tried = Reading | SkippedReading | TriedReading;

/** Claims come from the plan's own seed. All readings then share a fresh one, so that no claim is judged on its own luck. */
export class Experiment {
  private constructor(
    readonly claims: readonly Claim[],
    /** The rules as given, on the fresh seed. */
    readonly given: Trial,
    readonly outcomes: readonly Outcome[],
    private readonly usualGames: Batch,
    private readonly session: Session,
  ) {}

  static async begin(plan: Plan, session: Session): Promise<Experiment> {
    const claims = claimsFrom(await session.extendLedger(new Trial(plan, session).ledger));
    const given = new Trial(onFreshSeed(plan), session);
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
      const result = await unlessBroken(() => this.resultOf(new Trial(onFreshSeed(plan), session)), session);
      done++;
      session.expect(Math.round(((readings.length + more - done) * (session.played - start)) / done));
      return { ...reading, ...result };
    });
  }

  private async resultOf(trial: Trial): Promise<object> {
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
