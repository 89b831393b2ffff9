// A person in one seat. A step cannot be paused, so the game is played from its start with the choices made so far,
// and broken off at the first decision for which there is none.
import type { AnyGame, AnyStrategy, Board, InnerGame, Mind, Outcome, Seat, Table } from '../api/contract.js';
import { InputError } from '../base/errors.js';
import { boardOf } from './boards.js';
import { FaceByFace, type Line, NarratingTable } from './narrating-table.js';
import { plainBoard } from './plain-board.js';
import { gameLoop } from './play.js';
import { type Question, questionFor } from './prompts.js';
import { SeatStory } from './seat-story.js';
import type { SeededTable } from './seeded-table.js';

/** All that the person may know of a game, where it has got to. */
export interface Position {
  readonly lines: readonly Line[];
  readonly board: Board;
  /** Whether the game drew the board itself. */
  readonly isDrawn: boolean;
  /** `hint` is the place of the option that the adviser would take. */
  readonly question: (Question & { readonly hint: number | null }) | null;
}

export interface Progress extends Position {
  /** How many of the choices fitted the game. */
  readonly taken: number;
  /** There is none while a question is open, after a failure, or if the game passed the step limit. */
  readonly outcome: Outcome | undefined;
  readonly failure: { readonly error: unknown } | undefined;
}

interface Sitting {
  readonly game: AnyGame;
  readonly state: unknown;
  readonly table: SeededTable;
  readonly names: readonly string[];
  readonly stepLimit: number;
}

class BrokenOff extends Error {}

/** Makes a seat's choices from a list of places among the options. A decision with one option takes none of them. */
export class Person {
  /** How many choices have been used. */
  taken = 0;
  /** Set while the game is played. */
  private decide: (options: readonly unknown[], advice: number | undefined) => unknown = () => undefined;

  constructor(
    private readonly seat: Seat,
    private readonly choices: readonly number[],
  ) {}

  /** An adviser is asked at every decision, so that its own dice run just as they would if it were playing. */
  strategy(adviser: AnyStrategy | undefined): AnyStrategy {
    const choose = (view: unknown, options: readonly unknown[], me: Mind): unknown =>
      this.decide(options, adviser && options.indexOf(adviser.choose(view, options, me)));
    return { looksAhead: adviser?.looksAhead, choose };
  }

  play({ game, state, table, names, stepLimit }: Sitting): Progress {
    const { seat } = this;
    const asking = new AskingTable(table);
    const story = game.view
      ? new SeatStory(asking, game, state, seat, names[seat])
      : new NarratingTable(asking, names, game, state);
    story.person = seat;
    const positionAt = (question: Position['question']): Position => {
      const view = game.view ? game.view(state, seat) : state;
      const drawn = boardOf(game, view, seat);
      const lines = story instanceof SeatStory ? [...story.lines] : story.linesSoFar;
      const board = drawn ?? plainBoard(view, names.length, game.view !== undefined);
      return { lines, board, isDrawn: drawn !== undefined, question };
    };

    let open: Position | undefined;
    this.decide = (options, advice) => {
      if (options.length === 1) return options[0];
      const question = questionFor(game, options, { question: asking.question, state, seat });
      const place = this.choices[this.taken];
      if (place === undefined || place >= options.length) {
        open = positionAt({ ...question, hint: advice ?? null });
        asking.breakOff();
      }
      story.interject({ text: `${question.text} → ${question.options[place]}`, dice: [], choice: this.taken++ });
      return options[place];
    };

    let [outcome, failure]: [Outcome | undefined, Progress['failure']] = [undefined, undefined];
    try {
      outcome =
        story instanceof SeatStory
          ? gameLoop(story, story, stepLimit)(state)
          : gameLoop(game, story, stepLimit)(state, () => story.reveal());
    } catch (error) {
      failure = { error };
    }
    // The game's code may have wrapped or caught what broke it off.
    if (open !== undefined) return { ...open, taken: this.taken, outcome: undefined, failure: undefined };
    return { ...positionAt(null), taken: this.taken, outcome, failure };
  }
}

/** Remembers what is being asked, which strategies are not told. Once broken off, it does nothing more. */
class AskingTable extends FaceByFace implements Table<unknown> {
  question: string | undefined;
  private isBrokenOff = false;

  constructor(private readonly behind: SeededTable) {
    super();
  }

  breakOff(): never {
    this.isBrokenOff = true;
    throw new BrokenOff();
  }

  roll(sides: number): number {
    return this.table.roll(sides);
  }

  choose<Option>(seat: Seat, options: readonly Option[], question?: string): Option {
    this.question = question;
    return this.table.choose(seat, options);
  }

  chooseTogether<Option>(options: readonly (readonly Option[])[], question?: string): (Option | undefined)[] {
    this.question = question;
    return this.table.chooseTogether(options);
  }

  play<State>(_inner: InnerGame<State>): never {
    throw new InputError(NO_CAMPAIGNS);
  }

  private get table(): SeededTable {
    return this.isBrokenOff ? this.breakOff() : this.behind;
  }
}

export const NO_CAMPAIGNS = 'a campaign cannot be played by hand; make a run of one of its games, and play that';
