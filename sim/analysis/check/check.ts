import { existsSync } from 'node:fs';
import type { Pool } from '../../../workers/pool.js';
import { InputError } from '../../engine/errors.js';
import { freshSeed } from '../../plan/make-plan.js';
import { systemCause } from '../../plan/system-errors.js';
import { type Baseline, readBaseline } from '../../store/baseline.js';
import { newCheckId, writeCheckFile } from '../../store/checks.js';
import { checkScenario, type Outcome } from './check-scenario.js';
import { baselineWarnings, blindSpots } from './comparison.js';
import type { PlayOptions } from './play.js';
import { CHECK_FORMAT, type CheckResult, type ScenarioResult, worstOf } from './result.js';
import { type CheckRequest, loadSuite, type Scenario, type Suite } from './suite.js';

export interface CheckOptions extends PlayOptions {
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
  outcome: Outcome,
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
