// In a child process: a plan's seed, entrants and rule edits, under another edition of the designer's files.
import { isDeepStrictEqual } from 'node:util';
import { ruleDifferences } from '../../../sim/base/card-lists.js';
import { InputError, orNothing } from '../../../sim/base/errors.js';
import { pathOf, pick, withValueAt } from '../../../sim/base/key-paths.js';
import { BUILT_IN_ROSTER } from '../../../sim/plan/field.js';
import { resolveRequest } from '../../../sim/plan/make-plan.js';
import type { KeptRequest, Plan, PlayRequest, RuleChange } from '../../../sim/plan/plan.js';
import { type LoadedGame, loadGame } from '../../../sim/plan/registry.js';
import { resolveRules } from '../../../sim/plan/rules.js';
import { fileOfStrategy } from '../../../sim/plan/strategy-choice.js';
import type { PlanPlugin } from '../../../sim/plugins/plugin.js';
import { settingsOf, withSettings } from '../../../sim/runs/run-again.js';
import { mergedRules } from './merge-rules.js';

export interface Setup {
  readonly plan: Plan;
  readonly request: KeptRequest | undefined;
}

type Layers = Pick<PlayRequest, 'rules' | 'set'>;

/**
 * `plugins` take the place of the plan's own. The request is made afresh where that seats the same entrants, so that a
 * saved change to one of the game's roster shows, and also where the old entrants are no longer legal.
 */
export async function carryOver(played: Setup, plugins: readonly PlanPlugin[]): Promise<Setup> {
  const { plan, request } = played;
  const game = await loadGame(plan.game);
  const layers = layersFor(game, played);
  const kept = request && { ...request, ...layers, game: plan.game, games: plan.games };
  const afresh = kept && (await askedAfresh(plan, kept));
  const labelsIn = ({ entrants }: Plan): string[] => entrants.map(({ label }) => label);
  if (afresh !== undefined && isDeepStrictEqual(labelsIn(afresh.plan), labelsIn(plan))) return afresh;

  const { rules, cardLists } = resolveRules(game, layers);
  const { precision: _precision, shard: _shard, cardLists: _lists, learned = {}, ...rest } = plan;
  // A player from a file stays as it is, and `learned` learns the new game.
  const fromFiles = Object.keys(learned).filter((name) => fileOfStrategy(name) !== undefined);
  const moved = {
    ...rest,
    rules,
    ...(cardLists.length > 0 && { cardLists }),
    ...(fromFiles.length > 0 && { learned: pick(learned, ...fromFiles) }),
    versions: { ...plan.versions, plugins },
  };
  try {
    return { plan: await withSettings(moved, [], request), request: kept };
  } catch (error) {
    if (afresh === undefined || !(error instanceof InputError)) throw error;
    return afresh;
  }
}

/** Anyone may have written a run's request, so one that names a roster file is not made again. */
async function askedAfresh(plan: Plan, { names: _names, ...request }: KeptRequest): Promise<Setup | undefined> {
  if (request.roster !== undefined && request.roster !== BUILT_IN_ROSTER) return undefined;
  return resolveRequest({ ...request, seed: plan.seed, seats: plan.seats }).catch((error: unknown): undefined => {
    if (!(error instanceof InputError)) throw error;
  });
}

/**
 * The run's own variants and settings if they still give the rules wanted, or else just what differs from the
 * defaults.
 */
function layersFor(game: LoadedGame, { plan, request }: Setup): Layers {
  const defaults = resolveRules(game);
  const own = { rules: request?.rules, set: request?.set };
  const names = (own.rules ?? []).filter((layer) => typeof layer === 'string');
  // Any other name is the path of a file.
  const areVariants = names.every((name) => Object.hasOwn(game.rules.variants ?? {}, name));
  const asked = areVariants ? orNothing(() => resolveRules(game, own)) : undefined;
  const merged = mergedRules(plan, defaults);
  const rules = asked !== undefined && names.length > 0 ? withVariantsAsSaved(asked, merged) : merged;
  if (asked !== undefined && ruleDifferences(rules, asked).length === 0) return own;

  const { cardLists } = defaults;
  const ruleChanges = ruleDifferences(defaults.rules, { rules, cardLists });
  return { rules: undefined, set: settingsOf({ rules, ruleChanges, cardLists }) };
}

/**
 * A variant is part of the saved files, so it says what it now says. Only the run's own settings give way to the save.
 */
function withVariantsAsSaved(asked: ReturnType<typeof resolveRules>, merged: unknown): unknown {
  const isSetByRun = ({ key, from, to }: RuleChange): boolean =>
    [from, to].every((value) => value !== undefined && typeof value !== 'object') &&
    /^(--set |the rules given$)/.test(asked.sourceOf(key));
  return ruleDifferences(merged, asked)
    .filter(isSetByRun)
    .reduce((rules, { key, from }) => withValueAt(rules, pathOf(rules, key), from), asked.rules);
}
