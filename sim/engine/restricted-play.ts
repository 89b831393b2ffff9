// Restricted play (Jaffe and others, 2012): a game in which some sides may not take some options.
import type { AnyGame, AnyStrategy, InnerGame, Mind, Outcome, Seat, Side, Table } from '../api/contract.js';
import { ForbiddenWrite } from '../base/errors.js';
import type { Playable } from './look-ahead.js';
import { type Naming, nameOfOption } from './option-names.js';
import { changedGame, UnfinishedInnerGame } from './play.js';
import { type Viewing, viewOf } from './views.js';

export interface BannedSide extends Side {
  /** The names of options that it may take only when it has no other. */
  readonly banned?: readonly string[] | undefined;
}

/** A decision of the game itself, and not of a playout. `seat` is the side's, even in a game within a campaign. */
export interface Decision {
  readonly seat: Seat;
  readonly question: string | undefined;
  readonly options: readonly unknown[];
  nameOf(option: unknown): string;
}

export interface Listener {
  asked?(decision: Decision): void;
  chosen?(decision: Decision, choice: unknown): void;
  /** A strategy's first choice was banned, and this was played. If it `insisted`, it gave no other. */
  replaced?(name: string, insisted: boolean): void;
}

/** A decision with some of its options taken away. */
interface Narrowing {
  readonly offered: readonly unknown[];
  /** Of the options that are left. */
  readonly names: readonly string[];
}

type Chooser = (options: readonly unknown[]) => unknown;

/** A game that keeps each side's `banned` options from it, with strategies that cannot fail by that. One game at a time. */
export class RestrictedPlay implements Playable {
  readonly game: AnyGame;
  readonly strategies: readonly AnyStrategy[];
  listener: Listener | undefined;
  /** By seat, in the game last started. */
  readonly banned: BannedSide['banned'][] = [];
  /** By the list of the options that are left. */
  readonly narrowings = new WeakMap<readonly unknown[], Narrowing>();
  private realState: unknown;
  private readonly standIns: ReadonlyMap<string, number>;

  /** For a strategy that insists on a banned option, the first of `standIns` that is on offer is played. */
  constructor({ game, strategies }: Playable, standIns: readonly string[] = []) {
    this.standIns = new Map(standIns.map((name, place) => [name, place]));
    const start = (sides: readonly BannedSide[]): unknown => {
      for (let seat = 0; seat < sides.length; seat++) this.banned[seat] = sides[seat].banned;
      this.realState = game.start(sides);
      return this.realState;
    };
    const step: AnyGame['step'] = (state, table) =>
      game.step(state, new RestrictingTable(this, game, state, table, state === this.realState));
    this.game = { ...game, ...changedGame(game, { start, step }) };
    const tolerant = new Map([...new Set(strategies)].map((strategy) => [strategy, this.tolerant(strategy)]));
    this.strategies = strategies.map((strategy) => tolerant.get(strategy) as AnyStrategy);
  }

  private tolerant(strategy: Viewing): Viewing {
    const { looksAhead, within = {}, viewer } = strategy;
    const inner = Object.entries(within).map(([mode, each]) => [mode, this.tolerant(each as AnyStrategy)]);
    return {
      looksAhead,
      within: Object.fromEntries(inner),
      viewer: viewer && this.tolerant(viewer),
      choose: (state, options, me) => {
        const mind = looksAhead ? this.withTolerantPlayouts(me) : me;
        const narrowing = this.narrowings.get(options);
        if (narrowing === undefined) return strategy.choose(state, options, mind);
        const choose: Chooser = (some) => strategy.choose(state, some, mind);
        // It is first asked as usual, so that a ban changes no choice but those of the banned option. One that looks
        // ahead must plan for the ban, and is not.
        const first = looksAhead ? undefined : choose(narrowing.offered);
        if (!looksAhead && options.includes(first)) return first;
        const own = placeChosen(choose, options);
        const place = own >= 0 ? own : this.standInAmong(narrowing);
        this.listener?.replaced?.(narrowing.names[place], own < 0);
        return options[place];
      },
    };
  }

