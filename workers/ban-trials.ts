// Plays a game again on the same dice, with one side under each of a plan's bans.
import type { AnyGame, AnyStrategy, Outcome, Seat } from '../sim/api/contract.js';
import { range } from '../sim/api/dice.js';
import { lookingAhead, type Oracle, type Playable } from '../sim/engine/look-ahead.js';
import { gameLoop, scoreIn } from '../sim/engine/play.js';
import { type BannedSide, type Listener, RestrictedPlay } from '../sim/engine/restricted-play.js';
import { SeededTable } from '../sim/engine/seeded-table.js';
import type { Ban, Bans, Plan } from '../sim/plan/plan.js';
import { type Schedule, scheduleOf } from '../sim/plan/schedule.js';
import { BEATS, heartbeat } from '../sim/plugins/heartbeat.js';
import { BanDice, banCount } from '../sim/results/bans.js';

const adaptedPlayers = ({ bans }: Plan): string[] => bans?.each.flatMap(({ strategy }) => strategy ?? []) ?? [];

/** The plan with a stand-in entrant for each strategy that only its bans name. */
export function withAdaptedPlayers(plan: Plan): Plan {
  const standIns = adaptedPlayers(plan).map((strategy) => ({ ...plan.entrants[0], strategy }));
  return standIns.length === 0 ? plan : { ...plan, entrants: [...plan.entrants, ...standIns] };
}

export class BanTrials {
  /** The side that the bans fall on, in the game last played. */
  seat: Seat = 0;
  entrant = 0;
  /** A ban of what a side never took changes nothing, unless some player looks ahead and sees it. */
  readonly isForeseen: boolean;
  private readonly restricted: RestrictedPlay;
  private readonly playable: Playable;
  private readonly table: SeededTable;
  private readonly playOut: (state: unknown) => Outcome | undefined;
  private readonly schedule: Schedule;
  private readonly dice: BanDice;
  private readonly isOpposed: boolean;
  private readonly adapted: readonly string[];
  /** By ban and entrant. Perfect play knows a side by its object, so each is made once. */
  private readonly bannedSides = new WeakMap<Ban, BannedSide[]>();
  private readonly results: Float64Array;
  private areResultsFresh = false;
  /** By seat. */
  private readonly taken: Set<string>[];

  /** `playable` has the strategies of `withAdaptedPlayers(plan)`. */
  constructor(
    private readonly plan: Plan,
    playable: Playable,
    perfect: Oracle,
  ) {
    const bans = plan.bans as Bans;
    this.isForeseen = playable.strategies.some(({ looksAhead }) => looksAhead);
    this.restricted = new RestrictedPlay(playable, bans.standIns);
    this.playable = lookingAhead(this.restricted, plan.stepLimit, perfect);
    this.table = new SeededTable(plan.seed, plan.seats, plan.stepLimit);
    this.playOut = gameLoop(this.playable.game, this.table, plan.stepLimit);
    this.schedule = scheduleOf(plan);
    this.dice = new BanDice(plan);
    this.isOpposed = plan.entrants.some(({ against }) => against);
    this.adapted = adaptedPlayers(plan);
    this.taken = range(plan.seats).map(() => new Set());
    this.results = new Float64Array(3 + banCount(bans));
  }

  /** The same game, noting what each side takes. A plan's own games must be played so, for `resultsOf`. */
  noting(playable: Playable): Playable {
    const noted = new RestrictedPlay({ game: playable.game, strategies: [] });
    noted.listener = { chosen: ({ seat, nameOf }, choice) => this.taken[seat].add(nameOf(choice)) };
    const start: AnyGame['start'] = (sides) => {
      this.areResultsFresh = false;
      for (const names of this.taken) names.clear();
      return noted.game.start(sides);
    };
    return { game: { ...noted.game, start }, strategies: playable.strategies };
  }

  /** For the game just played with nothing banned: one side's seat, entrant and score, and then what it loses under each ban. */
  resultsOf(game: number, outcome: Outcome | undefined): Float64Array {
    const { results } = this;
    if (this.areResultsFresh) return results;
    const { each, atRandom } = this.plan.bans as Bans;
    const seat = this.seatIn(game);
    const [free, taken] = [scoreIn(outcome, seat), this.taken[seat]];
    const drawn = atRandom && { options: this.dice.draw(game).atRandom.map((place) => atRandom[place]) };
    results.set([seat, this.schedule.lineup(game)[seat], free]);
    (drawn ? [...each, drawn] : each).forEach((ban: Ban, place) => {
      const matters = this.isForeseen || ban.strategy !== undefined || ban.options.some((name) => taken.has(name));
      results[3 + place] = matters ? free - scoreIn(this.play(game, ban), this.seat) : 0;
    });
    this.areResultsFresh = true;
    return results;
  }

  /** No outcome means that it passed the step limit. */
  play(game: number, ban: Ban | undefined, listener?: Listener): Outcome | undefined {
    const { entrants } = this.plan;
    const { strategies } = this.playable;
    this.seat = this.seatIn(game);
    const lineup = this.schedule.lineup(game);
    this.entrant = lineup[this.seat];
    const sides: BannedSide[] = [];
    const seated: AnyStrategy[] = [];
    for (const place of lineup) {
      sides.push(entrants[place]);
      seated.push(strategies[place]);
    }
    if (ban !== undefined) sides[this.seat] = this.sideUnder(ban, lineup[this.seat]);
    if (ban?.strategy !== undefined)
      seated[this.seat] = strategies[entrants.length + this.adapted.indexOf(ban.strategy)];
    this.restricted.listener = listener;
    // Many games are played under one number, and must not be taken for one that hangs.
    heartbeat[BEATS]++;
    const state = this.playable.game.start(sides);
    this.table.begin(game, state, seated);
    return this.playOut(state);
  }

  private seatIn(game: number): Seat {
    if (!this.isOpposed) return this.dice.draw(game).seat;
    return this.schedule.lineup(game).findIndex((place) => !this.plan.entrants[place].against);
  }

  private sideUnder(ban: Ban, place: number): BannedSide {
    const sides = this.bannedSides.get(ban) ?? [];
    this.bannedSides.set(ban, sides);
    sides[place] ??= { ...this.plan.entrants[place], banned: ban.options };
    return sides[place];
  }
}
