// These strategies are checked against independent implementations, so their meanings never change.

import { bestOf, type StrategyDefinition } from '../../sim/api/index.js';
import { YELLOW } from '../../sim/games/slaughterbowl/colours.js';
import type { Choice, Day } from '../../sim/games/slaughterbowl/day.js';
import { DEFENCE, PLAY_STATS, SMILE } from '../../sim/games/slaughterbowl/players.js';
import type { Rules } from '../../sim/games/slaughterbowl/rules.js';
import { bestRating, type Position } from './appraisal.js';

function chooseByDrill(day: Position, options: readonly Choice[]): Choice {
  const { colours, faces } = day.tray;
  const player = day.players[day.actor];
  const numbers = options as readonly number[];
  switch (day.asked) {
    case 'verb':
      // They come in the order score, remove, reroll.
      if (options[0] !== 'remove' || bestRating(player, PLAY_STATS) > 0) return options[0];
      return options[1] ?? 'remove';
    case 'die':
      if (day.verb !== 'remove') return options[0];
      return bestOf(numbers, (cell) => (colours[cell] === YELLOW ? 6 : 0) - faces[cell]);
    case 'defender':
      return bestOf(numbers, (place) => bestRating(day.players[place], DEFENCE));
    case 'stat':
      return bestOf(numbers, (stat) => (stat === SMILE ? 0 : player.stats[stat]));
    case 'injury':
      return bestOf(numbers, (stat) => -player.stats[stat]);
    default:
      // The die alone, nothing added, and no reroll.
      return options[0];
  }
}

export const drill: StrategyDefinition<Rules, Day, Choice> = {
  description: 'Takes the lowest open Yellow die and tries to score with it. Never spends morale.',
  create: () => ({ choose: chooseByDrill }),
};

function chooseToShoot({ asked, attacked }: Position, options: readonly Choice[]): Choice {
  // The rules list `shoot`, `shoot now` and `add White` first, and `end turn` last.
  const isDone = asked === 'move' && (attacked || options[0] === 'recolour');
  return options[isDone ? options.length - 1 : 0];
}

export const shooter: StrategyDefinition<Rules, Day, Choice> = {
  description: 'Shoots at every chance, never recolours, and adds a White die after a score.',
  create: () => ({ choose: chooseToShoot }),
};
