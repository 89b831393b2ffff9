// How a game declares its rules, builds, modes and strategies, in full.
import type { ZodType } from 'zod';
import type { AnyGame, AnyStrategy, Game, Member, Seat, Side, Strategy, Trials } from './contract.js';

/** A value, or the path of a YAML or JSON file that holds it, from the game's own folder. */
export type Data<T> = T | string;

/** A value, or how to work it out from the rules in force. */
export type FromRules<Rules, T> = T | ((rules: Rules) => T);

/** A fixed number, or a choice, whose default is `min` unless given. */
export type Count = number | { readonly min: number; readonly max: number; readonly default?: number };

/** A member as rosters and plans hold it: a name, stats and traits. */
export type MemberRecord = Member & Readonly<Record<string, string | number>>;

export interface RulesDefinition<Rules> {
  readonly defaults: Data<object>;
  /** Use strict objects, so that a misspelt key is refused. */
  readonly schema: ZodType<Rules>;
  /** Keys whose defaults the game's author gave; all others are ours. A key covers those below it, and `*` is any key. */
  readonly stated?: readonly string[];
  /** Named overlays for `--rules`. */
  readonly variants?: Readonly<Record<string, Data<object>>>;
  /** By a table's key: what to head its rows with in a spreadsheet, such as `hits taken`. */
  readonly rowHeadings?: Readonly<Record<string, string>>;
}

export interface Stat {
  readonly key: string;
  /** The stat's name in a label: `Spd` gives `Spd3`. */
  readonly short: string;
  readonly min: number;
  readonly max: number;
}

/** An optional pick from a list, such as a quirk. */
export interface Trait {
  readonly key: string;
  readonly values: readonly string[];
  readonly default: string | ((stats: Readonly<Record<string, number>>) => string);
  /** It matters only in another mode. It is accepted, so that one roster serves both, but neither drawn nor reported. */
  readonly dormant?: boolean;
  /** No two sides at one table may have the same value, as with factions. */
  readonly unique?: boolean;
}

export interface BuildSpace {
  readonly stats: readonly Stat[];
  /** What the stats add up to: exactly `points`, or at most that unless `spendAll`. `key` is its rules key. */
  readonly budget?: { readonly points: number; readonly spendAll: boolean; readonly key: string };
  readonly traits?: readonly Trait[];
  /** The keys of traits that must all have different values, such as ranked picks from one list. */
  readonly distinct?: readonly string[];
  /** Any further rule of legality. Returns what is wrong, if anything is. */
  fault?(stats: Readonly<Record<string, number>>): string | undefined;
}

export interface Builds<Rules> {
  /** What one member is called: `wrestler`. */
  readonly noun: string;
  readonly space: FromRules<Rules, BuildSpace>;
  /** Entrants that can be named on the command line; also the default field where there are too many builds. */
  readonly roster?: FromRules<Rules, Data<readonly object[]>>;
  /** Makes the roster the default field, however few builds there are. */
  readonly rosterIsDefault?: boolean;
  /** How many of the roster, from the top, are in the default field. Default: all. */
  readonly defaultFieldSize?: number;
  /** Names for unnamed members, as a table read with one die for the row and one for the column. */
  readonly names?: Data<readonly (readonly string[])[]>;
}

/** A number that follows a strategy's name: `mcts:500`. */
export interface Parameter {
  readonly description: string;
  readonly default: number;
  readonly min: number;
  readonly max: number;
  /** Default: true. */
  readonly whole?: boolean;
}

/** Who is in a run. */
export interface Field<M extends Member = Member> {
  /** Sides in each game. */
  readonly seats: number;
  /** Every entrant, whether or not they all play at once. */
  readonly sides: readonly Side<M>[];
  /** What the mode's `readField` made of a roster file's further keys. */
  readonly extras?: unknown;
}

/** Part of a roster or a flag, as the user wrote it. */
export interface Written {
  /** Those of the role's `furtherKeys` that were given, unchecked. From a spreadsheet they are text. */
  readonly keys: Readonly<Record<string, unknown>>;
  /** Refuses the input, naming the file and the line of a path under `keys`, or of this whole part for `[]`. */
  refuse(path: readonly (string | number)[], cause: string): never;
}

export interface WrittenSide extends Written {
  /** A team's own name. */
  readonly name: string | undefined;
  readonly inRoster: boolean;
  /** Before clones are made and repeated names are numbered. */
  readonly members: readonly (Written & { readonly name: string | undefined })[];
}

export interface WrittenField<M extends Member = Member> extends Omit<Field<M>, 'extras'> {
  /** For each of `sides`. A roster entry that plays twice is the same object both times. */
  readonly written: readonly WrittenSide[];
  /** The top of the roster file. */
  readonly file: Written;
  /** The end of a message about a wrong word: `; did you mean "TV"?`, or the choices. */
  advice(given: string, valid: readonly string[]): string;
  /** What a value says as a flag, if it is one: `yes`, `x` or `TRUE`; `no`, or nothing at all. */
  flagIn(given: unknown): boolean | undefined;
}

/** Those of a side who hold its titles together, by their places in it. */
export interface Team {
  readonly name: string;
  readonly members: readonly number[];
}

