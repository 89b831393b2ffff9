import { ruleDifferences } from '../base/card-lists.js';
import { differences } from '../base/key-paths.js';
import type { Plan, RuleChange } from '../plan/plan.js';
import { listed } from '../reports/format.js';
import type { Sample } from '../stats/bounds.js';
import { tooNoisy } from '../stats/sequential-test.js';
import type { Baseline, BaselineEntry } from '../store/baseline.js';
import { type Drift, isMirror } from './drift.js';
import { WORTH_OF } from './quantities.js';
import type { Scenario, Suite } from './suite.js';

/** How a scenario stands to its entry in the baseline, before any game is played. */
interface BaselineComparison {
  readonly comparable: readonly (Drift & { readonly before: Sample })[];
  readonly problems: readonly string[];
  readonly ruleChanges: readonly RuleChange[];
  readonly entrantChanges: readonly RuleChange[];
}

const NAMES_LISTED = 20;

export function entrantsOf({ entrants }: Plan): BaselineEntry['entrants'] {
  return Object.fromEntries(
    entrants.map(({ label, build, strategy, against }) => [label, { build, strategy, against: against || undefined }]),
  );
}

export function compareWith(entry: BaselineEntry | undefined, { plan, drift }: Scenario): BaselineComparison {
  const ruleChanges = entry?.game === plan.game ? ruleDifferences(entry.rules, plan) : [];
  const obstacle = entry === undefined ? 'This scenario is not in the baseline' : redefinition(entry, plan);
  if (entry === undefined || obstacle !== undefined) {
    const problems = drift.length === 0 ? [] : [`${obstacle}, so its drift cannot be checked.`];
    return { comparable: [], problems, ruleChanges, entrantChanges: [] };
  }
  const stored = new Map(Object.entries(entry.figures));
  const comparable: (Drift & { before: Sample })[] = [];
  const missing: string[] = [];
  for (const { quantity, tolerance } of drift) {
    const before = stored.get(quantity.name);
    const sameUnit = (before?.deviation === undefined) === (quantity.unit === 'rate' && quantity.option === undefined);
    if (before !== undefined && sameUnit) comparable.push({ quantity, tolerance, before });
    else missing.push(quantity.name);
  }
  // `every` does not name a deleted card, which would otherwise pass unseen.
  const worths = drift.flatMap(({ quantity }) => (quantity.option === undefined ? [] : quantity.name));
  const gone = [...stored.keys()].filter(
    (name) => worths.length > 0 && name.startsWith(WORTH_OF) && !worths.includes(name),
  );
  const problems = [
    ...(missing.length === 0 ? [] : [`Not in the baseline: ${some(missing)}.`]),
    ...(gone.length === 0 ? [] : [`In the baseline, but no longer measured: ${some(gone)}.`]),
  ];
  return { comparable, problems, ruleChanges, entrantChanges: differences(entry.entrants, entrantsOf(plan)) };
}

/** What makes this another question from the one that the baseline answered. A score depends on whom it is against. */
function redefinition(entry: BaselineEntry, plan: Plan): string | undefined {
  const key = (['game', 'mode', 'seats'] as const).find((each) => entry[each] !== plan[each]);
  if (key !== undefined) return `The scenario has ${key} ${plan[key]}, but the baseline has ${entry[key]}`;
  const [before, now] = [entry.entrants, entrantsOf(plan)].map((entrants) =>
    Object.entries(entrants).map(([label, { against }]) => (against ? `the opponent ${label}` : label)),
  );
  const added = now.filter((label) => !before.includes(label));
  const gone = before.filter((label) => !now.includes(label));
  const changes = [
    ...(added.length > 0 ? [`not in the baseline: ${some(added)}`] : []),
    ...(gone.length > 0 ? [`no longer playing: ${some(gone)}`] : []),
  ];
  return changes.length === 0 ? undefined : `The scenario's field has changed (${changes.join('; ')})`;
}

/** What is amiss with a baseline, short of stopping a check. */
export function baselineWarnings(baseline: Baseline, { config, scenarios }: Suite): string[] {
  const strays = [...baseline.keys()].filter((name) => !config.scenarios.some((each) => each.name === name));
  const noisy = scenarios.flatMap((scenario) => {
    const { comparable } = compareWith(baseline.get(scenario.name), scenario);
    const count = comparable.filter(({ before, tolerance }) => tooNoisy(before, tolerance, scenario.z)).length;
    if (count === 0) return [];
    return (
      `The baseline of ${scenario.name} is too noisy for ${count} of its tolerances, ` +
      'so an unchanged game may be inconclusive. Update it with more games, or widen them.'
    );
  });
  return strays.length === 0 ? noisy : [...noisy, `In the baseline but not in ${config.file}: ${some(strays)}.`];
}

/** Scenarios that would pass even if the first player always won. */
export function blindSpots({ scenarios }: Suite): string[] {
  return scenarios.flatMap(({ name, plan, drift, targets }) => {
    const quantities = [...drift, ...targets].map(({ quantity }) => quantity);
    const blind =
      isMirror(plan) && quantities.some(({ entrant }) => entrant) && quantities.every(({ seat }) => seat === undefined);
    if (!blind) return [];
    return (
      `The entrants of ${name} are all alike and take turns in each seat, ` +
      "so their scores cannot show a seat's advantage. Add { seat: every } to its drift."
    );
  });
}

function some(names: readonly string[]): string {
  const more = names.length - NAMES_LISTED;
  return listed(more > 1 ? [...names.slice(0, NAMES_LISTED), `${more} more`] : names);
}
