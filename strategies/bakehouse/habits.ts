import { bestOf, type Frozen, type Mind, type Strategy, type StrategyDefinition } from '../../sim/api/index.js';
import type { Rules } from '../../sim/games/bakehouse/rules.js';
import type { Action, Baker, Show } from '../../sim/games/bakehouse/show-state.js';
import { highest } from '../../sim/games/bakehouse/skills.js';

export type BakehouseStrategy = StrategyDefinition<Rules, Show, Action>;

/** The member of his side whom the question is put to. */
export function askedOf(show: Frozen<Show>, { seat }: Mind): Frozen<Baker> {
  return show.bakers[seat * show.teamSize + show.position];
}

/** These strategies are yardsticks, so their meanings never change. Others fall back on them for small questions. */
export class Habit implements Strategy<Show, Action> {
  constructor(
    private readonly complexity: number,
    private readonly brawls: boolean,
  ) {}

  /** The rules list `bake`, `plain`, `damage` and `fightOn` first, so a choice by place still holds if one is banned. */
  choose(show: Frozen<Show>, options: readonly Action[], me: Mind): Action {
    const numbers = options as readonly number[];
    switch (show.asking) {
      case 'pick':
        return this.brawls && options.includes('attack') ? 'attack' : options[0];
      case 'target':
      case 'bakingFlourish':
      case 'fightingFlourish':
      case 'aim':
        return options[0];
      case 'bakingSkill':
      case 'fightingSkill':
        return highest(askedOf(show, me).skills, numbers);
      case 'complexity':
        return numbers[this.complexity] === this.complexity ? this.complexity : nearest(numbers, this.complexity);
      case 'victim':
        return numbers.reduce((weakest, id) => (show.bakers[id].hp < show.bakers[weakest].hp ? id : weakest));
      case 'injury':
        return highest(show.bakers[show.victim].skills, numbers);
      case 'fightOn':
        return options[this.brawls ? 0 : options.length - 1];
    }
  }
}

const nearest = (amounts: readonly number[], wanted: number): number =>
  bestOf(amounts, (amount) => -Math.abs(amount - wanted));

export const homebaker: BakehouseStrategy = {
  description: 'Always bakes, with its highest skill at complexity 0, and never prolongs a fight.',
  create: () => new Habit(0, false),
};

export const showoff: BakehouseStrategy = {
  description: 'As homebaker, but at complexity 2.',
  create: () => new Habit(2, false),
};

export const brawler: BakehouseStrategy = {
  description: 'Attacks the first conscious opponent, for damage, and always fights on.',
  create: () => new Habit(0, true),
};
