import type { Dice, InnerGame, Outcome, Seat, Table } from '../api/contract.js';
import { checkTarget, diceToRoll } from '../api/dice.js';
import { wordingOf } from './choice-wording.js';
import type { Naming } from './option-names.js';
import type { SeededTable } from './seeded-table.js';

/** Dice for tables that care about every face: totals are made of single rolls. */
export abstract class FaceByFace implements Dice {
  abstract roll(sides: number): number;

  sum(count: number, sides: number): number {
    let total = 0;
    for (let left = diceToRoll(count, sides); left > 0; left--) total += this.roll(sides);
    return total;
  }

  atLeast(count: number, sides: number, target: number): boolean {
    checkTarget(target);
    return this.sum(count, sides) >= target;
  }
}

export interface Line {
  readonly text: string;
  /** The faces rolled since the line before. */
  readonly dice: readonly number[];
  readonly picture?: string;
  /** In a campaign: the number of the inner game that was played just before this line. */
  readonly inner?: number;
}

/** Listens at another table and writes down what happens, without changing it. */
export class NarratingTable extends FaceByFace implements Table<unknown> {
  private readonly told: Line[] = [];
  private readonly observed: Line[] = [];
  private untold: number[] = [];
  private innerGamesTold = 0;
  private readonly listeners: { mode: string; table: NarratingTable }[] = [];

  constructor(
    private readonly table: Pick<SeededTable, 'play'> & Omit<Table<unknown>, 'play'>,
    private readonly names: readonly string[],
    /** The game and its state, for what the options are called. */
    private readonly game: Naming = {},
    private readonly state?: unknown,
  ) {
    super();
  }

  /** The game's own commentary or, if it has none, its bare dice and choices. */
  get lines(): Line[] {
    if (this.told.length === 0) return this.observed;
    return this.untold.length === 0 ? this.told : [...this.told, { text: '', dice: this.untold }];
  }

  /** A campaign's inner games, in the order played. */
  get innerGames(): { mode: string; lines: Line[] }[] {
    return this.listeners.map(({ mode, table }) => ({ mode, lines: table.lines }));
  }

  readonly say = (text: string, picture?: string): void => {
    const played = this.listeners.length;
    const inner = played > this.innerGamesTold ? { inner: played - 1 } : {};
    this.told.push({ text, dice: this.untold, ...(picture === undefined ? {} : { picture }), ...inner });
    this.innerGamesTold = played;
    this.untold = [];
  };

  roll(sides: number): number {
    const face = this.table.roll(sides);
    this.untold.push(face);
    this.observed.push({ text: `A d${sides} shows ${face}.`, dice: [face] });
    return face;
  }

  choose<Option>(seat: Seat, options: readonly Option[], question?: string): Option {
    const choice = this.table.choose(seat, options, question);
    this.observeChoice(seat, options, question, choice);
    return choice;
  }

  chooseTogether<Option>(options: readonly (readonly Option[])[], question?: string): (Option | undefined)[] {
    const picks = this.table.chooseTogether(options, question);
    picks.forEach((pick, seat) => {
      if (pick !== undefined) this.observeChoice(seat, options[seat], question, pick);
    });
    return picks;
  }

  play<State>(inner: InnerGame<State>): Outcome {
    const { mode, players, game, state } = inner;
    return this.table.play(inner, (innerTable) => {
      const table = new NarratingTable(
        innerTable,
        typeof players === 'function' ? [] : players.map((seat) => this.names[seat]),
        game as Naming,
        state,
      );
      this.listeners.push({ mode, table });
      return table;
    });
  }

  private observeChoice(seat: Seat, options: readonly unknown[], question: string | undefined, choice: unknown): void {
    const name = this.names[seat] ?? `Seat ${seat}`;
    const clause =
      wordingOf(this.game, { question, state: this.state, seat }, name, options, choice)?.clause ??
      `${name} chooses ${typeof choice === 'string' ? choice : JSON.stringify(choice)}`;
    this.observed.push({ text: `${clause}.`, dice: [] });
  }
}
