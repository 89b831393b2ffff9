import { existsSync } from 'node:fs';
import { parse, resolve } from 'node:path';
import { learnAhead } from '../../workers/learn-ahead.js';
import type { LearnedOptions } from '../../workers/learned-plans.js';
import type { Pool } from '../../workers/pool.js';
import { ruleDifferences } from '../base/card-lists.js';
import { InputError, refusalOf, refuse } from '../base/errors.js';
import { isMapValue, knownPath, valueAt } from '../base/key-paths.js';
import { advice, unknown } from '../base/suggestions.js';
import { COMMENT_KEY, readYaml } from '../files/data-files.js';
import { isCalled, RulesReader } from '../files/sheets/read-rules.js';
import { isSheetFile } from '../files/sheets/sheet.js';
import { makePlan } from '../plan/make-plan.js';
import type { Plan, RuleChange } from '../plan/plan.js';
import { definitionOf, GAME_NAMES, type LoadedGame, loadGame } from '../plan/registry.js';
import { parseSetting } from '../plan/rules.js';
import { scheduleOf } from '../plan/schedule.js';
import { cardListsOf } from '../plugins/card-lists.js';
import { Tally } from '../reports/tally.js';
import { looksUpTo, zForLooks } from '../stats/sequential-test.js';
import { askingWorths } from '../worth/asking.js';
import { surveyOptions } from '../worth/survey.js';
import { challengeOf } from './challenge.js';
import { type Config, readConfig, type WrittenScenario } from './config.js';
import { type Drift, defaultDrift, resolveDrift } from './drift.js';
import { namedFromConfig } from './play-keys.js';
import { worthsAsked } from './quantities.js';
import { resolveTargets, type Target } from './targets.js';

/** The flags of `sim check`. */
export interface CheckRequest extends Overrides {
  readonly config?: string | undefined;
  readonly game?: string | undefined;
  readonly scenarios?: readonly string[] | undefined;
  readonly games?: number | undefined;
  readonly seed?: number | undefined;
}

export interface Scenario extends Pick<WrittenScenario, 'name' | 'games' | 'baselineGames'> {
  readonly plan: Plan;
  readonly overrides: Overrides;
  /** What the overrides make of the rules on disk. */
  readonly overridden: readonly RuleChange[];
  readonly drift: readonly Drift[];
  readonly targets: readonly Target[];
  readonly cycle: number;
  /** The game counts at which a check decides, and the standard errors in its intervals. */
  readonly looks: readonly number[];
  readonly z: number;
  readonly warnings?: readonly string[];
}

export interface Suite {
  readonly config: Config;
  /** Those of the config's that were asked for. */
  readonly scenarios: readonly Scenario[];
}

/** Where a check stops if neither its answers nor `games` have stopped it. */
export const MOST_GAMES = 10_000_000;

/** A sampled field must be the same in the baseline and in every check. */
const FIELD_SEED = 0;

