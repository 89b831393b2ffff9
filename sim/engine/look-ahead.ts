// Lets a strategy play on from its decision, or ask for perfect play, without disturbing the game.
import type { AnyGame, AnyStrategy, Mind, Outcome, Picker, Seat, Side, Table } from '../api/contract.js';
import { InputError } from '../base/errors.js';
import { changedGame } from './play.js';
import { type Past, PossiblePasts, type Redealable } from './possible-pasts.js';
import { PlayoutTable, RecordingTable } from './trail.js';

/** A game with its strategies, ready to play. */
export interface Playable {
  readonly game: AnyGame;
  readonly strategies: readonly AnyStrategy[];
}

/** A game whose `copy` is not taken on trust. */
export interface CopyChecked {
  /** Remembers some states, and gives a check that throws if they have changed since. */
  watchOver(...states: unknown[]): () => void;
}

/** Whoever knows perfect play. */
export interface Oracle {
  /** The place among the options of the best, at the decision that `trail` has led to from `checkpoint`. */
  choice(sides: readonly Side[], checkpoint: unknown, trail: readonly number[]): number;
}

export function whyNoLookingAhead(game: AnyGame): string | undefined {
  if (game.view !== undefined && game.redeal === undefined) {
    const add =
      'redeal(state, seat, dice), which changes all that the seat cannot see, or declare "piles" in place of "view"';
    return `the game has secrets but no "redeal", so looking ahead would see them; add ${add}`;
  }
  return game.copy === undefined ? 'the game has no "copy", which looking ahead needs' : undefined;
}

/**
 * Gives the strategies that look ahead a mind that can, and the game the checkpoints that they need. If none does,
 * all is left as it is, and pays nothing.
 */
export function lookingAhead(playable: Playable, stepLimit: number, perfect: Oracle): Playable {
  const { game, strategies } = playable;
  if (!strategies.some(({ looksAhead }) => looksAhead)) return playable;
  const fault = whyNoLookingAhead(game);
  if (fault !== undefined) throw new InputError(`a strategy has "looksAhead", but ${fault}`);

  const checkpoints = new Checkpoints(game as Copyable, stepLimit, perfect);
  return {
    game: changedGame(game, {
      start: (sides) => checkpoints.start(sides),
      step: (state, table) => checkpoints.step(state, table),
    }),
    strategies: strategies.map((strategy) =>
      strategy.looksAhead
        ? { choose: (state, options, me) => checkpoints.ask(strategy, state, options, me) }
        : strategy,
    ),
  };
}

type Copyable = AnyGame & Required<Pick<AnyGame, 'copy'>> & Partial<CopyChecked>;

/** A decision can come in the middle of a step, so it is kept as the state before the step and the trail since. */
class Checkpoints {
  private sides: readonly Side[] = [];
  private state: unknown;
  private checkpoint: unknown;
  private recorder: RecordingTable | undefined;
  /** In a game with secrets: what those who look ahead have chosen in this step. */
  private chosen: { seat: Seat; choice: unknown }[] = [];

  constructor(
    private readonly game: Copyable,
    private readonly stepLimit: number,
    private readonly perfect: Oracle,
  ) {}

  start(sides: readonly Side[]): unknown {
    this.sides = sides;
    return this.game.start(sides);
  }

  step(state: unknown, table: Table<unknown>): Outcome | undefined {
    if (this.recorder?.table !== table) this.recorder = new RecordingTable(table);
    this.recorder.beginStep();
    if (this.chosen.length > 0) this.chosen = [];
    this.state = state;
    this.checkpoint = this.game.copy(state);
    return this.game.step(state, this.recorder);
  }

  ask(strategy: AnyStrategy, state: unknown, options: readonly unknown[], me: Mind): unknown {
    const choice = strategy.choose(state, options, this.mindFor(me, options));
    if (this.game.view !== undefined) this.chosen.push({ seat: me.seat, choice });
    return choice;
  }

  private mindFor(me: Mind, offered: readonly unknown[]): Mind {
    const trail = this.recorder as RecordingTable;
    let checkUnchanged: (() => void) | undefined;
    let pasts: Pick<PossiblePasts, 'next'> | undefined;
    return {
      seat: me.seat,
      dice: me.dice,
      playout: (pick) => {
        checkUnchanged ??= this.game.watchOver?.(this.state, this.checkpoint);
        try {
          pasts ??= this.pastsOf(me, offered, { checkpoint: this.checkpoint, trail });
          return this.playout(me, pasts.next(), pick as Picker);
        } finally {
          // Even after a failure, of which a shared part would be the real cause.
          checkUnchanged?.();
        }
      },
      perfectChoice: (options) => options[this.perfect.choice(this.sides, this.checkpoint, trail.open)],
    };
  }

  private pastsOf(me: Mind, options: readonly unknown[], real: Past): Pick<PossiblePasts, 'next'> {
    if (this.game.view === undefined) return { next: () => real };
    const earlier = this.chosen.filter(({ seat }) => seat === me.seat).map(({ choice }) => choice);
    const view = this.game.view(this.state, me.seat);
    return new PossiblePasts(this.game as Redealable, me, { view, options, earlier }, real);
  }

  private playout(me: Mind, { checkpoint, trail, atDecision }: Past, pick: Picker): Outcome | undefined {
    const { view } = this.game;
    const state = this.game.copy(checkpoint);
    const picker: Picker = view ? (seat, options, real, hidden) => pick(seat, options, view(real, seat), hidden) : pick;
    const table = new PlayoutTable(me, trail, state, picker, atDecision);
    let outcome: Outcome | undefined;
    for (let steps = 0; outcome === undefined && steps < this.stepLimit; steps++)
      outcome = this.game.step(state, table);
    return outcome;
  }
}
