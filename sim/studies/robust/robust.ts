// Which findings survive other readings? Judges each claim again with the values that are ours moved.

import { GameFailure } from '../../../workers/play-batch.js';
import { InputError, RunError, refusalOf } from '../../base/errors.js';
import { groupBy } from '../../base/key-paths.js';
import { makePlan } from '../../plan/make-plan.js';
import type { Plan } from '../../plan/plan.js';
import { scheduleOf } from '../../plan/schedule.js';
import { outcomeSeries, SCORE, UNFINISHED_SHARE } from '../../reports/changes/series.js';
import { SeriesTotals } from '../../reports/changes/totals.js';
import { counted } from '../../reports/format.js';
import { cyan, dim, lines, paragraphs, section, table, yellow } from '../../reports/terminal.js';
import { type Batch, joinBatches } from '../../results/columns.js';
import { onFreshSeed, requestWarnings, totalsWarnings } from '../plans.js';
import { NothingEnds, type Session } from '../session.js';
import type { Study, StudyKind } from '../study.js';
import { type Claim, type ClaimStatus, claimsFrom, figureOf, judge } from './claims.js';
import { type RobustOptions, USUAL_MIXES } from './command.js';
import { type PlannedReading, type Reading, ReadingPlanner, type SkippedReading, singleReadings } from './readings.js';
import {
  detailOf,
  findingsOf,
  notCounted,
  type ReadingScore,
  type RobustFinding,
  type Robustness,
  type TriedReading,
} from './result.js';

/** The shares of a plan's games after which claims are judged. Play goes on only while one of them is open. */
const LOOKS = [1 / 16, 1 / 4, 1];
/** A reading is first played for this share of the games, within these bounds, to see whether it changes any. */
const PROBE = { share: 1 / 100, fewest: 300, most: 2000 };

/** One reading's games so far. */
class ReadingGames {
  readonly totals: SeriesTotals;

  constructor(
    readonly plan: Plan,
    private readonly session: Session,
  ) {
    this.totals = new SeriesTotals(plan, outcomeSeries(plan));
  }

  /** Plays the first games, and gives them. */
  async probe(): Promise<Batch> {
    const batches: Batch[] = [];
    for await (const batch of this.session.batches(this.plan, 0, probeGames(this.plan))) {
      this.totals.add(batch);
      batches.push(batch);
    }
    return joinBatches(batches);
  }

  scores(): ReadingScore[] {
    return this.totals.field.map((place) => {
      const { label } = this.plan.entrants[place];
      const { value: score, low, high } = figureOf(this.totals, { name: SCORE, place, label });
      return { label, score, low, high };
    });
  }

  get mostlyUnfinished(): boolean {
    return 2 * this.totals.moments(UNFINISHED_SHARE).sum > this.totals.games;
  }

  /** The first clear outcome of each claim stands. */
  async judge(claims: readonly Claim[]): Promise<ClaimStatus[]> {
    const { cycle } = scheduleOf(this.plan);
    let outcomes = claims.map((): ClaimStatus => 'open');
    for (const share of LOOKS) {
      if (!outcomes.includes('open')) break;
      const games = Math.min(this.plan.games, Math.ceil((share * this.plan.games) / cycle) * cycle);
      await this.session.extend(this.totals, Math.max(games, this.totals.games));
      outcomes = outcomes.map((old, place) => (old === 'open' ? judge(claims[place], this.totals, LOOKS.length) : old));
    }
    return outcomes;
  }
}

function probeGames({ games }: Plan): number {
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
    if (error instanceof RunError && error.cause instanceof GameFailure) return { reason: error.cause.message };
    return { reason: refusalOf(error) };
  }
}

/** A bare reading is one that changed no game. */
type Tried = Reading | SkippedReading | TriedReading;

/** Claims come from the plan's own seed. All readings then share a fresh one, so that no claim is judged on its own luck. */
class Experiment {
  private constructor(
    readonly claims: readonly Claim[],
    /** The rules as given, on the fresh seed. */
    readonly given: ReadingGames,
    readonly outcomes: readonly ClaimStatus[],
    private readonly usualGames: Batch,
    private readonly session: Session,
  ) {}

  static async begin(plan: Plan, session: Session): Promise<Experiment> {
    const claims = claimsFrom(await session.extend(new ReadingGames(plan, session).totals));
    const given = new ReadingGames(onFreshSeed(plan), session);
    const usualGames = await given.probe();
    const outcomes = await given.judge(claims);
    await session.extend(given.totals);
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

  private async resultOf(reading: ReadingGames): Promise<Partial<TriedReading & SkippedReading>> {
    if (sameGames(await reading.probe(), this.usualGames)) return {};
    if (reading.mostlyUnfinished && !this.given.mostlyUnfinished) {
      return { reason: `most ${reading.plan.description.noun[1]} did not finish` };
    }
    const outcomes = await reading.judge(this.claims);
    return { games: reading.totals.games, outcomes, entrants: reading.scores() };
  }
}

export const ROBUST: StudyKind<RobustOptions, Robustness> = {
  print: printRobustness,
  async prepare(request, { mixes = USUAL_MIXES }) {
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
      const telling = first.filter((each) => 'outcomes' in each);
      const mixed = await planner.mixes(telling, mixes);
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
  const asGiven = claims.map(({ subjects }, place) => ({
    given: outcomes[place],
    figures: subjects.map((subject) => ({ label: subject.label, ...figureOf(given.totals, subject) })),
  }));
  const findings = findingsOf(claims, asGiven, readings);
  return {
    verdict: verdictOf(findings, readings.length, given.plan),
    warnings: totalsWarnings(given.totals),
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

const SIGNS: Readonly<Record<ClaimStatus, string>> = { holds: '●', open: '○', fails: '✕' };
const PAINT: Readonly<Record<ClaimStatus, (text: string) => string>> = { holds: cyan, open: dim, fails: yellow };
const sign = (outcome: ClaimStatus): string => PAINT[outcome](SIGNS[outcome]);

function printRobustness(study: Study<Robustness>): string {
  return paragraphs(byPart(study), section('Not counted', lines(...notCounted(study, study.noun))), findingList(study));
}

/** A row for each key or table, and in each finding's column a sign for each reading of it. */
function byPart({ readings, findings: all }: Robustness): string | undefined {
  if (readings.length === 0) return undefined;
  const rows = [...groupBy(readings, ({ part }) => part)].map(([part, own]) => [
    part ?? 'several at once',
    ...all.map((_, place) => signsOf(own.map(({ outcomes }) => outcomes[place]))),
  ]);
  const head = ['Finding', ...all.map((_, place) => `${place + 1}`)];
  const key = dim(
    `A sign for each reading: ${SIGNS.holds} holds, ${SIGNS.open} within noise, ${SIGNS.fails} fails. ` +
      "--json has each one's changes and scores.",
  );
  return section('Other readings of the values that are ours', lines(table('l'.repeat(head.length), head, rows), key));
}

/** Too many for a row are counted. */
function signsOf(outcomes: readonly ClaimStatus[]): string {
  if (outcomes.length <= 12) return outcomes.map(sign).join('');
  const kinds = (['holds', 'open', 'fails'] as const).filter((kind) => outcomes.includes(kind));
  return kinds.map((kind) => `${outcomes.filter((each) => each === kind).length}${sign(kind)}`).join(' ');
}

function findingList({ findings: all }: Robustness): string | undefined {
  const texts = all.map((finding, place) => `${place + 1}. ${finding.sentence}\n   ${dim(detailOf(finding))}`);
  return section('Findings', lines(...texts));
}
