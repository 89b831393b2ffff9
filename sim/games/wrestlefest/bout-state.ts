import type { Chart, Frozen, Seat } from '../../api/index.js';
import type { Attack, Fighter, Rules, Wrestler } from './rules.js';
import type { Finisher, Tables } from './tables.js';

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

interface Format {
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

const BEFORE_THE_BELL = -1;

/** What tells one position of a bout from another, for the solver and for its chart. */
export class Positions implements Chart<Bout> {
  readonly rows = 'Hits you have taken';
  readonly columns = 'Hits your opponent has taken';
  readonly cap: number;
  /** More hits than these change nothing. */
  private readonly mostHits: number;

  constructor(
    rules: Rules,
    private readonly tables: Tables,
    private readonly kind: BoutKind,
  ) {
    this.mostHits = kind === 'cage' ? rules.cage.hits : Math.max(rules.timeLimit + 1, tables.lastBand);
    this.cap = this.mostHits;
  }

  key({ attacker, defender, firstSeat, defenderDown, streak }: Frozen<Bout>): number {
    if (firstSeat < 0) return BEFORE_THE_BELL;
    const span = this.mostHits + 1;
    const run = Math.min(streak, this.tables.longestStreak(attacker.speed - defender.speed));
    const hits = (run * span + this.hitsOf(attacker)) * span + this.hitsOf(defender);
    return hits * 4 + (defenderDown ? 2 : 0) + (comesFirst(attacker, defender) ? 1 : 0);
  }

  place(bout: Frozen<Bout>, _seat: Seat, options: readonly unknown[]): ReturnType<Chart<Bout>['place']> {
    const { attacker, defender, defenderDown, streak } = bout;
    const justDown = options.includes('followUp');
    const face = this.tables.followUpFace(attacker.speed - defender.speed, justDown ? streak : streak + 1);
    const standing = this.kind === 'cage' ? 'In the cage' : 'Opponent on his feet';
    const situation = justDown ? 'Just after a knock-down' : defenderDown ? 'Opponent down' : standing;
    const page = `${situation}; a follow-up would need ${face === 6 ? 'a 6' : 'less than a 6'}`;
    return { page, row: this.hitsOf(attacker), column: this.hitsOf(defender) };
  }

  private hitsOf({ hits }: Frozen<Fighter>): number {
    return Math.min(hits, this.mostHits);
  }
}

/** Tells the two apart by build where it can, so that one solution serves whichever way round they sit. */
function comesFirst(one: Frozen<Fighter>, other: Frozen<Fighter>): boolean {
  const lead = one.speed - other.speed || one.strength - other.strength || one.stamina - other.stamina;
  return lead === 0 ? one.seat === 0 : lead > 0;
}
