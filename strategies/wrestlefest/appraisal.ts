import { Outlook, type Ring, type Target } from './outlook.js';
import { type Prospects, prospectsOf } from './prospects.js';

/** The lead, in turns, that comes of attacking first. Fitted to perfect play under the default rules. */
const TURN_IN_HAND = 0.33;
/** The slope at which a logistic curve is nearest the normal distribution. */
const LOGISTIC_AS_NORMAL = 1.7;

/** One wrestler against another: his attacks by the tables in force, and a guess at what follows his turn. */
export class Appraisal {
  readonly mine: Outlook;
  readonly theirs: Outlook;
  readonly attacks: readonly Prospects[];

  constructor(
    private readonly ring: Ring,
    myStamina: number,
    readonly them: Target,
  ) {
    // A plain minus would give -0, which V8 must store as a fraction.
    this.mine = new Outlook(ring, {
      stamina: myStamina,
      speedLead: 0 - them.speedLead,
      strengthLead: 0 - them.strengthLead,
    });
    this.theirs = new Outlook(ring, them);
    this.attacks = prospectsOf(ring, them.strengthLead);
  }

  /** My chance of winning as a turn begins: that I last more turns than they do. */
  odds(myHits: number, theirHits: number, myTurn: boolean): number {
    const { mine, theirs } = this;
    const { kind, last } = this.ring;
    if (kind === 'cage' && (myHits === last || theirHits === last)) return myHits === last ? 0 : 1;
    if (this.outOfTime(myHits, theirHits)) return 0.5;
    const lead = mine.turns[myHits] - theirs.turns[theirHits] + (myTurn ? TURN_IN_HAND : -TURN_IN_HAND);
    return (
      1 / (1 + Math.exp((-LOGISTIC_AS_NORMAL * lead) / Math.sqrt(mine.variance[myHits] + theirs.variance[theirHits])))
    );
  }

  /** Fills, by attack and then by their hits, the part of its value that comes from its fumbles. */
  valueFumbles(myHits: number, byAttack: readonly Float64Array[]): void {
    this.attacks.forEach(({ fumbles }, attack) => {
      const values = byAttack[attack].fill(0);
      for (const { chance, hits, down } of fumbles)
        this.addFumble(values, chance, Math.min(this.ring.last, myHits + hits), down);
    });
  }

  private addFumble(values: Float64Array, chance: number, myHits: number, down: boolean): void {
    for (let theirHits = 0; theirHits < values.length; theirHits++) {
      const standing = this.odds(myHits, theirHits, false);
      const grounded = down && !this.outOfTime(myHits, theirHits);
      const escaping = grounded ? (1 - this.mine.fall[myHits]) * this.odds(myHits, theirHits, true) : standing;
      values[theirHits] += chance * Math.min(standing, escaping);
    }
  }

  private outOfTime(myHits: number, theirHits: number): boolean {
    const { kind, fewestHits, rules } = this.ring;
    return kind !== 'cage' && fewestHits + Math.min(myHits, theirHits) > rules.timeLimit;
  }
}
