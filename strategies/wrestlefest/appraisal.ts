import type { Move } from '../../sim/games/wrestlefest/bout-state.js';
import { chanceOfFace, Outlook, type Ring, type Target } from './outlook.js';
import { type Prospects, prospectsOf } from './prospects.js';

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
  readonly standing: Float64Array;
  readonly down: Float64Array;
  readonly knockedDown: Float64Array;
  readonly pinned: Float64Array;
}

/** Weighs one wrestler's moves against another by the tables in force, guessing only at what follows his turn. */
export class Appraisal {
  readonly mine: Outlook;
  private readonly theirs: Outlook;
  private readonly attacks: readonly Prospects[];

  constructor(
    private readonly ring: Ring,
    myStamina: number,
    private readonly them: Target,
  ) {
    this.mine = new Outlook(ring, { stamina: myStamina, speedLead: -them.speedLead, strengthLead: -them.strengthLead });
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

  /** Judges every place at one number of my hits. A turn's later attacks come first, as the earlier lead to them. */
  judge(myHits: number, verdict: Verdict): void {
    const { theirs, attacks } = this;
    const { last, kind, tables, rules } = this.ring;
    const byHits = (value: (theirHits: number) => number): Float64Array => {
      const values = new Float64Array(last + 1);
      for (let hits = 0; hits <= last; hits++) values[hits] = value(hits);
      return values;
    };
    const passing = byHits((hits) => this.odds(myHits, hits, false));
    const finishing = byHits((hits) => theirs.fall[hits] + (1 - theirs.fall[hits]) * passing[hits]);
    const fumbles = this.fumbleValues(myHits);
    // With the turn in hand, by situation. It is first a guess, and then what was worked out for the attack after.
    const attacking = byHits((hits) => this.odds(myHits, hits, true));
    const inHand = [attacking, byHits((hits) => Math.max(attacking[hits], finishing[hits]))];
    const sequels: Sequels = {
      standing: passing.slice(),
      down: passing.slice(),
      knockedDown: passing.slice(),
      pinned: passing.slice(),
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
            const value = fumbles[index][hits] + hitsAndMisses(attacks[index], hits, situation, sequels);
            if (value > best) {
              best = value;
              move = attacks[index].attack;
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

  /** By attack, then by their hits: the part of its value that comes from its fumbles. */
  private fumbleValues(myHits: number): Float64Array[] {
    // Many fumbles hurt alike.
    const known = new Map<number, Float64Array>();
    return this.attacks.map(({ fumbles }) => {
      const values = new Float64Array(this.ring.last + 1);
      for (const { chance, hits, down } of fumbles) {
        const hurt = Math.min(this.ring.last, myHits + hits);
        const after =
          known.get(2 * hurt + +down) ?? values.map((_, theirHits) => this.afterFumble(hurt, theirHits, down));
        known.set(2 * hurt + +down, after);
        for (let theirHits = 0; theirHits < values.length; theirHits++) values[theirHits] += chance * after[theirHits];
      }
      return values;
    });
  }

  private afterFumble(myHits: number, theirHits: number, down: boolean): number {
    const standing = this.odds(myHits, theirHits, false);
    if (!down || this.outOfTime(myHits, theirHits)) return standing;
    return Math.min(standing, (1 - this.mine.fall[myHits]) * this.odds(myHits, theirHits, true));
  }
}

function hitsAndMisses({ miss, hits }: Prospects, theirHits: number, situation: number, sequels: Sequels): number {
  const unmoved = situation === DOWN ? sequels.down : sequels.standing;
  let value = miss * sequels.standing[theirHits];
  for (const blow of hits) {
    const after = blow.pin ? sequels.pinned : blow.down ? sequels.knockedDown : unmoved;
    value += blow.chance * after[Math.min(after.length - 1, theirHits + blow.hits)];
  }
  return value;
}
