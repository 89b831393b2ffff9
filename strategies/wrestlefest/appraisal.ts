import { FORMATS, type Move } from '../../sim/games/wrestlefest/bout-state.js';
import type { Attack } from '../../sim/games/wrestlefest/rules.js';
import { chanceOfFace, Outlook, type Ring, ROLL_CHANCES, type Target } from './outlook.js';

/** The lead, in turns, that comes of attacking first. Fitted to perfect play under the default rules. */
const TURN_IN_HAND = 0.33;
/** The slope at which a logistic curve is nearest the normal distribution. */
const LOGISTIC_AS_NORMAL = 1.7;

/** How the defender lies when the attacker chooses. The last is the choice that `immediatePin` adds. */
export const STANDING = 0;
export const DOWN = 1;
export const JUST_DOWN = 2;

/** Told the best move at a place, and how much better it is than giving up the turn. */
export type Verdict = (face: number, situation: number, theirHits: number, move: Move, gain: number) => void;

/** My chance of winning once an attack has had each effect, by their hits, with the follow-up check still to come. */
interface Sequels {
  readonly standing: number[];
  readonly down: number[];
  readonly knockedDown: number[];
  readonly pinned: number[];
}

/** Weighs one wrestler's moves against another by the tables in force, guessing only at what follows his turn. */
export class Appraisal {
  readonly mine: Outlook;
  private readonly theirs: Outlook;
  private readonly attacks: readonly Attack[];
  private readonly bruteForces: readonly number[];

  constructor(
    private readonly ring: Ring,
    myStamina: number,
    private readonly them: Target,
  ) {
    const { rules, tables, kind } = ring;
    this.mine = new Outlook(ring, { stamina: myStamina, speedLead: -them.speedLead, strengthLead: -them.strengthLead });
    this.theirs = new Outlook(ring, them);
    this.attacks = FORMATS[kind].moves.filter((move) => move !== 'tag') as Attack[];
    const bonuses = {
      normal: 0,
      ropes: kind === 'cage' ? rules.cage.ropesBonus : 0,
      aerial: 0,
      doubleTeam: rules.tag.strengthBonus,
    };
    this.bruteForces = this.attacks.map((attack) =>
      chanceOfFace(tables.bruteForceFace(them.strengthLead + bonuses[attack])),
    );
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

  /** Judges every place at one number of my hits. A turn's later attacks come first, as the earlier lead to them. */
  judge(myHits: number, verdict: Verdict): void {
    const { theirs, attacks } = this;
    const { last, kind, tables, rules } = this.ring;
    const byHits = (value: (theirHits: number) => number): number[] => theirs.fall.map((_, hits) => value(hits));
    const passing = byHits((hits) => this.odds(myHits, hits, false));
    const finishing = byHits((hits) => theirs.fall[hits] + (1 - theirs.fall[hits]) * passing[hits]);
    const fumbles = attacks.map((attack) => byHits((hits) => this.fumbles(attack, myHits, hits)));
    // With the turn in hand, by situation. It is first a guess, and then what was worked out for the attack after.
    const attacking = byHits((hits) => this.odds(myHits, hits, true));
    const inHand = [attacking, byHits((hits) => Math.max(attacking[hits], finishing[hits]))];
    const sequels: Sequels = {
      standing: [...passing],
      down: [...passing],
      knockedDown: [...passing],
      pinned: [...passing],
    };

    // In a cage, being down means nothing.
    const worst = kind === 'cage' ? STANDING : DOWN;

    for (let face = 6; face >= tables.followUpFace(this.them.speedLead, 1); face--) {
      const followUp = chanceOfFace(face);
      for (let hits = kind === 'cage' ? last - 1 : last; hits >= 0; hits--) {
        const down = followUp * inHand[worst][hits] + (1 - followUp) * passing[hits];
        const atOnce = rules.immediatePin && kind !== 'cage' && finishing[hits] >= down;
        sequels.standing[hits] = followUp * inHand[STANDING][hits] + (1 - followUp) * passing[hits];
        sequels.down[hits] = down;
        sequels.knockedDown[hits] = atOnce ? finishing[hits] : down;
        sequels.pinned[hits] =
          kind === 'eliminator' ? sequels.knockedDown[hits] : down + theirs.pinFall[hits] * (1 - down);
        if (rules.immediatePin) verdict(face, JUST_DOWN, hits, atOnce ? theirs.bestFinisher[hits] : 'followUp', 0);

        for (let situation = STANDING; situation <= worst; situation++) {
          let move: Move = theirs.bestFinisher[hits];
          let best = situation === DOWN ? finishing[hits] : -1;
          for (let index = 0; index < attacks.length; index++) {
            const allowed = attacks[index] === 'doubleTeam' ? 1 - rules.tag.disqualifyOn / 6 : 1;
            const value = allowed * (fumbles[index][hits] + this.hitsAndMisses(index, hits, situation, sequels));
            if (value > best) {
              best = value;
              move = attacks[index];
            }
          }
          inHand[situation][hits] = best;
          verdict(face, situation, hits, move, best - passing[hits]);
        }
      }
    }
  }

  private outOfTime(myHits: number, theirHits: number): boolean {
    const { kind, fewestHits, rules } = this.ring;
    return kind !== 'cage' && fewestHits + Math.min(myHits, theirHits) > rules.timeLimit;
  }

  /** The part of an attack's value that comes from its fumbles. */
  private fumbles(attack: Attack, myHits: number, theirHits: number): number {
    const { rules, tables, kind, last } = this.ring;
    let value = 0;
    for (let roll = 2; roll <= 12; roll++) {
      const cell = tables.cell(attack, roll);
      if (!cell.fumble) continue;
      const hurt = Math.min(last, myHits + cell.hits + (kind === 'cage' ? rules.cage.fumbleHits : 0));
      const standing = this.odds(hurt, theirHits, false);
      const pinnable = cell.down && kind !== 'cage' && !this.outOfTime(hurt, theirHits);
      const covered = pinnable ? (1 - this.mine.fall[hurt]) * this.odds(hurt, theirHits, true) : 1;
      value += ROLL_CHANCES[roll] * Math.min(standing, covered);
    }
    return value;
  }

  private hitsAndMisses(index: number, theirHits: number, situation: number, sequels: Sequels): number {
    const { rules, tables, last } = this.ring;
    const bruteForce = this.bruteForces[index];
    const unmoved = situation === DOWN ? sequels.down : sequels.standing;
    let value = 0;
    for (let roll = 2; roll <= 12; roll++) {
      const cell = tables.cell(this.attacks[index], roll);
      if (cell.hit) {
        const after = cell.pin ? sequels.pinned : cell.down ? sequels.knockedDown : unmoved;
        const plain = after[Math.min(last, theirHits + cell.hits)];
        const harder = after[Math.min(last, theirHits + cell.hits + rules.bruteForce.hits)];
        value += ROLL_CHANCES[roll] * (plain + bruteForce * (harder - plain));
      } else if (!cell.fumble) value += ROLL_CHANCES[roll] * sequels.standing[theirHits];
    }
    return value;
  }
}
