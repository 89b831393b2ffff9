import type { Chart, Frozen, Seat } from '../../api/contract.js';
import type { Bout, BoutKind } from './bout-state.js';
import type { Rules } from './rules.js';
import type { Tables } from './tables.js';
import type { Fighter } from './wrestlers.js';

const BEFORE_THE_BELL = -1;

/** What tells one position of a bout from another, for the solver and for its chart. */
export class Positions implements Chart<Bout> {
  readonly rows = 'Your hits';
  readonly columns = "Your opponent's hits";
  /** More hits than these change nothing. */
  private readonly mostHits: number;

  constructor(
    rules: Rules,
    private readonly tables: Tables,
    private readonly kind: BoutKind,
  ) {
    this.mostHits = kind === 'cage' ? rules.cage.hits : Math.max(rules.timeLimit + 1, tables.lastBand);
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
