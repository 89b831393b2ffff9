// A stored run's plan under other rules, for a trial of them.

import { isDeepStrictEqual } from 'node:util';
import type { AnyMode } from '../api/definition.js';
import { isWithin, recastLists, wholeRules } from '../base/card-lists.js';
import { InputError, orRefusal } from '../base/errors.js';
import { pathOf, valueAt } from '../base/key-paths.js';
import { Casting, type CheckedSide } from '../plan/casting.js';
import { BUILT_IN_ROSTER } from '../plan/field.js';
import { baseName, likelyFields } from '../plan/guesswork.js';
import { describePlay, makePlan } from '../plan/make-plan.js';
import { nameField, readFurtherKeys } from '../plan/naming.js';
import type { Entrant, KeptRequest, Plan, PlayRequest } from '../plan/plan.js';
import { definitionOf, findMode, roleOf } from '../plan/registry.js';
import { resolveRules } from '../plan/rules.js';
import { type MemberDraft, quotedInSpec, type SideDraft } from '../plan/spec.js';

/**
 * The same entrants, seats and seed under the plan's rules with some `--set` values. Entrants must still be legal.
 * Rules may define a roster entry or the size of a team of clones, so those are cast again.
 */
export async function withSettings(plan: Plan, set: readonly string[], kept?: KeptRequest): Promise<Plan> {
  const game = await definitionOf(plan);
  const mode = findMode(game, plan.mode);
  const { rules, changes } = resolveRules(game, { rules: [wholeRules(plan)], set });
  const [before, after] = [plan.rules, rules].map((inForce) =>
    [false, true].map((against) => new Casting(game, roleOf(mode, against), inForce, mode.name)),
  );
  const names = kept?.names ?? plan.entrants.map(baseName);
  const sides = plan.entrants.map((entrant, place) => {
    const { strategy, against } = entrant;
    return { ...after[+against].check(draftOf(entrant, names[place], before[+against])), strategy, against };
  });
  const entrants = nameField(game, mode, sides).map(({ draft: _draft, ...recast }, place) => {
    const old = plan.entrants[place];
    return sameBuilds(old, sides[place])
      ? old
      : { ...old, ...recast, label: old.label.replace(old.build, () => recast.build) };
  });
  const changed = { ...plan, ...fieldAgain(mode, plan, rules, entrants), rules, ruleChanges: changes };
  return { ...changed, ...describePlay(game, changed) };
}

function sameBuilds({ members }: Entrant, side: CheckedSide): boolean {
  return isDeepStrictEqual(
    members.map(({ name: _name, ...build }) => build),
    side.members.map(({ build }) => build),
  );
}

/** The shortest way to write an entrant that gives it back: as a roster name, as one clone, or member by member. */
function draftOf(entrant: Entrant, name: string | null | undefined, casting: Casting): SideDraft {
  const where = `under these rules, ${entrant.label} cannot play`;
  const inFull = entrant.members.map(({ name: _name, ...build }) => ({ fields: Object.entries(build) }));
  const byName = name ? [[{ name, fields: [] }]] : [];
  const givesItBack = (members: readonly MemberDraft[]): boolean => {
    const side = orRefusal(() => casting.check({ members, where }));
    return !(side instanceof InputError) && sameBuilds(entrant, side);
  };
  return { members: [...byName, inFull.slice(0, 1)].find(givesItBack) ?? inFull, where };
}

type Field = Pick<Plan, 'entrants' | 'extras'>;

const readingIn = ({ entrants, extras }: Field): string =>
  JSON.stringify([extras, entrants.map((entrant) => [entrant.extras, entrant.team])]);

/**
 * A plan's field as its mode reads it under other rules. A plan keeps what the mode made of a roster's further keys,
 * but not the keys, so the field is read without them under both rules to see whether the rules matter to it.
 */
export function fieldAgain(mode: AnyMode, plan: Plan, rules: unknown, recast: readonly Entrant[]): Field {
  const kept = { entrants: recast, extras: plan.extras };
  if (mode.readField === undefined) return kept;
  const read = (inForce: unknown, entrants: readonly Entrant[]): Field | InputError => {
    const unread = entrants.map(({ extras: _extras, team: _team, ...entrant }) => {
      const members = entrant.members.map(() => ({ fields: [] }));
      return { ...entrant, draft: { members, where: `under these rules, ${entrant.label} cannot play` } };
    });
    return orRefusal(() => readFurtherKeys(mode, inForce, unread, plan.seats));
  };
  const [before, after] = [read(plan.rules, plan.entrants), read(rules, recast)];
  const [was, now] = [before, after].map((each) => (each instanceof InputError ? each.message : readingIn(each)));
  if (was === now) return kept;
  if (after instanceof InputError) throw after;
  if (was === readingIn(plan)) return after;
  throw new InputError(
    'these rules change how the roster is read, and a run does not keep its roster; use "sim run --roster" with --set',
  );
}

