import type { FieldReading, Team, WrittenField, WrittenSide } from '../../../engine/definition.js';
import { readTitles } from './read-titles.js';
import { isEntry, isName, type Refuse, refuseOtherKeys, sameName } from './reading.js';
import { STABLE_SIZE, type StableExtras } from './state.js';

/** Checks a field of stables, and reads their tag teams and the file's titles. */
export function readStables(field: WrittenField): FieldReading {
  for (const stable of field.written) checkSize(stable);
  refuseRepeatedNames(field.written);
  const teams = field.sides.map((_, place) => readTagTeam(field, place));
  const { titles, holds } = readTitles(field, teams);
  const sides = teams.map((team, place) => ({
    team,
    extras: { tagTeam: team, holds: holds[place] } satisfies StableExtras,
  }));
  return { sides, extras: titles };
}

/** A lone wrestler stands for a stable of clones, but a named stable that lists only one has four missing. */
function checkSize(stable: WrittenSide): void {
  if (stable.name !== undefined && stable.members.length !== STABLE_SIZE) {
    stable.refuse([], `a stable has ${STABLE_SIZE} wrestlers, but ${stable.name} has ${stable.members.length}`);
  }
}

/** A roster's names are all different. On the command line the same stable may be entered twice. */
function refuseRepeatedNames(stables: readonly WrittenSide[]): void {
  const inRoster = new Set<string>();
  for (const stable of new Set(stables)) {
    const taken = stable.inRoster ? inRoster : new Set<string>();
    const { tagTeam } = stable.keys;
    const claim = (name: unknown, refuse: (cause: string) => never): void => {
      if (typeof name !== 'string') return;
      if (taken.has(name.toLowerCase())) refuse(`the name ${JSON.stringify(name)} is used twice`);
      taken.add(name.toLowerCase());
    };
    claim(stable.name, (cause) => stable.refuse([], cause));
    for (const member of stable.members) claim(member.name, (cause) => member.refuse([], cause));
    if (isEntry(tagTeam)) claim(tagTeam.name, (cause) => stable.refuse(['tagTeam', 'name'], cause));
  }
}

/** `tagTeam` is two names, as a list or joined by `+`, alone or as `members` beside a `name`. Default: the first two. */
function readTagTeam(field: WrittenField, entrant: number): Team {
  const [side, stable] = [field.sides[entrant], field.written[entrant]];
  const { tagTeam } = stable.keys;
  const refuse: Refuse = (cause, ...path) => stable.refuse(['tagTeam', ...path], cause);
  const named = (members: readonly number[], name?: string): Team => ({
    name: name ?? members.map((member) => side.members[member].name).join(' & '),
    members,
  });
  if (tagTeam === undefined) return named([0, 1]);

  const given = isEntry(tagTeam) ? tagTeam : { members: tagTeam };
  refuseOtherKeys(given, ['name', 'members'], field, refuse);
  if (given.name !== undefined && !isName(given.name)) refuse("a tag team's name must be text on one line", 'name');
  const names = typeof given.members === 'string' ? given.members.split(/\s*\+\s*/) : given.members;
  if (!Array.isArray(names) || names.length !== 2)
    return refuse("tagTeam must name two of the stable's wrestlers", 'members');

  const own = stable.members.map(({ name }) => name ?? '');
  const members = names.map((name: unknown, place) => {
    const member = own.findIndex((each) => sameName(each, name));
    if (member >= 0) return member;
    return refuse(
      `${JSON.stringify(name)} is not in this stable${field.advice(String(name), own)}`,
      ...(given === tagTeam ? ['members'] : []),
      place,
    );
  });
  if (members[0] === members[1]) refuse(`tagTeam names ${own[members[0]]} twice`, 'members');
  return named(members, given.name as string | undefined);
}
