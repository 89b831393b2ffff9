import { InputError } from '../../base/errors.js';
import { makePlan } from '../../plan/make-plan.js';
import type { Plan } from '../../plan/plan.js';
import { counted } from '../../reports/format.js';
import { requestWarnings, totalsWarnings } from '../plans.js';
import type { Session } from '../session.js';
import { flag, type StudyKind, type StudyResult } from '../study.js';
import { Experiment, probeGames, type Tried } from './experiment.js';
import { findingsOf, type ReadingScore, type RobustFinding, type TriedReading } from './findings.js';
import { type PlannedReading, type Reading, ReadingPlanner, type SkippedReading, singleReadings } from './readings.js';
import { MIXES } from './wording.js';

interface RobustOptions {
  /** How many readings move several parts at once. */
  readonly mixes?: number | undefined;
}

export interface Robustness extends StudyResult {
  readonly findings: readonly RobustFinding[];
  /** The field under the rules as given. */
  readonly entrants: readonly ReadingScore[];
  /** Those that count. */
  readonly readings: readonly TriedReading[];
  /** Those that changed none of the first `probeGames`, and so are no evidence. */
  readonly idle: readonly Reading[];
  readonly probeGames: number;
  readonly skipped: readonly SkippedReading[];
}

export const ROBUST: StudyKind<RobustOptions, Robustness> = {
  name: 'robust',
  flagsOf: ({ mixes }) => flag('--mixes', mixes),
  async prepare(request, { mixes = MIXES.usual }) {
    const plan = await makePlan(request);
    const planner = new ReadingPlanner(request, plan);
    const singles: (PlannedReading | SkippedReading)[] = [];
    for (const reading of singleReadings(plan)) singles.push(await planner.plan(reading));
    refuseIfNone(plan, singles);
    const perform = async (session: Session): Promise<Robustness> => {
      const planned = singles.filter((reading) => 'plan' in reading);
      session.expect((2 + planned.length + mixes) * plan.games);
      const experiment = await Experiment.begin(plan, session);
      const first = await experiment.tryOut(planned, mixes);
      const mixed = await planner.mixes(
        first.filter((each) => 'outcomes' in each),
        mixes,
      );
      const all = [...singles.filter((each) => 'reason' in each), ...first, ...(await experiment.tryOut(mixed, 0))];
      const result = robustnessOf(experiment, all);
      return { ...result, warnings: [...requestWarnings(request, plan), ...result.warnings] };
    };
    return { plan, perform };
  },
};

function refuseIfNone({ description }: Plan, readings: readonly (PlannedReading | SkippedReading)[]): void {
  const [first] = readings;
  if (first === undefined) {
    throw new InputError(
      `no number or ruling of ${description.title} is marked as ours, so there are no other readings; ` +
        'in a game of your own, list the settled keys under "stated", and the rest are varied',
    );
  }
  if ('reason' in first && readings.every((reading) => 'reason' in reading)) {
    throw new InputError(`no other reading is legal; with ${first.name}, ${first.reason}`);
  }
}

function robustnessOf({ claims, given, outcomes }: Experiment, all: readonly Tried[]): Robustness {
  const readings = all.filter((each) => 'outcomes' in each);
  const findings = findingsOf(claims, { ledger: given.ledger, outcomes }, readings);
  return {
    verdict: verdictOf(findings, readings.length, given.plan),
    warnings: totalsWarnings(given.ledger),
    findings,
    entrants: given.scores(),
    readings,
    idle: all.filter((each) => !('outcomes' in each || 'reason' in each)),
    probeGames: probeGames(given.plan),
    skipped: all.filter((each) => 'reason' in each),
  };
}

function verdictOf(findings: readonly RobustFinding[], readings: number, plan: Plan): string {
  const probed = counted(probeGames(plan), plan.description.noun);
  if (readings === 0)
    return `No reading that could be played changed any of ${probed}, so nothing was put to the test.`;
  if (findings.length === 1) return findings[0].sentence;
  const survivors = findings.filter(({ holds }) => holds === readings).length;
  const held = `${survivors} of ${findings.length} findings ${survivors === 1 ? 'holds' : 'hold'} in every reading`;
  // The rest may only be within noise, which is no evidence against them.
  const fallen = findings.filter(({ fails }) => fails > 0).length;
  const overturned =
    fallen === 0 ? 'none is overturned' : `${fallen} ${fallen === 1 ? 'is' : 'are'} overturned in some`;
  return `${findings[0].sentence} ${held}, and ${overturned}.`;
}
