import type { GameDescription } from '../plan/description.js';
import type { RuleChange, Shard } from '../plan/plan.js';
import type { PlanPlugin } from '../plan/plugins/plugin.js';
import { gamesToPlay } from '../plan/shard.js';
import { readBatches } from '../store/arrow-read.js';
import type { StoredRun } from '../store/runs.js';
import { type Figures, figuresOf } from './figures.js';
import { type Findings, findingsOf } from './findings/findings.js';
import { Tally } from './tally.js';
import { type Verdict, verdictOf, warningsOf } from './verdict.js';

/** What `sim run --json` and `sim report --json` print. */
export interface Report extends Figures {
  readonly run: string;
  readonly name: string | null;
  readonly path: string;
  readonly game: string;
  readonly mode: string;
  readonly seed: number;
  readonly complete: boolean;
  readonly plannedGames: number;
  /** The half-width that `--precision` asked for. */
  readonly precision: number | null;
  readonly shard: Shard | null;
  readonly seconds: number;
  /** The designer's own files that it played with. */
  readonly plugins: readonly PlanPlugin[];
  readonly ruleChanges: readonly RuleChange[];
  readonly verdict: Verdict;
  /** Worked out when first read, since the summary of a run does not show them. `null` if there are no games. */
  readonly findings: Findings | null;
  readonly warnings: readonly string[];
  readonly description: GameDescription;
}

/** `opponents` is for a filtered count: see `findingsOf`. */
export function reportOf(run: StoredRun, tally: Tally, opponents?: readonly number[]): Report {
  let findings: Findings | null = null;
  const { name, plan, totals } = run.manifest;
  return {
    run: run.id,
    name: name ?? null,
    path: run.path,
    game: plan.game,
    mode: plan.mode,
    seed: plan.seed,
    complete: run.complete,
    plannedGames: gamesToPlay(plan),
    precision: plan.precision ?? null,
    shard: plan.shard ?? null,
    seconds: totals.seconds,
    plugins: plan.versions.plugins ?? [],
    ruleChanges: plan.ruleChanges,
    verdict: verdictOf(tally),
    get findings() {
      findings ??= findingsOf(tally, opponents);
      return findings;
    },
    warnings: warningsOf(tally),
    ...figuresOf(tally),
    description: plan.description,
  };
}

/** Counts a stored run from its Arrow files. It needs the folder only, never the game's code. */
export function tallyRun(run: StoredRun): Tally {
  const tally = new Tally(run.manifest.plan);
  for (const batch of readBatches(run)) tally.add(batch);
  return tally;
}
