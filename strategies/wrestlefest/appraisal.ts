// The tactician's estimates: how long each wrestler will last, what each attack may do, and so the odds of winning.
import { chanceAtLeast, sumChances } from '../../sim/api/index.js';
import { type BoutKind, FORMATS, type Move } from '../../sim/games/wrestlefest/bout-state.js';
import type { Attack, Rules } from '../../sim/games/wrestlefest/rules.js';
import type { Finisher, Tables } from '../../sim/games/wrestlefest/tables.js';

// These are fitted to perfect play under the default rules, by exact odds.
/** Tries at a finish for each attack: some come whatever the follow-up check, and more when it is passed. */
const TRIES_PER_ATTACK = 0.13;
const TRIES_PER_FOLLOW_UP = 0.2;
/** The share of attacks that reach a follow-up check. */
const UNFUMBLED = 0.8;
/** The variance of a forecast: a multiple of that from finishes, 1 for each turn to come, and this much besides. */
const FINISH_SPREAD = 1.3;
const LEAST_VARIANCE = 0.25;

export const ROLL_CHANCES = sumChances(2, 6);
const REACH_CHANCES = Array.from({ length: 14 }, (_, roll) => chanceAtLeast(2, 6, roll));

export const chanceToReach = (roll: number): number => REACH_CHANCES[Math.min(13, roll)];
export const chanceOfFace = (face: number): number => (7 - face) / 6;

/** The rules as the tactician reads them. */
export interface Setting {
  readonly rules: Rules;
  readonly tables: Tables;
  readonly kind: BoutKind;
  /** The tactician counts hits from 0 to `last`, starting at `fewestHits`. More than that change nothing. */
  readonly last: number;
  readonly fewestHits: number;
}

/** One wrestler as a target. The leads are those of whoever attacks him. */
interface Target {
  readonly stamina: number;
  readonly speedLead: number;
  readonly strengthLead: number;
}

/** How near defeat a wrestler is against one opponent, at each number of hits. */
export class Outlook {
  /** The chance that a pin beats him, and that the better finisher does. */
  readonly pinFall: Float64Array;
  readonly fall: Float64Array;
  readonly bestFinisher: Finisher[] = [];
  readonly canBeFinished: boolean;
  /** How many more of his opponent's turns he can expect to last, and the variance of that. */
  readonly turns: Float64Array;
  readonly variance: Float64Array;

  /** His opponent may not choose the `barred` moves, though an attack may still bring a pin. */
  constructor(setting: Setting, target: Target, barred: readonly Move[] = []) {
    const { tables, kind, last, fewestHits } = setting;
    const { finishers } = FORMATS[kind];
    const mayPin = finishers.includes('pin') && !barred.includes('pin');
    const mayHold = finishers.includes('submission') && !barred.includes('submission');
    this.canBeFinished = mayPin || mayHold;
    this.pinFall = new Float64Array(last + 1);
    this.fall = new Float64Array(last + 1);
    this.turns = new Float64Array(last + 1);
    this.variance = new Float64Array(last + 1);
    const failChance = (finisher: Finisher, hits: number): number =>
      finishers.includes(finisher)
        ? 1 - chanceToReach(tables.escapeRoll(finisher, fewestHits + hits, target.stamina))
        : 0;
    for (let hits = 0; hits <= last; hits++) {
      this.pinFall[hits] = failChance('pin', hits);
      const pin = mayPin ? this.pinFall[hits] : 0;
      const hold = mayHold ? failChance('submission', hits) : 0;
      this.fall[hits] = Math.max(pin, hold);
      this.bestFinisher.push(hold > pin || !mayPin ? 'submission' : 'pin');
    }
    this.forecast(setting, target);
  }

  /** Works back from the last number of hits, with each hit bringing its share of tries at a finish. */
  private forecast(setting: Setting, { speedLead, strengthLead }: Target): void {
    const { tables, kind, last } = setting;
    const hitsPerAttack = meanHits(setting, strengthLead);
    const hitsPerTurn = hitsPerAttack * attacksPerTurn(tables, speedLead);
    const triesPerHit =
      (TRIES_PER_ATTACK + TRIES_PER_FOLLOW_UP * chanceOfFace(tables.followUpFace(speedLead, 1))) / hitsPerAttack;
    const riskAt = (hits: number): number => Math.min(1, triesPerHit * this.fall[hits]);

    const lastRisk = kind === 'cage' ? 1 : Math.max(riskAt(last), 1 / (last + 1));
    let life = (1 - lastRisk) / lastRisk;
    let lifeSquared = (life * (2 - lastRisk)) / lastRisk;
    for (let hits = last; hits >= 0; hits--) {
      this.turns[hits] = life / hitsPerTurn;
      this.variance[hits] =
        (FINISH_SPREAD * (lifeSquared - life * life)) / hitsPerTurn ** 2 + life / hitsPerTurn + LEAST_VARIANCE;
      const survives = 1 - riskAt(Math.max(0, hits - 1));
      lifeSquared = survives * (1 + 2 * life + lifeSquared);
      life = survives * (1 + life);
    }
  }
}

