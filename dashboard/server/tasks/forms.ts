import { underRules } from '../../../sim/api/definition.js';
import { rulesSheet, tablesIn } from '../../../sim/catalogue/rules.js';
import { spaceOf } from '../../../sim/plan/builds.js';
import { countRange } from '../../../sim/plan/casting.js';
import { makePlan } from '../../../sim/plan/make-plan.js';
import type { PlayRequest } from '../../../sim/plan/plan.js';
import { definitionOf, findMode, strategiesOf } from '../../../sim/plan/registry.js';
import { namesIn } from '../../../sim/reports/shown-names.js';
import { type QuickOdds, quickOdds } from '../../../sim/runs/quick-odds.js';
import type { SeededRequest } from '../../../sim/studies/study.js';
import { suggestedKeys } from '../../../sim/studies/tune/suggestions.js';
import { surveyOptions } from '../../../sim/worth/survey.js';
import { familiesOf, neverOffered } from '../../../sim/worth/tables.js';
import { withPool } from '../../../workers/pool.js';
import { droppedRoster, droppedRules } from '../dropped-files.js';
import { LIMITS } from '../limits.js';
import { setupOfRun, setupOfStudy } from '../setups.js';
import { rolesOf, sampleRows } from '../side-rows.js';

/** Always the same dice, so that what moves as a build is edited is the build's doing. */
const odds = async (request: PlayRequest): Promise<QuickOdds> =>
  quickOdds(await makePlan({ ...request, seed: 0, games: LIMITS.quickOdds.games }), LIMITS.quickOdds.milliseconds);

/** What a study of this request could vary, and what it could aim at. */
async function subjectOf(request: SeededRequest) {
  const [plan, { values, rules, cardLists }] = await Promise.all([makePlan(request), rulesSheet(request)]);
  const mode = findMode(await definitionOf(plan), plan.mode);
  const { stats, traits = [] } = spaceOf(mode, rules);
  const shown = namesIn(plan);
  return {
    description: plan.description,
    seats: { ...countRange(mode.seats ?? 2), now: plan.seats },
    entrants: plan.entrants.map(({ label, against }, place) => ({ label, name: shown[place], against })),
    values,
    tables: tablesIn(rules, cardLists),
    stats,
    teamSize: countRange(underRules(mode.teamSize ?? 1, rules)),
    traits: traits.filter(({ dormant }) => !dormant).map(({ key, values }) => ({ key, values })),
    parameters: Object.entries(strategiesOf(mode)).flatMap(([name, { parameters = {} }]) =>
      Object.entries(parameters).map(([key, { min, max, default: usual }]) => ({
        key: `${name}.${key}`,
        min,
        max,
        usual,
      })),
    ),
  };
}

/** The default strategy meets the same options as one that must first be trained, and much sooner. */
const withQuickPlayers = (request: SeededRequest): SeededRequest => ({ ...request, strategies: [] });

/** The names that a worth can be asked for by: of whole tables, and of single options. */
async function optionsOf(request: SeededRequest): Promise<{ tables: string[]; options: string[] }> {
  const plan = await makePlan(withQuickPlayers(request));
  const survey = await withPool({ workers: 1, v8Flags: [] }, (pool) =>
    surveyOptions(plan, pool, {}, { games: LIMITS.gamesToFindOptions, tried: 0 }),
  );
  const seen = survey.options.map(({ label }) => label);
  const options = [...seen, ...neverOffered(plan, seen)].sort();
  return { tables: [...new Set(familiesOf(plan.rules, options).map(({ table }) => table.key))], options };
}

const suggestions = (request: SeededRequest): ReturnType<typeof suggestedKeys> =>
  withPool({ workers: 1, v8Flags: [] }, (pool) =>
    suggestedKeys(withQuickPlayers(request), pool, AbortSignal.timeout(1000 * LIMITS.suggestingSeconds)),
  );

export const FORM_TASKS = {
  rolesOf,
  sampleRows,
  odds,
  subjectOf,
  optionsOf,
  suggestions,
  droppedRoster,
  droppedRules,
  setupOfRun,
  setupOfStudy,
};
