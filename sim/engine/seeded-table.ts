import type {
  AnyStrategy,
  Counting,
  Dice,
  InnerGame,
  Mind,
  Outcome,
  Seat,
  Strategy,
  Table,
  Trials,
} from '../api/contract.js';
import { range } from '../api/dice.js';
import { outOfLine } from '../api/out-of-line.js';
import { asText, illegalChoice, noOptions, RunError } from '../base/errors.js';
import { countingWithin } from './counts.js';
import { DEFAULT_STEP_LIMIT, finishInnerGame, gameLoop } from './play.js';
import {
  MAX_INNER_GAMES,
  MAX_SEATS,
  SAMPLE_STREAM,
  SeededDice,
  STREAMS_IN_A_GAME,
  seatStream,
  TABLE_STREAM,
} from './seeded-dice.js';
import { givenViews, type Viewing, viewOf } from './views.js';

/** The mind of a strategy that does not look ahead. */
export class PlainMind<OwnDice extends Dice = Dice> implements Mind {
  constructor(
    readonly seat: Seat,
    readonly dice: OwnDice,
  ) {}

  playout(): never {
    throw new RunError('a strategy needs "looksAhead: true" to call playout, and cannot call it within a campaign');
  }

  perfectChoice(): never {
    throw new RunError(
      'a strategy needs "looksAhead: true" to call perfectChoice, and cannot call it within a campaign',
    );
  }
}

// Unlike the built-in `indexOf`, these are inlined into the hot loop. There is one for each type, so that V8 compares
// by address or by value, rather than with a call that must suit any type.
function hasWord(items: readonly unknown[], word: string): boolean {
  for (let index = 0; index < items.length; index++) if (items[index] === word) return true;
  return false;
}

function hasNumber(items: readonly unknown[], number: number): boolean {
  // Many lists count up from 0.
  if (number >= 0 && number < items.length && items[number] === number) return true;
  for (let index = 0; index < items.length; index++) if (items[index] === number) return true;
  return false;
}

const askApart = outOfLine((strategy: AnyStrategy, ...args: Parameters<AnyStrategy['choose']>) =>
  strategy.choose(...args),
);

/** The table of a simulation: seeded dice, and a strategy in every seat. One table serves game after game. */
export class SeededTable extends SeededDice implements Table<unknown> {
  /** How often each seat has chosen each counted action in this game, at `seat * actions.length + action`. */
  readonly actionCounts: Int32Array;
  /** Set only while a recorded game is played. */
  count: Counting | undefined = undefined;
  private readonly actionKinds: number;
  private readonly actionNumber: WordFinder;
  private readonly minds: PlainMind<SeededDice>[];
  private strategies: readonly AnyStrategy[] = [];
  private state: unknown = undefined;
  private innerTable: SeededTable | undefined = undefined;
  private innerGames = 0;

  constructor(
    seed: number,
    seats: number,
    private readonly stepLimit: number,
    actions: readonly string[] = [],
    /** If one strategy plays every seat of every game, naming it here lets V8 compile it in as a constant. */
    private readonly soleStrategy?: AnyStrategy,
    /** Guarded strategies are called from a line of their own, so that V8 can still inline the others. */
    private readonly guarded = false,
  ) {
    super(seed, 0, TABLE_STREAM);
    this.minds = range(seats).map((seat) => new PlainMind(seat, new SeededDice(seed, 0, seatStream(seat))));
    this.actionCounts = new Int32Array(seats * actions.length);
    this.actionKinds = actions.length;
    this.actionNumber = wordFinderFor(actions);
  }

  /** Sets the table for a game, or for the inner game of that place in a campaign. Nothing of the last is left. */
  begin(game: number, state: unknown, strategies: readonly AnyStrategy[], innerGame = 0): void {
    const streams = innerGame * STREAMS_IN_A_GAME;
    this.moveTo(game, streams + TABLE_STREAM);
    for (let seat = 0; seat < strategies.length; seat++) {
      if (strategies[seat] !== (this.soleStrategy ?? strategies[seat]))
        throw new Error('this table was set for another strategy');
      this.minds[seat].dice.moveTo(game, streams + seatStream(seat));
    }
    this.innerGames = innerGame === 0 ? 0 : MAX_INNER_GAMES;
    for (let index = 0; index < this.actionCounts.length; index++) this.actionCounts[index] = 0;
    this.state = state;
    this.strategies = strategies;
  }