  private withTolerantPlayouts(me: Mind): Mind {
    return {
      ...me,
      playout: (pick) =>
        me.playout((seat, options, state, hidden) => {
          const narrowing = this.narrowings.get(options);
          const choose: Chooser = (some) => pick(seat, some as never, state as never, hidden);
          if (narrowing === undefined) return choose(options);
          const own = placeChosen(choose, options);
          return options[own >= 0 ? own : this.standInAmong(narrowing)];
        }),
    };
  }

  private standInAmong({ names }: Narrowing): number {
    const ranks = names.map((name) => this.standIns.get(name) ?? this.standIns.size);
    return ranks.indexOf(Math.min(...ranks));
  }
}

/** It is -1 if the strategy picks none of them, or fails for want of the one that is missing. */
function placeChosen(choose: Chooser, options: readonly unknown[]): number {
  try {
    return options.indexOf(choose(options));
  } catch (error) {
    if (error instanceof Error && error.cause instanceof ForbiddenWrite) throw error;
    return -1;
  }
}

/** A step that asks until a banned option is picked would never end, so its game is given up as unfinished. */
const MOST_NARROWED_IN_A_STEP = 1000;

/** Stands in front of another table for one step. */
class RestrictingTable implements Table<unknown> {
  private narrowed = 0;

  constructor(
    private readonly restricted: RestrictedPlay,
    private readonly naming: Naming,
    private readonly state: unknown,
    private readonly table: Table<unknown>,
    private readonly isReal: boolean,
    /** In a game within a campaign: whose each seat is. */
    private readonly players?: InnerGame<unknown>['players'],
  ) {}

  roll(sides: number): number {
    return this.table.roll(sides);
  }

  sum(count: number, sides: number): number {
    return this.table.sum(count, sides);
  }

  atLeast(count: number, sides: number, target: number): boolean {
    return this.table.atLeast(count, sides, target);
  }

  choose<Option>(seat: Seat, options: readonly Option[], question?: string): Option {
    const decision = this.decision(seat, options, question);
    const choice = this.table.choose(seat, this.allowed(decision, options), question);
    if (decision !== undefined && this.isReal) this.restricted.listener?.chosen?.(decision, choice);
    return choice;
  }

  chooseTogether<Option>(options: readonly (readonly Option[])[], question?: string): (Option | undefined)[] {
    const decisions = options.map((own, seat) => this.decision(seat, own, question));
    const allowed = options.map((own, seat) => this.allowed(decisions[seat], own));
    const picks = this.table.chooseTogether(allowed, question);
    decisions.forEach((decision, seat) => {
      if (decision !== undefined && this.isReal) this.restricted.listener?.chosen?.(decision, picks[seat]);
    });
    return picks;
  }

  play<State>(inner: InnerGame<State>): Outcome {
    const { game, players } = inner as InnerGame<unknown>;
    const step: AnyGame['step'] = (state, table) =>
      game.step(state, new RestrictingTable(this.restricted, game, state, table, this.isReal, players));
    return this.table.play({ ...inner, game: { step, view: viewOf(game) } });
  }

  /** There is none where there is no choice, or where nobody would use it. */
  private decision(seat: Seat, options: readonly unknown[], question: string | undefined): Decision | undefined {
    const { restricted, players, naming, state } = this;
    if (options.length < 2) return undefined;
    const side = players === undefined ? seat : typeof players === 'function' ? players(seat, state) : players[seat];
    if (restricted.listener === undefined && restricted.banned[side] === undefined) return undefined;
    const asked = { question, state, seat };
    const decision: Decision = {
      seat: side,
      question,
      options,
      nameOf: (option) => nameOfOption(naming, option, asked),
    };
    if (this.isReal) restricted.listener?.asked?.(decision);
    return decision;
  }

  private allowed<Option>(decision: Decision | undefined, options: readonly Option[]): readonly Option[] {
    const banned = decision && this.restricted.banned[decision.seat];
    if (decision === undefined || banned === undefined) return options;
    const left: Option[] = [];
    const names: string[] = [];
    for (const option of options) {
      const name = decision.nameOf(option);
      if (banned.includes(name)) continue;
      left.push(option);
      names.push(name);
    }
    if (left.length === 0 || left.length === options.length) return options;
    if (++this.narrowed > MOST_NARROWED_IN_A_STEP) throw new UnfinishedInnerGame('a ban kept a step from ending');
    this.restricted.narrowings.set(left, { offered: options, names });
    return left;
  }
}
