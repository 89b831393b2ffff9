// What the data folder holds, and renaming, resuming and removing it.
import * as z from 'zod';
import { InputError } from '../../../sim/base/errors.js';
import { listChecks, readCheck } from '../../../sim/check/history.js';
import { gamesToPlay } from '../../../sim/plan/shard.js';
import { titleOf } from '../../../sim/reports/format.js';
import { summariseRuns } from '../../../sim/runs/run-list.js';
import { studyIds, studyRemover } from '../../../sim/store/documents.js';
import { isLocked } from '../../../sim/store/lock.js';
import { readManifest } from '../../../sim/store/manifest.js';
import { removeRuns } from '../../../sim/store/remove-run.js';
import { renameRun } from '../../../sim/store/rename-run.js';
import { type ListedRun, listRuns } from '../../../sim/store/runs.js';
import { readStudy } from '../../../sim/studies/study.js';
import { href } from '../../address.js';
import type { Job } from '../jobs.js';
import type { Services } from '../services.js';
import { nothing, route, text } from './route.js';

const LONGEST_NAME = 200;

/** A run that may be changed. Only its whole id will do: a name, or a default, could come to mean another. */
function idleRun(id: string, { data, jobs }: Services): ListedRun {
  const run = listRuns(data).find((each) => each.id === id);
  if (run === undefined) throw new InputError(`there is no run with the id ${JSON.stringify(id)}`);
  // A job that has just begun has yet to lock its run.
  const isInJob = jobs.list().some(({ status, runs }) => status === 'playing' && runs.includes(id));
  if (isInJob || isLocked(run.path)) throw new InputError('this run is being played; let that finish, or cancel it');
  return run;
}

function refuseBeyondRepair(run: ListedRun, verb: string): void {
  if ('damage' in run && run.damage !== 'games')
    throw new InputError(`this run cannot be read, and so cannot be ${verb}`);
}

function startResuming(id: string, services: Services): Job {
  const run = idleRun(id, services);
  refuseBeyondRepair(run, 'resumed');
  const { plan, name, totals } = readManifest(run.path);
  services.registered.checkPlan(plan);
  const { title, noun } = plan.description;
  const heading = {
    title: `Resuming ${name ?? titleOf(title, plan.mode)}`,
    noun,
    games: gamesToPlay(plan),
    precision: plan.precision,
    address: href('/findings', { run: id }),
  };
  return services.jobs.begin(heading, async (job, perform) => {
    job.runs.push(id);
    job.played = 'games' in run ? run.games : totals.games;
    const games = await perform('resume', [run.path, services.data]);
    if (games !== undefined) Object.assign(job, { played: games, games });
    return games !== undefined;
  });
}

function remove({ run, study }: { run?: string | undefined; study?: string | undefined }, services: Services) {
  if (study !== undefined && run === undefined)
    return { removed: studyRemover(services.data, study)().study, kept: [] };
  if (run === undefined || study !== undefined) throw new InputError('give the id of one run, or of one study');
  const [{ kept }] = removeRuns(services.data, [idleRun(run, services).id]);
  return { removed: run, kept };
}

export const STORED = {
  reads: {
    runs: route(nothing, (_, { data }) => summariseRuns(data)),

    checks: route(nothing, (_, { data }) => listChecks(data)),

    check: route(z.strictObject({ check: text.optional() }), ({ check }, { data }) => readCheck(data, check)),

    studies: route(z.strictObject({ kind: text.optional() }), ({ kind }, services) =>
      services.analyse('listStudies', services.data, studyIds(services.data, kind)),
    ),

    study: route(z.strictObject({ study: text }), ({ study }, { data }) => readStudy(data, study)),
  },
  actions: {
    rename: route(z.strictObject({ run: text, name: z.string() }), ({ run: id, name }, services) => {
      if (name.length > LONGEST_NAME) throw new InputError(`a name can have at most ${LONGEST_NAME} characters`);
      const run = idleRun(id, services);
      refuseBeyondRepair(run, 'renamed');
      return renameRun(run, name);
    }),

    resume: route(z.strictObject({ run: text }), ({ run }, services) => startResuming(run, services)),

    remove: route(z.strictObject({ run: text.optional(), study: text.optional() }), remove),
  },
};
