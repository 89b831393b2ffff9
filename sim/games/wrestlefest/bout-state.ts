import type { Frozen, Seat } from '../../engine/contract.js';
import type { Attack } from './rules.js';
import type { Finisher } from './tables.js';
import type { Fighter } from './wrestlers.js';

export type BoutKind = 'singles' | 'eliminator' | 'cage' | 'tag';

/** `followUp` turns down the pin or hold that `immediatePin` offers. */
export type Move = Attack | Finisher | 'tag' | 'followUp';

export type Finish = Finisher | 'time limit' | 'beaten down' | 'disqualification' | 'turn limit' | 'unfinished';

/** A class, since V8 then knows what kind of object the two fighters are, and need not check at every use. */
export class Bout {
  /** The seat that won the opening roll, or -1 before it. */
  firstSeat: Seat = -1;
  defenderDown = false;
  /** Attacks in this turn. */
  streak = 0;
  turnsPassed = 0;
  attacks = 0;
  /** By seat: the hits that tag partners have shaken off outside the ring. */
  readonly healed = [0, 0];
  /** A bit for each seat that has begun a turn far behind on hits. */
  trailed = 0;
  finish: Finish = 'unfinished';

  constructor(
    /** Who has the turn, and who faces him. Until the opening roll, seats 0 and 1. */
    public attacker: Fighter,
    public defender: Fighter,
    /** Each seat's tag partner outside the ring. Empty in other matches. */
    readonly partners: Fighter[],
  ) {}
}

/** By a whole side, however many have healed since. */
export function hitsTaken({ attacker, defender, partners, healed }: Frozen<Bout>, seat: Seat): number {
  const inRing = attacker.seat === seat ? attacker.hits : defender.hits;
  return partners.length === 0 ? inRing : inRing + partners[seat].hits + healed[seat];
}

function copyFighter({ name, speed, strength, stamina, seat, hits }: Fighter): Fighter {
  return { name, speed, strength, stamina, seat, hits };
}

export function copyBout(bout: Bout): Bout {
  const partners = bout.partners.length === 0 ? bout.partners : bout.partners.map(copyFighter);
  const copy = new Bout(copyFighter(bout.attacker), copyFighter(bout.defender), partners);
  copy.firstSeat = bout.firstSeat;
  copy.defenderDown = bout.defenderDown;
  copy.streak = bout.streak;
  copy.turnsPassed = bout.turnsPassed;
  copy.attacks = bout.attacks;
  copy.healed[0] = bout.healed[0];
  copy.healed[1] = bout.healed[1];
  copy.trailed = bout.trailed;
  copy.finish = bout.finish;
  return copy;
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