/** What an attack deals, on average over the three kinds. Never quite nothing, as it is divided by. */
function meanHits({ rules, tables }: Setting, strengthLead: number): number {
  const bruteForce = rules.bruteForce.hits * chanceOfFace(tables.bruteForceFace(strengthLead));
  let total = 0;
  for (const attack of ['normal', 'ropes', 'aerial'] as const) {
    for (let roll = 2; roll <= 12; roll++) {
      const { hit, hits } = tables.cell(attack, roll);
      if (hit) total += ROLL_CHANCES[roll] * (hits + bruteForce);
    }
  }
  return Math.max(0.1, total / 3);
}

function attacksPerTurn(tables: Tables, speedLead: number): number {
  let attacks = 1;
  for (let streak = 6; streak > 0; streak--)
    attacks = 1 + UNFUMBLED * chanceOfFace(tables.followUpFace(speedLead, streak)) * attacks;
  return attacks;
}

/** A result of an attack, for whoever it hurts. */
interface Blow {
  readonly chance: number;
  readonly hits: number;
  readonly down: boolean;
  readonly pin: boolean;
}

/** An attack's column as chances. They add up to less than 1 where it may be disqualified. */
export interface Prospects {
  readonly attack: Attack;
  readonly miss: number;
  readonly hits: readonly Blow[];
  readonly fumbles: readonly Blow[];
}

function prospectsOf(setting: Setting, strengthLead: number, barred: readonly Move[]): Prospects[] {
  const attacks = FORMATS[setting.kind].moves.filter((move) => move !== 'tag' && !barred.includes(move)) as Attack[];
  return attacks.map((attack) => readColumn(setting, attack, strengthLead));
}

function readColumn({ rules, tables, kind }: Setting, attack: Attack, strengthLead: number): Prospects {
  const caged = kind === 'cage';
  const together = attack === 'doubleTeam';
  const bonus = together ? rules.tag.strengthBonus : caged && attack === 'ropes' ? rules.cage.ropesBonus : 0;
  const bruteForce = chanceOfFace(tables.bruteForceFace(strengthLead + bonus));
  const allowed = together ? 1 - rules.tag.disqualifyOn / 6 : 1;
  const hits: Blow[] = [];
  const fumbles: Blow[] = [];
  let miss = 0;
  for (let roll = 2; roll <= 12; roll++) {
    const cell = tables.cell(attack, roll);
    const chance = allowed * ROLL_CHANCES[roll];
    const down = cell.down && !caged;
    const pin = cell.pin && !caged;
    if (cell.fumble) fumbles.push({ chance, hits: cell.hits + (caged ? rules.cage.fumbleHits : 0), down, pin });
    else if (!cell.hit) miss += chance;
    else {
      hits.push({ chance: chance * (1 - bruteForce), hits: cell.hits, down, pin });
      hits.push({ chance: chance * bruteForce, hits: cell.hits + rules.bruteForce.hits, down, pin });
    }
  }
  return { attack, miss, hits, fumbles };
}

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
    private readonly setting: Setting,
    myStamina: number,
    readonly them: Target,
    barred: readonly Move[],
  ) {
    // A plain minus would give -0, which V8 must store as a fraction.
    this.mine = new Outlook(setting, {
      stamina: myStamina,
      speedLead: 0 - them.speedLead,
      strengthLead: 0 - them.strengthLead,
    });
    this.theirs = new Outlook(setting, them, barred);
    this.attacks = prospectsOf(setting, them.strengthLead, barred);
  }

  /** My chance of winning as a turn begins: that I last more turns than they do. */
  odds(myHits: number, theirHits: number, myTurn: boolean): number {
    const { mine, theirs } = this;
    const { kind, last } = this.setting;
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
        this.addFumble(values, chance, Math.min(this.setting.last, myHits + hits), down);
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
    const { kind, fewestHits, rules } = this.setting;
    return kind !== 'cage' && fewestHits + Math.min(myHits, theirHits) > rules.timeLimit;
  }
}
