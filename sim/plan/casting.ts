import { type AnyRole, type BuildSpace, type Count, underRules } from '../api/definition.js';
import { refuse } from '../base/errors.js';
import { LIMITS } from '../base/limits.js';
import { advice, shortened } from '../base/suggestions.js';
import { readData } from '../files/data-files.js';
import { asTyped } from '../files/text.js';
import { type Build, buildLabel, checkBuild, fieldsOfLabel, spaceOf } from './builds.js';
import type { LoadedGame } from './registry.js';
import { rosterFrom } from './roster.js';
import { type MemberDraft, nameOf, parseSpec, type SideDraft } from './spec.js';

interface CheckedMember {
  readonly name: string | undefined;
  readonly build: Build;
  readonly buildLabel: string;
}

/** A legal side, still without the label and names that depend on the rest of the field. */
export interface CheckedSide extends Omit<SideDraft, 'members'> {
  readonly members: readonly CheckedMember[];
  /** As it was written: the roster's entry, if it only named one. */
  readonly draft: SideDraft;
}

export function countRange(count: Count): { min: number; max: number; default: number } {
  return typeof count === 'number'
    ? { min: count, max: count, default: count }
    : { ...count, default: count.default ?? count.min };
}

export function describeCount(count: Count): string {
  const { min, max } = countRange(count);
  return min === max ? `${min}` : `${min} to ${max}`;
}

/** Turns what users write into legal sides for one role, looking names up in their roster and then the game's. */
export class Casting {
  readonly space: BuildSpace;
  readonly builtInRoster: readonly SideDraft[];
  private readonly known: readonly SideDraft[];
  readonly teamSize: Count;

  constructor(
    game: LoadedGame,
    readonly role: AnyRole,
    rules: unknown,
    private readonly modeName: string,
    ownRoster: readonly SideDraft[] = [],
  ) {
    const { builds, teamSize = 1 } = role;
    this.space = spaceOf(role, rules);
    this.teamSize = underRules(teamSize, rules);
    const roster = readData(underRules(builds?.roster ?? [], rules), game.folder, 'the built-in roster');
    this.builtInRoster = rosterFrom(roster, role.furtherKeys);
    this.known = [...ownRoster, ...this.builtInRoster];
  }

  /** Whether a side of this many members can play. One member stands for a team of clones. */
  fits(members: number): boolean {
    const { min, max } = countRange(this.teamSize);
    return members === 1 || (members >= min && members <= max);
  }

  parse(spec: string, flag: string): SideDraft {
    const where = `${flag} ${spec === '' ? '""' : shortened(spec)}`;
    return this.find(spec) ? { members: [{ name: spec.trim(), fields: [] }], where } : parseSpec(spec, where);
  }

  /** The roster entries that a side refers to by name. */
  mentions({ members }: SideDraft): SideDraft[] {
    return members.flatMap(({ name }) => this.find(name) ?? []);
  }

  check(draft: SideDraft): CheckedSide {
    const [first] = draft.members;
    const entry = draft.members.length === 1 ? this.find(first.name) : undefined;
    const wholeEntry = entry !== undefined && first.fields.length === 0;
    const written = wholeEntry ? entry : draft;
    const { members } = written;
    if (!this.fits(members.length)) {
      const size = describeCount(this.teamSize);
      refuse(written.where, `a side in ${this.modeName} has ${size}, but this one has ${members.length} members`);
    }
    checkName(draft.name, draft.where);
    const checked = members.map((member) => this.checkMember(member, member.where ?? written.where));
    return {
      name:
        draft.name ?? (wholeEntry ? nameOf(entry) : undefined) ?? (checked.length === 1 ? checked[0].name : undefined),
      members: checked.length === 1 ? Array(countRange(this.teamSize).default).fill(checked[0]) : checked,
      strategy: draft.strategy ?? entry?.strategy,
      where: draft.where,
      draft: wholeEntry ? asMentioned(entry, draft) : draft,
    };
  }

  private checkMember({ name, fields }: MemberDraft, where: string): CheckedMember {
    checkName(name, where);
    // A member with all his stats is his own man, even if he shares a name with one on a roster.
    const complete = this.space.stats.every(({ key }) =>
      fields.some(([written]) => written.toLowerCase() === key.toLowerCase()),
    );
    const listed = complete ? undefined : this.findMember(name);
    const pasted = name === undefined || listed !== undefined ? undefined : fieldsOfLabel(this.space, name);
    if (name !== undefined && fields.length === 0 && !complete && !listed && !pasted) {
      const names = this.known.flatMap((entry) => nameOf(entry) ?? []).filter((other) => other !== name);
      refuse(where, `"${name}" has no stats and is not on a roster${advice(name, names)}`);
    }
    const blame = name === undefined || (where.startsWith('--') && where.includes(name)) ? where : `${where}: ${name}`;
    const build = checkBuild(this.space, fields, listed?.fields ?? pasted ?? [], blame);
    return { name: pasted ? undefined : (listed?.name ?? name), build, buildLabel: buildLabel(this.space, build) };
  }

  private find(name: string | undefined): SideDraft | undefined {
    const defined = this.known.filter((entry) => entry.name !== undefined || entry.members[0].fields.length > 0);
    return byName(defined, nameOf, name);
  }

  private findMember(name: string | undefined): MemberDraft | undefined {
    const members = this.known.flatMap((entry) => entry.members).filter(({ fields }) => fields.length > 0);
    return byName(members, (member) => member.name, name);
  }
}

/** An entry that a roster only names belongs to that roster: it takes the blame, and its further keys come first. */
function asMentioned(entry: SideDraft, mention: SideDraft): SideDraft {
  const { where, file, further } = mention;
  if (file === undefined) return entry;
  const hasOwn = Object.keys(further?.values ?? {}).length > 0;
  const [stray] = Object.keys(mention.members[0].further?.values ?? {});
  if (stray !== undefined) refuse(where, `${stray} needs the members written out, with their stats`);
  const members = entry.members.map((member) => ({ ...member, where, further: hasOwn ? undefined : member.further }));
  return { ...entry, members, where, file, further: hasOwn ? further : entry.further };
}

/** An exact match, or else one in another letter case. */
function byName<T>(items: readonly T[], nameIn: (item: T) => string | undefined, name?: string): T | undefined {
  if (name === undefined) return undefined;
  const loose = asTyped(name).trim().toLowerCase();
  return items.find((item) => nameIn(item) === name) ?? items.find((item) => nameIn(item)?.toLowerCase() === loose);
}

function checkName(name: string | undefined, where: string): void {
  if (name === undefined) return;
  if (name.length > LIMITS.nameLength) refuse(where, `a name cannot have over ${LIMITS.nameLength} characters`);
  if (/\p{Cc}/u.test(name)) refuse(where, 'a name cannot hold control characters, such as a line break');
}
