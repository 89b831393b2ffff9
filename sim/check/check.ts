import { existsSync } from 'node:fs';
import { GameFailure } from '../../workers/play-batch.js';
import type { Pool } from '../../workers/pool.js';
import { InputError, RunError } from '../base/errors.js';
import { systemCause } from '../base/system-errors.js';
import { refuseUnwritable } from '../files/writing.js';
import { freshSeed } from '../plan/make-plan.js';
import { caveatOf, listed } from '../reports/format.js';
import type { Sample } from '../stats/bounds.js';
import { driftQuestion, looksUpTo, makesBaseline, SequentialTest } from '../stats/sequential-test.js';
import { type Baseline, type BaselineEntry, DamagedBaseline, readBaseline, reviseBaseline } from '../store/baseline.js';
import { newCheckId, writeCheckFile } from '../store/documents.js';
import { baselineWarnings, blindSpots, compareWith, entrantsOf } from './baseline-comparison.js';
import {
  type Assertion,
  assertionResultOf,
  CHECK_FORMAT,
  type CheckResult,
  type ScenarioResult,
  worstOf,
} from './result.js';
import {
  type CheckPlayOptions,
  type CheckRequest,
  loadSuite,
  MOST_GAMES,
  playLooks,
  type Scenario,
  type Suite,
} from './suite.js';
import { Finishing } from './targets.js';

interface CheckOptions extends CheckPlayOptions {
  /** The folder that holds runs, where the result is kept. */
  readonly data: string;
  /** Writes a command as the user would type it. */
  command(...words: string[]): string;
}

export async function runCheck(request: CheckRequest, pool: Pool, options: CheckOptions): Promise<CheckResult> {
  const suite = await loadSuite(request, pool, options);
  const { config } = suite;
  const baseline = baselineFor(suite);
  const seed = request.seed ?? config.seed ?? freshSeed();

  const scenarios: ScenarioResult[] = [];
  for (const scenario of suite.scenarios) {
    const outcome = await checkScenario(scenario, baseline.get(scenario.name), seed, pool, options);
    scenarios.push(withCommands(outcome, scenario, { ...request, seed }, options));
  }

  const created = new Date().toISOString();
  return keep(options.data, {
    format: CHECK_FORMAT,
    check: newCheckId(created),
    created,
    verdict: worstOf(scenarios.map(({ verdict }) => verdict)),
    config: config.file,
    baseline: config.baseline,
    seed,
    falseAlarms: config.falseAlarms,
    scenarios,
    warnings: [
      ...baselineWarnings(baseline, suite),
      ...blindSpots(suite),
      ...suite.scenarios.flatMap(({ warnings = [] }) => warnings),
    ],
  });
}

function baselineFor({ config, scenarios }: Suite): Baseline {
  if (existsSync(config.baseline)) return readBaseline(config.baseline);
  if (scenarios.every(({ drift }) => drift.length === 0)) return new Map();
  throw new InputError(`the baseline ${config.baseline} is missing; make it with "sim check --update"`);
}

function withCommands(
  outcome: ScenarioRun,
  { name, overrides }: Scenario,
  { config, seed, games }: CheckRequest,
  { command }: CheckOptions,
): ScenarioResult {
  const check = (flags: object, ...last: string[]): string => {
    const words = Object.entries({ config, scenario: name, ...flags }).flatMap(([flag, values]) =>
      [values ?? []].flat().flatMap((value) => [`--${flag}`, String(value)]),
    );
    return command('check', ...words, ...last);
  };
  const { findings, problems } = outcome;
  const needed = findings.reduce((most, { gamesToSettle }) => Math.max(most, gamesToSettle ?? 0), 0);
  const outdated = problems.length > 0 || findings.some(({ kind, verdict }) => kind === 'drift' && verdict !== 'pass');
  // A trial of --rules or --set is not yet the game, so it has no place in the baseline.
  const trial = Object.values(overrides).flat().length > 0;
  return {
    ...outcome,
    reproduce: check({ ...overrides, games, seed }),
    settle: needed > 0 ? check({ ...overrides, games: needed, seed }) : null,
    accept: outdated && !trial ? check({}, '--update') : null,
  };
}

/** The verdict matters more than its record, so a folder that cannot be written is only a warning. */
function keep(data: string, result: CheckResult): CheckResult {
  try {
    writeCheckFile(data, result.check, result);
    return result;
  } catch (error) {
    return { ...result, warnings: [...result.warnings, `The result was not kept in ${data}: ${systemCause(error)}.`] };
  }
}

type ScenarioRun = Omit<ScenarioResult, 'reproduce' | 'settle' | 'accept'>;

