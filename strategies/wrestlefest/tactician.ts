import type { Frozen, Strategy } from '../../sim/engine/contract.js';
import type { StrategyDefinition } from '../../sim/engine/definition.js';
import { chanceAtLeast } from '../../sim/engine/odds.js';
import { type Bout, type BoutKind, FORMATS, type Move } from '../../sim/games/wrestlefest/bout-state.js';
import type { Attack, Rules } from '../../sim/games/wrestlefest/rules.js';
import { Tables } from '../../sim/games/wrestlefest/tables.js';
import type { Fighter } from '../../sim/games/wrestlefest/wrestlers.js';
import { Appraisal, type Position } from './appraisal.js';
import { Outlook } from './outlook.js';

/** What a chart can hold, by code. Code 0 is a place that has not been worked out yet. */
const CHARTED: readonly Move[] = ['followUp', 'normal', 'ropes', 'aerial', 'doubleTeam', 'pin', 'submission'];

/** Neighbouring numbers of hits share a row or column. One's own hits matter less, so there are fewer rows. */
const MOST_ROWS = 8;
const MOST_COLUMNS = 64;
/** Faces that a check can need: 2 to 6. */
const FACES = 5;
/** The Brute Force check changes all attacks alike, so the charts assume the usual one. */
const USUAL_BRUTE_FORCE = 1 / 4;
/** A tag must look this much better than fighting on, since a fresher partner alone wins nothing. */
const TAG_MARGIN = 0.05;

const TWO_DICE_REACH = Array.from({ length: 14 }, (_, roll) => chanceAtLeast(2, 6, roll));
const chanceOfFace = (face: number): number => (7 - face) / 6;

const shiftToFit = (last: number, most: number): number => Math.max(0, Math.ceil(Math.log2((last + 1) / most)));

interface Chart {
  readonly moves: Uint8Array;
  /** The chance of winning that goes with each move, which a tag has to beat. */
  readonly values: Float32Array;
}

/** Weighs each move by the tables in force, and remembers the answers in a chart for each pair of Staminas. */
class Tactician implements Strategy<Bout, Move> {
  private readonly tables: Tables;
  private readonly appraisal: Appraisal;
  private readonly lastHits: number;
  /** Hits shifted right by these give a row and a column of a chart. */
  private readonly rowShift: number;
  private readonly columnShift: number;
  private readonly outlooks: (Outlook | undefined)[];
  private readonly charts: (Chart | undefined)[];

  constructor(
    private readonly rules: Rules,
    private readonly kind: BoutKind,
  ) {
    this.tables = new Tables(rules);
    this.appraisal = new Appraisal(rules, this.tables, kind);
    this.lastHits = kind === 'cage' ? rules.cage.hits + 1 : this.tables.lastBand;
    this.rowShift = shiftToFit(this.lastHits, MOST_ROWS);
    this.columnShift = shiftToFit(this.lastHits, MOST_COLUMNS);
    this.outlooks = Array.from({ length: rules.buildPoints + 1 });
    this.charts = Array.from({ length: this.outlooks.length ** 2 });
  }

  choose(bout: Frozen<Bout>, options: readonly Move[]): Move {
    if (this.rules.immediatePin && options.at(-1) === 'followUp') return this.afterKnockDown(bout);
    const chart = this.chartFor(bout.attacker.stamina, bout.defender.stamina);
    const place = this.placeIn(chart, bout);
    return bout.partners.length > 0 && this.shouldTag(bout, chart.values[place]) ? 'tag' : CHARTED[chart.moves[place]];
  }

