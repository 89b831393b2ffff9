// Plans made from another's builds, with other strategies: for a learner to practise in, and to be measured in.
import { GENERIC_STRATEGIES } from '../../strategies/generic.js';
import type { AnyGame } from '../api/contract.js';
import type { AnyRole } from '../api/definition.js';
import { range } from '../api/dice.js';
import { groupBy } from '../base/key-paths.js';
import { isPath } from '../plugins/plugin.js';
import { baseName } from './guesswork.js';
import { describePlay } from './make-plan.js';
import type { Entrant, Plan } from './plan.js';
import { ableStrategies, defaultStrategyOf, findMode, findStrategy, type LoadedGame, roleOf } from './registry.js';

/** What a side is, whatever its strategy and any name that was rolled for it. */
export function identityOf(entrant: Entrant): string {
  const { members, extras, team, against } = entrant;
  return JSON.stringify([
    baseName(entrant),
    members.map(({ name: _name, ...build }) => build),
    extras,
    team?.members,
    against,
  ]);
}

/** With few enough builds, each also meets itself, as it does in a run of two strategies. */
const MOST_DOUBLED = 50;

export class Recaster {
  /** One of each. */
  readonly field: readonly Entrant[];
  /** Those that the field meets: its own opponents, or else itself. */
  readonly rivals: readonly Entrant[];
  /** The field's own strategies that can play, the default first, and the same for its rivals. */
  readonly own: readonly string[];
  readonly rivalsOwn: readonly string[];
  readonly usual: string;
  readonly playable: AnyGame;
  private readonly isOpposed: boolean;
  private readonly rivalsRole: AnyRole;

  constructor(
    private readonly game: LoadedGame,
    readonly plan: Plan,
    /** Strategies to count as the field's own, ahead of the game's. */
    first: readonly string[] = [],
  ) {
    const mode = findMode(game, plan.mode);
    const { seats, entrants, extras, rules } = plan;
    const distinct = [...groupBy(entrants, identityOf).values()].map(([first]) => first);
    this.playable = mode.create(rules, { seats, sides: entrants, extras });
    this.field = distinct.filter(({ against }) => !against);
    this.isOpposed = this.field.length < distinct.length;
    this.rivals = this.isOpposed ? distinct.filter(({ against }) => against) : this.field;
    this.rivalsRole = roleOf(mode, true);
    this.own = [...new Set([...first, ...ownStrategies(mode, this.playable)])];
    this.rivalsOwn = mode.opponents === undefined ? this.own : ownStrategies(mode.opponents, this.playable);
    this.usual = this.own[0] ?? 'random';
  }

  /** The field as it was given, each build played by one strategy. Any opponents keep theirs. */
  allPlaying(strategy: string): Plan {
    const { seats } = this.plan;
    if (this.isOpposed) return this.against([strategy]);
    return this.planOf(cast(this.field, strategy, false, seats));
  }

  /** As `allPlaying` the usual strategy, with mirror matches. */
  forPractice(): Plan {
    const { length } = this.field;
    if (this.isOpposed) return this.against([this.usual]);
    return this.planOf(
      cast(this.field, this.usual, false, Math.max(this.plan.seats, length <= MOST_DOUBLED ? 2 * length : 0)),
    );
  }

  /** The field with each of some strategies, one at a time among rivals who play `theirs`, or else as usual. */
  against(strategies: readonly string[], theirs?: string, only: readonly Entrant[] = this.field): Plan {
    const { seats } = this.plan;
    const rivals = (this.isOpposed ? this.rivals : only).map((rival) => ({
      ...rival,
      strategy: theirs ?? this.usualFor(rival),
    }));
    const field = strategies.flatMap((strategy) => cast(only, strategy, false, 1));
    return this.planOf([...field, ...(seats === 1 ? [] : cast(rivals, undefined, true, seats - 1))]);
  }

  /** An opponent's own strategy, unless that is one which a learner cannot practise against. */
  usualFor({ strategy }: Entrant): string {
    if (!this.isOpposed) return this.usual;
    const { definition } = findStrategy(this.rivalsRole, strategy);
    return definition.looksAhead || definition.isLearned ? (this.rivalsOwn[0] ?? 'random') : strategy;
  }

  private planOf(entrants: readonly Entrant[]): Plan {
    const {
      shard: _shard,
      precision: _precision,
      learned: _learned,
      ...plan
    } = { ...this.plan, entrants: labelled(entrants) };
    return { ...plan, ...describePlay(this.game, plan) };
  }
}

/** Those that look ahead are too slow to practise against. */
function ownStrategies(role: AnyRole, game: AnyGame): string[] {
  const generic = Object.values(GENERIC_STRATEGIES);
  const names = Object.entries(ableStrategies(role, game))
    .filter(([name, each]) => !generic.includes(each) && !each.looksAhead && !each.isLearned && !isPath(name))
    .map(([name]) => name);
  const usual = defaultStrategyOf(role);
  return names.includes(usual) ? [usual, ...names.filter((name) => name !== usual)] : names;
}

/** The sides, each as often as any other, and at least so many in all. */
function cast(sides: readonly Entrant[], strategy: string | undefined, against: boolean, fewest: number): Entrant[] {
  return range(Math.max(1, Math.ceil(fewest / sides.length))).flatMap(() =>
    sides.map((side) => {
      const playing = strategy ?? side.strategy;
      return { ...side, label: (baseName(side) ?? side.build) || playing, strategy: playing, against };
    }),
  );
}

function labelled(entrants: readonly Entrant[]): Entrant[] {
  const counts = new Map<string, number>();
  return entrants.map((entrant) => {
    const count = (counts.get(entrant.label) ?? 0) + 1;
    counts.set(entrant.label, count);
    return count === 1 ? entrant : { ...entrant, label: `${entrant.label} #${count}` };
  });
}