/** An entrant as `--entrant` takes it. A name goes to its only member; with no members, it is a roster's. */
export function specOf({ members, strategy }: Pick<Entrant, 'members'> & { strategy?: string }, name?: string): string {
  const builds = members.map(({ name: _name, ...build }) =>
    Object.entries(build).map(([key, value]) => `${key}=${quotedInSpec(String(value))}`),
  );
  const written = new Set(builds.map(String)).size > 1 ? builds : [[name && quotedInSpec(name), ...(builds[0] ?? [])]];
  const sides = written.map((parts) => parts.filter(Boolean).join(',')).join('+');
  return [sides, strategy && `strategy=${quotedInSpec(strategy)}`].filter(Boolean).join(',');
}

/**
 * Flags that play as a stored run did, so that a study of it has a command. They open no file and hold with any seed.
 * So where the run's own request does not, or gives other games today, its sides are listed: by name, or else in full.
 */
export async function requestOfPlan(plan: Plan, kept?: KeptRequest): Promise<PlayRequest> {
  const { game, mode, seats, seed, stepLimit, entrants } = plan;
  const names = kept?.names ?? entrants.map(baseName);
  const listings = (against: boolean): string[][] =>
    [false, true].map((inFull) =>
      entrants.flatMap((each, place) =>
        each.against === against ? specOf(inFull ? each : { ...each, members: [] }, names[place] ?? undefined) : [],
      ),
    );
  const fields = [
    ...(kept ? fieldAsked(kept) : likelyFields(plan)),
    ...listings(false).map((entrants) => ({ entrants })),
  ];
  const oppositions = [kept?.against, ...listings(true).filter(({ length }) => length > 0)];

  const set = settingsOf({ ...plan, ruleChanges: await changesToday(plan) });
  for (const cast of fields.flatMap((each) => oppositions.map((against) => ({ ...each, against })))) {
    const request = { game, mode, seed, set, ...cast };
    const usual = await planOrNothing(request);
    const asked = {
      ...request,
      ...(usual?.seats === seats ? {} : { seats }),
      ...(usual?.stepLimit === stepLimit ? {} : { stepLimit }),
    };
    if (isDeepStrictEqual(essenceOf(await planOrNothing(asked)), essenceOf(plan))) return asked;
  }
  throw new InputError('this run cannot be set up again without its roster file; use the command line, with --roster');
}

function fieldAsked({ entrants, strategies, roster, sample, sides }: KeptRequest): PlayRequest[] {
  const standsAlone = (sample ?? sides) === undefined && (roster === undefined || roster === BUILT_IN_ROSTER);
  return standsAlone ? [{ entrants, strategies, roster }] : [];
}

/** A card list's sheet may have been edited since the run, which then differs from it in other ways. */
export async function changesToday(plan: Plan): Promise<Plan['ruleChanges']> {
  if (plan.cardLists === undefined) return plan.ruleChanges;
  return resolveRules(await definitionOf(plan), { rules: [wholeRules(plan)] }).changes;
}

/** A list that has changed its length is set whole, as is a card list with other rows. */
export function settingsOf({
  rules,
  ruleChanges,
  cardLists = [],
}: Pick<Plan, 'rules' | 'ruleChanges' | 'cardLists'>): string[] {
  const recast = recastLists(cardLists, ruleChanges);
  const keys = ruleChanges.map(({ key, from, to }) => {
    const cards = recast.find((list) => isWithin(key, list));
    if (cards !== undefined) return cards.key;
    const path = pathOf(rules, key);
    const list = path.findIndex((_, depth) => Array.isArray(valueAt(rules, path.slice(0, depth + 1))));
    return (from === undefined || to === undefined) && list >= 0 ? path.slice(0, list + 1).join('.') : key;
  });
  const whole = wholeRules({ rules, cardLists: recast });
  return [...new Set(keys)].map((key) => `${key}=${JSON.stringify(valueAt(whole, pathOf(whole, key)))}`);
}

function planOrNothing(request: PlayRequest): Promise<Plan | undefined> {
  return makePlan(request).catch((error: unknown): undefined => {
    if (!(error instanceof InputError)) throw error;
  });
}

/** What decides a plan's games. Names do not. */
function essenceOf(plan: Plan | undefined): unknown {
  const sides = plan?.entrants.map((each) => [each.memberBuilds, each.strategy, each.against, each.extras, each.team]);
  return JSON.parse(JSON.stringify([plan && wholeRules(plan), plan?.seats, plan?.extras, sides]));
}
