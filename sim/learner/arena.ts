// Plays a field's games with any players in the seats, for surveys, practice and trials.
import type { AnyGame, AnyStrategy, InnerGame, Outcome, Seat, Side } from '../api/contract.js';
import { pickOne } from '../api/dice.js';
import { scoreIn } from '../engine/play.js';
import { SeededTable } from '../engine/seeded-table.js';
import type { Progress } from './course.js';

/** A game and those who play it. The strategies are given the state, and keep any secrets themselves. */
export interface Venue {
  readonly game: AnyGame;
  readonly seats: number;
  readonly stepLimit: number;
  readonly sides: readonly Side[];
  /** The names of sides and members that say nothing which their builds do not. */
  readonly idleNames: ReadonlySet<string>;
  /** Places in `sides`, by seat. */
  lineup(game: number): readonly number[];
  /** Whether every seat plays by the same rules. If not, seat 0 is the field's. */
  readonly alike: boolean;
  /** The places in `sides` of the opponents that were given, who keep their own strategies. */
  readonly opponents: ReadonlySet<number>;
  /** By side: its usual strategy. */
  readonly usual: readonly AnyStrategy[];
  /** The field's strategies that the learner may meet, by name. */
  readonly strategies: ReadonlyMap<string, AnyStrategy>;
  /** If only one side is to learn, against the usual strategies: its seat in a game. */
  challengerIn?: ((game: number) => Seat) | undefined;
  /** Told of each game as it starts. */
  onGame?(game: number): void;
}

export const AT_RANDOM: AnyStrategy = { choose: (_state, options, me) => pickOne(me.dice, options) };

/** Notes what kinds of play a game has. */
export class WatchingTable extends SeededTable {
  readonly innerModes = new Set<string>();
  /** Whether several seats are picking at once. */
  isHidden = false;

  override chooseTogether<Option>(options: readonly (readonly Option[])[]): (Option | undefined)[] {
    this.isHidden = options.filter(({ length }) => length > 1).length > 1;
    const picks = super.chooseTogether(options);
    this.isHidden = false;
    return picks;
  }

  override play<State>(inner: InnerGame<State>): Outcome {
    this.innerModes.add(inner.mode);
    return super.play(inner);
  }
}

const CAMPAIGNS_WATCHED = 20;

/** The modes that are played within a campaign. Any other game has none. */
export function innerModesOf(venue: Venue): string[] {
  const table = new WatchingTable(0, venue.seats, venue.stepLimit);
  const arena = new Arena(venue, 0, table);
  for (let number = 0; number < (table.innerModes.size > 0 ? CAMPAIGNS_WATCHED : 1); number++)
    arena.play(number, (_seat, usual) => usual);
  return [...table.innerModes].sort();
}

export class Arena {
  /** Of the game last played. */
  state: unknown;
  steps = 0;
  private readonly sides: Side[] = [];
  private readonly seated: AnyStrategy[] = [];

  constructor(
    readonly venue: Venue,
    seed: number,
    private readonly table = new SeededTable(seed, venue.seats, venue.stepLimit),
  ) {}

  /** No outcome means that it passed the step limit. */
  play(number: number, cast: (seat: Seat, usual: AnyStrategy) => AnyStrategy): Outcome | undefined {
    const { venue, table, sides, seated } = this;
    const { game, stepLimit } = venue;
    const lineup = venue.lineup(number);
    for (let seat = 0; seat < lineup.length; seat++) {
      sides[seat] = venue.sides[lineup[seat]];
      seated[seat] = cast(seat, venue.usual[lineup[seat]]);
    }
    venue.onGame?.(number);
    const state = game.start(sides);
    this.state = state;
    table.begin(number, state, seated);
    let outcome: Outcome | undefined;
    let steps = 0;
    for (; outcome === undefined && steps < stepLimit; steps++) outcome = game.step(state, table);
    this.steps = steps;
    return outcome;
  }

  /** The seat that one player among others takes in a game. It does not fall into step with the lineups. */
  seatIn(number: number): Seat {
    const { challengerIn, alike, seats } = this.venue;
    return challengerIn?.(number) ?? (alike ? Math.floor(chanceOf(number, 0) * seats) : 0);
  }

  /** A player's total score over some games, with the usual strategies in the other seats. */
  scoreOf(player: AnyStrategy | undefined, from: number, to: number): number {
    let total = 0;
    for (let number = from; number < to; number++) {
      const own = this.seatIn(number);
      total += scoreIn(
        this.play(number, (seat, usual) => (seat === own ? (player ?? usual) : usual)),
        own,
      );
    }
    return total;
  }
}

/** A number from 0 to 1 that depends on a game's number and a purpose alone. */
export function chanceOf(number: number, purpose: number): number {
  let word = Math.imul((number | 0) + Math.imul(purpose + 1, 0x9e3779b9), 0x85ebca6b);
  word = Math.imul(word ^ (word >>> 15), 0xc2b2ae35);
  return (Math.imul(word ^ (word >>> 13), 0x27d4eb2f) >>> 0) / 2 ** 32;
}

export type Lead = (state: unknown, seat: Seat) => number;

/** How far a seat is ahead of the others' mean, on a measure. Whatever is no number counts as level. */
export function leadOf({ game, seats }: Venue, { measure, scale }: Progress): Lead {
  const read = (measure === undefined ? game.hints?.progress : game.seatMeasures?.[measure].of) as Lead;
  return (state, own) => {
    let lead = 0;
    for (let seat = 0; seat < seats; seat++)
      lead += seat === own ? read(state, seat) : -read(state, seat) / (seats - 1);
    return Number.isFinite(lead) ? scale * lead : 0;
  };
}
