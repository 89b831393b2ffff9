import type { Dice, Mind, Picker, Seat, Table } from './contract.js';
import { illegalChoice } from './errors.js';
import { noCampaigns, type Trail } from './recording-table.js';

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
