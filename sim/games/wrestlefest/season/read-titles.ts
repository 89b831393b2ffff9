import type { Team, WrittenField } from '../../../api/definition.js';
import { type Claim, claimsOfWrestlers, findHolder, type Holding, settleClaims } from './read-holders.js';
import { type Entry, isEntry, isName, type Refuse, refuseOtherKeys, sameName } from './reading.js';
import { MAX_MANAGERS, plainTitle, STANDARD_TITLES, type Title } from './titles.js';

const FEWEST_IN_A_ROYALE = 3;

/** A season's titles, and by stable those that it starts with. */
export function readTitles(field: WrittenField, teams: readonly Team[]): { titles: Title[]; holds: Holding[][] } {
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
