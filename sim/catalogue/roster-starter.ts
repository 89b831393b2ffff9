import { Document, isMap, visit } from 'yaml';
import { type AnyMode, type AnyRole, type BuildSpace, underRules } from '../api/definition.js';
import { InputError, orRefusal } from '../base/errors.js';
import type { Tree } from '../base/key-paths.js';
import { readData } from '../files/data-files.js';
import { ROSTER_SHEET } from '../files/sheets/table-shapes.js';
import type { WrittenCell, WrittenTable } from '../files/sheets/write-tables.js';
import type { Build, Stats } from '../plan/builds.js';
import { Casting, countRange } from '../plan/casting.js';
import { defaultField, drawSample, playable } from '../plan/field.js';
import type { PlayRequest } from '../plan/plan.js';
import { defaultStrategyOf, findMode, loadGame } from '../plan/registry.js';
import { NOTES, readRoster } from '../plan/roster.js';
import { resolveRules } from '../plan/rules.js';
import type { SideDraft } from '../plan/spec.js';
import type { Starter } from './starters.js';

/** How many builds to draw for a game that has no roster, and too many builds to list. */
const DRAWN = 6;

/** The game's own roster for a mode, or failing that its default field, as a file for `--roster`. */
export async function rosterStarter(request: Pick<PlayRequest, 'game' | 'mode'>): Promise<Starter> {
  const game = await loadGame(request.game);
  const mode = findMode(game, request.mode);
  const { rules } = resolveRules(game);
  const casting = new Casting(game, mode, rules, mode.name);
  const drafts = startingField(casting, mode);
  const entries = drafts.map((draft) => entryOf(draft, casting));
  const fileKeys = drafts[0].file?.values ?? {};
  const credit = readData(underRules(mode.builds?.roster ?? [], rules), game.folder, 'the roster').comment?.([]);
  const value = { ...fileKeys, entrants: entries.map(asData) };
  const meaning = (sides: readonly SideDraft[]): string =>
    JSON.stringify([sides[0].file?.values ?? {}, sides.map((side) => entryOf(side, casting))], withoutNotes);
  return {
    comments: [`${game.title}, ${mode.name}: entrants for --roster.`, ...(credit?.split('\n') ?? [])],
    tables: () => [tableOf(entries, casting), ...furtherTables(mode, fileKeys)],
    yaml: () => yamlOf(value),
    json: () => ({ value }),
    isIn: (file) => meaning(readRoster(file, mode, rules)) === meaning(drafts),
  };
}

const withoutNotes = (key: string, value: unknown): unknown => (key === NOTES ? undefined : value);

function startingField(casting: Casting, mode: AnyMode): readonly SideDraft[] {
  if (casting.builtInRoster.length > 0) return playable(casting);
  const places = countRange(mode.seats ?? 2).default;
  const field = orRefusal(() => defaultField(casting, places));
  if (field instanceof InputError) return drawSample(casting, Math.max(DRAWN, places), 0);
  // A side with no build still needs something in its row.
  const strategy = casting.space.stats.length === 0 ? defaultStrategyOf(mode) : undefined;
  return field.map((side) => ({ ...side, strategy }));
}

/** A side with all that it refers to written out. */
interface RosterEntry {
  readonly name: string | undefined;
  readonly strategy: string | undefined;
  readonly further: Tree;
  readonly members: readonly Tree[];
}

function entryOf(written: SideDraft, casting: Casting): RosterEntry {
  const { draft, members, strategy } = casting.check(written);
  return {
    name: draft.name,
    strategy,
    further: draft.further?.values ?? {},
    members: draft.members.map(({ further, notes }, place) => ({
      name: members[place].name,
      ...withoutDefaults(members[place].build, casting.space),
      ...further?.values,
      [NOTES]: notes,
    })),
  };
}

/** A trait that follows from the stats goes on doing so when they are edited, and a dormant one would be clutter. */
function withoutDefaults(build: Build, { traits = [] }: BuildSpace): Build {
  const implied = traits.filter(({ key, dormant, default: usual }) =>
    typeof usual === 'string' ? dormant && build[key] === usual : build[key] === usual(build as Stats),
  );
  return Object.fromEntries(Object.entries(build).filter(([key]) => !implied.some((trait) => trait.key === key)));
}

function asData({ name, strategy, further, members }: RosterEntry): Tree {
  const side = { strategy, ...further };
  return name === undefined && members.length === 1 ? { ...members[0], ...side } : { name, ...side, members };
}

function yamlOf(value: object): Document {
  const document = new Document(value, { aliasDuplicateObjects: false });
  visit(document, (_, node) => {
    if (isMap(node) && !node.has('members') && !node.has('entrants')) node.flow = true;
  });
  return document;
}

/** A row for each member. */
function tableOf(entries: readonly RosterEntry[], { space, role, teamSize }: Casting): WrittenTable {
  const { sideNoun = 'team', furtherKeys: { member = [], side = [] } = {} } = role;
  const hasTeams = countRange(teamSize).max > 1 || entries.some(({ name }) => name !== undefined);
  const builds = [...space.stats, ...(space.traits ?? []).filter(({ dormant }) => !dormant)].map(({ key }) => key);
  const used = entries.flatMap(({ members }) => members.flatMap(Object.keys)).filter((key) => key !== NOTES);
  const keys = [...new Set(['name', ...builds, ...used, ...member, ...side, 'strategy', NOTES])];
  const rows = entries.flatMap((entry) =>
    entry.members.map((each) => {
      const values: Tree = { ...each, ...entry.further, strategy: entry.strategy };
      return [...(hasTeams ? [entry.name ?? ''] : []), ...keys.map((key) => cellOf(values[key]))];
    }),
  );
  return { name: ROSTER_SHEET, untitled: true, header: [...(hasTeams ? [sideNoun] : []), ...keys], rows };
}

const cellOf = (value: unknown): WrittenCell => (typeof value === 'number' ? value : String(value ?? ''));

function furtherTables({ furtherKeys }: AnyRole, fileKeys: Tree): WrittenTable[] {
  return Object.entries(furtherKeys?.tables ?? {})
    .filter(([name]) => name in fileKeys)
    .map(([name, header]) => ({
      name,
      header,
      rows: (fileKeys[name] as Tree[]).map((row) => header.map((column) => cellOf(row[column]))),
    }));
}