/** Plays one scenario until its assertions are settled, or more games are not called for. */
export async function checkScenario(
  scenario: Scenario,
  entry: BaselineEntry | undefined,
  seed: number,
  pool: Pool,
  options: CheckPlayOptions,
): Promise<ScenarioRun> {
  const started = performance.now();
  const { name, plan, cycle, z } = scenario;
  const { comparable, problems, ruleChanges, entrantChanges } = compareWith(entry, scenario);
  const assertions: Assertion[] = [
    ...comparable.map(({ quantity, before, tolerance }) => ({ quantity, ...driftQuestion(before, tolerance) })),
    ...scenario.targets,
  ];
  // With the baseline's own seed, a check begins where the baseline ended, so that the two share no dice.
  const first = entry?.seed === seed ? Math.ceil(entry.games / cycle) * cycle : 0;
  const looks = assertions.length === 0 ? [] : scenario.looks;

  const test = new SequentialTest(assertions, z);
  const finishing = new Finishing(plan, scenario.targets, z);
  let games = 0;
  let crash: string[] = [];
  try {
    for await (const tally of playLooks(scenario, { seed, first, looks }, pool, options)) {
      games = tally.games;
      test.look(assertions.map(({ quantity }) => quantity.read(tally)));
      finishing.look(tally);
      const isDone = (each: SequentialTest): boolean => (scenario.games === undefined ? each.exhausted : each.settled);
      if (isDone(test) && isDone(finishing.test)) break;
    }
  } catch (error) {
    if (!(error instanceof GameFailure)) throw error;
    crash = [`Game ${error.game} could not be played: ${error.reason}`];
  }

  const findings = [
    ...test.answers.map((answer, place) => assertionResultOf(assertions[place], answer, games, z)),
    ...finishing.findings(games),
  ];
  const unanswered = crash.length > 0 ? 'fail' : problems.length > 0 ? 'inconclusive' : 'pass';
  const { title, noun } = plan.description;
  const caveat = caveatOf(plan.description);
  return {
    name,
    game: plan.game,
    mode: plan.mode,
    title,
    noun,
    caveat,
    verdict: worstOf([unanswered, ...findings.map(({ verdict }) => verdict)]),
    games,
    baselineGames: entry?.games ?? null,
    seconds: (performance.now() - started) / 1000,
    findings,
    problems: [...crash, ...problems],
    ruleChanges,
    entrantChanges,
  };
}

/** What `sim check --update --json` prints. */
export interface UpdateResult {
  readonly baseline: string;
  readonly seed: number;
  readonly scenarios: readonly { readonly name: string; readonly games: number; readonly figures: number }[];
  /** Scenarios that were not asked for, whose entries are as they were. */
  readonly kept: readonly string[];
  /** Whether `--rules` or `--set` made the baseline's rules differ from those on disk. */
  readonly overridden: boolean;
  readonly warnings: readonly string[];
}

/** Fixed, so that updating an unchanged game leaves the file as it was. */
const BASELINE_SEED = 0;
const MOST_BASELINE_GAMES = 10 * MOST_GAMES;

/** Plays the scenarios asked for and then, only if all went well, replaces the baseline. */
export async function updateBaseline(
  request: CheckRequest,
  pool: Pool,
  options: CheckPlayOptions,
): Promise<UpdateResult> {
  const suite = await loadSuite({ ...request, games: undefined }, pool, options);
  const file = suite.config.baseline;
  // A baseline that cannot be built on is refused before any game is played.
  entriesToKeep(suite);
  refuseUnwritable(file);

  const seed = request.seed ?? BASELINE_SEED;
  const fresh = new Map<string, BaselineEntry>();
  for (const scenario of suite.scenarios) {
    const games = request.games ?? scenario.baselineGames;
    const entry = await playEntry(scenario, seed, games, pool, options).catch((error: unknown) => {
      if (!(error instanceof RunError)) throw error;
      throw new RunError(`${scenario.name}, seed ${seed}: ${error.message}; the baseline is unchanged`);
    });
    fresh.set(scenario.name, entry);
  }
  // It is read again, since another update may have written it while these games were played.
  const baseline = await reviseBaseline(file, () => new Map([...entriesToKeep(suite), ...fresh]));
  const overridden = suite.scenarios.filter((scenario) => scenario.overridden.length > 0);
  return {
    baseline: file,
    seed,
    scenarios: [...fresh].map(([name, { games, figures }]) => ({ name, games, figures: Object.keys(figures).length })),
    kept: [...baseline.keys()].filter((name) => !fresh.has(name)),
    overridden: overridden.length > 0,
    warnings: [...baselineWarnings(baseline, suite), ...blindSpots(suite), ...overridden.map(overrideWarning)],
  };
}

function overrideWarning({ name, overridden }: Scenario): string {
  const keys = listed(overridden.map(({ key }) => key));
  return (
    `The baseline of ${name} was played with --rules or --set, and differs from the rules on disk in ${keys}. ` +
    'A plain "sim check" will count that as a change.'
  );
}

function entriesToKeep({ config, scenarios }: Suite): Baseline {
  const all = scenarios.length === config.scenarios.length;
  try {
    const old = existsSync(config.baseline) ? [...readBaseline(config.baseline)] : [];
    return new Map(old.filter(([name]) => !all && !scenarios.some((each) => each.name === name)));
  } catch (error) {
    if (all && error instanceof DamagedBaseline) return new Map();
    throw error;
  }
}

async function playEntry(
  scenario: Scenario,
  seed: number,
  wanted: number | undefined,
  pool: Pool,
  options: CheckPlayOptions,
): Promise<BaselineEntry> {
  const { plan, drift, cycle, z } = scenario;
  const ladder = looksUpTo(wanted ?? MOST_BASELINE_GAMES, cycle);
  const looks = drift.length === 0 ? [] : wanted === undefined ? ladder : ladder.slice(-1);
  let games = 0;
  let samples: Sample[] = [];
  for await (const tally of playLooks(scenario, { seed, first: 0, looks }, pool, options)) {
    games = tally.games;
    samples = drift.map(({ quantity }) => quantity.read(tally));
    if (drift.every(({ tolerance }, place) => makesBaseline(samples[place], tolerance, z))) break;
  }
  const figures = Object.fromEntries(
    drift.map(({ quantity, tolerance }, place) => [quantity.name, rounded(samples[place], tolerance)]),
  );
  const { game, mode, seats, rules } = plan;
  return { game, mode, seats, seed, games, entrants: entrantsOf(plan), figures, rules };
}

/** To a thousandth of the tolerance or better, which keeps lines short. */
function rounded({ mean, deviation, count }: Sample, tolerance: number): Sample {
  const decimals = Math.min(20, Math.max(0, Math.ceil(-Math.log10(tolerance)) + 3));
  return { mean: Number(mean.toFixed(decimals)), deviation: deviation && Number(deviation.toPrecision(4)), count };
}
