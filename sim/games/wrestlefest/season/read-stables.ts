import type { FieldReading, WrittenField, WrittenSide } from '../../../api/definition.js';
import { readTagTeam, writtenTeam } from './read-tag-team.js';
import { readTitles } from './read-titles.js';
import { STABLE_SIZE, type StableExtras } from './state.js';

/** Checks a field of stables, and reads their tag teams and the file's titles. */
export function readStables(field: WrittenField): FieldReading {
  for (const stable of field.written) checkSize(stable);
  refuseRepeatedNames(field);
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
function refuseRepeatedNames(field: WrittenField): void {
  const inRoster = new Set<string>();
  for (const stable of new Set(field.written)) {
    const taken = stable.inRoster ? inRoster : new Set<string>();
    const team = writtenTeam(stable, field);
    const claim = (name: unknown, refuse: (cause: string) => never): void => {
      if (typeof name !== 'string') return;
      if (taken.has(name.toLowerCase())) refuse(`the name ${JSON.stringify(name)} is used twice`);
      taken.add(name.toLowerCase());
    };
    claim(stable.name, (cause) => stable.refuse([], cause));
    for (const member of stable.members) claim(member.name, (cause) => member.refuse([], cause));
    if (team !== undefined) claim(team.given.name, (cause) => team.refuse(cause, 'name'));
  }
}
