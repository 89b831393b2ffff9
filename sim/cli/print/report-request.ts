// The flags that would play as a stored run did, for the commands that its report suggests. None of a designer's code
// is loaded to find them.
import { InputError } from '../../base/errors.js';
import { pathOf } from '../../base/key-paths.js';
import { baseName } from '../../plan/guesswork.js';
import type { KeptRequest, Plan, PlayRequest } from '../../plan/plan.js';
import { GAME_NAMES } from '../../plan/registry.js';
import { ONLY_MODE } from '../../plugins/plugin.js';
import type { StoredRun } from '../../store/runs.js';

/** It leaves out the number of games, and the seed unless that drew the field. There is none if no flags would do. */
export async function requestToRepeat({ manifest: { plan, request } }: StoredRun): Promise<PlayRequest | undefined> {
  const asked = request && isTypeable(request, plan) ? request : await requestFromPlan(plan);
  if (asked === undefined) return undefined;
  const mode = asked.mode === ONLY_MODE ? undefined : asked.mode;
  return { ...asked, mode, games: undefined, seed: asked.sample === undefined ? undefined : plan.seed };
}

/** A page can give a roster itself, and names a designer's strategy without its file. */
function isTypeable(request: KeptRequest, { versions: { plugins = [] } }: Plan): boolean {
  const { strategies = [], entrants = [], against = [], roster } = request;
  const isNamed = (file: string): boolean =>
    [...strategies, ...entrants, ...against].some((each) => each.includes(file));
  const ownStrategies = plugins.filter(({ kind }) => kind === 'strategy');
  return !('sides' in request) && (roster !== undefined || ownStrategies.every(({ file }) => isNamed(file)));
}

async function requestFromPlan(plan: Plan): Promise<PlayRequest | undefined> {
  const { requestOfPlan, specOf } = await import('../../runs/run-again.js');
  // This makes plans, so it must not be handed the name of any file.
  if (GAME_NAMES.includes(plan.game) && !plan.entrants.some(({ strategy }) => /[./\\]/.test(strategy))) {
    return requestOfPlan(plan).catch((error: unknown): undefined => {
      if (!(error instanceof InputError)) throw error;
    });
  }
  const { mode, seats, stepLimit, entrants, extras, rules, ruleChanges } = plan;
  if (extras !== undefined || entrants.some((each) => (each.extras ?? each.team) !== undefined)) return undefined;
  const [field, against] = [false, true].map((opposed) =>
    entrants.filter((each) => each.against === opposed).map((each) => specOf(each, baseName(each) ?? undefined)),
  );
  const changed = new Set(ruleChanges.map(({ key }) => pathOf(rules, key)[0]));
  const set = [...changed].map((key) => `${key}=${JSON.stringify(Object(rules)[key])}`);
  return { mode, entrants: field, against, seats, set, stepLimit };
}