  choose<Option>(seat: Seat, options: readonly Option[]): Option {
    if (options.length === 0) throw noOptions(seat);
    const strategy = this.soleStrategy ?? this.strategies[seat];
    const mind = this.minds[seat];
    if (strategy === undefined || mind === undefined)
      throw new RunError(`there is no seat ${seat} to ask; seats count from 0`);
    const choice =
      this.guarded === true
        ? askApart(strategy, this.state, options, mind)
        : strategy.choose(this.state, options, mind);
    if (typeof choice === 'string') {
      const action = this.actionNumber(choice);
      // Options tend to come in the order of the game's actions.
      const inPlace = action >= 0 && action < options.length && options[action] === choice;
      if (!inPlace && !hasWord(options, choice)) throw illegalChoice(seat, choice, options);
      if (action >= 0) this.actionCounts[seat * this.actionKinds + action]++;
    } else if (!(typeof choice === 'number' ? hasNumber(options, choice) : options.includes(choice as Option))) {
      throw illegalChoice(seat, choice, options);
    }
    return choice as Option;
  }

  chooseTogether<Option>(options: readonly (readonly Option[])[]): (Option | undefined)[] {
    const picks = new Array<Option | undefined>(options.length);
    for (let seat = 0; seat < options.length; seat++) {
      picks[seat] = options[seat].length === 0 ? undefined : this.choose(seat, options[seat]);
    }
    return picks;
  }

  /** `watch` may put another table, such as a narrating one, in front of the inner game's own. */
  play<State>(inner: InnerGame<State>, watch?: (table: SeededTable) => Table<unknown>): Outcome {
    if (this.innerGames === MAX_INNER_GAMES) {
      throw new RunError(
        `a campaign can hold ${MAX_INNER_GAMES} games at most, and they cannot hold games of their own`,
      );
    }
    this.innerTable ??= new SeededTable(this.seed, MAX_SEATS, this.stepLimit, [], undefined, this.guarded);
    this.innerTable.begin(this.game, inner.state, this.innerStrategies(inner), ++this.innerGames);
    this.innerTable.count = this.count && countingWithin(inner, this.count);
    return finishInnerGame(inner, watch?.(this.innerTable) ?? this.innerTable, this.stepLimit);
  }

  private innerStrategies<State>({ mode, game, players }: InnerGame<State>): AnyStrategy[] {
    const view = viewOf(game);
    const within = (seat: Seat): AnyStrategy => {
      const outer: Viewing = this.strategies[seat];
      const strategy = (outer.within?.[mode] ?? outer.viewer ?? outer) as AnyStrategy;
      return view === undefined ? strategy : givenViews(strategy, view);
    };
    // Not `map`, which gives another kind of array once it is optimised, so that V8 would compile the game again.
    const bySeat: AnyStrategy[] = [];
    for (const seat of typeof players === 'function' ? range(this.strategies.length) : players)
      bySeat.push(within(seat));
    if (typeof players !== 'function' || bySeat.every((strategy) => strategy === bySeat[0])) return bySeat;
    const router: AnyStrategy = {
      choose: (state, options, me) => bySeat[players(me.seat, state as never)].choose(state, options, me),
    };
    // Teams are made of the campaign's players, so there are no more of them than that.
    return bySeat.slice().fill(router);
  }
}

/** What strategies are given as `StrategyContext.trials`. */
export function trials<State>(
  game: InnerGame<State>['game'],
  players: readonly Strategy<never, unknown>[],
  seed: number,
): Trials<State> {
  if (!Number.isSafeInteger(seed)) throw new RunError(`trials need a whole number as their seed, not ${asText(seed)}`);
  if (
    !Array.isArray(players) ||
    players.length > MAX_SEATS ||
    players.some((each) => typeof each?.choose !== 'function')
  ) {
    throw new RunError(`trials need a list of { choose }, one for each of up to ${MAX_SEATS} seats`);
  }
  if (players.some(({ looksAhead }) => looksAhead)) throw new RunError('no strategy can look ahead in trials');
  const table = new SeededTable(seed, players.length, DEFAULT_STEP_LIMIT);
  const playOut = gameLoop(game, table, DEFAULT_STEP_LIMIT);
  const view = viewOf(game);
  const seated = view === undefined ? players : players.map((player) => givenViews(player, view));
  let played = 0;
  return {
    dice: new SeededDice(seed, 0, SAMPLE_STREAM),
    play(state) {
      table.begin(played++, state, seated);
      return playOut(state);
    },
  };
}

type WordFinder = (word: string) => number;

const finders = new Map<string, WordFinder>();

/**
 * An `indexOf` for one list of words, written out as a `switch`: V8 compares with a literal in one instruction, and
 * with an item of an array in a dozen. The words enter the text only as quoted literals.
 */
function wordFinderFor(words: readonly string[]): WordFinder {
  const cases = words.map((word, position) => `case ${JSON.stringify(word)}: return ${position};`);
  const source = `switch (word) { ${cases.join(' ')} default: return -1; }`;
  const finder = finders.get(source) ?? (new Function('word', source) as WordFinder);
  finders.set(source, finder);
  return finder;
}
