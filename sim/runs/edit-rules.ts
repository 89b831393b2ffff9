// A stored run's plan under other rules, for a trial of them.

import { isDeepStrictEqual } from 'node:util';
import type { AnyMode } from '../api/definition.js';
import { InputError, orRefusal } from '../base/errors.js';
import { Casting, type CheckedSide } from '../plan/casting.js';
import { readFurtherKeys } from '../plan/further-keys.js';
import { baseName } from '../plan/guesswork.js';
import { describePlay } from '../plan/make-plan.js';
import { nameField } from '../plan/naming.js';
import type { Entrant, KeptRequest, Plan } from '../plan/plan.js';
import { definitionOf, findMode, roleOf } from '../plan/registry.js';
import { resolveRules } from '../plan/rules.js';
import type { MemberDraft, SideDraft } from '../plan/spec.js';

/**
 * The same entrants, seats and seed under the plan's rules with some `--set` values. Entrants must still be legal.
 * Rules may define a roster entry or the size of a team of clones, so those are cast again.
 */
export async function withSettings(plan: Plan, set: readonly string[], kept?: KeptRequest): Promise<Plan> {
  const game = await definitionOf(plan);
  const mode = findMode(game, plan.mode);
  const { rules, changes } = resolveRules(game, { rules: [plan.rules as object], set });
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
