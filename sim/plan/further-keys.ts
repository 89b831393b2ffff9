import type { AnyMode, Written, WrittenSide } from '../api/definition.js';
import { InputError } from '../base/errors.js';
import { advice } from '../base/suggestions.js';
import { flagIn } from '../files/sheets/sheet.js';
import type { Entrant, Plan } from './plan.js';
import type { FurtherKeys, SideDraft } from './spec.js';

/** An entrant, still with what the user wrote for it if its mode will read that. */
export interface Unread extends Entrant {
  readonly draft?: SideDraft;
}

function writtenAt(where: string, further: FurtherKeys | undefined): Written {
  return {
    keys: further?.values ?? {},
    refuse(path, cause) {
      throw new InputError(`${further && path.length > 0 ? further.where(path) : where}: ${cause}`);
    },
  };
}

function writtenSide({ name, members, where, further, file }: SideDraft): WrittenSide {
  return {
    ...writtenAt(where, further),
    name,
    inRoster: file !== undefined,
    members: members.map((member) => ({ ...writtenAt(member.where ?? where, member.further), name: member.name })),
  };
}

/** Lets a mode check the field as a whole, and read its further keys. */
export function readFurtherKeys(
  mode: AnyMode,
  rules: unknown,
  unread: readonly Unread[],
  seats: number,
): Pick<Plan, 'entrants' | 'extras'> {
  if (mode.readField === undefined) return { entrants: unread };
  const sides = unread.map(({ draft: _draft, ...entrant }) => entrant);
  const drafts = unread.map(({ draft }) => draft as SideDraft);
  const byDraft = new Map(drafts.map((draft) => [draft, writtenSide(draft)]));
  const file = drafts.find((draft) => Object.keys(draft.file?.values ?? {}).length > 0)?.file;
  const written = drafts.map((draft) => byDraft.get(draft) as WrittenSide);
  const reading = mode.readField(
    {
      seats,
      sides,
      written,
      file: writtenAt(file?.where([]) ?? 'the field', file),
      advice,
      flagIn: (given) => flagIn(String(given ?? '')),
    },
    rules,
  );
  return { entrants: sides.map((side, place) => ({ ...side, ...reading.sides?.[place] })), extras: reading.extras };
}
