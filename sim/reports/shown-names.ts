// What entrants are called where people read of them. Labels are keys in JSON, SQL and baselines, so they never change.

import { inWords, together } from '../base/words.js';
import type { GameDescription } from '../plan/description.js';
import { labelParts } from '../plan/guesswork.js';
import type { Entrant } from '../plan/plan.js';

type Side = Pick<Entrant, 'label' | 'build' | 'strategy'> & Partial<Pick<Entrant, 'members'>>;
type Builds = Pick<GameDescription, 'stats' | 'traits'>;
type Field = { readonly entrants: readonly Side[]; readonly description: Builds };

/** By label, for the entrants whose labels would mislead. */
export type ShownNames = Readonly<Record<string, string>>;

/** The keys that hold labels in a report, a study or a route's answer, and those that hold the designer's own data. */
const LABEL_KEYS = new Set(
  'label entrant entrants opponent against a b by counter close winner loser dominant best worst identical lookalikes'.split(
    ' ',
  ),
);
const OWN_KEYS = new Set(['description', 'members', 'rules', 'ruleChanges', 'extras', 'shownNames']);

/**
 * What a trait's value is called: `goodWithFans` is `Good with fans`. Any that is not written as one key is left as it
 * is.
 */
export const valueName = (value: string): string => (/^\p{Ll}+(\p{Lu}\p{Ll}+)+$/u.test(value) ? inWords(value) : value);

/** A build, or a label that holds one, with its traits' values by their names: `Smile3 talent:Good with fans`. */
export const withValueNames = (build: string): string => build.replace(/(?<=\S:)\p{L}+(?![^\s,)])/gu, valueName);

/** A side's build as it is shown. */
export const fullBuild = (side: Omit<Side, 'label'>, builds: Builds): string =>
  withValueNames(writtenBuild(side, builds));

/** A build leaves out the traits that are the default. Where there are only traits, that would leave nothing. */
function writtenBuild({ build, members = [] }: Omit<Side, 'label'>, { stats, traits }: Builds): string {
  if (stats.length > 0 || traits.length === 0 || members.length === 0 || !(traits[0] in members[0])) return build;
  return together(members.map((member) => traits.map((key) => `${key}:${member[key]}`).join(' ')));
}

/** What the label does not already say of the build: nothing, for `raiders` whose faction is raiders. */
export function buildBeside(side: Side, builds: Builds): string {
  const build = writtenBuild(side, builds);
  if (withValueNames(side.label).includes(withValueNames(build))) return '';
  const name = labelParts(side).name;
  const said = builds.traits.map((key) => `${key}:${name}`).find((trait) => ` ${build} `.includes(` ${trait} `));
  if (said === undefined) return withValueNames(build);
  const rest = build.replaceAll(said, '').replaceAll('  ', ' ').trim();
  return /^(\d+×)?$/.test(rest) ? '' : withValueNames(rest);
}

/** An entrant with its build beside its name: `Bludgeon (Spd0 Str4 Sta0)`. */
export function withBuild(side: Side, builds: Builds): string {
  const build = buildBeside(side, builds);
  return build === '' ? side.label.replace(side.build, withValueNames) : `${side.label} (${build})`;
}

/**
 * A side with no name, no stats and the default traits is labelled with its strategy. It is shown by its traits. One
 * that is labelled with its build has its traits' values by their names.
 */
export function shownNamesOf(plan: Field): ShownNames {
  const { entrants, description } = plan;
  const mixed = new Set(entrants.map(({ strategy }) => strategy)).size > 1;
  const pairs = entrants.flatMap((entrant) => {
    const { label, build, strategy } = entrant;
    const [name, traits] = [labelParts(entrant).unnumbered, fullBuild(entrant, description)];
    const isBare = build === '' && name === strategy && traits !== '';
    const byTraits = `${mixed ? `${traits} (${strategy})` : traits}${label.slice(name.length)}`;
    const shown = isBare ? byTraits : label.replace(build, withValueNames);
    return shown === label || entrants.some((other) => other.label === shown) ? [] : [[label, shown]];
  });
  return Object.fromEntries(pairs);
}

/** What each of a plan's entrants is called in a sentence. */
export function namesIn(plan: Field): string[] {
  const shown = new Map(Object.entries(shownNamesOf(plan)));
  return plan.entrants.map(({ label }) => shown.get(label) ?? label);
}

/** Some figures as they are shown, if they say how. */
export function asShown<Data>(data: Data): Data {
  const { shownNames = {} } = Object(data) as { shownNames?: ShownNames };
  return renamed(data, new Map(Object.entries(shownNames)));
}

/** Figures that were worked out under the shown names, for their sentences, with their labels back. */
export function asLabelled<Data>(data: Data, plan: Field): Data {
  return renamed(data, new Map(Object.entries(shownNamesOf(plan)).map(([label, shown]) => [shown, label])));
}

function renamed<Data>(data: Data, names: ReadonlyMap<string, string>): Data {
  const within = (value: unknown, key: string): unknown => {
    if (typeof value === 'string') return LABEL_KEYS.has(key) ? (names.get(value) ?? value) : value;
    if (typeof value !== 'object' || value === null || OWN_KEYS.has(key)) return value;
    if (Array.isArray(value)) return value.map((item) => within(item, key));
    return Object.fromEntries(Object.entries(value).map(([inner, item]) => [inner, within(item, inner)]));
  };
  return names.size === 0 ? data : (within(data, '') as Data);
}
