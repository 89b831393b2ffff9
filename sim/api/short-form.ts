// The short ways to write a game or a strategy, which `sim/plugins` expands to full definitions.
import type { ZodType } from 'zod';
import type {
  AnyGame,
  Asked,
  Board,
  Chart,
  Clock,
  Comeback,
  Dice,
  Frozen,
  Hints,
  Leading,
  Member,
  Mind,
  Outcome,
  Prompt,
  Seat,
  Strategy,
  Table,
} from './contract.js';
import type {
  AnyMode,
  AnyStrategyDefinition,
  Data,
  FromRules,
  GameDefinition,
  Parameter,
  StrategyContext,
} from './definition.js';

/** Picks one of `options`. It may read the state and the options, but not write to them. */
export type Chooser<State, Action, Rules> = (
  state: Frozen<State>,
  options: readonly Action[],
  me: Mind,
  context: StrategyContext<Rules, State, Action>,
) => Action;

export interface StrategyFacts
  extends Partial<Pick<AnyStrategyDefinition, 'description' | 'version' | 'looksAhead' | 'fault'>> {
  /** Numbers that may follow the strategy's name: `hold:20`. */
  readonly parameters?: Readonly<Record<string, Omit<Parameter, 'description'> & { readonly description?: string }>>;
  /** The name of the game that it is for. It then refuses to play any other. */
  readonly game?: string;
  /** The modes that it is for. */
  readonly modes?: readonly string[];
}

export interface PlainStrategy<State, Action, Rules> extends StrategyFacts {
  readonly choose: Chooser<State, Action, Rules>;
}

/** For a strategy that works something out from the rules, once, before it plays. */
export interface PreparedStrategy<State, Action, Rules> extends StrategyFacts {
  create(context: StrategyContext<Rules, State, Action>): Strategy<State, Action>;
}

export type OwnStrategy<State = unknown, Action = unknown, Rules = unknown> =
  Chooser<State, Action, Rules> | PlainStrategy<State, Action, Rules> | PreparedStrategy<State, Action, Rules>;

/** For a game's kit: makes a function that types a strategy for some of its modes, and keeps it out of the others. */
export function strategyDefiner<State, Action, Rules>(
  game: string,
  modes: readonly string[],
): (strategy: OwnStrategy<State, Action, Rules>) => OwnStrategy<State, Action, Rules> {
  return (strategy) => ({ game, modes, ...(typeof strategy === 'function' ? { choose: strategy } : strategy) });
}

export interface ShortBuilds<Stat extends string = string, Traits = Readonly<Record<string, readonly string[]>>> {
  /** Each stat's lowest and highest value. */
  readonly stats?: Readonly<Record<Stat, readonly [min: number, max: number]>>;
  /** What the stats must add up to. */
  readonly points?: number;
  /** Picks from a list, such as a faction. The first of each is the default. */
  readonly traits?: Traits;
  /** The traits in which no two players at one table may be alike. */
  readonly unique?: readonly (keyof NoInfer<Traits> & string)[];
  /** Named builds. With one, it is the default field. */
  readonly roster?: readonly Readonly<Record<string, string | number>>[];
}

/** Who sits in a seat: a name, and a value for each stat and trait. */
export type Player<Stat extends string = never, Traits = unknown> = Member &
  Readonly<Record<Stat, number>> & {
    readonly [Key in keyof Traits]: Traits[Key] extends readonly (infer Value)[] ? Value : never;
  };

type MeasureReader<State, Value> = (state: Frozen<State>, seat: Seat) => Value;

/** `undefined` or `null` where there is no value. */
type Figure = number | boolean | undefined | null;

interface ShortNumber<State> {
  readonly label?: string;
  readonly min?: number;
  readonly max?: number;
  readonly of: MeasureReader<State, Figure>;
}

/** True counts as 1 and false as 0. */
export type ShortMeasure<State> =
  | MeasureReader<State, Figure>
  | ShortNumber<State>
  | { readonly label?: string; readonly categories: readonly string[]; readonly of: MeasureReader<State, string> };

export type ShortSeatMeasure<State> =
  | MeasureReader<State, Figure>
  | ShortNumber<State>
  | { readonly label?: string; readonly flag: true; readonly of: MeasureReader<State, boolean> };

export type ShortSeries<State> =
  MeasureReader<State, Figure> | { readonly label?: string; readonly of: MeasureReader<State, Figure> };

export type ShortSeatSeries<State> =
  | MeasureReader<State, Figure>
  | { readonly label?: string; readonly standing?: Leading; readonly of: MeasureReader<State, Figure> };

/** A game with one mode. Only `start` and `step` are needed; each other part unlocks something. */
export interface ShortGame<
  State = unknown,
  Action = unknown,
  Rules = unknown,
  Stat extends string = string,
  Traits = Readonly<Record<string, readonly string[]>>,
  View = State,
