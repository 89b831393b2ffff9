import type { Frozen, Strategy } from '../../sim/engine/contract.js';
import type { StrategyDefinition } from '../../sim/engine/definition.js';
import { chanceAtLeast } from '../../sim/engine/odds.js';
import type { Bout, BoutKind, Move } from '../../sim/games/wrestlefest/bout-state.js';
import type { Rules } from '../../sim/games/wrestlefest/rules.js';
import { Tables } from '../../sim/games/wrestlefest/tables.js';
import { Appraisal, type Position } from './appraisal.js';
import { Outlook } from './outlook.js';

/** What a chart can hold. `finish` stands for whichever of pin and hold is harder to escape. */
const PLAYS = ['unknown', 'finish', 'normal', 'ropes', 'aerial', 'doubleTeam'] as const;
const [UNKNOWN, FINISH] = [0, 1];

/** Charts have at most this many rows and columns of hits; longer tables share them. */
const CHART_SIDE = 64;
/** Faces that a check can need: 2 to 6. */
const FACES = 5;
/** The Brute Force check changes all attacks alike, so the charts assume the usual one. */
const USUAL_BRUTE_FORCE = 1 / 4;
/** A tag must look this much better than fighting on, since a fresher partner alone wins nothing. */
const TAG_MARGIN = 0.05;

const TWO_DICE_REACH = Array.from({ length: 14 }, (_, roll) => chanceAtLeast(2, 6, roll));
const chanceOfFace = (face: number): number => (7 - face) / 6;

/** Weighs each move by the tables in force, and remembers the answers in a chart for each pair of Staminas. */
class Tactician implements Strategy<Bout, Move> {
  private readonly tables: Tables;
  private readonly appraisal: Appraisal;
  private readonly lastHits: number;
  /** Hits shifted right by this give a row or column of a chart. */
  private readonly coarseness: number;
  private readonly chartSide: number;
  private readonly outlooks: (Outlook | undefined)[];
  private readonly charts: (Uint8Array | undefined)[];

  constructor(
    private readonly rules: Rules,
    private readonly kind: BoutKind,
  ) {
    this.tables = new Tables(rules);
    this.appraisal = new Appraisal(rules, this.tables, kind);
    this.lastHits = kind === 'cage' ? rules.cage.hits + 1 : this.tables.lastBand;
    this.coarseness = Math.max(0, Math.ceil(Math.log2((this.lastHits + 1) / CHART_SIDE)));
    this.chartSide = (this.lastHits >> this.coarseness) + 1;
    this.outlooks = Array.from({ length: rules.buildPoints + 1 });
    this.charts = Array.from({ length: this.outlooks.length ** 2 });
  }

  choose(bout: Frozen<Bout>, options: readonly Move[]): Move {
    if (this.rules.immediatePin && options.at(-1) === 'followUp') return this.afterKnockDown(bout);
    const play = this.chartedPlay(bout);
    if (bout.partners.length > 0 && this.shouldTag(bout, play)) return 'tag';
    return play === FINISH ? this.finisher(bout) : (PLAYS[play] as Move);
  }

  private chartedPlay({ attacker, defender, defenderDown, streak }: Frozen<Bout>): number {
    const { chartSide, coarseness, lastHits } = this;
    const face = this.tables.followUpFace(attacker.speed - defender.speed, streak + 1);
    const row = Math.min(attacker.hits, lastHits) >> coarseness;
    const column = Math.min(defender.hits, lastHits) >> coarseness;
    const place = (((face - 2) * 2 + +defenderDown) * chartSide + row) * chartSide + column;
    const chart = this.chartFor(attacker.stamina, defender.stamina);
    if (chart[place] === UNKNOWN) {
      chart[place] = this.bestPlay({
        mine: this.outlookFor(attacker.stamina),
        theirs: this.outlookFor(defender.stamina),
        myHits: row << coarseness,
        theirHits: column << coarseness,
        theyAreDown: defenderDown,
        followUp: chanceOfFace(face),
      });
    }
    return chart[place];
  }

  private bestPlay(position: Position): number {
    let best = UNKNOWN;
    let bestValue = -1;
    for (let play = position.theyAreDown ? FINISH : FINISH + 1; play < PLAYS.length; play++) {
      const value = this.valueOf(position, play);
      if (value > bestValue) [best, bestValue] = [play, value];
    }
    return best;
  }

  private valueOf(position: Position, play: number): number {
    const name = PLAYS[play];
    if (name === 'finish' || name === 'unknown') return this.appraisal.finish(position);
    if (name === 'doubleTeam' && this.kind !== 'tag') return -1;
    const cageBonus = this.kind === 'cage' && name === 'ropes' ? this.rules.cage.ropesBonus / 6 : 0;
    const value = this.appraisal.attack(
      position,
      name,
      Math.max(1 / 6, Math.min(5 / 6, USUAL_BRUTE_FORCE + cageBonus)),
    );
    return name === 'doubleTeam' ? value * (1 - this.rules.tag.disqualifyOn / 6) : value;
  }

  private afterKnockDown(bout: Frozen<Bout>): Move {
    const position = this.positionOf(bout, bout.streak);
    const waiting = this.appraisal.carryOn(position, position.theirHits, true);
    return this.appraisal.finish(position) >= waiting ? this.finisher(bout) : 'followUp';
  }

  /** Only a wrestler in some danger thinks of it, and only if his partner is better off. */
  private shouldTag(bout: Frozen<Bout>, play: number): boolean {
    const { attacker } = bout;
    const partner = bout.partners[attacker.seat];
    const [own, partners] = [this.outlookFor(attacker.stamina), this.outlookFor(partner.stamina)];
    if (own.fall(attacker.hits) === 0 || partners.standing(partner.hits) <= own.standing(attacker.hits)) return false;

    const position = this.positionOf(bout, bout.streak + 1);
    const reaches = TWO_DICE_REACH[Math.min(13, this.tables.escapeRoll('pin', attacker.hits, attacker.speed))];
    const relieved = this.appraisal.passTurn({ ...position, mine: partners, myHits: partner.hits });
    const tagging = reaches * relieved + (1 - reaches) * this.appraisal.passTurn(position);
    return tagging > this.valueOf(position, play) + TAG_MARGIN;
  }

  private finisher({ defender }: Frozen<Bout>): Move {
    return this.outlookFor(defender.stamina).bestFinisher(defender.hits);
  }

  private positionOf({ attacker, defender, defenderDown }: Frozen<Bout>, streak: number): Position {
    return {
      mine: this.outlookFor(attacker.stamina),
      theirs: this.outlookFor(defender.stamina),
      myHits: attacker.hits,
      theirHits: defender.hits,
      theyAreDown: defenderDown,
      followUp: chanceOfFace(this.tables.followUpFace(attacker.speed - defender.speed, streak)),
    };
  }

  private outlookFor(stamina: number): Outlook {
    this.outlooks[stamina] ??= new Outlook(this.rules, this.tables, this.kind, stamina, this.lastHits);
    return this.outlooks[stamina];
  }

  private chartFor(myStamina: number, theirStamina: number): Uint8Array {
    const pair = myStamina * this.outlooks.length + theirStamina;
    this.charts[pair] ??= new Uint8Array(FACES * 2 * this.chartSide ** 2);
    return this.charts[pair];
  }
}

export const tactician: StrategyDefinition<Rules, Bout, Move> = {
  description: 'Weighs every move by the tables in force and the state of both wrestlers.',
  create: ({ rules, mode }) => new Tactician(rules, mode as BoutKind),
};
