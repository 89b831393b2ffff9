import { existsSync } from 'node:fs';
import type { Pool } from '../../workers/pool.js';
import { RunError } from '../base/errors.js';
import { refuseUnwritable } from '../files/writing.js';
import { listed } from '../reports/format.js';
import type { Sample } from '../stats/bounds.js';
import { looksUpTo, makesBaseline } from '../stats/sequential-test.js';
import { type Baseline, type BaselineEntry, DamagedBaseline, readBaseline, reviseBaseline } from '../store/baseline.js';
import { baselineWarnings, blindSpots, entrantsOf } from './baseline-comparison.js';
import {
  type CheckPlayOptions,
  type CheckRequest,
  loadSuite,
  MOST_GAMES,
  playLooks,
  type Scenario,
  type Suite,
} from './suite.js';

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
  const suite = await loadSuite({ ...request, games: undefined });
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
