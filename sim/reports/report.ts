import type { GameDescription } from '../plan/description.js';
import type { RuleChange, Shard } from '../plan/plan.js';
import { gamesToPlay } from '../plan/shard.js';
import type { PlanPlugin } from '../plugins/plugin.js';
import { readBatches } from '../store/arrow-read.js';
import type { StoredRun } from '../store/runs.js';
import { type BySeat, bySeatOf } from './by-seat.js';
import { type Figures, figuresOf } from './figures.js';
import { type Findings, findingsOf } from './findings/findings.js';
import { type Headlines, headlinesOf } from './headlines.js';
import { repeatRemark } from './repeated-traits.js';
import { type Unfolding, unfoldingOf } from './series/unfolding.js';
import { Tally } from './tally.js';
import { type Verdict, verdictOf, warningsOf } from './verdict.js';

/** Some games' figures, and all that is said of them. */
export interface Results extends Figures {
  readonly verdict: Verdict;
  readonly headlines: Headlines;
  /** `null` unless some entrant's score depends on its seat, beyond what the seat does for everyone. */
  readonly bySeat: BySeat | null;
  /** Says so if the field seats a faction twice, in a game that may not mean it to. */
  readonly repeats: string | null;
  /** Worked out when first read, since the summary of a run does not show them. `null` if there are no games. */
  readonly findings: Findings | null;
  /** The series and counts, likewise worked out when first read. */
  readonly unfolding: Unfolding;
  /** Reasons not to take the figures at face value. */
  readonly warnings: readonly string[];
  readonly description: GameDescription;
}

/** What `sim run --json` and `sim report --json` print, once `withAttention` has added to it. */
export interface Report extends Results {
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
}

const tallies = new WeakMap<Results, Tally>();

/** What some results were counted from. With it, `withAttention` can be loaded only by those who ask for it. */
export const tallyOf = (results: Results): Tally => tallies.get(results) as Tally;

/** The results, after some keys that say whose they are. `opponents` is for a filtered count: see `findingsOf`. */
export function withResults<Heading>(heading: Heading, tally: Tally, opponents?: readonly number[]): Heading & Results {
  let findings: Findings | null = null;
  let unfolding: Unfolding | undefined;
  const [figures, { description }] = [figuresOf(tally), tally.plan];
  const results = {
    ...heading,
    verdict: verdictOf(tally),
    headlines: headlinesOf(figures, description),
    bySeat: bySeatOf(tally),
    repeats: repeatRemark(tally.plan),
    get findings() {
      findings ??= findingsOf(tally, opponents);
      return findings;
    },
    get unfolding() {
      unfolding ??= unfoldingOf(tally);
      return unfolding;
    },
    warnings: warningsOf(tally),
    ...figures,
    description,
  };
  tallies.set(results, tally);
  return results;
}

export function reportOf(run: StoredRun, tally: Tally, opponents?: readonly number[]): Report {
  const { name, plan, totals } = run.manifest;
  const heading = {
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
  };
  return withResults(heading, tally, opponents);
}

/** Counts a stored run from its Arrow files. It needs the folder only, never the game's code. */
export function tallyRun(run: StoredRun): Tally {
  const tally = new Tally(run.manifest.plan);
  for (const batch of readBatches(run)) tally.add(batch);
  return tally;
}
