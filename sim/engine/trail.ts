// A step cannot be paused, so a decision in the middle of one is reached again by retracing it.
import type { Dice, Mind, Picker, Seat, Table } from '../api/contract.js';
import { illegalChoice, RunError } from '../base/errors.js';

export const noCampaigns = (): RunError =>
  new RunError('no strategy can look ahead in a game that holds other games, so it should not have a "copy"');

/**
 * What has happened so far in a step. A die is its number, a test is 1 or 0, and a choice is its place in the options.
 */
export interface Trail {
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
  readonly byLot: Dice['byLot'];

  constructor(readonly table: Table<unknown>) {
    this.say = table.say;
    this.byLot = table.byLot;
  }

  get count(): Table<unknown>['count'] {
    return this.table.count;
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

  choose<Option>(seat: Seat, options: readonly Option[], question?: string): Option {
    this.reveal();
    return options[this.note(options.indexOf(this.table.choose(seat, options, question)))];
  }

  chooseTogether<Option>(options: readonly (readonly Option[])[], question?: string): (Option | undefined)[] {
    const picks = this.table.chooseTogether(options, question);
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

/** Called once the trail is retraced. At hidden picks it is given every seat's options. */
export type AtDecision = (state: unknown, together?: readonly (readonly unknown[])[]) => void;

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
    private atDecision?: AtDecision,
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
    if (this.retracing) return options[this.retrace()];
    if (this.atDecision !== undefined) this.arrive();
    return this.ask(seat, options, false);
  }

  chooseTogether<Option>(options: readonly (readonly Option[])[]): (Option | undefined)[] {
    if (this.retracing) return options.map((own) => own[this.retrace()]);
    if (this.atDecision !== undefined) this.arrive(options);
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

  private arrive(together?: readonly (readonly unknown[])[]): void {
    this.atDecision?.(this.state, together);
    this.atDecision = undefined;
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
