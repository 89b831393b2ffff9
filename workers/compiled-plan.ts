import type { AnyGame, AnyStrategy, Outcome, Side } from '../sim/api/contract.js';
import type { AnyRole } from '../sim/api/definition.js';
import { outOfLine } from '../sim/api/out-of-line.js';
import { rememberingWhoTrailed } from '../sim/engine/comeback.js';
import { lookingAhead, type Playable } from '../sim/engine/look-ahead.js';
import { gameLoop } from '../sim/engine/play.js';
import { SeededTable, trials } from '../sim/engine/seeded-table.js';
import type { Plan } from '../sim/plan/plan.js';
import { definitionOf, findMode, findStrategy, roleOf } from '../sim/plan/registry.js';
import { type Schedule, scheduleOf } from '../sim/plan/schedule.js';
import { offTheClock } from '../sim/plugins/with-choose.js';
import { PerfectPlay, type Policies } from '../sim/solver/perfect-play.js';
import { GENERIC_STRATEGIES } from '../strategies/generic.js';

/** A plan with its code loaded: ready to set up any of its games. */
export class CompiledPlan {
  readonly table: SeededTable;
  /** Plays the game last started to its end. */
  readonly playOut: (state: unknown) => Outcome | undefined;
  /** Indexes into the plan's entrants, by seat, for the game last started. */
  lineup: readonly number[] = [];
  readonly schedule: Schedule;
  private readonly sides: Side[];
  private readonly seated: AnyStrategy[];

  constructor(
    readonly plan: Plan,
    readonly game: AnyGame,
    private readonly strategies: readonly AnyStrategy[],
  ) {
    const sole = new Set(strategies).size === 1 ? strategies[0] : undefined;
    this.table = new SeededTable(plan.seed, plan.seats, plan.stepLimit, game.actions, sole);
    this.playOut = outOfLine(gameLoop(game, this.table, plan.stepLimit));
    this.schedule = scheduleOf(plan);
    this.sides = plan.entrants.slice(0, plan.seats);
    this.seated = strategies.slice(0, plan.seats);
  }

  /** Seats the entrants of a game, sets the table for it, and gives its opening state. */
  start(gameNumber: number): unknown {
    this.lineup = this.schedule.lineup(gameNumber);
    for (let seat = 0; seat < this.lineup.length; seat++) {
      this.sides[seat] = this.plan.entrants[this.lineup[seat]];
      this.seated[seat] = this.strategies[this.lineup[seat]];
    }
    const state = this.game.start(this.sides);
    this.table.begin(gameNumber, state, this.seated);
    return state;
  }
}

export async function compilePlan(plan: Plan, policies?: Policies): Promise<CompiledPlan> {
  const playable = await playableOf(plan);
  const { game, strategies } = lookingAhead(playable, plan.stepLimit, new PerfectPlay(playable.game, policies));
  return new CompiledPlan(plan, rememberingWhoTrailed(game, plan.seats), strategies);
}

/** The plan's game, and each entrant's strategy. */
export async function playableOf(plan: Plan): Promise<Playable> {
  const mode = findMode(await definitionOf(plan), plan.mode);
  const field = { seats: plan.seats, sides: plan.entrants, extras: plan.extras };
  const game = mode.create(plan.rules, field);
  const ownGame = plan.versions.plugins?.some(({ kind }) => kind === 'game');
  // Entrants share a strategy's instance, and so whatever it has worked out.
  const made: { role: AnyRole; name: string; strategy: AnyStrategy }[] = [];
  const strategies = plan.entrants.map(({ strategy: name, against }) => {
    const role = roleOf(mode, against);
    const shared = made.find((each) => each.role === role && each.name === name);
    if (shared !== undefined) return shared.strategy;
    const { definition, parameters } = findStrategy(role, name);
    const created = definition.create({ rules: plan.rules, mode: plan.mode, game, field, parameters, trials });
    const strategy = ownGame && Object.values(GENERIC_STRATEGIES).includes(definition) ? offTheClock(created) : created;
    made.push({ role, name, strategy });
    return strategy;
  });
  return { game, strategies };
}
