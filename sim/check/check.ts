import { existsSync } from 'node:fs';
import { GameFailure } from '../../workers/play-batch.js';
import type { Pool } from '../../workers/pool.js';
import { InputError } from '../base/errors.js';
import { systemCause } from '../base/system-errors.js';
import { freshSeed } from '../plan/make-plan.js';
import { driftQuestion, SequentialTest } from '../stats/sequential-test.js';
import { type Baseline, type BaselineEntry, readBaseline } from '../store/baseline.js';
import { newCheckId, writeCheckFile } from '../store/documents.js';
import { baselineWarnings, blindSpots, compareWith } from './baseline-comparison.js';
import {
  type Assertion,
  assertionResultOf,
  CHECK_FORMAT,
  type CheckResult,
  type ScenarioResult,
  worstOf,
} from './result.js';
import { type CheckPlayOptions, type CheckRequest, loadSuite, playLooks, type Scenario, type Suite } from './suite.js';
import { Finishing } from './targets.js';

interface CheckOptions extends CheckPlayOptions {
  /** The folder that holds runs, where the result is kept. */
  readonly data: string;
  /** Writes a command as the user would type it. */
  command(...words: string[]): string;
}

export async function runCheck(request: CheckRequest, pool: Pool, options: CheckOptions): Promise<CheckResult> {
  const suite = await loadSuite(request);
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
    warnings: [...baselineWarnings(baseline, suite), ...blindSpots(suite)],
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
  const { title, noun, caveat = null } = plan.description;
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
