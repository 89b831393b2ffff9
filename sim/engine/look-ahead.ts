import type { AnyGame, AnyStrategy, Mind, Outcome, Picker, Side, Table } from './contract.js';
import { InputError } from './errors.js';
import { PlayoutTable } from './playout-table.js';
import { RecordingTable } from './recording-table.js';
import { PerfectPlay, type Policies } from './solver/perfect-play.js';

/** A game with its strategies, ready to play. */
export interface Cast {
  readonly game: AnyGame;
  readonly strategies: readonly AnyStrategy[];
}

/** A game whose `copy` is not taken on trust. */
export interface Doubted {
  /** Remembers some states, and gives a check that throws if they have changed since. */
  watchOver(...states: unknown[]): () => void;
}

export function whyNoCopy(game: AnyGame): string | undefined {
  return game.copy === undefined ? 'the game has no "copy", which looking ahead needs' : undefined;
}

/**
 * Gives the strategies that look ahead a mind that can, and the game the checkpoints that they need. If none does,
 * the cast is left as it is, and so pays nothing. A matchup that is not in `policies` is solved when first needed.
 */
export function lookingAhead(cast: Cast, stepLimit: number, policies?: Policies): Cast {
  const { game, strategies } = cast;
  if (!strategies.some(({ looksAhead }) => looksAhead)) return cast;
  const fault = whyNoCopy(game);
  if (fault !== undefined) throw new InputError(`a strategy has "looksAhead", but ${fault}`);

  const lookout = new Lookout(game as Copyable, stepLimit, new PerfectPlay(game, policies));
  return {
    game: Object.create(game, {
      start: { value: (sides: readonly Side[]) => lookout.start(sides) },
      step: { value: (state: unknown, table: Table<unknown>) => lookout.step(state, table) },
    }),
    strategies: strategies.map((strategy) =>
      strategy.looksAhead
        ? { choose: (state, options, me) => strategy.choose(state, options, lookout.mindFor(me)) }
        : strategy,
    ),
  };
}

type Copyable = AnyGame & Required<Pick<AnyGame, 'copy'>> & Partial<Doubted>;

/** A decision can come in the middle of a step, so it is kept as the state before the step and the trail since. */
class Lookout {
  private sides: readonly Side[] = [];
  private state: unknown;
  private checkpoint: unknown;
  private recorder: RecordingTable | undefined;

  constructor(
    private readonly game: Copyable,
    private readonly stepLimit: number,
    private readonly perfect: PerfectPlay,
  ) {}

  start(sides: readonly Side[]): unknown {
    this.sides = sides;
    return this.game.start(sides);
  }

  step(state: unknown, table: Table<unknown>): Outcome | undefined {
    if (this.recorder?.table !== table) this.recorder = new RecordingTable(table);
    this.recorder.beginStep();
    this.state = state;
    this.checkpoint = this.game.copy(state);
    return this.game.step(state, this.recorder);
  }

  mindFor(me: Mind): Mind {
    const trail = this.recorder as RecordingTable;
    let checkUnchanged: (() => void) | undefined;
    return {
      seat: me.seat,
      dice: me.dice,
      playout: (pick) => {
        checkUnchanged ??= this.game.watchOver?.(this.state, this.checkpoint);
        try {
          return this.playout(me, trail, pick as Picker);
        } finally {
          // Even after a failure, of which a shared part would be the real cause.
          checkUnchanged?.();
        }
      },
      perfectChoice: (options) => options[this.perfect.choice(this.sides, this.checkpoint, trail.open)],
    };
  }

  private playout(me: Mind, trail: RecordingTable, pick: Picker): Outcome | undefined {
    const state = this.game.copy(this.checkpoint);
    const table = new PlayoutTable(me, trail, state, pick);
    let outcome: Outcome | undefined;
    for (let steps = 0; outcome === undefined && steps < this.stepLimit; steps++)
      outcome = this.game.step(state, table);
    return outcome;
  }
}
