// Plays a run under the files as they were before a save and as they are after it.
import { basename } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { wholeRules } from '../../../sim/base/card-lists.js';
import { InputError } from '../../../sim/base/errors.js';
import { withCommas } from '../../../sim/base/numbers.js';
import type { Plan } from '../../../sim/plan/plan.js';
import { listedUpTo } from '../../../sim/reports/format.js';
import type { StoredRun } from '../../../sim/store/runs.js';
import { href } from '../../address.js';
import type { Job } from '../jobs.js';
import { LIMITS } from '../limits.js';
import type { Services } from '../services.js';
import type { Setup } from './carry-over.js';
import { counterpartOf, type Edition, hasGame, withEdition } from './edition.js';
import type { Save } from './news.js';

const addressOf = (before: string, after: string): string => href('/compare', { run: after, before, after });

/** Without a run, it plays the save's own `field`. */
export async function beforeAndAfter(
  input: { save: string; run?: string | undefined },
  services: Services,
): Promise<Job> {
  const { edition, watcher } = services.registered;
  if (watcher.lastSave?.save.id !== input.save)
    throw new InputError('that save is no longer the latest, or the dashboard has been restarted since');
  const { save, before: earlier } = watcher.lastSave;
  const stored = input.run === undefined ? undefined : services.run(input.run);
  const played = stored === undefined ? await firstRun(save, services) : setupOf(stored);

  const after = await carried(played, edition, services);
  const undone = await carried(after, earlier, services).catch((error: unknown) => {
    if (error instanceof InputError) return error;
    throw error;
  });
  const files = listedUpTo(2, save.files);
  const stepOf = (setup: Setup, side: string) => ({ ...setup, name: `${side} saving ${files}`, reuse: true });
  if (stored !== undefined && isEarlier(played.plan, after.plan, undone))
    return services.jobs.start([stepOf(after, 'after')], ([run]) => addressOf(stored.id, run));

  if (undone instanceof InputError)
    throw new InputError(`there is no "before", since this could not be played until the save: ${undone.message}`);
  if (playAlike(undone.plan, after.plan))
    throw new InputError(`saving ${files} changed nothing that this run uses; make a new run, or choose another`);
  // A plan carries its rules, so all that the job needs of the earlier edition is its code.
  const both = { ...edition, plugins: [...edition.plugins, ...earlier.plugins] };
  return withEdition(both, () =>
    services.jobs.start([stepOf(undone, 'before'), stepOf(after, 'after')], ([first, second]) =>
      addressOf(first, second),
    ),
  );
}

/** For a run that is older than its files, however long ago they were saved. The run itself is "before". */
export async function runAsSaved(input: { run: string }, services: Services): Promise<Job> {
  const stored = services.run(input.run);
  const after = await carried(setupOf(stored), services.registered.edition, services);
  if (playAlike(stored.manifest.plan, after.plan))
    throw new InputError('this run already plays just as it would with your saved files');
  const name = `${stored.manifest.name?.slice(0, 100) ?? stored.id} with the saved files`;
  return services.jobs.start([{ ...after, name, reuse: true }], ([run]) => addressOf(stored.id, run));
}

function setupOf({ complete, manifest: { plan, request } }: StoredRun): Setup {
  if (!complete || plan.shard !== undefined)
    throw new InputError('this run has only some of its games, so it cannot be compared game by game; choose another');
  if (plan.games > LIMITS.games)
    throw new InputError(`this run has over ${withCommas(LIMITS.games)} games; choose a smaller one`);
  return { plan, request };
}

function firstRun({ field }: Save, services: Services): Promise<Setup> {
  if (field === null) throw new InputError('there is no "before": the files could not play this until they were saved');
  return services.consultGame('resolveRequest', field);
}

/** A run's setup under an edition. Only that edition's code is run, never the copy that the run keeps. */
export async function carried(setup: Setup, edition: Edition, services: Services): Promise<Setup> {
  const { game, versions } = setup.plan;
  if (!hasGame(edition, game))
    throw new InputError(`the files have no game called "${game}", and runs of different games cannot be compared`);
  const plugins = (versions.plugins ?? []).map((played) => {
    const hash = counterpartOf(played, game, edition)?.hash;
    if (hash === undefined)
      throw new InputError(`this run needs ${basename(played.file)}, which the dashboard was not given`);
    return { ...played, hash };
  });
  return withEdition(edition, () => {
    services.registered.checkPlan({ ...setup.plan, versions: { ...versions, plugins } });
    return services.consultGame('carryOver', setup, plugins);
  });
}

/** A run is no "before" if it was played since the save, or had tried out the very values that were then saved. */
function isEarlier(played: Plan, after: Plan, undone: Setup | InputError): boolean {
  const hasSavedValues = !(undone instanceof InputError) && !sameRules(undone.plan, after) && sameRules(played, after);
  return !playAlike(played, after) && !hasSavedValues;
}

/** The order of a card list counts, and that of other keys does not. */
const sameRules = (one: Plan, other: Plan): boolean => isDeepStrictEqual(wholeRules(one), wholeRules(other));

function playAlike(one: Plan, other: Plan): boolean {
  const rest = ({ entrants, extras, versions }: Plan): unknown =>
    JSON.parse(JSON.stringify([entrants, extras, versions.plugins?.map(({ hash }) => hash)]));
  return sameRules(one, other) && isDeepStrictEqual(rest(one), rest(other));
}
