import type { AnyGame } from '../api/contract.js';
import type { AnyRole, BuildSpace, Parameter } from '../api/definition.js';
import { InputError } from '../base/errors.js';
import { Casting, type CheckedSide, countRange } from '../plan/casting.js';
import { resolveField } from '../plan/field.js';
import { DEFAULT_GAMES } from '../plan/make-plan.js';
import { readFurtherKeys } from '../plan/naming.js';
import {
  ableStrategies,
  defaultStrategyOf,
  findMode,
  GAME_NAMES,
  type LoadedGame,
  loadGame,
  withOwnStrategies,
} from '../plan/registry.js';
import { resolveRules } from '../plan/rules.js';

type Range = ReturnType<typeof countRange>;

interface StrategyEntry {
  readonly name: string;
  readonly description: string;
  /** Only if it has any. */
  readonly parameters?: Readonly<Record<string, Parameter>> | undefined;
}

export interface RoleEntry {
  readonly teamSize: Range;
  readonly stats: BuildSpace['stats'];
  readonly budget: BuildSpace['budget'] | null;
  readonly traits: readonly { readonly key: string; readonly values: readonly string[] }[];
  readonly roster: readonly { readonly name: string; readonly build: string }[];
  readonly strategies: readonly StrategyEntry[];
  readonly defaultStrategy: string;
}

export interface ModeEntry extends RoleEntry {
  readonly name: string;
  readonly description: string;
  readonly caveat: string | null;
  readonly seats: Range;
  /** What one game is called, and many. */
  readonly noun: readonly [one: string, many: string];
  readonly defaultGames: number;
  readonly opponents: RoleEntry | null;
}

/** What can be played, under the default rules. */
export interface GameEntry {
  readonly name: string;
  readonly title: string;
  readonly description: string;
  readonly credit: string | null;
  readonly caveat: string | null;
  readonly variants: readonly string[];
  /** Whether it is a designer's, and not built in. */
  readonly isOwn: boolean;
  /** For a designer's own game: the parts that it lacks, and what each would unlock. */
  readonly absent: NonNullable<LoadedGame['absent']>;
  /** The first is the default. */
  readonly modes: readonly ModeEntry[];
}

export function catalogue(names = GAME_NAMES, strategyFiles: readonly string[] = []): Promise<GameEntry[]> {
  const load = async (name: string): Promise<LoadedGame> => withOwnStrategies(await loadGame(name), strategyFiles);
  return Promise.all(names.map((name) => load(name).then(gameEntry)));
}

async function gameEntry(game: LoadedGame): Promise<GameEntry> {
  const { name, title, description, credit = null, caveat = null, absent = {} } = game;
  const { rules } = resolveRules(game);
  const modes = Object.entries(game.modes).map(async ([modeName, mode]) => {
    const sample = await defaultGameOf(game, modeName);
    const entryFor = (role: AnyRole): RoleEntry => roleEntry(new Casting(game, role, rules, modeName), sample);
    return {
      name: modeName,
      description: mode.description,
      caveat: mode.caveat ?? null,
      seats: countRange(mode.seats ?? 2),
      noun: mode.noun ?? ['game', 'games'],
      defaultGames: mode.defaultGames ?? DEFAULT_GAMES,
      ...entryFor(mode),
      opponents: mode.opponents === undefined ? null : entryFor(mode.opponents),
    };
  });
  const variants = Object.keys(game.rules.variants ?? {});
  return {
    name,
    title,
    description,
    credit,
    caveat,
    absent,
    variants,
    isOwn: game.isOwn === true,
    modes: await Promise.all(modes),
  };
}

function roleEntry(casting: Casting, sample: AnyGame): RoleEntry {
  const { role, space } = casting;
  const roster = casting.builtInRoster
    .filter(({ members }) => casting.fits(members.length))
    .map((draft) => casting.check(draft));
  const buildsIn = ({ members }: CheckedSide): string =>
    [...new Set(members.map((each) => each.buildLabel))].join(' + ');
  return {
    teamSize: countRange(casting.teamSize),
    stats: space.stats,
    budget: space.budget ?? null,
    traits: (space.traits ?? []).map(({ key, values }) => ({ key, values })),
    roster: roster.map((side) => ({ name: side.name ?? '', build: buildsIn(side) })),
    strategies: Object.entries(ableStrategies(role, sample)).map(([name, { description, parameters }]) => ({
      name,
      description,
      parameters,
    })),
    defaultStrategy: defaultStrategyOf(role),
  };
}

/** A mode's game as it is with no flags, for strategies to find fault with. */
export async function defaultGameOf(game: LoadedGame, modeName: string): Promise<AnyGame> {
  const mode = findMode(game, modeName);
  const { rules } = resolveRules(game);
  const seats = countRange(mode.seats ?? 2).default;
  const sides = await resolveField(game, mode, rules, { seed: 0 }).catch((error: unknown) => {
    // A designer's game may have too many builds for a default field, and no roster.
    if (!(error instanceof InputError)) throw error;
    return resolveField(game, mode, rules, { seed: 0, sample: seats });
  });
  const { entrants, extras } = readFurtherKeys(mode, rules, sides, seats);
  return mode.create(rules, { seats, sides: entrants, extras });
}
