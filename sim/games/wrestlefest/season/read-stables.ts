// Reads what a roster says beyond its wrestlers: tag teams, the season's titles, and who starts with them.
import type { FieldReading, Team, Written, WrittenField, WrittenSide } from '../../../api/index.js';
import type { StableExtras, Title } from './state.js';
import { isExclusive, MAX_MANAGERS, plainTitle, STABLE_SIZE, STANDARD_TITLES } from './state.js';

/** Refuses the input, at a path below the part being read. */
type Refuse = (cause: string, ...path: (string | number)[]) => never;

type Entry = Written['keys'];

function isEntry(value: unknown): value is Entry {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

function isName(value: unknown): value is string {
  return typeof value === 'string' && value.trim() !== '' && !/\p{Cc}/u.test(value);
}

/** YAML reads a name such as 1984 as a number. */
function sameName(name: string, given: unknown): boolean {
  return name !== '' && typeof given !== 'object' && name.toLowerCase() === String(given).trim().toLowerCase();
}

function refuseOtherKeys(entry: Entry, valid: readonly string[], { advice }: WrittenField, refuse: Refuse): void {
  const other = Object.keys(entry).find((key) => !valid.includes(key));
  if (other !== undefined) refuse(`unknown key ${JSON.stringify(other)}${advice(other, valid)}`, other);
}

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
    const claim = (name: unknown, refuse: Refuse): void => {
      if (typeof name !== 'string') return;
      if (taken.has(name.toLowerCase())) refuse(`the name ${JSON.stringify(name)} is used twice`);
      taken.add(name.toLowerCase());
    };
    claim(stable.name, (cause) => stable.refuse([], cause));
    for (const member of stable.members) claim(member.name, (cause) => member.refuse([], cause));
    if (team !== undefined) claim(team.given.name, (cause) => team.refuse(cause, 'name'));
  }
}

const PLUS = /\s*\+\s*/;

/** A stable's tag team as it was written: perhaps a `name`, and its `members`. */
interface WrittenTeam {
  readonly given: Entry;
  readonly refuse: Refuse;
}