> extends Partial<Pick<GameDefinition, 'title' | 'description' | 'credit' | 'caveat' | 'version'>>,
    Pick<AnyMode, 'noun' | 'seats' | 'stepLimit'>,
    Pick<AnyGame, 'piles' | 'seatsAlike' | 'length' | 'scoreLine'> {
  /** Default: the file's name. */
  readonly name?: string;
  /** The numbers that `--set` and `--rules` can change, as plain data. */
  readonly rules?: Rules;
  /** For stricter checks on the rules than that they keep their shape. */
  readonly schema?: ZodType<NoInfer<Rules>>;
  /** Named overlays for `--rules`. */
  readonly variants?: Readonly<Record<string, Data<object>>>;
  /** The rules keys whose values are settled; "sim robust" varies the rest. Default: all of them. */
  readonly stated?: readonly string[];
  /** How players can differ. */
  readonly builds?: FromRules<Frozen<Rules>, ShortBuilds<Stat, Traits>>;
  /** The choices worth counting. Each becomes a result column: `hold` gives `choseHold`. */
  readonly actions?: readonly Action[];
  /**
   * What an option is called, in "sim worth", "sim train" and replays. Default: a text, or else its question and
   * value.
   */
  optionName?(option: Action, asked: Asked<State>, rules: Frozen<Rules>): string | undefined;
  /** Rolls no dice: opening rolls are a step. */
  start(players: readonly Player<Stat, Traits>[], rules: Frozen<Rules>): State;
  /** Plays one natural chunk by changing `state`, and gives the outcome once there is one. */
  step(state: State, table: Table<Action>, rules: Frozen<Rules>): Outcome | undefined;
  /** What a seat may know, as plain data. With it the game has secrets, and strategies are given this for the state. */
  view?(state: Frozen<State>, seat: Seat, rules: Frozen<Rules>): View;
  /**
   * For `mcts` in a game with secrets: changes a copy of the state into any other that the seat cannot tell from it.
   */
  redeal?(state: State, seat: Seat, dice: Dice, rules: Frozen<Rules>): void;
  /** How the dashboard draws a position. With secrets it is given a seat's view. A replay has no seat. */
  boardToShow?(view: Frozen<NoInfer<View>>, seat: Seat | undefined, rules: Frozen<Rules>): Board;
  /** How a decision is put to a person who plays in the dashboard. */
  promptToShow?(options: readonly Action[], asked: Asked<NoInfer<View>>, rules: Frozen<Rules>): Prompt | undefined;
  /** For `mcts`, `optimal` and `sim solve`: a copy that shares nothing which a step changes. */
  copy?(state: State): State;
  /** For `optimal` and `sim solve`: a whole number for the position. Equal keys must mean equal futures. */
  key?(state: Frozen<State>, rules: Frozen<Rules>): number;
  /** For "sim solve" to print perfect play as a chart. */
  readonly chart?: Chart<State>;
  /** Result columns with a value per game, read from the final state. */
  readonly measures?: Readonly<Record<string, ShortMeasure<State>>>;
  /** Result columns with a value per player. */
  readonly seatMeasures?: Readonly<Record<string, ShortSeatMeasure<State>>>;
  /** Values of the game to follow as it goes. */
  readonly series?: Readonly<Record<string, ShortSeries<State>>>;
  /** The same for each player. One may be the `standing`, which says who is ahead. */
  readonly seatSeries?: Readonly<Record<string, ShortSeatSeries<State>>>;
  /** What the series are counted in. Default: steps. */
  readonly clock?: Clock<State>;
  /** What it is to be behind, so that reports can count comebacks. */
  readonly comeback?: FromRules<Frozen<Rules>, Comeback<State>>;
  /** Help for "sim train", which needs none. */
  readonly hints?: FromRules<Frozen<Rules>, Hints<State, NoInfer<View>, Action>>;
  /** The first is the default. */
  readonly strategies?: Readonly<Record<string, OwnStrategy<NoInfer<View>, Action, Rules>>>;
}

type Optional<T, Key extends keyof T> = Omit<T, Key> & Partial<Pick<T, Key>>;

/** A game with any number of modes, each from `defineMode`. With no schema, the rules must keep their shape. */
export type FullGame<Rules> = Optional<
  Omit<GameDefinition<Rules>, 'rules'>,
  'name' | 'title' | 'description' | 'version'
> & {
  readonly rules?: Optional<GameDefinition<Rules>['rules'], 'schema'>;
};

type NoTraits = Record<never, readonly string[]>;

/**
 * Types a game, for a file's default export. The state's type comes from `start` and the rules' from `rules`, so write
 * those before the parts that use them. The game is checked when it is loaded.
 */
export function defineGame<
  State,
  Rules = Record<never, never>,
  const Action = unknown,
  Stat extends string = never,
  const Traits extends Readonly<Record<string, readonly string[]>> = NoTraits,
  View = State,
>(
  game: ShortGame<State, Action, Rules, Stat, Traits, View> & { readonly modes?: never },
): ShortGame<State, Action, Rules, Stat, Traits, View>;
/** A game that leaves nothing out is a definition as it stands. */
export function defineGame<Rules>(game: GameDefinition<Rules>): GameDefinition<Rules> & GameDefinition;
export function defineGame<Rules>(game: FullGame<Rules>): FullGame<Rules>;
export function defineGame(game: object): object {
  return game;
}

/** Types a strategy, for a file's default export: a function, or an object with `choose` or `create`. */
export function defineStrategy<State, Action, Rules = unknown>(
  strategy: OwnStrategy<State, Action, Rules>,
): OwnStrategy<State, Action, Rules> {
  return strategy;
}
