import type { GameDescription } from '../plan/description.js';
import type { RuleChange, Shard } from '../plan/plan.js';
import { gamesToPlay } from '../plan/shard.js';
import type { PlanPlugin } from '../plugins/plugin.js';
import { readBatches } from '../store/arrow-read.js';
import type { StoredRun } from '../store/runs.js';
import { attentionOf, type Scope } from './attention/attention.js';
import type { Attention } from './attention/concern.js';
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
  /** What most needs the designer's attention. Like the findings, worked out when first read, or `null`. */
  readonly attention: Attention | null;
  /** The series and counts, likewise worked out when first read. */
  readonly unfolding: Unfolding;
  /** Reasons not to take the figures at face value. */
  readonly warnings: readonly string[];
  readonly description: GameDescription;
}

/** What `sim run --json` and `sim report --json` print. */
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

/** The results, after some keys that say whose they are. `scope` is for a filtered count. */
export function withResults<Heading>(heading: Heading, tally: Tally, scope: Scope = {}): Heading & Results {
  let findings: Findings | null = null;
  let attention: Attention | null = null;
  let unfolding: Unfolding | undefined;
  const found = (): Findings | null => {
    findings ??= findingsOf(tally, scope.opponents);
    return findings;
  };
  const [figures, { description }] = [figuresOf(tally), tally.plan];
  return {
    ...heading,
    verdict: verdictOf(tally),
    headlines: headlinesOf(figures, description),
    bySeat: bySeatOf(tally),
    repeats: repeatRemark(tally.plan),
    get findings() {
      return found();
    },
    get attention() {
      attention ??= found() && attentionOf(tally, found() as Findings, scope);
      return attention;
    },
    get unfolding() {
      unfolding ??= unfoldingOf(tally);
      return unfolding;
    },
    warnings: warningsOf(tally),
    ...figures,
    description,
  };
}

export function reportOf(run: StoredRun, tally: Tally, scope: Scope = {}): Report {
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
  return withResults(heading, tally, scope);
}

/** Counts a stored run from its Arrow files. It needs the folder only, never the game's code. */
export function tallyRun(run: StoredRun): Tally {
  const tally = new Tally(run.manifest.plan);
  for (const batch of readBatches(run)) tally.add(batch);
  return tally;
}
