import type { AnyMode, AnyRole } from '../api/definition.js';
import { InputError, orRefusal, refusalOf, refuse } from '../base/errors.js';
import type { KeyPath } from '../base/key-paths.js';
import { LIMITS } from '../base/limits.js';
import { checkWhole } from '../base/numbers.js';
import { spelt } from '../base/suggestions.js';
import { SAMPLE_STREAM, SeededDice } from '../engine/seeded-dice.js';
import { type Build, everySpread, sampleBuilds } from './builds.js';
import { Casting, type CheckedSide, countRange } from './casting.js';
import { type Contender, nameField, type Unread } from './naming.js';
import type { PlayRequest } from './plan.js';
import { defaultStrategyOf, findStrategy, type LoadedGame, strategiesOf } from './registry.js';
import { checkEntrantCount, readRoster, rosterFrom } from './roster.js';
import type { SideDraft } from './spec.js';
import { fileOfStrategy, joinStrategy, splitStrategy } from './strategy-choice.js';
import { type Sitter, uniqueTraitsOf, unseatedAmong } from './unique-traits.js';

/** The value of `--roster` that stands for the game's own. */
export const BUILT_IN_ROSTER = 'builtin';

type Mode = AnyMode & { name: string };
type Seeded = PlayRequest & { seed: number };

export async function resolveField(game: LoadedGame, mode: Mode, rules: unknown, request: Seeded): Promise<Unread[]> {
  return nameField(game, mode, castField(game, mode, rules, request));
}

/** Who plays: the field in the order given, then those it plays against. */
export function castField(game: LoadedGame, mode: Mode, rules: unknown, request: Seeded): Contender[] {
  const { roster, sides } = request;
  const inFile = roster === undefined || roster === BUILT_IN_ROSTER ? [] : readRoster(roster, mode, rules);
  const ownRoster = sides === undefined ? inFile : inlineRoster(sides, mode);
  const casting = new Casting(game, mode, rules, mode.name, ownRoster);
  const opposition = mode.opponents ? new Casting(game, mode.opponents, rules, mode.name) : casting;

  const places = request.seats ?? countRange(mode.seats ?? 2).default;
  const against = (request.against ?? []).map((spec) => opposition.parse(spec, '--against'));
  if (mode.opponents && against.length === 0) {
    const { builtInRoster } = opposition;
    against.push(...(builtInRoster.length > 0 ? builtInRoster : defaultField(opposition, places - 1)));
  }
  const field = chooseField(casting, roster === BUILT_IN_ROSTER ? playable(casting) : ownRoster, request);
  const isDefault = field.length === 0;
  if (isDefault) {
    const plainSides = against.length > 0 ? 1 : Math.ceil(places / (request.strategies?.length || 1));
    const usual = defaultField(casting, plainSides);
    // Where there are too few builds even for the smallest table, each of them is there equally often.
    const copies = usual.length < countRange(mode.seats ?? 2).min ? Math.ceil(plainSides / usual.length) : 1;
    for (let copy = 0; copy < copies; copy++) field.push(...usual);
  }

  const byDefault = request.defaultStrategy === undefined ? [] : [request.defaultStrategy];
  const contenders = [
    ...withStrategies(casting, field, request.strategies?.length ? request.strategies : byDefault, false),
    ...withStrategies(opposition, against, byDefault, true),
  ];
  checkEntrantCount(contenders.length);
  if (!isDefault || against.length === 0) return contenders;
  const seats = request.seats ?? Math.min(places, against.length + 1);
  return withoutUnseated(contenders, seats, uniqueTraitsOf(mode, rules));
}

/** Messages blame an entrant by its place, as there is no line. */
export function inlineRoster(value: object, { furtherKeys }: AnyRole): SideDraft[] {
  const name = 'the entrants';
  const where = ([key, place]: KeyPath): string => (key === 'entrants' ? `entrant ${Number(place) + 1}` : name);
  return rosterFrom({ name, value, where }, furtherKeys);
}

