import type { Side } from '../api/contract.js';
import type { MemberRecord, Team } from '../api/definition.js';
import type { ListInForce } from '../base/card-lists.js';
import type { ValueChange } from '../base/key-paths.js';
import type { LoadedGame } from '../plugins/loaded-game.js';
import type { PlanPlugin } from '../plugins/plugin.js';
import type { GameDescription } from './description.js';

/** What to play, as the user said it. The fields are the flags of `sim run`. */
export interface PlayRequest {
  readonly game?: string;
  readonly mode?: string;
  readonly games?: number;
  readonly entrants?: readonly string[];
  readonly roster?: string;
  /** A roster itself, as its file would hold it. It is for pages, which can name no file. */
  readonly sides?: object;
  readonly sample?: number;
  readonly against?: readonly string[];
  readonly strategies?: readonly string[];
  /** For every side that is given no strategy, in place of the game's own default. */
  readonly defaultStrategy?: string;
  readonly seats?: number;
  /** Variant names, file paths, or overlays themselves. */
  readonly rules?: readonly (string | object)[];
  readonly set?: readonly string[];
  readonly seed?: number;
  readonly stepLimit?: number;
}

/** A request as its run keeps it, with the seed that was used. The files that it names may have changed or gone. */
export interface KeptRequest extends PlayRequest {
  /** What each of the plan's entrants was called, without what a label adds. A bare build has `null`. */
  readonly names: readonly (string | null)[];
}

export interface Entrant extends Side<MemberRecord> {
  /** Unique within its plan. */
  readonly label: string;
  /** Stats and traits in short: `Spd3 Str0 Sta1`. */
  readonly build: string;
  readonly memberBuilds: readonly string[];
  /** Who holds a title that no one member does, if not the whole side. */
  readonly team?: Team;
  readonly strategy: string;
  /** One of those that the field plays against, rather than one of the field. */
  readonly against: boolean;
  /** The names of options that it may take only when it has no other. No stored run has any. */
  readonly banned?: readonly string[];
}

/** Some options that one side goes without. */
export interface Ban {
  readonly options: readonly string[];
  /** Who plays that side meanwhile, if not its own strategy: a player who has adapted to the ban. */
  readonly strategy?: string;
}

/** Each game is played again on the same dice under each ban, which falls on one side of the field. */
export interface Bans {
  readonly each: readonly Ban[];
  /** For one more game, in which each of these is banned by chance. */
  readonly atRandom?: readonly string[] | undefined;
  /** What to play for a strategy that insists on a banned option: the first of these that is on offer. */
  readonly standIns: readonly string[];
}

/** A rules value that differs from the default. */
export type RuleChange = ValueChange;

/** Share `index` of `of`, counted from 1. It is the games from `from`, `to` not included. */
export interface Shard {
  readonly index: number;
  readonly of: number;
  readonly from: number;
  readonly to: number;
}

/** Everything that decides a run's rows, as plain data. Game N of a plan is the same wherever it is played. */
export interface Plan {
  readonly game: string;
  readonly mode: string;
  /** With a `precision`, the most that it can take; once a stored run has reached it, the games that it took. */
  readonly games: number;
  /** Play stops when every entrant's score is known to ± this. */
  readonly precision?: number;
  /** The share of the games that this run plays, if not all. */
  readonly shard?: Shard;
  readonly seed: number;
  readonly seats: number;
  readonly stepLimit: number;
  /** The field in the order given, then those it plays against. */
  readonly entrants: readonly Entrant[];
  /** What the mode made of a roster file's further keys. */
  readonly extras?: unknown;
  readonly rules: unknown;
  readonly ruleChanges: readonly RuleChange[];
  /** The tables of the rules that are card lists, if any are. */
  readonly cardLists?: readonly ListInForce[];
  readonly versions: {
    readonly dice: number;
    readonly game: number;
    readonly strategies: Readonly<Record<string, number>>;
    /** A designer's own files, if it has any. */
    readonly plugins?: readonly PlanPlugin[];
  };
  readonly description: GameDescription;
  /** The networks of its trained players, by the strategy's file or its `learnedName`. */
  readonly learned?: LoadedGame['learned'];
  /** The games numbered below this have their series and counts recorded. Studies and older runs record none. */
  readonly recorded?: number;
  /** For measuring what options are worth. No stored run has any. */
  readonly bans?: Bans;
}
