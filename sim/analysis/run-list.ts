import { listRuns } from '../store/runs.js';

/** One row of `sim runs`. A run that cannot be opened has only its id, path and `problem`. */
export type RunSummary =
  | { readonly run: string; readonly path: string; readonly status: 'damaged'; readonly problem: string }
  | {
      readonly run: string;
      readonly path: string;
      readonly status: 'complete' | 'incomplete';
      readonly name: string | null;
      readonly created: string;
      readonly game: string;
      readonly mode: string;
      /** Whether its games are campaigns, with titles. */
      readonly campaign: boolean;
      readonly games: number;
      readonly plannedGames: number;
      readonly seed: number;
      readonly entrants: number;
      readonly strategies: readonly string[];
      readonly ruleChanges: number;
    };

/** Newest first. */
export function summariseRuns(dataFolder: string): RunSummary[] {
  return listRuns(dataFolder)
    .toReversed()
    .map((run): RunSummary => {
      if ('problem' in run) return { run: run.id, path: run.path, status: 'damaged', problem: run.problem };
      const { name = null, created, plan } = run.manifest;
      return {
        run: run.id,
        path: run.path,
        status: run.complete ? 'complete' : 'incomplete',
        name,
        created,
        game: plan.game,
        mode: plan.mode,
        campaign: plan.description.titles !== undefined,
        games: run.games,
        plannedGames: plan.games,
        seed: plan.seed,
        entrants: plan.entrants.length,
        strategies: [...new Set(plan.entrants.map(({ strategy }) => strategy))],
        ruleChanges: plan.ruleChanges.length,
      };
    });
}