  /** Finds the bout's place in a chart, and fills it if it is empty. */
  private placeIn(chart: Chart, bout: Frozen<Bout>): number {
    const { attacker, defender } = bout;
    const face = this.tables.followUpFace(attacker.speed - defender.speed, bout.streak + 1);
    const page = (face - 2) * 2 + (bout.defenderDown ? 1 : 0);
    const row = Math.min(attacker.hits, this.lastHits) >> this.rowShift;
    const column = Math.min(defender.hits, this.lastHits) >> this.columnShift;
    const place = (page * MOST_ROWS + row) * MOST_COLUMNS + column;
    if (chart.moves[place] === 0) {
      const { move, value } = this.bestMove(bout, row, column);
      chart.moves[place] = CHARTED.indexOf(move);
      chart.values[place] = value;
    }
    return place;
  }

  /** Judged at the middle of the row and column, so that the answer is the same whichever bout asks first. */
  private bestMove(bout: Frozen<Bout>, row: number, column: number): { move: Move; value: number } {
    const middle = (index: number, shift: number): number => (index << shift) + ((1 << shift) >> 1);
    const position = {
      ...this.positionOf(bout, bout.streak + 1),
      myHits: Math.min(middle(row, this.rowShift), Math.max(0, this.lastHits - 1)),
      theirHits: middle(column, this.columnShift),
    };
    const attacks = FORMATS[this.kind].moves.filter((move) => move !== 'tag');
    const moves = position.theyAreDown ? [position.theirs.bestFinisher(position.theirHits), ...attacks] : attacks;
    const values = moves.map((move) => this.valueOf(position, move));
    const value = Math.max(...values);
    return { move: moves[values.indexOf(value)], value };
  }

  private valueOf(position: Position, move: Move): number {
    if (move === 'pin' || move === 'submission') return this.appraisal.finish(position);
    const name = move as Attack;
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
  private shouldTag(bout: Frozen<Bout>, fightingOn: number): boolean {
    const { attacker } = bout;
    const partner = bout.partners[attacker.seat];
    const [own, partners] = [this.outlookFor(attacker.stamina), this.outlookFor(partner.stamina)];
    if (own.fall(attacker.hits) === 0 || partners.standing(partner.hits) <= own.standing(attacker.hits)) return false;

    const position = this.positionOf(bout, bout.streak + 1);
    const reaches = TWO_DICE_REACH[Math.min(13, this.tables.escapeRoll('pin', attacker.hits, attacker.speed))];
    const relieved = this.appraisal.passTurn(this.positionOf(bout, bout.streak + 1, partner));
    const tagging = reaches * relieved + (1 - reaches) * this.appraisal.passTurn(position);
    return tagging > fightingOn + TAG_MARGIN;
  }

  private finisher({ defender }: Frozen<Bout>): Move {
    return this.outlookFor(defender.stamina).bestFinisher(defender.hits);
  }

  /** `me` is whose Stamina and hits count: the attacker's, or his partner's after a tag. */
  private positionOf(bout: Frozen<Bout>, streak: number, me: Frozen<Fighter> = bout.attacker): Position {
    const { attacker, defender, defenderDown } = bout;
    return {
      mine: this.outlookFor(me.stamina),
      theirs: this.outlookFor(defender.stamina),
      myHits: me.hits,
      theirHits: defender.hits,
      theyAreDown: defenderDown,
      followUp: chanceOfFace(this.tables.followUpFace(attacker.speed - defender.speed, streak)),
    };
  }

  private outlookFor(stamina: number): Outlook {
    this.outlooks[stamina] ??= new Outlook(this.rules, this.tables, this.kind, stamina, this.lastHits);
    return this.outlooks[stamina];
  }

  private chartFor(myStamina: number, theirStamina: number): Chart {
    const pair = myStamina * this.outlooks.length + theirStamina;
    const places = FACES * 2 * MOST_ROWS * MOST_COLUMNS;
    this.charts[pair] ??= { moves: new Uint8Array(places), values: new Float32Array(places) };
    return this.charts[pair];
  }
}

export const tactician: StrategyDefinition<Rules, Bout, Move> = {
  description: 'Weighs every move by the tables in force and the state of both wrestlers.',
  create: ({ rules, mode }) => new Tactician(rules, mode as BoutKind),
};
