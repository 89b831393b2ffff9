// What passes between a game, its strategies and the engine while a game is played.
/** A side's place at the table, counted from 0. */
export type Seat = number;

export type Frozen<T> = T extends object ? { readonly [K in keyof T]: Frozen<T[K]> } : T;

/** Physical dice only, so that a script is always the faces on the table. */
export interface Dice {
  /** One die, from 1 to `sides`. */
  roll(sides: number): number;
  /** The count must be whole. With 0 or less, none is rolled and the total is 0. */
  sum(count: number, sides: number): number;
  /** Whether the dice add up to `target` or more. */
  atLeast(count: number, sides: number, target: number): boolean;
  /** Only replays have it. `shuffle` and `pickOne` call it to say that the next so many rolls are not real dice. */
  readonly byLot?: ((rolls: number, kind: 'shuffle' | 'pick') => void) | undefined;
}

/** The rules' only way to reach chance or a player. */
export interface Table<Action> extends Dice {
  /**
   * Allowed anywhere in a step. Put what the seat must see (a roll, a target) in the state first. `question` says what
   * is being asked, for reports and replays. It completes "Asked to…", as `bid` does, or else ends in a question mark.
   */
  choose<Option extends Action>(seat: Seat, options: readonly Option[], question?: string): Option;
  /**
   * Hidden simultaneous picks, indexed by seat. An empty list sits out. They may be asked in several calls: all stay
   * hidden until the next die, the next `choose` or the end of the step.
   */
  chooseTogether<Option extends Action>(
    options: readonly (readonly Option[])[],
    question?: string,
  ): (Option | undefined)[];
  /** For campaigns: plays a whole game within this one, on dice of its own, leaving its `state` as it ended. */
  play<State>(inner: InnerGame<State>): Outcome;
  /**
   * Adds a line to the replay, beside the dice rolled since the last line; `picture` is shown in a fixed-width font.
   * Only replays have it, so `table.say?.(…)` costs nothing in a simulation.
   */
  readonly say?: ((text: string, picture?: string) => void) | undefined;
  /**
   * Counts something by its name, for reports and SQL: `table.count?.('damage', card, { seat, amount })`. Only the games
   * that a run records have it, so it costs next to nothing in the rest, and no playout is counted.
   */
  readonly count?: Counting | undefined;
}

/** With no `seat`, it is counted for the whole game. The `amount` is 1 unless given. */
export type Counting = (
  counter: string,
  name: string,
  details?: { readonly seat?: Seat; readonly amount?: number },
) => void;

export interface InnerGame<State> {
  /** The name under which strategies say how they play it: see `Strategy.within`. */
  readonly mode: string;
  readonly game: Pick<Game<Member, State, unknown>, 'step' | 'view' | 'piles' | 'optionName' | 'boardToShow'>;
  /** From the game's `start`, with whatever the campaign carries over. */
  readonly state: State;
  /** The campaign's seat behind each inner seat. A function, where a team's members have different players. */
  readonly players: readonly Seat[] | ((seat: Seat, state: Frozen<State>) => Seat);
  /** Who meets and for what, to head its replay. `table.say && billingOf(…)` costs nothing in a simulation. */
  readonly billing?: string | undefined;
}

/** Seats in `top` win, or draw if `drawn`; all others lose. */
export interface Outcome {
  readonly top: readonly Seat[];
  readonly drawn?: boolean;
}

/** One character, with the stats and traits that the game's builds declare. */
export interface Member {
  readonly name: string;
}

/** Who sits in a seat: one member, or a team. */
export interface Side<M extends Member = Member> {
  readonly name: string;
  readonly members: readonly M[];
  /** What the mode's `readField` made of the side's further keys, such as a stable's tag team. */
  readonly extras?: unknown;
}

export interface NumberMeasure<State> {
  readonly label: string;
  /** The range to expect, which sets the stored width. Values outside it widen the column. */
  readonly min?: number;
  readonly max?: number;
  /** `undefined` or `null` where it has no value, as with "units left, if it won". */
  of(state: Frozen<State>, seat: Seat): number | undefined | null;
}

/** Which of a few named things happened in a game. */
export interface CategoryMeasure<State> {
  readonly label: string;
  readonly categories: readonly string[];
  of(state: Frozen<State>, seat: Seat): string;
}

/** Something true or false of a side. Reports show how sides score when it is true. */
export interface FlagMeasure<State> {
  readonly label: string;
  readonly flag: true;
  of(state: Frozen<State>, seat: Seat): boolean;
}

export type Measures<State> = Readonly<Record<string, NumberMeasure<State> | CategoryMeasure<State>>>;
export type SeatMeasures<State> = Readonly<Record<string, NumberMeasure<State> | FlagMeasure<State>>>;

/** A value to follow through a game. It is read at the start, whenever the game's clock moves, and at the end. */
export interface Series<State> {
  readonly label: string;
  /** `undefined` or `null` while it has no value, as for a side that is out. */
  of(state: Frozen<State>, seat: Seat): number | undefined | null;
}

