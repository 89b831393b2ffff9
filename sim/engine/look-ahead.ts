// Lets a strategy play on from its decision, or ask for perfect play, without disturbing the game.
import type { AnyGame, AnyStrategy, Dice, Mind, Outcome, Picker, Seat, Side, Table } from '../api/contract.js';
import { InputError, illegalChoice, RunError } from '../base/errors.js';
import { changedGame } from './play.js';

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

export function whyNoCopy(game: AnyGame): string | undefined {
  return game.copy === undefined ? 'the game has no "copy", which looking ahead needs' : undefined;
}

/**
 * Gives the strategies that look ahead a mind that can, and the game the checkpoints that they need. If none does,
 * all is left as it is, and pays nothing.
 */
export function lookingAhead(playable: Playable, stepLimit: number, perfect: Oracle): Playable {
  const { game, strategies } = playable;
  if (!strategies.some(({ looksAhead }) => looksAhead)) return playable;
  const fault = whyNoCopy(game);
  if (fault !== undefined) throw new InputError(`a strategy has "looksAhead", but ${fault}`);

  const checkpoints = new Checkpoints(game as Copyable, stepLimit, perfect);
  return {
    game: changedGame(game, {
      start: (sides) => checkpoints.start(sides),
      step: (state, table) => checkpoints.step(state, table),
    }),
    strategies: strategies.map((strategy) =>
      strategy.looksAhead
        ? { choose: (state, options, me) => strategy.choose(state, options, checkpoints.mindFor(me)) }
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

const noCampaigns = (): RunError =>
  new RunError('no strategy can look ahead in a game that holds other games, so it should not have a "copy"');

/** What has happened so far in a step. A die is its number, a test is 1 or 0, and a choice is its place in the options. */
interface Trail {
  /** What every seat has seen. */
  readonly open: readonly number[];
  /** The picks that followed, still hidden: a list by seat for each call of `chooseTogether`. */
  readonly hidden: readonly (readonly number[])[];
}

/** Stands in front of another table and keeps the trail of the step being played. */
export class RecordingTable implements Table<unknown>, Trail {
  open: number[] = [];
  hidden: number[][] = [];
  readonly say: Table<unknown>['say'];

  constructor(readonly table: Table<unknown>) {
    this.say = table.say;
  }

  beginStep(): void {
    this.open = [];
    this.hidden = [];
  }

  roll(sides: number): number {
    return this.note(this.table.roll(sides));
  }

  sum(count: number, sides: number): number {
    return this.note(this.table.sum(count, sides));
  }

  atLeast(count: number, sides: number, target: number): boolean {
    return this.note(+this.table.atLeast(count, sides, target)) === 1;
  }

  choose<Option>(seat: Seat, options: readonly Option[]): Option {
    this.reveal();
    return options[this.note(options.indexOf(this.table.choose(seat, options)))];
  }

  chooseTogether<Option>(options: readonly (readonly Option[])[]): (Option | undefined)[] {
    const picks = this.table.chooseTogether(options);
    this.hidden.push(picks.map((pick, seat) => options[seat].indexOf(pick as Option)));
    return picks;
  }

  play(): never {
    throw noCampaigns();
  }

  private note(entry: number): number {
    this.reveal();
    this.open.push(entry);
    return entry;
  }

  private reveal(): void {
    if (this.hidden.length === 0) return;
    this.open.push(...this.hidden.flat());
    this.hidden = [];
  }
}

/** Retraces a step as far as one seat has seen it, then plays on with that seat's dice. */
export class PlayoutTable implements Table<unknown> {
  private readonly seat: Seat;
  private readonly dice: Dice;
  private retraced = 0;
  /** Of the picks still hidden, the seat knows only its own. Others' may change how many calls lie between them. */
  private readonly ownPicks: number[];

  constructor(
    me: Pick<Mind, 'seat' | 'dice'>,
    private readonly trail: Trail,
    private readonly state: unknown,
    private readonly pick: Picker,
  ) {
    this.seat = me.seat;
    this.dice = me.dice;
    this.ownPicks = trail.hidden.map((picks) => picks[me.seat]).filter((pick) => pick >= 0);
  }

  roll(sides: number): number {
    return this.retracing ? this.retrace() : this.dice.roll(sides);
  }

  sum(count: number, sides: number): number {
    return this.retracing ? this.retrace() : this.dice.sum(count, sides);
  }

  atLeast(count: number, sides: number, target: number): boolean {
    return this.retracing ? this.retrace() === 1 : this.dice.atLeast(count, sides, target);
  }

  choose<Option>(seat: Seat, options: readonly Option[]): Option {
    return this.retracing ? options[this.retrace()] : this.ask(seat, options, false);
  }

  chooseTogether<Option>(options: readonly (readonly Option[])[]): (Option | undefined)[] {
    if (this.retracing) return options.map((own) => own[this.retrace()]);
    return options.map((own, seat) => {
      if (own.length === 0) return undefined;
      const known = seat === this.seat ? this.ownPicks.shift() : undefined;
      return known !== undefined && known < own.length ? own[known] : this.ask(seat, own, true);
    });
  }

  play(): never {
    throw noCampaigns();
  }

  private get retracing(): boolean {
    return this.retraced < this.trail.open.length;
  }

  private retrace(): number {
    return this.trail.open[this.retraced++];
  }

  private ask<Option>(seat: Seat, options: readonly Option[], hidden: boolean): Option {
    const choice = this.pick(seat, options, this.state, hidden) as Option;
    if (!options.includes(choice)) throw illegalChoice(seat, choice, options);
    return choice;
  }
}
