import type { AnyRole, FurtherKeyNames } from '../api/definition.js';
import { InputError } from '../base/errors.js';
import { isMapValue, type KeyPath, type Tree } from '../base/key-paths.js';
import { unknown } from '../base/suggestions.js';
import { COMMENT_KEY, readYaml, type Source } from '../files/data-files.js';
import { strategyBeside } from '../files/paths.js';
import { RosterReader } from '../files/sheets/read-roster.js';
import { isSheetFile } from '../files/sheets/sheet.js';
import { checkEntrantCount } from './field.js';
import { type FurtherKeys, type MemberDraft, parseSpec, type SideDraft } from './spec.js';

/** The key of a remark on an entry, which is not read. */
export const NOTES = 'notes';

export function readRoster(file: string, role: AnyRole, rules: unknown): SideDraft[] {
  const drafts = isSheetFile(file)
    ? new RosterReader(role, rules).read(file)
    : rosterFrom(readYaml(file), role.furtherKeys);
  if (drafts.length === 0) throw new InputError(`${file}: has no entrants`);
  checkEntrantCount(drafts.length, `${file}: `);
  refuseRepeatedNames(drafts);
  return drafts.map((draft) => ({ ...draft, strategy: draft.strategy && strategyBeside(file, draft.strategy) }));
}

/** Two entries that give stats under one name are a slip, unless they try out two strategies. */
function refuseRepeatedNames(drafts: readonly SideDraft[]): void {
  const seen = new Set<string>();
  for (const { name: team, members, strategy, where } of drafts) {
    const name = team ?? (members.length === 1 ? members[0].name : undefined);
    if (name === undefined || members.every(({ fields }) => fields.length === 0)) continue;
    const key = JSON.stringify([name.toLowerCase(), strategy]);
    if (seen.has(key)) throw new InputError(`${where}: the name ${JSON.stringify(name)} is used twice`);
    seen.add(key);
  }
}

/** A roster is a list, alone or under `entrants`. An entry is a SPEC, one member, or a team with `members`. */
export function rosterFrom(source: Source, keys: FurtherKeyNames = {}): SideDraft[] {
  const { file: fileKeys = [] } = keys;
  const { value } = source;
  const wrapped = isMapValue(value);
  if (wrapped) refuseOtherKeys(value, ['entrants', ...fileKeys, COMMENT_KEY], source, []);
  const entries = wrapped ? value.entrants : (value ?? []);
  if (!Array.isArray(entries))
    throw new InputError(`${source.name}: must be a list of entrants, alone or under "entrants"`);
  const file = furtherKeysOf(wrapped ? value : {}, fileKeys, source, []);
  return entries.map((entry, index) => ({
    ...sideFrom(entry, keys, source, wrapped ? ['entrants', index] : [index]),
    file,
  }));
}

function furtherKeysOf(map: Tree, keys: readonly string[], source: Source, path: KeyPath): FurtherKeys {
  const values = Object.fromEntries(Object.entries(map).filter(([key]) => keys.includes(key)));
  return { values, where: (below) => source.where([...path, ...below]) };
}

function sideFrom(entry: unknown, keys: FurtherKeyNames, source: Source, path: KeyPath): SideDraft {
  const { side: furtherKeys = [], member: memberKeys = [] } = keys;
  const where = source.where(path);
  if (typeof entry === 'string') return parseSpec(entry, where);
  if (!isMapValue(entry))
    throw new InputError(`${where}: an entrant must be a map of stats, not ${JSON.stringify(entry)}`);
  const { strategy: givenStrategy, ...rest } = entry;
  const strategy = textOf(givenStrategy, 'strategy', where);
  const further = furtherKeysOf(entry, furtherKeys, source, path);
  if (!('members' in entry)) {
    const member = Object.fromEntries(Object.entries(rest).filter(([key]) => !furtherKeys.includes(key)));
    return { members: [memberFrom(member, memberKeys, source, path)], strategy, where, further };
  }

  refuseOtherKeys(entry, ['name', 'members', 'strategy', ...furtherKeys, NOTES], source, path);
  if (!Array.isArray(entry.members) || entry.members.length === 0)
    throw new InputError(`${where}: members must be a list`);
  const members = entry.members.map((member, index) =>
    memberFrom(member, memberKeys, source, [...path, 'members', index]),
  );
  return { name: textOf(entry.name, 'name', where), members, strategy, where, further };
}

function memberFrom(member: unknown, furtherKeys: readonly string[], source: Source, path: KeyPath): MemberDraft {
  const where = source.where(path);
  if (typeof member === 'string') return { name: member, fields: [], where };
  if (!isMapValue(member)) throw new InputError(`${where}: a member must be a name or a map of stats`);
  const fields = Object.entries(member).filter(([key]) => !['name', NOTES, ...furtherKeys].includes(key));
  const further = furtherKeysOf(member, furtherKeys, source, path);
  return { name: textOf(member.name, 'name', where), fields, where, further, notes: source.comment?.(path) };
}

function textOf(value: unknown, key: string, where: string): string | undefined {
  if (value === undefined || value === null) return undefined;
  if (typeof value === 'object') throw new InputError(`${where}: ${key} must be text`);
  return String(value).trim() || undefined;
}

function refuseOtherKeys(map: Tree, valid: readonly string[], source: Source, path: KeyPath): void {
  const other = Object.keys(map).find((key) => !valid.includes(key));
  if (other !== undefined) throw new InputError(`${source.where([...path, other])}: ${unknown('key', other, valid)}`);
}