/** Which value of a series is in the lead. */
export type Leading = 'highest' | 'lowest';

export interface SeatSeries<State> extends Series<State> {
  /** Marks the one series that says who is ahead. Reports then tell how the lead changes hands. */
  readonly standing?: Leading;
}

export type SeriesOfGame<State> = Readonly<Record<string, Series<State>>>;
export type SeriesOfSeats<State> = Readonly<Record<string, SeatSeries<State>>>;

/** What a game's series are counted in. */
export interface Clock<State> {
  /** One, and many: `['round', 'rounds']`. */
  readonly noun: readonly [one: string, many: string];
  /** A whole number that goes up as each one ends. Default: every step is one. */
  of?(state: Frozen<State>): number;
}

/** A side, and the place in it of the member who holds a title for it. With no member, the side or its team does. */
export interface Holder {
  readonly seat: Seat;
  readonly member?: number;
}

/** What a campaign is fought for. Reports, SQL tables and the dashboard's title odds are all made from this. */
export interface Titles<State> {
  readonly names: readonly string[];
  readonly rounds: number;
  /** What one round is called, and many. */
  readonly roundNoun: readonly [one: string, many: string];
  /** What the last round is called, if it is not one of those: `final`. */
  readonly lastRound?: string | undefined;
  /** From the final state: who had a title after a round, or at the start for round 0. Nobody, if it was vacant. */
  holder(state: Frozen<State>, title: number, round: number): Holder | undefined;
}

/** How positions read in the chart of perfect play: a grid of two whole numbers, on one or more pages. */
export interface Chart<State> {
  /** What the two numbers count, as the player would say it: `Your score`. */
  readonly rows: string;
  readonly columns: string;
  /** If `place` caps both numbers, the cap. The chart then says that it means "or more". */
  readonly cap?: number;
  /** Where a decision belongs, or nothing to leave it out. Many may share a place. */
  place(
    state: Frozen<State>,
    seat: Seat,
    options: readonly unknown[],
  ): { readonly page?: string; readonly row: number; readonly column: number } | undefined;
}

/** What it is to be behind, so that reports can count comebacks. */
export interface Comeback<State> {
  /** Completes "A comeback is a win after…": `trailing by 30 points`. */
  readonly after: string;
  /** Asked of every seat after every step. Once is enough. */
  behind(state: Frozen<State>, seat: Seat): boolean;
  /** For speed: the state itself remembers who has been behind, so only the final state is asked. */
  readonly remembered?: boolean;
}

/** Help for `sim train`, which needs none. Each part of `view` and `option` is a number, a flag or a text. */
export interface Hints<State, View = State, Action = unknown> {
  /** How well a seat is doing, such as its points. Default: a seat measure that goes with winning, if any does. */
  progress?(state: Frozen<State>, seat: Seat): number;
  /** A few things worth knowing about a position, which are hard to see in its parts. */
  view?(view: Frozen<View>, seat: Seat): unknown;
  /** The same about one option. */
  option?(view: Frozen<View>, option: Action, seat: Seat): unknown;
}

/** The decision at which an option is offered. */
export interface Asked<State> {
  /** As `choose` was given it. */
  readonly question: string | undefined;
  readonly state: Frozen<State>;
  readonly seat: Seat;
}

/** A die, a counter or a card on a board's grid. */
export interface Piece {
  readonly face: string | number;
  readonly colour?: 'black' | 'white' | 'red' | 'yellow' | 'green' | 'blue';
  /** Drawn faded and in brackets, as something that cannot be used now. */
  readonly faded?: boolean;
}

/** A position, as the dashboard draws it beside a replay and for someone who plays. Every part may be left out. */
export interface Board {
  /** Rows of cells, with `null` for an empty one. Columns are lettered from a, and rows numbered from 1. */
  readonly grid?: readonly (readonly (Piece | null)[])[];
  /** Single values, by what they are called. */
  readonly facts?: Readonly<Record<string, string | number>>;
  /** A row for each player, say. The keys head the columns. */
  readonly table?: readonly Readonly<Record<string, string | number>>[];
  /** Sentences that explain the rest. */
  readonly notes?: readonly string[];
}

/** A decision, as it is put to a person. Whatever is left out is made from the question and the options' names. */
export interface Prompt {
  readonly question?: string;
  /** What each option does, in their order. */
  readonly options?: readonly string[];
  /** The cell of the board's grid that each option picks, counted from 0 in reading order. */
  readonly cells?: readonly number[];
}

/** A list of cards in the state. */
export interface Pile {
  /** `owner` is the seat that `*` stands for in the pile's key. */
  readonly seenBy: 'nobody' | 'owner' | 'everyone';
  /**
   * An unseen card could be in any pile with the same back. With `owner`, each seat's cards have a back of their own.
   * Default: one back for all.
   */
  readonly back?: string;
}

/** By where each is in the state: `deck`, `hands.*` or `players.*.hand`, in which `*` is every seat. */
export type Piles = Readonly<Record<string, Pile | Pile['seenBy']>>;

