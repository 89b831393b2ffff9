import type { Bout } from './bout-state.js';
import type { Attack, Fighter } from './rules.js';
import type { Cell, Finisher } from './tables.js';

const WIND_UPS: Readonly<Record<Attack, string>> = {
  normal: 'attacks',
  ropes: 'uses the ropes',
  aerial: 'goes aerial',
  doubleTeam: 'leads the double team',
};

export const countHits = (hits: number): string => `${hits} ${hits === 1 ? 'hit' : 'hits'}`;
const windUp = ({ name }: Fighter, attack: Attack, cell: Cell): string => `${name} ${WIND_UPS[attack]}: ${cell.name}`;

export function openingRoll({ firstSeat, attacker }: Bout): string {
  return firstSeat < 0 ? 'The opening roll is a tie.' : `${attacker.name} wins the opening roll.`;
}

export function miss({ attacker, defender, defenderDown }: Bout, attack: Attack, cell: Cell): string {
  return `${windUp(attacker, attack, cell)}, a miss.${defenderDown ? ` ${defender.name} gets up.` : ''}`;
}

export function fumble(attacker: Fighter, attack: Attack, cell: Cell, hits: number, grounded: boolean): string {
  const damage = hits > 0 ? ` that costs ${countHits(hits)} (now ${attacker.hits})` : '';
  return `${windUp(attacker, attack, cell)}, a fumble${damage}.${grounded ? ` ${attacker.name} is down.` : ''}`;
}

export function hit(
  attacker: Fighter,
  defender: Fighter,
  attack: Attack,
  cell: Cell,
  bruteForce: number,
  canGround: boolean,
): string {
  const damage = `${countHits(cell.hits)}${bruteForce > 0 ? ` + ${bruteForce} Brute Force` : ''}`;
  const down = canGround && (cell.down || cell.pin) ? ' and is down' : '';
  return `${windUp(attacker, attack, cell)}, ${damage}. ${defender.name} has ${defender.hits}${down}.`;
}

export function followUp({ attacker }: Bout, face: number, again: boolean): string {
  return `${again ? `${attacker.name} follows up` : 'No follow-up'} (needed ${face}).`;
}

export function finisher(
  attacker: Fighter,
  defender: Fighter,
  kind: Finisher,
  needed: number,
  escaped: boolean,
): string {
  const [attempt, reprieve, defeat] =
    kind === 'pin' ? ['goes for the pin', 'kicks out', 'is pinned'] : ['locks in a hold', 'breaks free', 'submits'];
  return `${attacker.name} ${attempt}. ${defender.name} ${escaped ? reprieve : defeat} (needed ${needed}).`;
}

export function doubleTeam({ attacker, partners }: Bout, unseen: boolean): string {
  const verdict = unseen ? 'The referee misses it.' : 'The referee sees it: disqualified!';
  return `${partners[attacker.seat].name} climbs in to help ${attacker.name}. ${verdict}`;
}

export function tag({ attacker, partners }: Bout, needed: number, tagged: boolean): string {
  const partner = partners[attacker.seat];
  const result = tagged
    ? `tags in ${partner.name}, who has ${countHits(partner.hits)}`
    : `cannot reach ${partner.name}`;
  return `${attacker.name} ${result} (needed ${needed}).`;
}

export function royaleOrder(standing: readonly (Fighter & { initiative: number })[]): string {
  const order = standing.toSorted((a, b) => b.initiative - a.initiative);
  return `A new pass: ${order.map(({ name, initiative }) => `${name} ${initiative}`).join(', ')}.`;
}

export function royaleAttack(attacker: Fighter, target: Fighter, attack: Attack, cell: Cell, effect: string): string {
  return `${attacker.name} ${WIND_UPS[attack]} against ${target.name}: ${cell.name}, ${effect}.`;
}

export const royaleDamage = (victim: Fighter, hits: number): string => `${victim.name} takes ${countHits(hits)}`;

export function throwOut(attacker: Fighter, target: Fighter, needed: number, escaped: boolean): string {
  return `${attacker.name} tries to throw out ${target.name}, who ${escaped ? 'hangs on' : 'goes over'} (needed ${needed}).`;
}

export function eliminated(out: readonly Fighter[], left: number): string {
  return `${out.map(({ name }) => name).join(' and ')} ${out.length === 1 ? 'is' : 'are'} out. ${left} left.`;
}
