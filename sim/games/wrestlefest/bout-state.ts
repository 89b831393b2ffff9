import type { Frozen, Seat } from '../../api/contract.js';
import type { Attack } from './rules.js';
import type { Finisher } from './tables.js';
import type { Fighter, Wrestler } from './wrestlers.js';

export type BoutKind = 'singles' | 'eliminator' | 'cage' | 'tag';

/** `followUp` turns down the pin or hold that `immediatePin` offers. */
export type Move = Attack | Finisher | 'tag' | 'followUp';

export type Finish = Finisher | 'time limit' | 'beaten down' | 'disqualification' | 'turn limit' | 'unfinished';

/** A wrestler in a bout. */
export interface Grappler extends Fighter {
  /** The hits that he has shaken off outside the ring, in a tag match. */
  healed: number;
}

export function enterRing({ name, speed, strength, stamina }: Wrestler, seat: Seat): Grappler {
  return { name, speed, strength, stamina, seat, hits: 0, healed: 0 };
}

/** A class, since V8 then knows what kind of object the two fighters are, and need not check at every use. */
export class Bout {
  /** The seat that won the opening roll, or -1 before it. */
  firstSeat: Seat = -1;
  defenderDown = false;
  /** Attacks in this turn. */
  streak = 0;
  turnsPassed = 0;
  attacks = 0;
  /** A bit for each seat that has begun a turn far behind on hits. */
  trailed = 0;
  finish: Finish = 'unfinished';

  constructor(
    /** Who has the turn, and who faces him. Until the opening roll, seats 0 and 1. */
    public attacker: Grappler,
    public defender: Grappler,
    /** Each seat's tag partner outside the ring. Empty in other matches. */
    readonly partners: Grappler[],
  ) {}
}

/** By a whole side, however many have healed since. */
export function hitsTaken({ attacker, defender, partners }: Frozen<Bout>, seat: Seat): number {
  const { hits, healed } = attacker.seat === seat ? attacker : defender;
  return hits + healed + (partners.length === 0 ? 0 : partners[seat].hits + partners[seat].healed);
}

function copyGrappler({ name, speed, strength, stamina, seat, hits, healed }: Grappler): Grappler {
  return { name, speed, strength, stamina, seat, hits, healed };
}

export function copyBout(bout: Bout): Bout {
  const partners = bout.partners.length === 0 ? bout.partners : bout.partners.map(copyGrappler);
  const copy = new Bout(copyGrappler(bout.attacker), copyGrappler(bout.defender), partners);
  copy.firstSeat = bout.firstSeat;
  copy.defenderDown = bout.defenderDown;
  copy.streak = bout.streak;
  copy.turnsPassed = bout.turnsPassed;
  copy.attacks = bout.attacks;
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