/** A default field leaves out the factions that its opponents have taken, unless that would leave nobody. */
function withoutUnseated(contenders: Contender[], seats: number, unique: readonly string[]): Contender[] {
  const sitters = contenders.map(
    ({ members, against }): Sitter => ({ members: members.map(({ build }) => build), against }),
  );
  const unseated = new Set(unseatedAmong(sitters, seats, unique));
  const kept = contenders.filter(({ against }, place) => against || !unseated.has(sitters[place]));
  return kept.some(({ against }) => !against) ? kept : contenders;
}

/**
 * The roster, then each `--entrant`, then the sample. Once an `--entrant` names a roster entry, only the named play.
 */
function chooseField(casting: Casting, roster: readonly SideDraft[], request: Seeded): SideDraft[] {
  const given = (request.entrants ?? []).map((spec) => casting.parse(spec, '--entrant'));
  const picksFromRoster = given.some((side) => casting.mentions(side).some((entry) => roster.includes(entry)));
  const sample = request.sample === undefined ? [] : drawSample(casting, request.sample, request.seed);
  return [...(picksFromRoster ? [] : roster), ...given, ...sample];
}

export function drawSample({ space }: Casting, wanted: number, seed: number): SideDraft[] {
  checkWhole('--sample', wanted, 1, LIMITS.entrants);
  const builds = sampleBuilds(space, wanted, new SeededDice(seed, 0, SAMPLE_STREAM));
  if (builds.length < wanted) throw new InputError(`--sample ${wanted}: there are only ${builds.length} legal builds`);
  return builds.map((build) => draftOf(build, '--sample'));
}

/** Every legal build where there are few, or else the game's roster. A game with no builds has `places` plain sides. */
export function defaultField(casting: Casting, places: number): readonly SideDraft[] {
  if (casting.space.stats.length === 0 && casting.builtInRoster.length > 0) return playable(casting);
  if (casting.space.stats.length === 0) return Array.from({ length: places }, () => draftOf({}, 'the default field'));
  const { rosterIsDefault, defaultFieldSize } = casting.role.builds ?? {};
  const spreads = rosterIsDefault ? undefined : everySpread(casting.space, LIMITS.buildsInDefaultField);
  if (spreads?.length === 0) throw new InputError('these rules allow no legal build');
  if (spreads !== undefined) return spreads.map((stats) => draftOf(stats, 'the default field'));
  try {
    const roster = playable(casting).slice(0, defaultFieldSize);
    for (const entry of roster) casting.check({ ...entry, where: 'the built-in roster' });
    return roster;
  } catch (error) {
    throw new InputError(`${refusalOf(error)}; choose the field with --entrant, --roster or --sample`);
  }
}

export function playable(casting: Casting): SideDraft[] {
  const roster = casting.builtInRoster.filter(({ members }) => casting.fits(members.length));
  if (roster.length === 0) throw new InputError('the game has no built-in roster for this mode');
  return roster;
}

function draftOf(build: Build, where: string): SideDraft {
  return { members: [{ fields: Object.entries(build) }], where };
}

/** A spreadsheet makes `Flyer` of `flyer` as it is typed. */
export function respelt(role: AnyRole, strategy: string): string {
  if (fileOfStrategy(strategy) !== undefined) return strategy;
  const parts = splitStrategy(strategy);
  return joinStrategy({ ...parts, name: spelt(parts.name, Object.keys(strategiesOf(role))) ?? parts.name });
}

/** A side that names no strategy plays once with each of `strategies`. */
function withStrategies(
  casting: Casting,
  drafts: readonly SideDraft[],
  strategies: readonly string[],
  against: boolean,
): Contender[] {
  const { role } = casting;
  const known = (strategy: string, where: string): string => {
    const found = fileOfStrategy(strategy) ?? orRefusal(() => findStrategy(role, strategy));
    if (found instanceof InputError) refuse(where, found.message);
    return strategy;
  };
  const fallbacks =
    strategies.length > 0 ? strategies.map((name) => known(name, '--strategy')) : [defaultStrategyOf(role)];
  const sides: CheckedSide[] = drafts.map((draft) => casting.check(draft));
  return sides.flatMap((side) => {
    const own = side.strategy === undefined ? fallbacks : [known(respelt(role, side.strategy), side.where)];
    return own.map((strategy) => ({ ...side, strategy, against }));
  });
}
