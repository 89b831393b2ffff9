import type { Team, WrittenField, WrittenSide } from '../../../api/definition.js';
import { type Entry, isEntry, isName, type Refuse, refuseOtherKeys, sameName } from './reading.js';

const PLUS = /\s*\+\s*/;

/** A stable's tag team as it was written: perhaps a `name`, and its `members`. */
export interface WrittenTeam {
  readonly given: Entry;
  readonly refuse: Refuse;
}

/** A stable's `tagTeam` is two names, as a list or joined by `+`, alone or as `members` beside a `name`. */
export function writtenTeam(stable: WrittenSide, field: WrittenField): WrittenTeam | undefined {
  const { tagTeam } = stable.keys;
  const marked = stable.members.filter(({ keys }) => field.flagIn(keys.tagTeam) !== false);
  if (tagTeam === undefined) return marked.length === 0 ? undefined : teamOfMarked(stable, marked, field);
  marked[0]?.refuse([], 'tagTeam is given for both this wrestler and his stable');
  if (isEntry(tagTeam))
    return { given: tagTeam, refuse: (cause, ...path) => stable.refuse(['tagTeam', ...path], cause) };
  return {
    given: { members: tagTeam },
    refuse: (cause, _members, ...path) => stable.refuse(['tagTeam', ...path], cause),
  };
}

/** A wrestler's `tagTeam` is the name of his team, or just a yes, or else it names the pair: `Hammer + Tongs`. */
function teamOfMarked(stable: WrittenSide, marked: WrittenSide['members'], { flagIn }: WrittenField): WrittenTeam {
  const [first] = marked;
  const { tagTeam } = first.keys;
  const isYes = flagIn(tagTeam) === true;
  const other = marked.find(({ keys }) => (isYes ? !flagIn(keys.tagTeam) : !sameName(String(tagTeam), keys.tagTeam)));
  other?.refuse([], `this stable already has the tagTeam ${tagTeam}`);

  const refuse: Refuse = (cause) => first.refuse([], cause);
  const parts = String(tagTeam).split(PLUS);
  const namesPair =
    parts.length > 1 && stable.members.some(({ name = '' }) => parts.some((part) => sameName(name, part)));
  if (namesPair) return { given: { members: tagTeam }, refuse };
  if (marked.length !== 2)
    marked[marked.length - 1].refuse([], `a tag team has two wrestlers, but tagTeam is filled in for ${marked.length}`);
  return { given: { name: isYes ? undefined : tagTeam, members: marked }, refuse };
}

/** Default: the first two. */
export function readTagTeam(field: WrittenField, entrant: number): Team {
  const [side, stable] = [field.sides[entrant], field.written[entrant]];
  const named = (members: readonly number[], name?: string): Team => ({
    name: name ?? members.map((member) => side.members[member].name).join(' & '),
    members,
  });
  const written = writtenTeam(stable, field);
  if (written === undefined) return named([0, 1]);

  const { given, refuse } = written;
  refuseOtherKeys(given, ['name', 'members'], field, refuse);
  if (given.name !== undefined && !isName(given.name)) refuse("a tag team's name must be text on one line", 'name');
  const names = typeof given.members === 'string' ? given.members.split(PLUS) : given.members;
  if (!Array.isArray(names) || names.length !== 2)
    return refuse("tagTeam must name two of the stable's wrestlers", 'members');

  const own = stable.members.map(({ name }) => name ?? '');
  const members = names.map((name: unknown, place) => {
    const member = stable.members.findIndex((each) => each === name || sameName(each.name ?? '', name));
    if (member >= 0) return member;
    return refuse(`${JSON.stringify(name)} is not in this stable${field.advice(String(name), own)}`, 'members', place);
  });
  if (members[0] === members[1]) refuse(`tagTeam names ${own[members[0]]} twice`, 'members');
  return named(members, given.name as string | undefined);
}