/** Plain data, which is stored with the run. */
export interface FieldReading {
  /** For each side: its `Side.extras`, and its team if that is not the whole side. */
  readonly sides?: readonly { readonly extras?: unknown; readonly team?: Team }[];
  /** Becomes `Field.extras`. */
  readonly extras?: unknown;
}

export interface StrategyContext<Rules, State, Action> {
  readonly rules: Rules;
  readonly mode: string;
  readonly game: Game<Member, State, Action>;
  readonly field: Field;
  readonly parameters: Readonly<Record<string, number>>;
  /** For `mcts:with=NAME`: who plays each seat in its playouts. */
  readonly playouts?: readonly AnyStrategy[] | undefined;
  /** For learning the odds of this or any game by playing it, with a strategy for each seat and dice from `seed`. */
  trials<Tried>(
    game: Pick<Game<Member, Tried, unknown>, 'step' | 'view' | 'piles'>,
    players: readonly Strategy<never, unknown>[],
    seed: number,
  ): Trials<Tried>;
}

export interface StrategyDefinition<Rules, State, Action> {
  readonly description: string;
  /** Raise it when the strategy's choices change. Runs record it. */
  readonly version?: number;
  readonly parameters?: Readonly<Record<string, Parameter>>;
  /** Whether it searches, or plays perfectly. Results then say what such a player can see. */
  readonly looksAhead?: boolean;
  /** These three are for the generic strategies: it is a trained network, for so many seats; it can take `with=NAME`. */
  readonly isLearned?: boolean;
  readonly seats?: number | undefined;
  readonly takesPlayouts?: boolean;
  /** Why it cannot play a game, if it cannot. */
  fault?(game: AnyGame): string | undefined;
  create(context: StrategyContext<Rules, State, Action>): Strategy<State, Action>;
}

export type AnyStrategyDefinition = StrategyDefinition<unknown, unknown, unknown>;

/** Keys that a roster may have for the mode's `readField`. All others are refused. */
export interface FurtherKeyNames {
  readonly member?: readonly string[];
  readonly side?: readonly string[];
  /** At the top of the file. */
  readonly file?: readonly string[];
  /** Those of the file's keys that hold lists of rows, with their columns. A spreadsheet has a table for each. */
  readonly tables?: Readonly<Record<string, readonly string[]>>;
}

/** A kind of side: how it is built and who can play it. */
export interface Role<Rules, State, Action> {
  readonly builds?: Builds<Rules>;
  /** Members a side. Default: 1. */
  readonly teamSize?: FromRules<Rules, Count>;
  /** What a side of several members is called, which heads their column in a spreadsheet. Default: team. */
  readonly sideNoun?: string;
  readonly furtherKeys?: FurtherKeyNames;
  /** The generic ones, such as `random`, are there as well. */
  readonly strategies?: Readonly<Record<string, StrategyDefinition<Rules, State, Action>>>;
  /** Default: the first of `strategies`. */
  readonly defaultStrategy?: string;
}

export interface Mode<Rules, M extends Member, State, Action, View = State> extends Role<Rules, View, Action> {
  readonly description: string;
  /** What one game is called, and many. Default: game, games. */
  readonly noun?: readonly [one: string, many: string];
  /** Default: 2. */
  readonly seats?: Count;
  /** For games whose sides are not alike: the entrant always has seat 0, and this role fills the rest. */
  readonly opponents?: Role<Rules, View, Action>;
  /** Steps after which a game is given up as unfinished. Default: 10,000. */
  readonly stepLimit?: number;
  /** Follows the game's own caveat, where a mode has further numbers that are not the author's. */
  readonly caveat?: string;
  /** The default for `--games`, where one game is long. Default: 100,000. */
  readonly defaultGames?: number;
  /** Checks the field as a whole and reads its `furtherKeys`, once, when a run is planned. */
  readField?(field: WrittenField<M>, rules: Rules): FieldReading;
  create(
    rules: Rules,
    field: Field<M>,
  ): Game<M, State, Action> & { view?(state: never, seat: Seat, rules: never): View };
}

export type AnyRole<Rules = unknown> = Role<Rules, unknown, unknown>;
export type AnyMode<Rules = unknown> = Mode<Rules, Member, unknown, unknown>;

export interface GameDefinition<Rules = unknown> {
  readonly name: string;
  readonly title: string;
  readonly description: string;
  /** Whose game it is. */
  readonly credit?: string;
  /** One line that goes with every result, saying which numbers are not the author's. */
  readonly caveat?: string;
  /** Raise it when the same dice would give another game. Runs record it. */
  readonly version: number;
  readonly rules: RulesDefinition<Rules>;
  /** The first is the default. */
  readonly modes: Readonly<Record<string, AnyMode<Rules>>>;
}

/** Checks that a mode's game and strategies agree on state and actions, then hides those types from the engine. */
export function defineMode<Rules, M extends Member, State, Action>(mode: Mode<Rules, M, State, Action>): AnyMode<Rules>;
/** In a game with secrets, the strategies agree with what `view` gives. */
export function defineMode<Rules, M extends Member, State, Action, View>(
  mode: Mode<Rules, M, State, Action, View>,
): AnyMode<Rules>;
export function defineMode<Rules>(mode: object): AnyMode<Rules> {
  return mode as AnyMode<Rules>;
}

export function underRules<T extends object | string | number>(value: FromRules<unknown, T>, rules: unknown): T {
  return typeof value === 'function' ? value(rules) : value;
}
