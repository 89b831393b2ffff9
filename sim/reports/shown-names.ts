// What entrants are called where people read of them. Labels are keys in JSON, SQL and baselines, so they never change.

import { together } from '../base/words.js';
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

/** A build leaves out the traits that are the default. Where there are only traits, that would leave nothing. */
export function fullBuild({ build, members = [] }: Omit<Side, 'label'>, { stats, traits }: Builds): string {
  if (stats.length > 0 || traits.length === 0 || members.length === 0 || !(traits[0] in members[0])) return build;
  return together(members.map((member) => traits.map((key) => `${key}:${member[key]}`).join(' ')));
}

/** What the label does not already say of the build: nothing, for `raiders` whose faction is raiders. */
export function buildBeside(side: Side, builds: Builds): string {
  const build = fullBuild(side, builds);
  if (side.label.includes(build)) return '';
  const name = labelParts(side).name;
  const said = builds.traits.map((key) => `${key}:${name}`).find((trait) => ` ${build} `.includes(` ${trait} `));
  if (said === undefined) return build;
  const rest = build.replaceAll(said, '').replaceAll('  ', ' ').trim();
  return /^(\d+×)?$/.test(rest) ? '' : rest;
}

/** An entrant with its build beside its name: `Bludgeon (Spd0 Str4 Sta0)`. */
export function withBuild(side: Side, builds: Builds): string {
  const build = buildBeside(side, builds);
  return build === '' ? side.label : `${side.label} (${build})`;
}

/** A side with no name, no stats and the default traits is labelled with its strategy. It is shown by its traits. */
export function shownNamesOf(plan: Field): ShownNames {
  const { entrants, description } = plan;
  const mixed = new Set(entrants.map(({ strategy }) => strategy)).size > 1;
  const pairs = entrants.flatMap((entrant) => {
    const { label, build, strategy } = entrant;
    const [name, traits] = [labelParts(entrant).unnumbered, fullBuild(entrant, description)];
    if (build !== '' || name !== strategy || traits === '') return [];
    const shown = `${mixed ? `${traits} (${strategy})` : traits}${label.slice(name.length)}`;
    return entrants.some((other) => other.label === shown) ? [] : [[label, shown]];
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
