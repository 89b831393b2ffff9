import type { AnyGame } from '../api/contract.js';
import type { AnyMode } from '../api/definition.js';
import { InputError } from '../base/errors.js';
import { LIMITS } from '../base/limits.js';
import { checkWhole, withCommas } from '../base/numbers.js';
import { DEFAULT_STEP_LIMIT } from '../engine/play.js';
import { DICE_VERSION } from '../engine/seeded-dice.js';
import { refuseWhatIsLocked } from '../plugins/loaded-game.js';
import { countRange, describeCount } from './casting.js';
import { describeGame } from './description.js';
import { castField } from './field.js';
import { givenName, nameField, readFurtherKeys } from './naming.js';
import type { Entrant, KeptRequest, Plan, PlayRequest } from './plan.js';
import type { NamedMode } from './registry.js';
import {
  definitionOf,
  findMode,
  findStrategy,
  type LoadedGame,
  loadGame,
  roleOf,
  strategiesIn,
  withOwnStrategies,
} from './registry.js';
import { resolveRules } from './rules.js';
import { sightOf } from './sight.js';
import { splitStrategy } from './strategy-choice.js';
import { refuseUnseated, uniqueTraitsOf, unseatedAmong } from './unique-traits.js';

export const DEFAULT_GAMES = 100_000;

/** Short enough to read out, and retype. */
export const freshSeed = (): number => Math.floor(Math.random() * 1e9);

/** Checks a request from end to end and resolves it. Whatever is wrong with it is an `InputError`, thrown here. */
export async function makePlan(request: PlayRequest): Promise<Plan> {
  return (await resolveRequest(request)).plan;
}

/** As `makePlan`, with the request for a run to keep. */
export async function resolveRequest(request: PlayRequest): Promise<{ plan: Plan; request: KeptRequest }> {
  const seed = checkWhole('--seed', request.seed ?? freshSeed(), 0, Number.MAX_SAFE_INTEGER);
  return resolveIn(await loadGame(request.game), request, seed);
}

/** As `makePlan`, for a game that is loaded already. */
export async function planIn(game: LoadedGame, request: PlayRequest & { readonly seed: number }): Promise<Plan> {
  return (await resolveIn(game, request, request.seed)).plan;
}

async function resolveIn(game: LoadedGame, request: PlayRequest, seed: number): ReturnType<typeof resolveRequest> {
  const mode = findMode(game, request.mode);
  refuseWhatIsLocked(game, request);
  const games = checkWhole('--games', request.games ?? mode.defaultGames ?? DEFAULT_GAMES, 1, LIMITS.games);
  const { rules, changes, cardLists } = resolveRules(game, request);
  const sides = castField(game, mode, rules, { ...request, seed });
  const unread = nameField(game, mode, sides);
  const seats = resolveSeats(mode, rules, unread, request.seats);
  const { entrants, extras } = readFurtherKeys(mode, rules, unread, seats);
  const strategiesPlayed = entrants.map(({ strategy }) => strategy);
  const cast = await withOwnStrategies(game, strategiesPlayed);
  const plan = {
    game: game.name,
    mode: mode.name,
    games,
    seed,
    seats,
    stepLimit: checkWhole('--step-limit', request.stepLimit ?? mode.stepLimit ?? DEFAULT_STEP_LIMIT, 1, LIMITS.steps),
    entrants,
    extras,
    rules,
    ruleChanges: changes,
    ...(cardLists.length > 0 && { cardLists }),
    ...describePlay(cast, { mode: mode.name, seats, entrants, extras, rules }),
  };
  return { plan, request: { ...request, seed, names: sides.map((side) => givenName(side) ?? null) } };
}

export function isStrategyUnused({ strategies = [] }: PlayRequest, { entrants }: Plan): boolean {
  return strategies.length > 0 && !entrants.some(({ against, strategy }) => !against && strategies.includes(strategy));
}

