// From the options that a user names, in a target or a flag, to a plan that measures what they are worth.
import { refuse } from '../base/errors.js';
import { spelt, unknown } from '../base/suggestions.js';
import type { Plan } from '../plan/plan.js';
import { firstFew, listed } from '../reports/format.js';
import { banWarnings, MOST_OPTIONS, quoted, type Survey } from './survey.js';
import { familiesOf, neverOffered } from './tables.js';

/** An option's label, `every`, or `TABLE.*` for the rows of a rules table. `where` is what messages blame. */
export interface WorthAsked {
  readonly name: string;
  readonly where: string;
  /** Whether it is asked of some seats or entrants, and not of the field as a whole. */
  readonly isApart?: boolean;
}

const labelsIn = (plan: Plan, { options }: Survey): string[] => {
  const seen = options.map(({ label }) => label);
  return [...seen, ...neverOffered(plan, seen)];
};

export function optionsNamed(rules: unknown, labels: readonly string[], { name, where }: WorthAsked): string[] {
  if (labels.length === 0) refuse(where, 'the field never has a choice to make, so there is no option to measure');
  if (labels.includes(name)) return [name];
  if (name === 'every') return [...labels];
  const families = familiesOf(rules, labels);
  const rows = families.flatMap(({ table, rows: own }) => (`${table.key}.*` === name ? [...own.keys()] : []));
  if (rows.length > 0) return rows;
  const label = spelt(name, labels);
  if (label !== undefined) return [label];
  const tables = new Set(families.map(({ table }) => `${table.key}.*`));
  refuse(where, unknown('option', name, ['every', ...tables, ...labels]));
}

/** Plans that all measure the same options, which any of them may have. */
export function askingWorths(
  surveyed: readonly (readonly [Plan, Survey])[],
  asked: readonly WorthAsked[],
): { plans: Plan[]; warnings: string[] } {
  const known = [...new Set(surveyed.flatMap(([plan, survey]) => labelsIn(plan, survey)))];
  const namedBy = (each: WorthAsked): string[] =>
    (each.name.endsWith('.*') ? surveyed : surveyed.slice(0, 1)).flatMap(([{ rules }]) =>
      optionsNamed(rules, known, each),
    );
  const labels = [...new Set(asked.flatMap(namedBy))];
  if (labels.length > MOST_OPTIONS)
    refuse(asked[0].where, `${labels.length} options are too many to measure; the most is ${MOST_OPTIONS}`);
  const [[first, { options }]] = surveyed;
  const warnings = banWarnings(
    first,
    options.filter(({ label }) => labels.includes(label)),
  );
  const pooled = asked.filter(({ isApart }) => !isApart).flatMap(namedBy);
  const partial = options
    .filter(({ label, isForAll }) => !isForAll && pooled.includes(label))
    .map(({ label }) => quoted(label));
  if (partial.length > 0)
    warnings.push(
      `Only some seats or entrants are offered ${listed(firstFew(partial))}, but a worth is the mean over them all. ` +
        '"sim worth" tells them apart, and so can a target, with seat or entrant.',
    );
  return { plans: surveyed.map(([plan, survey]) => banning(plan, labels, survey)), warnings };
}

/** The plan, with each game played again under a ban of each option. */
export const banning = (plan: Plan, labels: readonly string[], { standIns }: Survey): Plan => ({
  ...plan,
  bans: { each: labels.map((label) => ({ options: [label] })), standIns },
});

export const bannedIn = ({ bans }: Plan): string[] => bans?.each.map(({ options }) => options[0]) ?? [];
