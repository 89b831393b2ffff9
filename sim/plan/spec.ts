import { refuse } from '../base/errors.js';
import type { KeyPath, Tree } from '../base/key-paths.js';

/** Keys that only the mode understands, and where each part of them was written. */
export interface FurtherKeys {
  readonly values: Tree;
  where(path: KeyPath): string;
}

/** A member as the user wrote it, not yet checked against the game. */
export interface MemberDraft {
  readonly name?: string | undefined;
  readonly fields: readonly (readonly [key: string, value: unknown])[];
  /** The file and line, where a member has its own. */
  readonly where?: string;
  /** The comment beside it, which may say whose its numbers are. */
  readonly notes?: string | undefined;
  readonly further?: FurtherKeys;
}

/** A side as the user wrote it, on the command line or in a roster. */
export interface SideDraft {
  readonly name?: string | undefined;
  readonly members: readonly MemberDraft[];
  readonly strategy?: string | undefined;
  /** The flag, or the file and line, that messages blame. */
  readonly where: string;
  /** For a roster's entry: its own further keys, and those of its file. */
  readonly further?: FurtherKeys;
  readonly file?: FurtherKeys;
}

/** A side's own name, or that of its only member. */
export const nameOf = ({ name, members }: SideDraft): string | undefined =>
  name ?? (members.length === 1 ? members[0].name : undefined);

/** Reads `Name,key=value,…+Name,…,strategy=NAME`. */
export function parseSpec(spec: string, where: string): SideDraft {
  if (spec.split('"').length % 2 === 0) refuse(where, 'a double quote is not closed');

  let strategy: string | undefined;
  const members = splitUnquoted(spec, '+').map((member): MemberDraft => {
    let name: string | undefined;
    const fields: [string, string][] = [];
    splitUnquoted(member, ',').forEach((item, place) => {
      const [key, ...rest] = splitUnquoted(item, '=').map(unquote);
      const value = rest.join('=');
      if (key === '') refuse(where, item.trim() === '' ? 'a part is empty' : `${item.trim()} has no key`);
      if (rest.length === 0) {
        name =
          place === 0
            ? key
            : refuse(where, `expected key=value, not "${key}"; put a name with a comma in double quotes`);
      } else if (key.toLowerCase() === 'strategy') {
        strategy = strategy === undefined ? value : refuse(where, 'strategy= appears twice; it is for the whole side');
      } else {
        fields.push([key, value]);
      }
    });
    return { name, fields };
  });
  return { members, strategy, where };
}

function splitUnquoted(text: string, separator: string): string[] {
  const parts = [''];
  let quoted = false;
  for (const character of text) {
    if (character === '"') quoted = !quoted;
    if (character === separator && !quoted) parts.push('');
    else parts[parts.length - 1] += character;
  }
  return parts;
}

/** Inside quotes, two quotes stand for one. */
function unquote(text: string): string {
  const trimmed = text.trim();
  return /^".*"$/s.test(trimmed) ? trimmed.slice(1, -1).replaceAll('""', '"') : trimmed;
}

/** A name or a value as a SPEC must have it. */
export const quotedInSpec = (text: string): string => (/[,+="]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text);
