import type { AnyMode, AnyRole, Written, WrittenSide } from '../api/definition.js';
import { pickOne } from '../api/dice.js';
import { InputError } from '../base/errors.js';
import { advice } from '../base/suggestions.js';
import { together } from '../base/words.js';
import { NAME_STREAM, SeededDice } from '../engine/seeded-dice.js';
import { readData } from '../files/data-files.js';
import { flagIn } from '../files/sheets/sheet.js';
import type { CheckedSide } from './casting.js';
import type { Entrant, Plan } from './plan.js';
import { type LoadedGame, roleOf } from './registry.js';
import type { FurtherKeys, SideDraft } from './spec.js';

export interface Contender extends CheckedSide {
  readonly strategy: string;
  readonly against: boolean;
}

const buildOf = ({ members }: CheckedSide): string => together(members.map(({ buildLabel }) => buildLabel));

/** What the user called a side or its members, if anything. */
export function givenName({ name, members }: CheckedSide): string | undefined {
  if (name !== undefined || members.every((member) => member.name === undefined)) return name;
  return together(members.map((member) => member.name ?? member.buildLabel));
}

/** Gives every side a label for reports, and every member a name for replays. Neither repeats within a field. */
export function nameField(game: LoadedGame, mode: AnyMode, contenders: readonly Contender[]): Unread[] {
  const uniqueLabel = numberRepeats((label, repeat) => `${label} #${repeat}`);
  const uniqueName = numberRepeats((name, repeat) => `${name} ${repeat}`);
  const rollName = nameRoller(game, mode);
  const rollOpponentName = mode.opponents ? nameRoller(game, mode.opponents) : rollName;

  return contenders.map((side) => {
    const { strategy, against } = side;
    const members = side.members.map(({ name, build }) => ({
      name: uniqueName(name ?? (against ? rollOpponentName : rollName)()),
      ...build,
    }));
    const peers = contenders.filter((other) => roleOf(mode, other.against) === roleOf(mode, against));
    const base = givenName(side) ?? buildOf(side);
    const mixed = peers.some((other) => other.strategy !== strategy);
    return {
      label: uniqueLabel(base === '' ? strategy : mixed ? `${base} (${strategy})` : base),
      name: members.length > 1 && side.name !== undefined ? side.name : members.map(({ name }) => name).join(' & '),
      build: buildOf(side),
      memberBuilds: side.members.map(({ buildLabel }) => buildLabel),
      strategy,
      against,
      members,
      ...(mode.readField && { draft: side.draft }),
    };
  });
}

function numberRepeats(numbered: (text: string, repeat: number) => string): (text: string) => string {
  const taken = new Set<string>();
  return (text) => {
    let unique = text;
    for (let repeat = 2; taken.has(unique); repeat++) unique = numbered(text, repeat);
    taken.add(unique);
    return unique;
  };
}

/** The dice are the same in every run, so a field keeps its names from one seed to the next. */
function nameRoller(game: LoadedGame, { builds }: AnyRole): () => string {
  const noun = builds?.noun ?? 'player';
  const fallback = [[noun[0].toUpperCase() + noun.slice(1)]];
  const table = readData(builds?.names ?? fallback, game.folder, 'the name table').value as string[][];
  const dice = new SeededDice(0, 0, NAME_STREAM);
  return () => pickOne(dice, pickOne(dice, table));
}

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
  const helpers = { advice, flagIn: (given: unknown) => flagIn(String(given ?? '')) };
  const field = { seats, sides, written, file: writtenAt(file?.where([]) ?? 'the field', file), ...helpers };
  const reading = mode.readField(field, rules);
  return { entrants: sides.map((side, place) => ({ ...side, ...reading.sides?.[place] })), extras: reading.extras };
}
