import type { Seat, Table } from './contract.js';
import { RunError } from './errors.js';

export const noCampaigns = (): RunError =>
  new RunError('no strategy can look ahead in a game that holds other games, so it should not have a "copy"');

/** What has happened so far in a step. A die is its number, a test is 1 or 0, and a choice is its place in the options. */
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
