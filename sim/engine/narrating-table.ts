import type { Seat, Table } from './contract.js';
import { FaceByFace } from './face-by-face.js';

export interface Line {
  readonly text: string;
  /** The faces rolled since the line before. */
  readonly dice: readonly number[];
  readonly picture?: string;
}

/** Listens at another table and writes down what happens, without changing it. */
export class NarratingTable extends FaceByFace implements Table<unknown> {
  private readonly told: Line[] = [];
  private readonly observed: Line[] = [];
  private untold: number[] = [];

  constructor(
    private readonly table: Table<unknown>,
    private readonly names: readonly string[],
  ) {
    super();
  }

  /** The game's own commentary or, if it has none, its bare dice and choices. */
  get lines(): Line[] {
    if (this.told.length === 0) return this.observed;
    return this.untold.length === 0 ? this.told : [...this.told, { text: '', dice: this.untold }];
  }

  readonly say = (text: string, picture?: string): void => {
    this.told.push({ text, dice: this.untold, ...(picture === undefined ? {} : { picture }) });
    this.untold = [];
  };

  roll(sides: number): number {
    const face = this.table.roll(sides);
    this.untold.push(face);
    this.observed.push({ text: `A d${sides} shows ${face}.`, dice: [face] });
    return face;
  }

  choose<Option>(seat: Seat, options: readonly Option[]): Option {
    const choice = this.table.choose(seat, options);
    this.observeChoice(seat, choice);
    return choice;
  }

  chooseTogether<Option>(options: readonly (readonly Option[])[]): (Option | undefined)[] {
    const picks = this.table.chooseTogether(options);
    picks.forEach((pick, seat) => {
      if (pick !== undefined) this.observeChoice(seat, pick);
    });
    return picks;
  }

  private observeChoice(seat: Seat, choice: unknown): void {
    const shown = typeof choice === 'string' ? choice : JSON.stringify(choice);
    this.observed.push({ text: `${this.names[seat]} chooses ${shown}.`, dice: [] });
  }
}
