import type { Seat } from '../../engine/contract.js';
import type { Attack } from './rules.js';
import type { Finisher } from './tables.js';
import type { Fighter } from './wrestlers.js';

export type BoutKind = 'singles' | 'eliminator' | 'cage' | 'tag';

/** `followUp` turns down the pin or hold that `immediatePin` offers. */
export type Move = Attack | Finisher | 'tag' | 'followUp';

export type Finish = Finisher | 'time limit' | 'beaten down' | 'disqualification' | 'turn limit' | 'unfinished';

export interface Bout {
  /** Who has the turn, and who faces him. Until the opening roll, seats 0 and 1. */
  attacker: Fighter;
  defender: Fighter;
  /** Each seat's tag partner outside the ring. Empty in other matches. */
  readonly partners: Fighter[];
  /** The seat that won the opening roll, or -1 before it. */
  firstSeat: Seat;
  defenderDown: boolean;
  /** Attacks in this turn. */
  streak: number;
  turnsPassed: number;
  attacks: number;
  /** By seat, however many have healed since. */
  readonly hitsTaken: [number, number];
  /** A bit for each seat that has begun a turn far behind on hits. */
  trailed: number;
  finish: Finish;
}

function copyFighter({ name, speed, strength, stamina, seat, hits }: Fighter): Fighter {
  return { name, speed, strength, stamina, seat, hits };
}

export function copyBout(bout: Bout): Bout {
  return {
    attacker: copyFighter(bout.attacker),
    defender: copyFighter(bout.defender),
    partners: bout.partners.length === 0 ? bout.partners : bout.partners.map(copyFighter),
    firstSeat: bout.firstSeat,
    defenderDown: bout.defenderDown,
    streak: bout.streak,
    turnsPassed: bout.turnsPassed,
    attacks: bout.attacks,
    hitsTaken: [bout.hitsTaken[0], bout.hitsTaken[1]],
    trailed: bout.trailed,
    finish: bout.finish,
  };
}

export interface Format {
  /** What the attacker can always do. */
  readonly moves: readonly Move[];
  /** What he can also do to a grounded defender. */
  readonly finishers: readonly Finisher[];
  readonly finishes: readonly Finish[];
  /** The most attacks to expect in a bout, which sets the width of its result columns. */
  readonly longest: number;
}

const ATTACKS = ['normal', 'ropes', 'aerial'] as const;

export const FORMATS: Readonly<Record<BoutKind, Format>> = {
  singles: {
    moves: ATTACKS,
    finishers: ['pin', 'submission'],
    finishes: ['pin', 'submission', 'time limit'],
    longest: 255,
  },
  eliminator: { moves: ATTACKS, finishers: ['submission'], finishes: ['submission', 'time limit'], longest: 255 },
  cage: { moves: ATTACKS, finishers: [], finishes: ['beaten down'], longest: 255 },
  tag: {
    moves: [...ATTACKS, 'doubleTeam', 'tag'],
    finishers: ['pin', 'submission'],
    finishes: ['pin', 'submission', 'disqualification', 'time limit', 'turn limit'],
    longest: 2000,
  },
};
