import { extname } from 'node:path';
import type { AnyRole } from '../engine/definition.js';
import { InputError } from '../engine/errors.js';
import { readYaml, type Source } from './files.js';
import { type FurtherKeys, type MemberDraft, parseSpec, type SideDraft } from './spec.js';
import { unknown } from './suggest.js';
import { isMapValue, type KeyPath, type Tree } from './trees.js';

export async function readRoster(file: string, keys: AnyRole['furtherKeys'] = {}): Promise<SideDraft[]> {
  const isCsv = extname(file).toLowerCase() === '.csv';
  const drafts = isCsv
    ? (await import('./roster-csv.js')).readCsvRoster(file, keys.side)
    : rosterFrom(readYaml(file), keys);
  if (drafts.length === 0) throw new InputError(`${file}: has no entrants`);
  return drafts;
}

/** A roster is a list, alone or under `entrants`. An entry is a SPEC, one member, or a team with `members`. */
export function rosterFrom(source: Source, keys: AnyRole['furtherKeys'] = {}): SideDraft[] {
  const { side: sideKeys = [], file: fileKeys = [] } = keys;
  const { value } = source;
  const wrapped = isMapValue(value) && 'entrants' in value;
  if (wrapped) refuseOtherKeys(value, ['entrants', ...fileKeys], source, []);
  const entries = wrapped ? value.entrants : (value ?? []);
  if (!Array.isArray(entries))
    throw new InputError(`${source.name}: must be a list of entrants, alone or under "entrants"`);
  const file = furtherKeysOf(wrapped ? value : {}, fileKeys, source, []);
  return entries.map((entry, index) => ({
    ...sideFrom(entry, sideKeys, source, wrapped ? ['entrants', index] : [index]),
    file,
  }));
}

function furtherKeysOf(map: Tree, keys: readonly string[], source: Source, path: KeyPath): FurtherKeys {
  const values = Object.fromEntries(Object.entries(map).filter(([key]) => keys.includes(key)));
  return { values, where: (below) => source.where([...path, ...below]) };
}

function sideFrom(entry: unknown, furtherKeys: readonly string[], source: Source, path: KeyPath): SideDraft {
  const where = source.where(path);
  if (typeof entry === 'string') return parseSpec(entry, where);
  if (!isMapValue(entry))
    throw new InputError(`${where}: an entrant must be a map of stats, not ${JSON.stringify(entry)}`);
  const { strategy: givenStrategy, ...rest } = entry;
  const strategy = textOf(givenStrategy, 'strategy', where);
  const further = furtherKeysOf(entry, furtherKeys, source, path);
  if (!('members' in entry)) {
    const member = Object.fromEntries(Object.entries(rest).filter(([key]) => !furtherKeys.includes(key)));
    return { members: [memberFrom(member, where)], strategy, where, further };
  }

  refuseOtherKeys(entry, ['name', 'members', 'strategy', ...furtherKeys], source, path);
  if (!Array.isArray(entry.members) || entry.members.length === 0)
    throw new InputError(`${where}: members must be a list`);
  const members = entry.members.map((member, index) => memberFrom(member, source.where([...path, 'members', index])));
  return { name: textOf(entry.name, 'name', where), members, strategy, where, further };
}

function memberFrom(member: unknown, where: string): MemberDraft {
  if (typeof member === 'string') return { name: member, fields: [], where };
  if (!isMapValue(member)) throw new InputError(`${where}: a member must be a name or a map of stats`);
  const { name, ...fields } = member;
  return { name: textOf(name, 'name', where), fields: Object.entries(fields), where };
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
