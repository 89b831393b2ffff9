import type { Frozen } from '../../engine/contract.js';
import * as tell from './commentary.js';
import type { Rulebook } from './rulebook.js';
import { type Baker, type Kitchen, NOBODY, type Show, type Verb } from './show-state.js';
import { listOf } from './small-sets.js';

const SITS_OUT: readonly never[] = [];
const VERBS: readonly (readonly Verb[])[] = [
  ['bake'],
  ['bake', 'attack'],
  ['bake', 'revive'],
  ['bake', 'attack', 'revive'],
];

export function canAttack(baker: Frozen<Baker>, other: Frozen<Baker>): boolean {
  return other.seat !== baker.seat && other.conscious;
}

export function canRevive(rules: Rulebook, baker: Frozen<Baker>, other: Frozen<Baker>): boolean {
  return other.seat === baker.seat && !other.conscious && baker.bp >= rules.reviveCost;
}

export function isAttacking({ bakers }: Frozen<Show>, { target, seat }: Frozen<Baker>): boolean {
  return target !== NOBODY && bakers[target].seat !== seat;
}

/**
 * Everyone conscious picks what to do with the round; nothing reaches the state until the last has picked.
 * Returns whether anyone means to do anything but bake.
 */
export function makePicks(rules: Rulebook, show: Show, table: Kitchen): boolean {
  const { cast } = show;
  /** By `id`, and only made once somebody has a target. */
  let targets: number[] | undefined;
  for (let position = 0; position < show.teams[0].members.length; position++) {
    const verbs = pickVerbs(rules, show, table, position);
    if (allBake(verbs)) continue;
    targets ??= show.bakers.map(() => NOBODY);
    pickTargets(rules, show, table, verbs, targets);
  }
  for (let place = 0; place < cast.length; place++) {
    const baker = cast[place];
    baker.target = targets === undefined ? NOBODY : targets[baker.id];
    baker.due = baker.conscious;
  }
  table.say?.(tell.picks(show));
  return targets !== undefined;
}

function pickVerbs(rules: Rulebook, show: Show, table: Kitchen, position: number): (Verb | undefined)[] {
  const { teams, onStage } = show;
  const options: (readonly Verb[])[] = teams.map(sitOut);
  for (let side = 0; side < onStage.length; side++) {
    const baker = onStage[side].members[position];
    if (baker.conscious) options[baker.seat] = verbsFor(rules, show, baker);
  }
  show.asking = 'pick';
  show.position = position;
  return table.chooseTogether(options);
}

function sitOut(): readonly never[] {
  return SITS_OUT;
}

function verbsFor(rules: Rulebook, { cast }: Show, baker: Baker): readonly Verb[] {
  let open = 0;
  for (let place = 0; place < cast.length; place++) {
    if (canAttack(baker, cast[place])) open |= 1;
    else if (canRevive(rules, baker, cast[place])) open |= 2;
  }
  return VERBS[open];
}

function allBake(verbs: readonly (Verb | undefined)[]): boolean {
  for (let seat = 0; seat < verbs.length; seat++) if (verbs[seat] !== undefined && verbs[seat] !== 'bake') return false;
  return true;
}

/** Writes into `targets` whom each seat's verb is aimed at, asking those who have a choice. */
function pickTargets(
  rules: Rulebook,
  show: Show,
  table: Kitchen,
  verbs: readonly (Verb | undefined)[],
  targets: number[],
): void {
  const { teams, position } = show;
  let options: (readonly number[])[] | undefined;
  for (let seat = 0; seat < teams.length; seat++) {
    const verb = verbs[seat];
    if (verb === undefined || verb === 'bake') continue;
    const baker = teams[seat].members[position];
    const open = targetsFor(rules, show, baker, verb);
    targets[baker.id] = open[0];
    if (open.length === 1) continue;
    options ??= teams.map(sitOut);
    options[seat] = open;
  }
  if (options === undefined) return;
  show.asking = 'target';
  const chosen = table.chooseTogether(options);
  for (let seat = 0; seat < teams.length; seat++) {
    const target = chosen[seat];
    if (target !== undefined) targets[teams[seat].members[position].id] = target;
  }
}

function targetsFor(rules: Rulebook, { cast }: Show, baker: Baker, verb: Verb): readonly number[] {
  let open = 0;
  for (let place = 0; place < cast.length; place++) {
    const other = cast[place];
    if (verb === 'attack' ? canAttack(baker, other) : canRevive(rules, baker, other)) open |= 1 << other.id;
  }
  return listOf(open);
}