/** The scenario's key behind each kind of message from `makePlan`. */
const BLAME: readonly (readonly [RegExp, string])[] = [
  [/^--entrant/, 'entrants'],
  [/^--step-limit/, 'stepLimit'],
  [/^unknown game/, 'game'],
  [/^unknown .* mode "/, 'mode'],
  [/^the rules given/, 'rules'],
];

/**
 * Reads and checks everything but the baseline. Whatever is wrong is an `InputError`. The only games that it plays are
 * to find the options of a scenario that names a worth.
 */
export async function loadSuite(request: CheckRequest, pool?: Pool, options: CheckPlayOptions = {}): Promise<Suite> {
  const config = readConfig(request.config);
  const chosen = await choose(config, request);
  const asWritten: Plan[] = [];
  for (const scenario of chosen) asWritten.push(await planAsWritten(scenario));
  const shares = await shareOut(request, asWritten);
  // Shared among all the config's scenarios, so that one gives the same answer alone as in the suite.
  const risk = config.falseAlarms / config.scenarios.length;

  const scenarios = chosen.map(async (written, place): Promise<Scenario> => {
    const { name, baselineGames, where } = written;
    const overrides = shares[place];
    const field = namedFromConfig(config.file, await planWith(written, overrides));
    const challenge = written.challenge && (await challengeOf(field, written.challenge, where(['unbeaten'])));
    const asked = (['drift', 'targets'] as const).flatMap((key) =>
      worthsAsked(written[key] ?? [], (line) => where([key, line])),
    );
    const surveyed =
      asked.length > 0 && pool && askingWorths([[field, await surveyOptions(field, pool, options)]], asked);
    const plan = challenge?.plan ?? (surveyed ? surveyed.plans[0] : field);
    const warnings = surveyed ? surveyed.warnings.map((warning) => `${name}: ${warning}`) : [];
    const overridden = ruleDifferences(asWritten[place].rules, plan);
    const drift = resolveDrift(plan, written.drift ?? defaultDrift(plan), (line) => where(['drift', line]));
    const targets = challenge
      ? [challenge.target]
      : resolveTargets(plan, written.targets, (line) => where(['targets', line]));
    const games = request.games ?? written.games;
    const { cycle } = scheduleOf(plan);
    const looks = looksUpTo(games ?? MOST_GAMES, cycle);
    const z = zForLooks(risk, drift.length + targets.length, looks.length);
    return { name, games, baselineGames, plan, overrides, overridden, drift, targets, cycle, looks, z, warnings };
  });
  return { config, scenarios: await Promise.all(scenarios) };
}

const gameOf = ({ request }: WrittenScenario): string => request.game ?? GAME_NAMES[0];

async function choose({ file, scenarios }: Config, request: CheckRequest): Promise<WrittenScenario[]> {
  const { game, scenarios: names = [] } = request;
  const ofGame: WrittenScenario[] = [];
  for (const each of scenarios)
    if (game === undefined || (await isScenarioCalled(gameOf(each), game))) ofGame.push(each);
  if (game !== undefined && ofGame.length === 0) {
    throw new InputError(`no scenario in ${file} plays "${game}"${advice(game, [...new Set(scenarios.map(gameOf))])}`);
  }
  const valid = [...new Set(ofGame.flatMap(({ family, name }) => [family, name]))];
  const stray = names.find((name) => !valid.includes(name));
  if (stray !== undefined) throw new InputError(`--scenario: ${unknown('scenario', stray, valid)}`);
  return ofGame.filter(({ family, name }) => names.length === 0 || names.includes(name) || names.includes(family));
}

/** By its file, or by its name or title in any letter case. */
async function isScenarioCalled(reference: string, wanted: string): Promise<boolean> {
  if (resolve(reference) === resolve(wanted)) return true;
  const names = await loadGame(reference).then(
    ({ name, title }) => [name, title],
    (error: unknown) => {
      if (!(error instanceof InputError)) throw error;
      // A broken game must not stop the check of another. If it is the one wanted, planning it says what is wrong.
      return [parse(reference).name];
    },
  );
  return names.some((name) => name.toLowerCase() === wanted.toLowerCase());
}

function planWith({ request }: WrittenScenario, { rules = [], set = [] }: Overrides): Promise<Plan> {
  return makePlan({
    ...request,
    rules: [...(request.rules ?? []), ...rules],
    set: [...(request.set ?? []), ...set],
    seed: FIELD_SEED,
  });
}

async function planAsWritten(scenario: WrittenScenario): Promise<Plan> {
  try {
    return await planWith(scenario, {});
  } catch (error) {
    const message = refusalOf(error);
    const key = BLAME.find(([pattern]) => pattern.test(message))?.[1] ?? /^--(\w+)/.exec(message)?.[1];
    refuse(scenario.where(key === undefined ? [] : [key]), message.replace(/^--/, ''));
  }
}

/** `--rules` and `--set`. */
interface Overrides {
  readonly rules?: readonly string[] | undefined;
  readonly set?: readonly string[] | undefined;
}

interface Candidate {
  readonly plan: Plan;
  readonly game: LoadedGame;
}

/** For each plan, the overrides that are meant for its game. One that suits no plan is refused. */
export async function shareOut({ rules = [], set = [] }: Overrides, plans: readonly Plan[]): Promise<Overrides[]> {
  const candidates = await Promise.all(plans.map(async (plan) => ({ plan, game: await definitionOf(plan) })));
  const overlayTakers = rules.map((given) => takersOfOverlay(given, candidates));
  const settingTakers = set.map((given) => takersOfSetting(given, plans));
  return plans.map((_, place) => ({
    rules: rules.filter((_, flag) => overlayTakers[flag][place]),
    set: set.filter((_, flag) => settingTakers[flag][place]),
  }));
}

/** A near miss goes to the plans that fit it best, whose own rules then say what is wrong with it. */
function bestFits(fits: readonly number[], refusal: string): boolean[] {
  const best = Math.max(...fits);
  if (best === 0) throw new InputError(refusal);
  return fits.map((fit) => fit === best);
}

function noSuchKey(key: string, plans: readonly Plan[]): string {
  const valid = new Set(plans.flatMap(({ rules }) => Object.keys(rules ?? {})));
  return `no scenario has the rules key "${key}"${advice(key, [...valid])}`;
}

function takersOfSetting(given: string, plans: readonly Plan[]): boolean[] {
  const { name, path } = parseSetting(given, '--set', (key) =>
    plans.map(({ rules }) => knownPath(rules, key)).find(Boolean),
  );
  const depths = plans.map(
    ({ rules }) => path.filter((_, last) => valueAt(rules, path.slice(0, last + 1)) !== undefined).length,
  );
  return bestFits(depths, `${name}: ${noSuchKey(path[0], plans)}`);
}

function takersOfOverlay(given: string, candidates: readonly Candidate[]): boolean[] {
  if (isSheetFile(given)) {
    const fits = candidates.map(({ game, plan }) =>
      new RulesReader(game, plan.rules, cardListsOf(game)).affinity(given),
    );
    return bestFits(fits, `${given}: has no table of rules for any scenario here`);
  }
  const variants = candidates.map(({ game }) => Object.keys(game.rules.variants ?? {}));
  const known = [...new Set(variants.flat())];
  if (known.includes(given) || !(existsSync(given) || /[./\\]/.test(given))) {
    const fits = variants.map((own) => +own.includes(given));
    return bestFits(fits, `--rules: ${unknown('variant or file', given, known)}`);
  }
  const plans = candidates.map(({ plan }) => plan);
  const { value, where } = readYaml(given);
  const keys = isMapValue(value) ? Object.keys(value).filter((key) => key !== COMMENT_KEY) : [];
  if (keys.length === 0) refuse(given, 'must be a map of rules keys');
  const game = valueAt(value, ['game']);
  if (game !== undefined) {
    const fits = candidates.map((each) => +isCalled(each.game, game));
    return bestFits(fits, `${where(['game'])}: these rules are for ${game}, which no scenario here plays`);
  }
  const fits = plans.map(({ rules }) => keys.filter((key) => valueAt(rules, [key]) !== undefined).length);
  return bestFits(fits, `${where([keys[0]])}: ${noSuchKey(keys[0], plans)}`);
}

export interface CheckPlayOptions extends LearnedOptions {
  /** Stops the work by throwing its reason. Nothing is then stored. */
  readonly signal?: AbortSignal | undefined;
  onProgress?(scenario: string, games: number): void;
}

/** Games of one seed, counted from game `first`. */
interface PlayedLook {
  readonly seed: number;
  readonly first: number;
  readonly looks: readonly number[];
}

/** Yields the running tally at each look. It plays on only when asked for the next. */
export async function* playLooks(
  { name, plan }: Scenario,
  { seed, first, looks }: PlayedLook,
  pool: Pool,
  { data, signal, onProgress, onLearning }: CheckPlayOptions,
): AsyncGenerator<Tally> {
  if (looks.length === 0) return;
  const tally = new Tally({ ...(await learnAhead(plan, pool, { data, signal, onLearning })), seed });
  for (const look of looks) {
    for await (const batch of pool.play(tally.plan, { from: first + tally.games, to: first + look, signal })) {
      tally.add(batch);
      onProgress?.(name, tally.games);
    }
    signal?.throwIfAborted();
    yield tally;
  }
}
