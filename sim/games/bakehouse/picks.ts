import { type Frozen, range } from '../../api/index.js';
import * as tell from './commentary.js';
import type { Rulebook } from './rules.js';
import { type Baker, type Kitchen, NOBODY, type Show, type Team, type Verb } from './show-state.js';
import { listOf, type SmallSet } from './skills.js';

const SITS_OUT: readonly never[] = [];
const VERBS: readonly (readonly Verb[])[] = [
  ['bake'],
  ['bake', 'attack'],
  ['bake', 'revive'],
  ['bake', 'attack', 'revive'],
];
/** By the number of sides: what is open to each while everyone is on stage and conscious. */
const BAKE_OR_ATTACK = range(7).map((sides) => new Array<readonly Verb[]>(sides).fill(VERBS[1]));

export function isAttacking({ bakers }: Frozen<Show>, { target, seat }: Frozen<Baker>): boolean {
  return target !== NOBODY && bakers[target].seat !== seat;
}

/** The `id`s of those who are conscious. */
export function consciousAmong(bakers: readonly Baker[]): SmallSet {
  let ids = 0;
  for (let place = 0; place < bakers.length; place++)
    if (bakers[place].conscious === true) ids |= 1 << bakers[place].id;
  return ids;
}

/**
 * Everyone conscious picks what to do with the round; nothing reaches the state until the last has picked.
 * Returns whether anyone means to do anything but bake.
 */
export function makePicks(rules: Rulebook, show: Show, table: Kitchen): boolean {
  const { cast } = show;
  const awake = consciousAmong(cast);
  /** By `id`, and only made once somebody has a target. */
  let targets: number[] | undefined;
  for (let position = 0; position < show.teamSize; position++) {
    const verbs = pickVerbs(rules, show, table, position, awake);
    if (allBake(verbs)) continue;
    targets ??= [NOBODY, NOBODY, NOBODY, NOBODY, NOBODY, NOBODY];
    pickTargets(show, table, verbs, awake, targets);
  }
  for (let place = 0; place < cast.length; place++) {
    const baker = cast[place];
    baker.target = targets === undefined ? NOBODY : targets[baker.id];
    baker.due = baker.conscious;
  }
  table.say?.(tell.picks(show));
  return targets !== undefined;
}

function attackable(team: Team, awake: SmallSet): SmallSet {
  return awake & ~team.ids;
}

function revivable(team: Team, awake: SmallSet): SmallSet {
  return team.ids & ~awake;
}

function pickVerbs(
  rules: Rulebook,
  show: Show,
  table: Kitchen,
  position: number,
  awake: SmallSet,
): (Verb | undefined)[] {
  show.asking = 'pick';
  show.position = position;
  const allAwake = awake === (1 << show.bakers.length) - 1;
  return table.chooseTogether(allAwake ? BAKE_OR_ATTACK[show.teams.length] : verbsOpen(rules, show, awake), 'pick');
}

function verbsOpen(rules: Rulebook, { teams, position }: Show, awake: SmallSet): (readonly Verb[])[] {
  const options = new Array<readonly Verb[]>(teams.length);
  for (let seat = 0; seat < teams.length; seat++) {
    const team = teams[seat];
    const { id, bp } = team.members[position];
    const attack = attackable(team, awake) === 0 ? 0 : 1;
    const revive = revivable(team, awake) === 0 || bp < rules.reviveCost ? 0 : 2;
    options[seat] = awake & (1 << id) ? VERBS[attack + revive] : SITS_OUT;
  }
  return options;
}

function allBake(verbs: readonly (Verb | undefined)[]): boolean {
  for (let seat = 0; seat < verbs.length; seat++) if (verbs[seat] !== undefined && verbs[seat] !== 'bake') return false;
  return true;
}

/** Writes into `targets` whom each seat's verb is aimed at, asking those who have a choice. */
function pickTargets(
  show: Show,
  table: Kitchen,
  verbs: readonly (Verb | undefined)[],
  awake: SmallSet,
  targets: number[],
): void {
  const { teams, position } = show;
  let options: (readonly number[])[] | undefined;
  for (let seat = 0; seat < teams.length; seat++) {
    const verb = verbs[seat];
    if (verb === undefined || verb === 'bake') continue;
    const baker = teams[seat].members[position];
    const open = listOf(verb === 'attack' ? attackable(teams[seat], awake) : revivable(teams[seat], awake));
    targets[baker.id] = open[0];
    if (open.length === 1) continue;
    options ??= new Array<readonly number[]>(teams.length).fill(SITS_OUT);
    options[seat] = open;
  }
  if (options === undefined) return;
  show.asking = 'target';
  const chosen = table.chooseTogether(options, 'target');
  for (let seat = 0; seat < teams.length; seat++) {
    const target = chosen[seat];
    if (target !== undefined) targets[teams[seat].members[position].id] = target;
  }
}
