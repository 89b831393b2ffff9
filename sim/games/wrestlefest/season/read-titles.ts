import type { Team, WrittenField } from '../../../engine/definition.js';
import { type Entry, isEntry, isName, type Refuse, refuseOtherKeys, sameName } from './reading.js';
import type { StableExtras } from './state.js';
import { isExclusive, MAX_MANAGERS, plainTitle, STANDARD_TITLES, type Title } from './titles.js';

const FEWEST_IN_A_ROYALE = 3;

type Holding = StableExtras['holds'][number];

/** A season's titles, and by stable those that it starts with. `titles` lists names, or `{ name, holder, match }`. */
export function readTitles(field: WrittenField, teams: readonly Team[]): { titles: Title[]; holds: Holding[][] } {
  const { file, seats, sides } = field;
  const holds = sides.map((): Holding[] => []);
  const listed = file.keys.titles;
  if (listed === undefined) return { titles: STANDARD_TITLES.slice(0, seats), holds };
  if (!Array.isArray(listed) || listed.length === 0 || listed.length > MAX_MANAGERS) {
    return file.refuse(['titles'], `titles must be a list of 1 to ${MAX_MANAGERS}`);
  }

  const titles: Title[] = [];
  listed.forEach((item: unknown, place) => {
    const refuse: Refuse = (cause, ...path) => file.refuse(['titles', place, ...path], cause);
    const entry = isEntry(item) ? item : { name: item };
    refuseOtherKeys(entry, ['name', 'holder', 'match'], field, refuse);
    const title = readTitle(entry, field, refuse);
    if (titles.some(({ name }) => sameName(name, title.name))) refuse(`the ${title.name} title is listed twice`);
    if (title.match === 'royale' && seats < FEWEST_IN_A_ROYALE) {
      refuse(`the ${title.name} title needs at least ${FEWEST_IN_A_ROYALE} managers, but there are ${seats}`);
    }
    titles.push(title);
    if (entry.holder === undefined) return;

    const { stable, member } = findHolder(field, teams, title, entry.holder, (cause) => refuse(cause, 'holder'));
    const other = holds[stable].find((held) => held.member === member && isExclusive(titles[held.title]));
    if (other !== undefined && isExclusive(title)) {
      refuse(`${entry.holder} cannot hold both the ${titles[other.title].name} and the ${title.name} titles`, 'holder');
    }
    holds[stable].push({ title: place, member });
  });
  return { titles, holds };
}

/** A title of the user's own has to say so with `match`, or a misspelt name would pass for one. */
function readTitle({ name, match }: Entry, { advice }: WrittenField, refuse: Refuse): Title {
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
  if (match !== undefined && match !== title.match)
    refuse(`the ${title.name} title's match can only be ${title.match}`, 'match');
  return title;
}

/** A wrestler by name or, for the Tag Team title, a team by its own name or its stable's. */
function findHolder(
  { sides, written, seats, advice }: WrittenField,
  teams: readonly Team[],
  title: Title,
  holder: unknown,
  refuse: Refuse,
): { stable: number; member?: number } {
  const candidates = written.flatMap(({ name, members }, stable) =>
    title.match === 'tag'
      ? [teams[stable].name, name].map((each) => ({ name: each ?? '', stable, member: undefined }))
      : members.map((each, member): { name: string; stable: number; member?: number } => ({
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
  if (sides.length > seats) {
    refuse(
      `a named holder has to be in every season, but only ${seats} of the ${sides.length} stables play at once; see --seats`,
    );
  }
  return { stable: found[0].stable, member: found[0].member };
}
