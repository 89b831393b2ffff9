// What a Game Day's options are called: by the kind of die, player or amount, and never by its place.
import type { Asked, Frozen } from '../../api/index.js';
import { COLOUR_NAMES } from './colours.js';
import { type Choice, type Day, KEEP } from './day.js';
import { DEFENCE, diceFor, type Player, STAT_NAMES } from './players.js';

export function dayOptionName(option: Choice, { state: day }: Asked<Day>): string {
  if (typeof option === 'string') return option;
  if (typeof option !== 'number') return `run of ${option.length}`;
  const { colours, faces, openSides } = day.tray;
  switch (day.asked) {
    case 'die':
    case 'partner':
      return `pick a ${COLOUR_NAMES[colours[option]]} die`;
    case 'face':
      return option > faces[day.cell] ? 'shift up' : 'shift down';
    case 'defender': {
      const dice = defenceOf(day.players[option]);
      return day.players.some((other) => defenceOf(other) > dice) ? 'send a weaker defender' : 'send the best defender';
    }
    case 'stat':
      return `roll ${STAT_NAMES[option]}`;
    case 'yellows':
      return option === 0 ? 'add no Yellow dice' : 'add Yellow dice';
    case 'bonusDice':
      return option === 0 ? 'add no bonus dice' : 'add bonus dice';
    case 'moraleDice':
      return option === 0 ? 'add no morale dice' : 'add morale dice';
    case 'bennieReroll':
      return option === KEEP ? 'no bennie reroll' : 'bennie reroll';
    case 'moraleReroll':
      return option === KEEP ? 'no morale reroll' : 'morale reroll';
    case 'injury':
      return `lose ${STAT_NAMES[option]}`;
    case 'recolouredDie':
    case 'yellowedDie':
      return `give up a ${COLOUR_NAMES[colours[option]]} die`;
    case 'colour':
      return `recolour to ${COLOUR_NAMES[option]}`;
    default:
      return openSides[option] === 0 ? 'fill a closed cell' : 'fill an open cell';
  }
}

const defenceOf = (player: Frozen<Player>): number => diceFor(player, player.highest[DEFENCE & ~player.injured]);
