import type { AnyGame, AnyStrategy, Side } from '../sim/api/contract.js';
import type { AnyRole } from '../sim/api/definition.js';
import { range } from '../sim/api/dice.js';
import { rememberingWhoTrailed } from '../sim/engine/comeback.js';
import { HotCode } from '../sim/engine/hot-code.js';
import { lookingAhead, type Playable } from '../sim/engine/look-ahead.js';
import { type GameLoop, gameLoop } from '../sim/engine/play.js';
import { RestrictedPlay } from '../sim/engine/restricted-play.js';
import { SeededTable, trials } from '../sim/engine/seeded-table.js';
import { givenViews } from '../sim/engine/views.js';
import type { Plan } from '../sim/plan/plan.js';
import {
  defaultStrategyOf,
  definitionOf,
  findMode,
  findStrategy,
  type LoadedGame,
  roleOf,
} from '../sim/plan/registry.js';
import { type Schedule, scheduleOf } from '../sim/plan/schedule.js';
import { checkingSpelling, type Guarded, offTheClock } from '../sim/plugins/guard.js';
import type { SecretsChecked } from '../sim/plugins/secrets-check.js';
import { PerfectPlay, type Policies } from '../sim/solver/perfect-play.js';
import { GENERIC_STRATEGIES } from '../strategies/generic.js';
import { BanTrials, withAdaptedPlayers } from './ban-trials.js';

/** Guarded games have code apart from the rest, so that they do not slow it. */
export const GUARDED_CODE = new HotCode();

/** A plan with its code loaded: ready to set up any of its games. */
export class CompiledPlan {
  readonly table: SeededTable;
  /** Plays the game last started to its end. */
  readonly playOut: GameLoop<unknown>;
  /** Indexes into the plan's entrants, by seat, for the game last started. */
  lineup: readonly number[] = [];
  /** The number of the game last started. */
  number = 0;
  readonly schedule: Schedule;
  private readonly sides: Side[];
  private readonly seated: AnyStrategy[];

  constructor(
    readonly plan: Plan,
    readonly game: AnyGame,
    private readonly strategies: readonly AnyStrategy[],
    readonly hot: HotCode,
    readonly banTrials?: BanTrials,
  ) {
    const sole = new Set(strategies).size === 1 ? strategies[0] : undefined;
    this.table = new SeededTable(plan.seed, plan.seats, plan.stepLimit, game.actions, sole, hot === GUARDED_CODE);
    this.playOut = gameLoop(game, this.table, plan.stepLimit, hot);
    this.schedule = scheduleOf(plan);
    this.sides = plan.entrants.slice(0, plan.seats);
    this.seated = strategies.slice(0, plan.seats);
  }

  /** Seats the entrants of a game, sets the table for it, and gives its opening state. */
  start(gameNumber: number): unknown {
    this.number = gameNumber;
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

/** With a designer's code guarded in every game. */
export async function compilePlan(plan: Plan): Promise<CompiledPlan> {
  return compilerOf(plan, await definitionOf(plan)).guarded();
}

/** Ways to play one set-up of a plan's game and strategies. Without a designer's code, they are alike. */
export interface Compiler {
  guarded(): CompiledPlan;
  /** Guards each game itself, but not its many repeats under bans. */
  sampled(): CompiledPlan;
  bare(hot: HotCode): CompiledPlan;
}

export function compilerOf(plan: Plan, loaded: LoadedGame, policies?: Policies): Compiler {
  const { guarded, bare } = playablesOf(withAdaptedPlayers(plan), loaded);
  const perfect = new PerfectPlay(plan.bans ? new RestrictedPlay(guarded).game : guarded.game, policies);
  const compile = (playable: Playable, hot: HotCode, underBans = playable): CompiledPlan => {
    const banTrials = plan.bans && new BanTrials(plan, underBans, perfect);
    const { game, strategies } = lookingAhead(banTrials?.noting(playable) ?? playable, plan.stepLimit, perfect);
    return new CompiledPlan(plan, rememberingWhoTrailed(game, plan.seats, hot), strategies, hot, banTrials);
  };
  return {
    guarded: () => compile(guarded, GUARDED_CODE),
    sampled: () => compile(guarded, GUARDED_CODE, bare),
    bare: (hot) => compile(bare, hot),
  };
}

/** The plan's game, and each entrant's strategy. */
export function playablesOf(plan: Plan, loaded: LoadedGame): Record<'guarded' | 'bare', Playable> {
  const created = createdFor(plan, loaded);
  const bareOf = <T>(part: Guarded<T>): T => part.bare ?? part;
  const bare = { game: bareOf(created.game), strategies: created.strategies.map(bareOf<AnyStrategy>) };
  return { guarded: keepingSecrets(created), bare: keepingSecrets(bare) };
}

export const playableOf = (plan: Plan, loaded: LoadedGame): Playable => playablesOf(plan, loaded).guarded;

/** If the game has secrets, each strategy is given views. Otherwise all is left as it is, and pays nothing. */
function keepingSecrets(playable: Playable): Playable {
  const { view, checkSecrets } = playable.game as AnyGame & SecretsChecked;
  if (view === undefined) return playable;
  const wrapped = [...new Set(playable.strategies)].map((strategy): [AnyStrategy, AnyStrategy] => {
    const viewing = givenViews(strategy, view);
    const choose: AnyStrategy['choose'] = (state, options, me) => {
      checkSecrets?.(state, me.seat, options);
      return viewing.choose(state, options, me);
    };
    return [strategy, checkSecrets === undefined ? viewing : { ...viewing, choose }];
  });
  const byStrategy = new Map(wrapped);
  return { game: playable.game, strategies: playable.strategies.map((each) => byStrategy.get(each) as AnyStrategy) };
}

function createdFor(plan: Plan, loaded: LoadedGame): Playable {
  const mode = findMode(loaded, plan.mode);
  const field = { seats: plan.seats, sides: plan.entrants, extras: plan.extras };
  const game = mode.create(plan.rules, field);
  const create = (role: AnyRole, name: string): AnyStrategy => {
    const { definition, parameters, playouts: inner } = findStrategy(role, name);
    const playouts = inner === undefined ? undefined : playoutsFor(role, inner);
    const created = definition.create({
      rules: plan.rules,
      mode: plan.mode,
      game,
      field,
      parameters,
      playouts,
      trials,
    });
    if (!loaded.isOwn) return created;
    const timed = Object.values(GENERIC_STRATEGIES).includes(definition) ? offTheClock(created) : created;
    // A ban would make an action look misspelt.
    return game.actions === undefined || plan.bans ? timed : checkingSpelling(timed, game.actions);
  };
  /** By seat. Where the sides are unlike, the other plays as it usually does. */
  const playoutsFor = (role: AnyRole, name: string): AnyStrategy[] => {
    const [first, rest] = [false, true].map((against) => {
      const its = roleOf(mode, against);
      const player: Guarded<AnyStrategy> = create(its, its === role ? name : defaultStrategyOf(its));
      return player.bare ?? player;
    });
    return range(plan.seats).map((seat) => (seat === 0 ? first : rest));
  };
  // Entrants with one strategy share it, so that it works nothing out twice.
  const made: { role: AnyRole; name: string; strategy: AnyStrategy }[] = [];
  const strategies = plan.entrants.map(({ strategy: name, against }) => {
    const role = roleOf(mode, against);
    const shared = made.find((each) => each.role === role && each.name === name);
    if (shared === undefined) made.push({ role, name, strategy: create(role, name) });
    return (shared ?? made[made.length - 1]).strategy;
  });
  return { game, strategies };
}
