// Plays a plan's batches. A designer's code is guarded in a sample of games, and plays the rest bare.

import { messageOf } from '../sim/base/errors.js';
import { HotCode } from '../sim/engine/hot-code.js';
import type { Plan } from '../sim/plan/plan.js';
import { definitionOf, type LoadedGame } from '../sim/plan/registry.js';
import { blameAmong } from '../sim/plugins/blame.js';
import { bundlesOf } from '../sim/plugins/bundles.js';
import { whileBare } from '../sim/plugins/heartbeat.js';
import { forgetMisses, knowSources } from '../sim/plugins/missing-cards.js';
import { type Snapshot, withoutFreezing } from '../sim/plugins/snapshot.js';
import type { Batch } from '../sim/results/columns.js';
import type { Policies } from '../sim/solver/perfect-play.js';
import { type CompiledPlan, compilerOf } from './compiled-plan.js';
import { BatchRecorder, GameFailure, playBatch, playingOrder } from './play-batch.js';

/** Which of a batch's games are guarded. */
export type Guarding = 'all' | 'sample' | 'none';

/** docs/own-games.md works out what can escape a sample of this size. */
export const FIRST_GAMES_GUARDED = 1000;

/** After the first, one game in 256. Steps of the golden ratio fall evenly on every lineup, however long their cycle. */
export const isSampled = (game: number): boolean =>
  game < FIRST_GAMES_GUARDED || Math.imul(game | 0, 0x9e3779b9) >>> 24 === 0;

export interface PlanPlayer {
  /** The rows are the same whatever is guarded. */
  play(first: number, count: number, guarding: Guarding): Batch;
}

export async function playerOf(plan: Plan, policies?: Policies): Promise<PlanPlayer> {
  const game = await definitionOf(plan);
  if (plan.versions.plugins?.length) return new PluginPlayer(plan, game, policies);
  const compiler = compilerOf(plan, game, policies);
  const tiers = new Tiers((hot) => compiler.bare(hot));
  return { play: (first, count) => tiers.use((compiled) => playBatch(compiled, first, count)) };
}

/** Own code saves about a tenth, and takes about 200 ms to compile. Any sooner, a study's short plans would lose by it. */
const MILLISECONDS_BEFORE_OWN_CODE = 2000;

let sharedCode: HotCode | undefined;

/**
 * Hot code of its own makes a plan faster, but must be compiled. A thread's first plan has that to do anyway. Later ones
 * share a copy, until they have played long enough to earn their own.
 */
class Tiers<Compiled> {
  private compiled: Compiled;
  private untilOwnCode = sharedCode === undefined ? Infinity : MILLISECONDS_BEFORE_OWN_CODE;

  constructor(private readonly compile: (hot: HotCode) => Compiled) {
    this.compiled = compile(sharedCode ?? new HotCode());
    sharedCode ??= new HotCode();
  }

  use(play: (compiled: Compiled) => Batch): Batch {
    if (this.untilOwnCode <= 0) [this.compiled, this.untilOwnCode] = [this.compile(new HotCode()), Infinity];
    const start = performance.now();
    const batch = play(this.compiled);
    this.untilOwnCode -= performance.now() - start;
    return batch;
  }
}

interface Recorders {
  readonly guarded: BatchRecorder;
  readonly bare: BatchRecorder;
}

interface Sampling {
  readonly tiers: Tiers<Recorders>;
  /** Of the rules and players, which are not frozen. */
  readonly constants: Snapshot;
}

class PluginPlayer implements PlanPlayer {
  private sampling: Sampling | undefined;
  private strict: CompiledPlan | undefined;

  constructor(
    private readonly plan: Plan,
    private readonly game: LoadedGame,
    private readonly policies: Policies | undefined,
  ) {}

  play(first: number, count: number, guarding: Guarding): Batch {
    if (guarding === 'all' || this.strict !== undefined) return this.playStrictly(first, count);
    this.sampling ??= this.setUp();
    const { tiers, constants } = this.sampling;
    try {
      const batch = tiers.use((recorders) => playSampled(recorders, first, count, guarding));
      if (constants.intact()) return batch;
    } catch (error) {
      if (error instanceof GameFailure && constants.intact()) throw this.explained(error, first);
    }
    // Only frozen rules can tell which line wrote to them.
    return this.playStrictly(first, count);
  }

  private setUp(): Sampling {
    // The plan itself stays as it was, for playing strictly.
    const copy = JSON.parse(JSON.stringify(this.plan));
    const [compiler, constants] = withoutFreezing(() => compilerOf(copy, this.game, this.policies));
    const guarded = new BatchRecorder(compiler.sampled());
    const tiers = new Tiers((hot) => ({
      guarded,
      bare: new BatchRecorder(compiler.bare(hot), guarded.columns, guarded.recorded),
    }));
    return { tiers, constants };
  }

  private playStrictly(first: number, count: number): Batch {
    knowSources(this.plan.rules, this.plan.cardLists);
    this.strict ??= compilerOf(this.plan, this.game, this.policies).guarded();
    try {
      return playBatch(this.strict, first, count);
    } catch (error) {
      // Played alone, the game cannot be blamed for a card that an earlier one asked for.
      forgetMisses();
      if (error instanceof GameFailure && this.plan.cardLists) playBatch(this.strict, error.game, 1);
      throw error;
    }
  }

  /** Guarded play names the file and the line, and finds any earlier fault that was the real cause. */
  private explained({ game, cause }: GameFailure, first: number): unknown {
    try {
      this.playStrictly(first, game + 1 - first);
    } catch (error) {
      return error;
    }
    return new GameFailure(game, messageOf(blameAmong(bundlesOf(this.plan), cause)));
  }
}

function playSampled({ guarded, bare }: Recorders, first: number, count: number, guarding: Guarding): Batch {
  const { plan, schedule } = bare.compiled;
  const rows = playingOrder(count, schedule.period ?? 1);
  const sampled: number[] = [];
  let others = 0;
  for (const row of rows) {
    if (guarding === 'sample' && isSampled(first + row)) sampled.push(row);
    else rows[others++] = row;
  }
  bare.begin(count);
  const [plugin] = bundlesOf(plan);
  const playGuarded = (): void => guarded.play(first, Int32Array.from(sampled));
  if (plan.bans === undefined) playGuarded();
  else whileBare(plugin, playGuarded);
  whileBare(plugin, () => bare.play(first, rows.subarray(0, others)));
  return bare.finish(first);
}