/** The parts of a plan that follow from the rest. A strategy that finds fault with the game is refused. */
export function describePlay(
  game: LoadedGame,
  plan: Pick<Plan, 'mode' | 'seats' | 'entrants' | 'extras' | 'rules'>,
): Pick<Plan, 'versions' | 'description' | 'learned'> {
  const { seats, entrants, extras, rules } = plan;
  const mode = findMode(game, plan.mode);
  refuseUnseated(entrants, seats, uniqueTraitsOf(mode, rules));
  const playable = mode.create(rules, { seats, sides: entrants, extras });
  checkTitleRounds(playable.titles);
  const searchers = new Set<string>();
  for (const { strategy, against } of entrants) {
    for (const { definition, text } of strategiesIn(roleOf(mode, against), strategy)) {
      const otherSeats =
        (definition.seats ?? seats) === seats
          ? undefined
          : `it was trained for ${definition.seats} seats, not ${seats}`;
      const fault = definition.fault?.(playable) ?? otherSeats;
      if (fault !== undefined) throw new InputError(`${text} cannot play ${game.title} ${mode.name}: ${fault}`);
      if (definition.looksAhead) searchers.add(splitStrategy(text).name);
    }
  }
  const sight = sightOf(playable, seats, [...searchers], game.isOwn);
  const description = { ...describeGame(game, mode, rules, playable), ...(sight && { sight }) };
  return { versions: versionsOf(game, mode, entrants), description, ...(game.learned && { learned: game.learned }) };
}

function versionsOf(game: LoadedGame, mode: AnyMode, entrants: readonly Entrant[]): Plan['versions'] {
  const strategies = entrants.map(({ strategy, against }) => [
    strategy,
    findStrategy(roleOf(mode, against), strategy).definition.version ?? 1,
  ]);
  const plugins = game.plugins.length > 0 ? { plugins: game.plugins } : {};
  return { dice: DICE_VERSION, game: game.version, strategies: Object.fromEntries(strategies), ...plugins };
}

function resolveSeats(
  mode: NamedMode,
  rules: unknown,
  entrants: readonly Entrant[],
  asked: number | undefined,
): number {
  const allowed = countRange(mode.seats ?? 2);
  if (asked !== undefined && !(Number.isInteger(asked) && asked >= allowed.min && asked <= allowed.max)) {
    throw new InputError(`--seats ${asked}: ${mode.name} is for ${describeCount(allowed)} sides`);
  }
  const opponents = entrants.filter(({ against }) => against).length;
  const available = opponents > 0 ? opponents + 1 : entrants.length;
  const unique = uniqueTraitsOf(mode, rules);
  const isTooMany = (count: number): boolean => unseatedAmong(entrants, count, unique).some(({ against }) => !against);
  let seats = asked ?? Math.max(allowed.min, Math.min(allowed.default, available));
  while (asked === undefined && seats > Math.max(2, allowed.min) && isTooMany(seats)) seats--;
  if (seats === 1 && opponents > 0) throw new InputError('--against: a game for one seat has no opponents');
  if (available >= seats) return seats;

  const game = asked === undefined ? mode.name : `${mode.name} with ${seats} seats`;
  if (opponents > 0) throw new InputError(`${game} needs at least ${seats - 1} of --against, but has ${opponents}`);
  throw new InputError(
    `${game} needs at least ${seats} entrants, but has ${available}; the same --entrant may be given twice`,
  );
}

function checkTitleRounds(titles: AnyGame['titles']): void {
  if (titles === undefined || titles.names.length * titles.rounds <= LIMITS.titleRounds) return;
  const { names, rounds, roundNoun } = titles;
  const most = `titles times ${roundNoun[1]} can be at most ${withCommas(LIMITS.titleRounds)}`;
  throw new InputError(
    `${withCommas(rounds)} ${roundNoun[1]} are too many to record: ${most}, and the titles number ${names.length}`,
  );
}

/** Tells of each file from `sim train` that was trained on other rules or code. */
export async function warnOfStalePlayers(plan: Plan): Promise<void> {
  if (plan.learned === undefined) return;
  const [{ warnIfStale }, game] = await Promise.all([import('./learned.js'), definitionOf(plan)]);
  for (const [name, [file]] of Object.entries(plan.learned)) warnIfStale(name, file, game, plan.rules);
}
