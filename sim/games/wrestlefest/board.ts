// A match as the dashboard draws it, and its moves as they are put to a person.
import type { Asked, Board, Frozen, Prompt } from '../../api/index.js';
import type { Bout, Move } from './bout-state.js';
import type { Fighter } from './rules.js';

export const MOVE_NAMES: Readonly<Record<Move | 'throwOut', string>> = {
  normal: 'Normal attack',
  ropes: 'Off the ropes',
  aerial: 'Aerial attack',
  doubleTeam: 'Double team',
  tag: 'Tag out',
  pin: 'Pin',
  submission: 'Submission hold',
  followUp: 'Try to follow up',
  throwOut: 'Throw out',
};

export function fighterRow({ name, speed, strength, stamina, hits }: Frozen<Fighter>): Record<string, string | number> {
  return { Wrestler: name, Spd: speed, Str: strength, Sta: stamina, 'Hits taken': hits };
}

export function boutBoard({ attacker, defender, partners, firstSeat }: Frozen<Bout>): Board {
  const stanceOf = (fighter: Frozen<Fighter>): string => {
    if (fighter !== attacker && fighter !== defender) return 'outside';
    return firstSeat >= 0 && fighter === attacker ? 'attacking' : '';
  };
  const bySide = [attacker, defender, ...partners].sort((one, other) => one.seat - other.seat);
  return { table: bySide.map((fighter) => ({ ...fighterRow(fighter), Now: stanceOf(fighter) })) };
}

export function boutPrompt(
  moves: readonly Move[],
  { state: { attacker, defender, defenderDown } }: Asked<Bout>,
): Prompt {
  return {
    question: `${defenderDown ? `${defender.name} is down. ` : ''}What does ${attacker.name} do?`,
    options: moves.map((move) => MOVE_NAMES[move]),
  };
}
