import { gamesToPlay } from '../plan/shard.js';
import { describeChange, type Noun, strategiesAmong } from '../reports/format.js';
import type { Report } from '../reports/report.js';
import { isLocked } from '../store/lock.js';
import { CUT_SHORT, DamagedPart, isCutShort } from '../store/parts.js';
import { type Damage, type ListedRun, listRuns, nameOf } from '../store/runs.js';

type Listed = Pick<Report, 'run' | 'path' | 'name'>;
type Played = Pick<Report, 'game' | 'mode' | 'games' | 'plannedGames' | 'precision' | 'shard' | 'seed'>;

export interface SoundSummary extends Listed, Played {
  readonly status: 'complete' | 'incomplete';
  /** Whether some process is adding to it now. */
  readonly playing: boolean;
  readonly created: string;
  /** Whether its games are campaigns, with titles. */
  readonly campaign: boolean;
  readonly noun: Noun;
  /** With the `opponents`. */
  readonly entrants: number;
  readonly opponents: number;
  readonly seats: number;
  readonly strategies: readonly string[];
  readonly ruleChanges: number;
  /** The first few of them, in words. */
  readonly firstChanges: readonly string[];
}

export interface DamagedSummary extends Listed {
  readonly status: 'damaged';
  readonly problem: string;
  readonly damage: Damage;
}

const CHANGES_TOLD = 2;

/** One row of `sim runs`. */
export type RunSummary = SoundSummary | DamagedSummary;

/** Newest first. It finds parts that are missing or cut short, but reads none through. */
export function summariseRuns(dataFolder: string): RunSummary[] {
  return listRuns(dataFolder).toReversed().map(summarise);
}

function summarise(run: ListedRun): RunSummary {
  const listed = { run: run.id, path: run.path, name: nameOf(run) ?? null };
  if ('problem' in run) return { ...listed, status: 'damaged', problem: run.problem, damage: run.damage };
  const short = run.parts.find(isCutShort);
  if (short !== undefined)
    return { ...listed, status: 'damaged', problem: new DamagedPart(short, CUT_SHORT).message, damage: 'games' };
  const { created, plan } = run.manifest;
  return {
    ...listed,
    status: run.complete ? 'complete' : 'incomplete',
    playing: !run.complete && isLocked(run.path),
    created,
    game: plan.game,
    mode: plan.mode,
    campaign: plan.description.titles !== undefined,
    noun: plan.description.noun,
    games: run.games,
    plannedGames: gamesToPlay(plan),
    precision: plan.precision ?? null,
    shard: plan.shard ?? null,
    seed: plan.seed,
    entrants: plan.entrants.length,
    opponents: plan.entrants.filter(({ against }) => against).length,
    seats: plan.seats,
    strategies: strategiesAmong(plan.entrants),
    ruleChanges: plan.ruleChanges.length,
    firstChanges: plan.ruleChanges.slice(0, CHANGES_TOLD).map(describeChange),
  };
}
