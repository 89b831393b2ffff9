import { basename } from 'node:path';
import { InputError, orRefusal } from '../../sim/base/errors.js';
import type { Plan } from '../../sim/plan/plan.js';
import { offeredPlugins } from '../../sim/plugins/open.js';
import type { Registered } from './registered.js';

/** Why a page may not play a stored plan, if it may not. The copy of the code that its run keeps is never used. */
export function whyUnplayable(plan: Plan, registered: Registered): string | undefined {
  const offered = offeredPlugins();
  const missing = plan.versions.plugins?.find(({ hash }) => !offered.some((each) => each.hash === hash));
  if (missing === undefined) {
    const isKnown = !(orRefusal(() => registered.checkPlan(plan)) instanceof InputError);
    return isKnown ? undefined : 'it was played with a game or a strategy that this dashboard does not have';
  }
  const file = basename(missing.file);
  const never = 'and the dashboard never runs the copy that a run keeps';
  return offered.some((each) => basename(each.file) === file)
    ? `${file} has changed since the run was made, ${never}; repeat the run to play the game as it is now`
    : `it was played with ${file}, which this dashboard was not started with, ${never}`;
}
