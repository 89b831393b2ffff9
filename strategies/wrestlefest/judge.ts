import type { Move } from '../../sim/games/wrestlefest/bout-state.js';
import { type Appraisal, chanceOfFace, type Outlook, type Prospects, type Ring } from './appraisal.js';

/** Moves by code. Code 0 is never judged best, and so can stand for a place that has not been worked out yet. */
export const MOVES: readonly Move[] = [
  'tag',
  'normal',
  'ropes',
  'aerial',
  'doubleTeam',
  'pin',
  'submission',
  'followUp',
];
const [PIN, SUBMISSION, FOLLOW_UP] = (['pin', 'submission', 'followUp'] as const).map((move) => MOVES.indexOf(move));

/** How the defender lies when the attacker chooses. The last is the choice that `immediatePin` adds. */
export const STANDING = 0;
export const DOWN = 1;
export const JUST_DOWN = 2;

/** Told, by their hits, the best move's code and how much better it is than giving up the turn. */
export type Verdict = (face: number, situation: number, moves: Uint8Array, gains: Float64Array) => void;

/**
 * Finds a wrestler's best moves. Every array is by their hits, and every value is my chance of winning. The work is
 * done in short passes over these arrays, which V8 compiles at once: a run judges a thousand times in its first moments.
 */
export class Judge {
  /** If I give up the turn, and if I try for a finish. */
  private readonly passing: Float64Array;
  private readonly finishing: Float64Array;
  /** With the turn in hand, by situation. It is first a guess, and then what was worked out for the attack after. */
  private readonly inHand: readonly Float64Array[];
  /** Once an attack has had each effect, with the follow-up check still to come. */
  private readonly standing: Float64Array;
  private readonly down: Float64Array;
  private readonly knockedDown: Float64Array;
  private readonly pinned: Float64Array;
  /** By attack: the part of its value that comes from its fumbles. */
  private readonly fumbling: readonly Float64Array[];
  private readonly attacking: Float64Array;
  private readonly gains: Float64Array;
  private readonly moves: Uint8Array;
  /** In a cage, being down means nothing, and the last number of hits has ended the bout. */
  private readonly worst: number;
  private readonly inPlay: number;

  constructor(private readonly ring: Ring) {
    const byHits = (): Float64Array => new Float64Array(ring.last + 1);
    this.passing = byHits();
    this.finishing = byHits();
    this.inHand = [byHits(), byHits()];
    this.standing = byHits();
    this.down = byHits();
    this.knockedDown = byHits();
    this.pinned = byHits();
    this.fumbling = MOVES.map(byHits);
    this.attacking = byHits();
    this.gains = byHits();
    this.moves = new Uint8Array(ring.last + 1);
    this.worst = ring.kind === 'cage' ? STANDING : DOWN;
    this.inPlay = ring.kind === 'cage' ? ring.last : ring.last + 1;
  }

  /** Judges every place at one number of my hits. A turn's later attacks come first, as the earlier lead to them. */
  judge(appraisal: Appraisal, myHits: number, verdict: Verdict): void {
    const { theirs, attacks, them } = appraisal;
    const { tables, rules } = this.ring;
    this.guess(appraisal, myHits);
    appraisal.valueFumbles(myHits, this.fumbling);
    for (let face = 6; face >= tables.followUpFace(them.speedLead, 1); face--) {
      this.valueSequels(chanceOfFace(face), theirs);
      if (rules.immediatePin) verdict(face, JUST_DOWN, this.moves, this.gains.fill(0));
      for (let situation = STANDING; situation <= this.worst; situation++) {
        const best = this.inHand[situation];
        this.startWithFinish(best, situation, theirs);
        for (let index = 0; index < attacks.length; index++) {
          this.valueHitsAndMisses(attacks[index], situation);
          this.keepBetter(best, this.fumbling[index], MOVES.indexOf(attacks[index].attack));
        }
        verdict(face, situation, this.moves, this.gainsOf(best));
      }
    }
  }

  private guess(appraisal: Appraisal, myHits: number): void {
    const { passing, finishing, inHand } = this;
    const { fall } = appraisal.theirs;
    for (let hits = 0; hits < passing.length; hits++) {
      passing[hits] = appraisal.odds(myHits, hits, false);
      finishing[hits] = fall[hits] + (1 - fall[hits]) * passing[hits];
      inHand[STANDING][hits] = appraisal.odds(myHits, hits, true);
      inHand[DOWN][hits] = Math.max(inHand[STANDING][hits], finishing[hits]);
      this.standing[hits] = this.down[hits] = this.knockedDown[hits] = this.pinned[hits] = passing[hits];
    }
  }

  /** Leaves in `moves` what to do just after a knock-down. */
  private valueSequels(followUp: number, theirs: Outlook): void {
    const { passing, finishing, inHand } = this;
    const { kind, rules } = this.ring;
    for (let hits = 0; hits < this.inPlay; hits++) {
      const down = followUp * inHand[this.worst][hits] + (1 - followUp) * passing[hits];
      const atOnce = rules.immediatePin && kind !== 'cage' && finishing[hits] >= down;
      this.standing[hits] = followUp * inHand[STANDING][hits] + (1 - followUp) * passing[hits];
      this.down[hits] = down;
      this.knockedDown[hits] = atOnce ? finishing[hits] : down;
      this.pinned[hits] = kind === 'eliminator' ? this.knockedDown[hits] : down + theirs.pinFall[hits] * (1 - down);
      this.moves[hits] = atOnce ? finisherAt(theirs, hits) : FOLLOW_UP;
    }
  }

  private startWithFinish(best: Float64Array, situation: number, theirs: Outlook): void {
    for (let hits = 0; hits < this.inPlay; hits++) {
      best[hits] = situation === DOWN ? this.finishing[hits] : -1;
      this.moves[hits] = finisherAt(theirs, hits);
    }
  }

  private valueHitsAndMisses({ miss, hits: blows }: Prospects, situation: number): void {
    const unmoved = situation === DOWN ? this.down : this.standing;
    addChance(this.attacking.fill(0), miss, this.standing, 0);
    for (const { chance, hits, down, pin } of blows) {
      addChance(this.attacking, chance, pin ? this.pinned : down ? this.knockedDown : unmoved, hits);
    }
  }

  private keepBetter(best: Float64Array, fumbling: Float64Array, move: number): void {
    for (let hits = 0; hits < this.inPlay; hits++) {
      const value = fumbling[hits] + this.attacking[hits];
      if (value > best[hits]) {
        best[hits] = value;
        this.moves[hits] = move;
      }
    }
  }

  private gainsOf(best: Float64Array): Float64Array {
    for (let hits = 0; hits < best.length; hits++) this.gains[hits] = best[hits] - this.passing[hits];
    return this.gains;
  }
}

const finisherAt = ({ bestFinisher }: Outlook, hits: number): number =>
  bestFinisher[hits] === 'pin' ? PIN : SUBMISSION;

/** Adds a chance of dealing so many hits, and then being worth `after`. */
function addChance(values: Float64Array, chance: number, after: Float64Array, dealt: number): void {
  const last = values.length - 1;
  for (let hits = 0; hits <= last; hits++) values[hits] += chance * after[Math.min(last, hits + dealt)];
}
