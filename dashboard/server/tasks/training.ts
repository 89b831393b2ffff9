import { InputError } from '../../../sim/base/errors.js';
import { textOf } from '../../../sim/learner/file.js';
import type { Plan } from '../../../sim/plan/plan.js';
import { listed, strategiesAmong } from '../../../sim/reports/format.js';
import { type KeptTraining, keptTrainings, type Regime, subjectOf, trainAndKeep } from '../../../sim/training/kept.js';
import { canBeComparedWith, type Rematch, rematchOf } from '../../../sim/training/rematch.js';
import { unlessAborted } from '../../../workers/backend.js';
import type { Subject } from '../../../workers/learned-plans.js';
import { type Pool, withPool } from '../../../workers/pool.js';
import { strict, type TaskContext } from './context.js';

/** A training's progress is counted in these. Measuring takes the steps that practice leaves. */
const TRAINING_STEPS = { all: 100, practice: 85 };

async function campaignFault(subject: Subject, pool: Pool): Promise<string | null> {
  const inner = await subject.innerModes(pool);
  if (inner.length === 0) return null;
  return `this run is a campaign, and only the games within it can be learned; make a run of ${listed(inner, 'or')}, and train on that`;
}

/** What has been learned of a plan's game, rules and field, or why nothing can be. */
async function trainingsOf(plan: Plan, data: string) {
  const subject = await subjectOf(plan);
  // Finding the games within a campaign takes a thread, so here only a game with titles is suspected.
  const hasTitles = plan.description.titles !== undefined;
  return {
    fault: hasTitles ? await withPool({ workers: 1, v8Flags: [] }, (pool) => campaignFault(subject, pool)) : null,
    usual: subject.recaster.usual,
    playedBy: strategiesAmong(plan.entrants.filter(({ against }) => !against)),
    isAidable: subject.recaster.own.length > 0,
    comparesWithRun: canBeComparedWith(subject),
    trainings: keptTrainings(data, subject).map(({ training, finished }) => ({ ...training, finished })),
  };
}

/** Says whether it got to the end. */
function train(this: TaskContext, plan: Plan, regime: Regime, data: string): Promise<boolean | undefined> {
  const { signal, progress } = this;
  const { all, practice } = TRAINING_STEPS;
  let done = 0;
  const reach = (steps: number): void => {
    done = Math.max(done, Math.min(all - 1, Math.floor(steps)));
    progress(done, all);
  };
  const work = async (pool: Pool): Promise<boolean> => {
    const subject = await subjectOf(plan);
    const fault = await campaignFault(subject, pool);
    if (fault !== null) throw new InputError(fault);
    return trainAndKeep(subject, regime, pool, {
      data,
      signal,
      onPractice: (share) => reach(practice * share),
      onMeasuring: (share) => reach(practice + (all - practice) * share),
    });
  };
  // A part-trained player is of no use here, so Cancel ends the threads and does not wait for them to wind down.
  return withPool({ strict }, (pool) => unlessAborted(work(pool), signal));
}

function keptOf(subject: Subject, { effort, unaided }: Regime, data: string): KeptTraining {
  const kept = keptTrainings(data, subject).find(
    ({ training }) => training.effort === effort && training.unaided === unaided,
  );
  if (kept === undefined) throw new InputError('there is no such player for this run; train it first');
  return kept;
}

async function playerText(plan: Plan, regime: Regime, data: string): Promise<string> {
  return textOf(keptOf(await subjectOf(plan), regime, data).player);
}

async function rematch(plan: Plan, games: number, regime: Regime, data: string): Promise<Rematch> {
  const subject = await subjectOf(plan);
  return rematchOf(subject, keptOf(subject, regime, data), { seed: plan.seed, games });
}

export const TRAINING_TASKS = { trainingsOf, train, playerText, rematch };