/** Made once from validated rules, then used for any number of games. */
export interface Game<M extends Member, State, Action> {
  /** Rolls no dice: opening rolls are a step. */
  start(sides: readonly Side<M>[]): State;
  /** Plays one natural chunk by mutating `state`. Depends on nothing but its arguments and the rules. */
  step(state: State, table: Table<Action>): Outcome | undefined;
  /** For search and solving: a state that shares nothing changeable with this one. `deepCopy` will do. */
  copy?(state: State): State;
  /** For solving: a whole number, asked between steps. In one matchup, equal keys must mean equal futures. */
  key?(state: Frozen<State>): number;
  /** What a seat may know, as plain data. With it the game has secrets, and strategies are given this for the state. */
  view?(state: Frozen<State>, seat: Seat, rules?: unknown): unknown;
  /**
   * For search in a game with secrets: changes a copy of the state into any other that the seat cannot tell from it.
   */
  redeal?(state: State, seat: Seat, dice: Dice, rules?: unknown): void;
  /** Makes `view` and `redeal` for a game whose secrets are cards. In the view, an unseen card is `null`. */
  readonly piles?: Piles;
  /**
   * Halves the solver's work. It promises that two different sides can swap seats with no change to any key or odds.
   */
  readonly seatsAlike?: boolean;
  readonly chart?: Chart<State>;
  /** The kinds of action worth counting. Each becomes a result column: `pin` gives `chosePin`. */
  readonly actions?: readonly (Action & string)[];
  /**
   * What an option is called. Options of one name count as one in `sim worth` and `sim train`. Without a name, a text is
   * its own, and any other option goes by its question and its value.
   */
  optionName?(option: Action, asked: Asked<State>): string | undefined;
  // These two have long names because a game that is a class may have a `board` of its own.
  /**
   * How a position is drawn. It is given what a strategy is given: with secrets, a seat's view. A replay has no seat.
   */
  boardToShow?(view: Frozen<State>, seat: Seat | undefined): Board;
  /** How a decision is put to a person. With secrets, `asked.state` is that seat's view. */
  promptToShow?(options: readonly Action[], asked: Asked<State>): Prompt | undefined;
  /** Result columns with a value per game, read from the final state. */
  readonly measures?: Measures<State>;
  /** Result columns with a value per side. */
  readonly seatMeasures?: SeatMeasures<State>;
  /** Values of the game to follow as it goes. */
  readonly series?: SeriesOfGame<State>;
  /** The same for each side. */
  readonly seatSeries?: SeriesOfSeats<State>;
  /** Default: steps. */
  readonly clock?: Clock<State>;
  /** The key in `measures` that says how long a game lasted. */
  readonly length?: string;
  /** Two keys in `measures` that together make a score line, such as 3–1. */
  readonly scoreLine?: readonly [string, string];
  readonly comeback?: Comeback<State>;
  readonly titles?: Titles<State>;
  readonly hints?: Hints<State, never, Action>;
}

/** Makes every seat's choices in a playout. `hidden` marks those of `chooseTogether`. */
export type Picker<Action = unknown, State = unknown> = (
  seat: Seat,
  options: readonly Action[],
  state: Frozen<State>,
  hidden: boolean,
) => Action;

/** What a strategy knows about itself. */
export interface Mind {
  readonly seat: Seat;
  /** This seat's own stream, so a strategy can neither foresee nor disturb the game's dice. */
  readonly dice: Dice;
  /**
   * Plays a copy of the game on from this decision, which is the first that `pick` is asked for this seat. The dice are
   * this seat's own, and others' hidden picks are asked again. No outcome means that it passed the step limit.
   * In a game with secrets the copy is dealt afresh, and `pick` is given views. Needs `looksAhead`.
   */
  playout<Action, State>(pick: Picker<Action, State>): Outcome | undefined;
  /** What perfect play picks from this decision's options. Needs `looksAhead`, and a game that can be solved. */
  perfectChoice<Action>(options: readonly Action[]): Action;
}

/** One instance serves many seats and games. It may cache, but earlier games must not change its choices. */
export interface Strategy<State, Action> {
  /** Has the engine keep a `copy` of the state from the start of each step, for `playout` and `perfectChoice`. */
  readonly looksAhead?: boolean;
  choose(state: Frozen<State>, options: readonly Action[], me: Mind): Action;
  /** In a campaign, who plays its inner games, by their mode. Where none is named, this strategy does. */
  readonly within?: Readonly<Record<string, Strategy<never, unknown>>>;
}

/** A strategy's own games, apart from the run's. The same calls in the same order give the same results. */
export interface Trials<State> {
  /** For setting trials up, such as drawing who plays. No trial rolls these. */
  readonly dice: Dice;
  /** Plays on from a state, on fresh dice, and leaves it as it ended. No outcome means that it passed 10,000 steps. */
  play(state: State): Outcome | undefined;
}

export type AnyGame = Game<Member, unknown, unknown>;
export type AnyStrategy = Strategy<unknown, unknown>;
