import type { PlayRequest } from '../sim/plan/plan.js';
import type { Results } from '../sim/reports/report.js';

/** The flags of `sim run`, with lists for those that repeat. */
export interface SimulateOptions extends Omit<PlayRequest, 'game' | 'defaultStrategy'> {
  /** A built-in game's name, the path of your own, or what `defineGame` gave, which is played in the calling thread. */
  readonly game?: string | object;
  /** In place of `games`: play until every entrant's 95% interval is within ± this, as `'0.5%'` or `0.005`. */
  readonly precision?: string | number;
  /** Default: the available cores. */
  readonly workers?: number;
}

export type SolveOptions = Omit<SimulateOptions, 'games' | 'precision' | 'stepLimit'>;

export interface Simulation extends Results {
  readonly game: string;
  readonly mode: string;
  readonly seed: number;
}
