import type { Board, Dice, InnerGame, Outcome, Seat, Table } from '../api/contract.js';
import { checkTarget, diceToRoll, range } from '../api/dice.js';
import { type Drawing, Sketches } from './boards.js';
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
  /** The places in `dice` of rolls that only shuffled or picked something, if any did. */
  readonly lots?: readonly number[];
  readonly picture?: string;
  /** In one seat's story: what the picture says, part by part, for a reader who does not know the state's keys. */
  readonly seen?: readonly (readonly [part: string, value: string])[];
  /** Where boards were asked for: the position, if it differs from the line before. */
  readonly board?: Board;
  /** Where a person plays: which of their choices this is, from 0. */
  readonly choice?: number;
  /** In a campaign: the number of the inner game that was played just before this line. */
  readonly inner?: number;
}

export interface InnerStory {
  readonly mode: string;
  /** Who meets and for what, if the campaign says. */
  readonly billing: string | null;
  readonly lines: readonly Line[];
}

/** Which game has its boards drawn: the one at the table, or the one of that number within it. */
export type Drawn = 'own' | number;

/** Listens at another table and writes down what happens, without changing it. */
export class NarratingTable extends FaceByFace implements Table<unknown> {
  private readonly told: Line[] = [];
  private readonly observed: Line[] = [];
  private hasCommentary = false;
  private untold: number[] = [];
  private untoldLots: number[] = [];
  private lots = { left: 0, rolls: 0, kind: 'pick' };
  /** While picks are hidden: how many lines each list had before them. */
  private beforeHidden: ReadonlyMap<Line[], number> | undefined;
  /** The seat of a person who plays, whose choices come by `interject`. */
  person: Seat | undefined;
  private readonly sketches: { readonly told: Sketches; readonly observed: Sketches } | undefined;
  private innerGamesTold = 0;
  private readonly listeners: (Omit<InnerStory, 'lines'> & { table: NarratingTable })[] = [];

  constructor(
    private readonly table: Pick<SeededTable, 'play'> & Omit<Table<unknown>, 'play'>,
    private readonly names: readonly string[],
    /** The game and its state, for what the options are called. */
    private readonly game: Naming & Drawing = {},
    private readonly state?: unknown,
    private readonly drawn?: Drawn,
  ) {
    super();
    const isOpen = game.view === undefined && game.piles === undefined;
    this.sketches = drawn === 'own' && isOpen ? { told: new Sketches(game), observed: new Sketches(game) } : undefined;
  }

  /** The game's own commentary or, if it has none, its bare dice and choices. */
  get lines(): Line[] {
    return this.hasCommentary ? [...this.told, ...this.lastDice()] : this.observed;
  }

  /** The lines in mid-game, without any that follow picks which are still hidden, but for a person's own. */
  get linesSoFar(): Line[] {
    const open = this.beforeHidden?.get(this.hasCommentary ? this.told : this.observed) ?? Infinity;
    return this.lines.filter(({ text, choice }, place) => place < open || text === '' || choice !== undefined);
  }

  /** A campaign's inner games, in the order played. */
  get innerGames(): InnerStory[] {
    return this.listeners.map(({ table, ...heading }) => ({ ...heading, lines: table.lines }));
  }

  readonly say = (text: string, picture?: string): void => {
    const played = this.listeners.length;
    const inner = played > this.innerGamesTold ? { inner: played - 1 } : {};
    const board = this.sketches?.told.next(this.state, undefined);
    this.told.push({ text, ...this.rolled(), ...(picture === undefined ? {} : { picture }), ...inner, ...board });
    this.hasCommentary = true;
    this.innerGamesTold = played;
    this.untold = [];
    this.untoldLots = [];
  };

  readonly byLot = (rolls: number, kind: string): void => {
    this.lots = { left: rolls, rolls, kind };
  };

  /** Tells of a choice that a person has made, with or without commentary. */
  interject(line: Line): void {
    this.told.push(line);
    this.observed.push(line);
  }

  /** Hidden picks come to light at the end of a step, as well as at the next die or open choice. */
  reveal(): void {
    this.beforeHidden = undefined;
  }

  roll(sides: number): number {
    const face = this.table.roll(sides);
    this.reveal();
    if (this.lots.left > 0) this.observeLot(sides, face);
    else this.observe({ text: `A d${sides} shows ${face}.`, dice: [face] });
    this.untold.push(face);
    return face;
  }

  choose<Option>(seat: Seat, options: readonly Option[], question?: string): Option {
    this.reveal();
    const choice = this.table.choose(seat, options, question);
    this.observeChoice(seat, options, question, choice);
    return choice;
  }

  chooseTogether<Option>(options: readonly (readonly Option[])[], question?: string): (Option | undefined)[] {
    const picks = this.table.chooseTogether(options, question);
    this.beforeHidden ??= new Map([this.told, this.observed].map((lines) => [lines, lines.length]));
    picks.forEach((pick, seat) => {
      if (pick !== undefined) this.observeChoice(seat, options[seat], question, pick);
    });
    return picks;
  }

  play<State>(inner: InnerGame<State>): Outcome {
    const { mode, players, game, state, billing = null } = inner;
    return this.table.play(inner, (innerTable) => {
      const table = new NarratingTable(
        innerTable,
        typeof players === 'function' ? [] : players.map((seat) => this.names[seat]),
        game as Naming & Drawing,
        state,
        this.drawn === this.listeners.length ? 'own' : undefined,
      );
      this.listeners.push({ mode, billing, table });
      return table;
    });
  }

  private rolled(): Pick<Line, 'dice' | 'lots'> {
    return { dice: this.untold, ...(this.untoldLots.length > 0 && { lots: this.untoldLots }) };
  }

  private lastDice(): Line[] {
    return this.untold.length === 0 ? [] : [{ text: '', ...this.rolled() }];
  }

  private observe(line: Line): void {
    this.observed.push(this.hasCommentary ? line : { ...line, ...this.sketches?.observed.next(this.state, undefined) });
  }

  /** A whole shuffle is one line. */
  private observeLot(sides: number, face: number): void {
    const { rolls, kind } = this.lots;
    this.untoldLots.push(this.untold.length);
    if (--this.lots.left > 0) return;
    const dice = [...this.untold.slice(this.untold.length + 1 - rolls), face];
    const text = kind === 'pick' ? `Number ${face} of ${sides} is picked at random.` : 'A shuffle.';
    this.observe({ text, dice, lots: range(rolls) });
  }

  private observeChoice(seat: Seat, options: readonly unknown[], question: string | undefined, choice: unknown): void {
    if (seat === this.person) return;
    const name = this.names[seat] ?? `Seat ${seat}`;
    const clause =
      wordingOf(this.game, { question, state: this.state, seat }, name, options, choice)?.clause ??
      `${name} chooses ${typeof choice === 'string' ? choice : JSON.stringify(choice)}`;
    this.observe({ text: `${clause}.`, dice: [] });
  }
}