/** A stable's `tagTeam` is two names, as a list or joined by `+`, alone or as `members` beside a `name`. */
function writtenTeam(stable: WrittenSide, field: WrittenField): WrittenTeam | undefined {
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
function readTagTeam(field: WrittenField, entrant: number): Team {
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

const FEWEST_IN_A_ROYALE = 3;

/** A season's titles, and by stable those that it starts with. */
function readTitles(field: WrittenField, teams: readonly Team[]): { titles: Title[]; holds: Holding[][] } {
  const held = claimsOfWrestlers(field);
  const { titles, claims } =
    field.file.keys.titles === undefined
      ? { titles: standardTitles(field, held), claims: [] }
      : listedTitles(field, teams);
  return { titles, holds: settleClaims(field, teams, titles, [...claims, ...held]) };
}

/** Those that wrestlers hold, made up from the top of the list to one for each manager. */
function standardTitles(field: WrittenField, claims: readonly Claim[]): Title[] {
  const chosen = new Set(claims.map(({ title, refuse }) => readTitle({ name: title }, field, refuse)));
  for (const title of STANDARD_TITLES) if (chosen.size < field.seats) chosen.add(title);
  return STANDARD_TITLES.filter((title) => chosen.has(title));
}

/** The file's `titles` lists names, or `{ name, holder, match }`. */
function listedTitles(field: WrittenField, teams: readonly Team[]): { titles: Title[]; claims: Claim[] } {
  const { file } = field;
  const listed = file.keys.titles;
  if (!Array.isArray(listed) || listed.length === 0 || listed.length > MAX_MANAGERS) {
    return file.refuse(['titles'], `titles must be a list of 1 to ${MAX_MANAGERS}`);
  }
  const titles: Title[] = [];
  const claims = listed.flatMap((item: unknown, place) => {
    const refuse: Refuse = (cause, ...path) => file.refuse(['titles', place, ...path], cause);
    const entry = isEntry(item) ? item : { name: item };
    refuseOtherKeys(entry, ['name', 'holder', 'match'], field, refuse);
    const title = readTitle(entry, field, refuse);
    if (titles.some(({ name }) => sameName(name, title.name))) refuse(`the ${title.name} title is listed twice`);
    titles.push(title);
    const { holder } = entry;
    return holder === undefined ? [] : findHolder(field, teams, title, holder, (cause) => refuse(cause, 'holder'));
  });
  return { titles, claims };
}

/** A title of the user's own has to say so with `match`, or a misspelt name would pass for one. */
function readTitle({ name, match }: Entry, { advice, seats }: WrittenField, refuse: Refuse): Title {
  if (!isName(name)) return refuse('a title needs a name, as text on one line', 'name');
  const standard = STANDARD_TITLES.find((title) => sameName(title.name, name));
  if (standard === undefined && match === undefined) {
    const names = STANDARD_TITLES.map((title) => title.name);
    refuse(
      `unknown title ${JSON.stringify(name)}${advice(name, names)} (a title of your own needs "match: singles")`,
      'name',
    );
  }
  const title = standard ?? plainTitle(name.trim());
  if (match !== undefined && !sameName(title.match, match))
    refuse(`the ${title.name} title's match can only be ${title.match}`, 'match');
  if (title.match === 'royale' && seats < FEWEST_IN_A_ROYALE)
    refuse(`the ${title.name} title needs at least ${FEWEST_IN_A_ROYALE} managers, but there are ${seats}`);
  return title;
}

type Holding = StableExtras['holds'][number];

/** Somebody who is said to hold a title at the start. For the Tag Team title, `member` is one of the team, if any. */
interface Claim {
  readonly title: string;
  readonly holder: string;
  readonly stable: number;
  readonly member: number | undefined;
  readonly refuse: Refuse;
}

/** A wrestler's `titles` are a list, or text with commas between them. */
function claimsOfWrestlers({ written }: WrittenField): Claim[] {
  return written.flatMap(({ members }, stable) =>
    members.flatMap(({ name, keys: { titles }, refuse }, member) => {
      const listed = Array.isArray(titles) ? titles.map(String) : String(titles ?? '').split(/[,;+]/);
      const names = listed.map((title) => title.trim()).filter(Boolean);
      const claim = { holder: name ?? 'this wrestler', stable, member, refuse: (cause: string) => refuse([], cause) };
      return names.map((title) => ({ ...claim, title }));
    }),
  );
}

/** A wrestler by name or, for the Tag Team title, a team by its own name or its stable's. */
function findHolder(
  { written, advice }: WrittenField,
  teams: readonly Team[],
  title: Title,
  holder: unknown,
  refuse: Refuse,
): Claim {
  const candidates = written.flatMap(({ name, members }, stable) =>
    title.match === 'tag'
      ? [teams[stable].name, name].map((each) => ({ name: each ?? '', stable, member: undefined }))
      : members.map((each, member): { name: string; stable: number; member: number | undefined } => ({
          name: each.name ?? '',
          stable,
          member,
        })),
  );
  const found = candidates.filter(({ name }) => sameName(name, holder));
  if (found.length === 0) {
    const kind = title.match === 'tag' ? 'tag team or stable' : 'wrestler';
    const names = candidates.map(({ name }) => name).filter(Boolean);
    refuse(`${JSON.stringify(holder)} is not a ${kind} in this field${advice(String(holder), names)}`);
  }
  if (found.length > 1) refuse(`${holder} is in the field ${found.length} times, but a title has one holder`);
  return { title: title.name, holder: String(holder), stable: found[0].stable, member: found[0].member, refuse };
}

/** By stable, the titles that it starts with. */
function settleClaims(
  { sides, seats, advice }: WrittenField,
  teams: readonly Team[],
  titles: readonly Title[],
  claims: readonly Claim[],
): Holding[][] {
  const holds = sides.map((): Holding[] => []);
  const settled = new Map<number, Claim>();
  for (const claim of claims) {
    const { holder, stable, refuse } = claim;
    const place = titles.findIndex(({ name }) => sameName(name, claim.title));
    const names = titles.map(({ name }) => name);
    if (place < 0) refuse(`the season has no title ${JSON.stringify(claim.title)}${advice(claim.title, names)}`);
    if (sides.length > seats) {
      refuse(
        `a named holder has to be in every season, but only ${seats} of the ${sides.length} stables play at once; see --seats`,
      );
    }
    const title = titles[place];
    const isTag = title.match === 'tag';
    if (isTag && claim.member !== undefined && !teams[stable].members.includes(claim.member))
      refuse(`${holder} is not in his stable's tag team, so he cannot hold the ${title.name} title`);
    const member = isTag ? undefined : claim.member;
    if (holds[stable].some((held) => held.title === place && held.member === member)) continue;
    if (settled.has(place)) refuse(`the ${title.name} title is already held by ${settled.get(place)?.holder}`);

    const other = holds[stable].find((held) => held.member === member && isExclusive(titles[held.title]));
    if (other !== undefined && isExclusive(title))
      refuse(`${holder} cannot hold both the ${titles[other.title].name} and the ${title.name} titles`);
    settled.set(place, claim);
    holds[stable].push({ title: place, member });
  }
  return holds.map((held) => held.sort((a, b) => a.title - b.title));
}
