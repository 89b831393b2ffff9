// Plays a game of a plan's sample, and takes down its series and counts.
import type { Outcome } from '../sim/api/contract.js';
import { outOfLine } from '../sim/api/out-of-line.js';
import { CountRecorder } from '../sim/engine/counts.js';
import type { AfterStep } from '../sim/engine/play.js';
import { SeriesRecorder } from '../sim/engine/series.js';
import type { RecordedGame } from '../sim/results/recorded.js';
import type { CompiledPlan } from './compiled-plan.js';

export class GameRecorder {
  private readonly series: SeriesRecorder | undefined;
  private readonly afterStep: AfterStep | undefined;

  constructor(
    private readonly compiled: CompiledPlan,
    private readonly keep: (recorded: RecordedGame) => void,
  ) {
    const { plan, game } = compiled;
    this.series = plan.description.series && new SeriesRecorder(game, plan.seats);
    this.afterStep = this.series && outOfLine(this.series.afterStep.bind(this.series));
  }

  /** Plays the game last started to its end. */
  playOut(state: unknown): Outcome | undefined {
    const { compiled, series } = this;
    const { counts, count } = new CountRecorder(compiled.plan.seats);
    series?.begin(state);
    compiled.table.count = count;
    try {
      const outcome = compiled.playOut(state, this.afterStep);
      this.keep({ game: compiled.number, ...series?.finish(), ...(counts.length > 0 && { counts }) });
      return outcome;
    } finally {
      compiled.table.count = undefined;
    }
  }
}
