import type { Team, WrittenField } from '../../../api/definition.js';
import { type Refuse, sameName } from './reading.js';
import type { StableExtras } from './state.js';
import { isExclusive, type Title } from './titles.js';

export type Holding = StableExtras['holds'][number];

/** Somebody who is said to hold a title at the start. For the Tag Team title, `member` is one of the team, if any. */
export interface Claim {
  readonly title: string;
  readonly holder: string;
  readonly stable: number;
  readonly member: number | undefined;
  readonly refuse: Refuse;
}

/** A wrestler's `titles` are a list, or text with commas between them. */
export function claimsOfWrestlers({ written }: WrittenField): Claim[] {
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
export function findHolder(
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
export function settleClaims(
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
