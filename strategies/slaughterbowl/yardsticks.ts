// These strategies are checked against independent implementations, so their meanings never change.

import { bestOf, type StrategyDefinition } from '../../sim/api/index.js';
import { YELLOW } from '../../sim/games/slaughterbowl/colours.js';
import { type Choice, type Day, KEEP } from '../../sim/games/slaughterbowl/day.js';
import { DEFENCE, PLAY_STATS, SMILE } from '../../sim/games/slaughterbowl/players.js';
import type { Rules } from '../../sim/games/slaughterbowl/rules.js';
import { bestRating, type Position } from './appraisal.js';

function chooseByDrill(day: Position, options: readonly Choice[]): Choice {
  const { colours, faces } = day.tray;
  const player = day.players[day.actor];
  const numbers = options as readonly number[];
  switch (day.asked) {
    case 'verb':
      if (options.includes('score')) return 'score';
      return bestRating(player, PLAY_STATS) > 0 ? 'remove' : 'reroll';
    case 'die':
      if (day.verb !== 'remove') return options[0];
      return bestOf(numbers, (cell) => (colours[cell] === YELLOW ? 6 : 0) - faces[cell]);
    case 'shape':
      return 'die';
    case 'defender':
      return bestOf(numbers, (place) => bestRating(day.players[place], DEFENCE));
    case 'stat':
      return bestOf(numbers, (stat) => (stat === SMILE ? 0 : player.stats[stat]));
    case 'injury':
      return bestOf(numbers, (stat) => -player.stats[stat]);
    case 'yellows':
    case 'moraleDice':
      return 0;
    case 'moraleReroll':
      return KEEP;
    default:
      return options[0];
  }
}

export const drill: StrategyDefinition<Rules, Day, Choice> = {
  description: 'Takes the lowest open Yellow die and tries to score with it. Never spends morale.',
  create: () => ({ choose: chooseByDrill }),
};

function chooseToShoot({ asked, attacked }: Position, options: readonly Choice[]): Choice {
  if (asked === 'move') return attacked ? 'end turn' : 'shoot';
  if (asked === 'penalty') return 'shoot now';
  return asked === 'reinforcement' ? 'add White' : options[0];
}

export const shooter: StrategyDefinition<Rules, Day, Choice> = {
  description: 'Shoots at every chance, never recolours, and adds a White die after a score.',
  create: () => ({ choose: chooseToShoot }),
};
