import { Document, isMap, visit } from 'yaml';
import { type AnyMode, type BuildSpace, underRules } from '../../engine/definition.js';
import { InputError } from '../../engine/errors.js';
import type { Build, Stats } from '../../plan/builds.js';
import { Casting, countRange } from '../../plan/casting.js';
import { defaultField, drawSample, playable } from '../../plan/field.js';
import { readData } from '../../plan/files.js';
import type { PlayRequest } from '../../plan/plan.js';
import { defaultStrategyOf, findMode, loadGame } from '../../plan/registry.js';
import { NOTES, readRoster } from '../../plan/roster.js';
import { resolveRules } from '../../plan/rules.js';
import type { SideDraft } from '../../plan/spec.js';
import type { Tree } from '../../plan/trees.js';
import { type Entry, rosterTables } from './roster-tables.js';
import type { Starter } from './starter-file.js';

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
    tables: () => rosterTables(entries, casting, fileKeys),
    yaml: () => yamlOf(value),
    json: () => ({ value }),
    isIn: (file) => meaning(readRoster(file, mode, rules)) === meaning(drafts),
  };
}

const withoutNotes = (key: string, value: unknown): unknown => (key === NOTES ? undefined : value);

function startingField(casting: Casting, mode: AnyMode): readonly SideDraft[] {
  if (casting.builtInRoster.length > 0) return playable(casting);
  const places = countRange(mode.seats ?? 2).default;
  try {
    // A side with no build still needs something in its row.
    const strategy = casting.space.stats.length === 0 ? defaultStrategyOf(mode) : undefined;
    return defaultField(casting, places).map((side) => ({ ...side, strategy }));
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return drawSample(casting, Math.max(DRAWN, places), 0);
  }
}

function entryOf(written: SideDraft, casting: Casting): Entry {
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

function asData({ name, strategy, further, members }: Entry): Tree {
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
