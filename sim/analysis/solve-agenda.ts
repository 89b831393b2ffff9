import type { AnyGame } from '../engine/contract.js';
import type { AnyMode } from '../engine/definition.js';
import type { Answers, Questions, Showing } from '../engine/solver/answers.js';
import type { Odds, Player } from '../engine/solver/solution.js';
import { type Seating, seatingOf } from '../engine/solver/solvable.js';
import { ableStrategies } from '../plan/able-strategies.js';
import { playsPerfectly } from '../plan/perfect-players.js';
import type { Entrant, Plan } from '../plan/plan.js';
import { roleOf } from '../plan/registry.js';

/** One solution to be found, and all that is asked of it. */
export interface Item {
  readonly seating: Seating<Entrant>;
  readonly questions: Questions & { readonly contests: Player[][] };
  answers?: Answers;
}

/** What the solver says of one side of a lineup. */
export interface SideAnswers {
  readonly positions: number;
  readonly odds: Odds;
  readonly showings: Readonly<Record<string, Showing | string>>;
  readonly chart: Answers['charts'][number];
}

/** Gathers lineups into as few solutions as can be: those with the same builds share one, whatever their strategies. */
export class Agenda {
  /** The plan, with a stand-in entrant for each further strategy that is to be measured against perfect play. */
  readonly plan: Plan;
  private readonly bySeating = new Map<string, Item>();
  private readonly strategies: string[][];

  constructor(
    plan: Plan,
    private readonly mode: AnyMode,
    private readonly game: AnyGame,
  ) {
    const { entrants, description, seats } = plan;
    const roles = description.fixedSeats ? [false, true] : [false];
    const players = roles.map((against) => {
      const own = entrants.filter((entrant) => !description.fixedSeats || entrant.against === against);
      const able = Object.keys(ableStrategies(roleOf(mode, against), game));
      const names = new Set([...own.map(({ strategy }) => strategy), ...able]);
      return [...names].map((strategy) => ({ ...own[0], strategy })).filter((each) => !playsPerfectly(mode, each));
    });
    this.plan = { ...plan, entrants: [...entrants, ...players.flat()] };
    this.strategies = Array.from({ length: seats }, (_, seat) =>
      (players[seat] ?? players[0]).map(({ strategy }) => strategy),
    );
  }

  get items(): Item[] {
    return [...this.bySeating.values()];
  }

  /** Notes a lineup, and gives the way to read a seat's answers once they are in. The first lineup is charted. */
  add(lineup: readonly Entrant[]): (seat: number) => SideAnswers {
    const seating = seatingOf(this.game, lineup);
    const item = this.bySeating.get(seating.id) ?? {
      seating,
      questions: { strategies: this.strategies, contests: [], charted: this.bySeating.size === 0 },
    };
    this.bySeating.set(seating.id, item);
    const { contests } = item.questions;
    const players = seating.sides.map((side) => (playsPerfectly(this.mode, side) ? null : side.strategy));
    const known = contests.findIndex((contest) => contest.every((player, seat) => player === players[seat]));
    const contest = known >= 0 ? known : contests.push(players) - 1;

    return (seat) => {
      const { positions, odds, showings, charts } = item.answers as Answers;
      const solvedSeat = seating.swapped ? 1 - seat : seat;
      const { win, draw, loss } = odds[contest];
      const own = solvedSeat === 0 ? { win, draw, loss } : { win: loss, draw, loss: win };
      return { positions, odds: own, showings: showings[solvedSeat], chart: charts[solvedSeat] };
    };
  }
}
