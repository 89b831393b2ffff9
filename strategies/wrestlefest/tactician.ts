import type { Frozen, Strategy } from '../../sim/api/contract.js';
import type { StrategyDefinition } from '../../sim/api/definition.js';
import { outOfLine } from '../../sim/api/out-of-line.js';
import type { Bout, BoutKind, Move } from '../../sim/games/wrestlefest/bout-state.js';
import type { Fighter, Rules } from '../../sim/games/wrestlefest/rules.js';
import { Tables } from '../../sim/games/wrestlefest/tables.js';
import { Appraisal, chanceToReach, type Ring } from './appraisal.js';
import { DOWN, JUST_DOWN, Judge, MOVES, STANDING } from './judge.js';

/** Under rules with more hits than this, only the last so many are told apart. */
const MOST_COLUMNS = 1024;
/** Three situations for each face that a follow-up can need, from 2 to 6. */
const PAGES = 15;
/** A tag must look this much better than fighting on, since a fresher partner alone wins nothing. */
const TAG_MARGIN = 0.02;
/** Bounds the memory where there are very many builds. */
const MOST_PLACES_KEPT = 2e7;

interface Chart {
  readonly appraisal: Appraisal;
  readonly moves: Uint8Array;
  /** In a tag match: what each move gains over giving up the turn, which a tag has to beat. */
  readonly gains: Float32Array | undefined;
}

/** Weighs each move by the tables in force, and remembers the answers in a chart for each pair of builds. */
class Tactician implements Strategy<Bout, Move> {
  private readonly ring: Ring;
  private readonly tables: Tables;
  private readonly columns: number;
  /** By one's own hits. They matter less than the opponent's, so neighbours share a row: the fewer, the more widely. */
  private readonly rows: Uint8Array;
  private readonly statValues: number;
  private readonly immediatePin: boolean;
  private readonly charts: (Chart | undefined)[];
  private readonly judge: Judge;
  private placesKept = 0;

  constructor(rules: Rules, kind: BoutKind) {
    const tables = new Tables(rules);
    // A time limit far beyond the tables is seldom reached, and is not worth the columns.
    const timeLimit = rules.timeLimit < tables.lastBand + MOST_COLUMNS / 4 ? rules.timeLimit : 0;
    const mostHits = kind === 'cage' ? rules.cage.hits + 1 : Math.max(tables.lastBand, timeLimit + 1);
    const last = Math.min(mostHits, MOST_COLUMNS - 1);
    this.ring = { rules, tables, kind, last, fewestHits: mostHits - last };
    this.tables = tables;
    this.judge = new Judge(this.ring);
    this.columns = last + 1;
    this.rows = Uint8Array.from({ length: last + 1 }, (_, hits) => Math.sqrt(last - hits));
    this.statValues = rules.buildPoints + 1;
    this.immediatePin = rules.immediatePin;
    this.charts = new Array(2 * this.statValues ** 3).fill(undefined);
  }

  choose(bout: Frozen<Bout>, options: readonly Move[]): Move {
    const { attacker, defender, streak } = bout;
    const justDown = this.immediatePin && options[options.length - 1] === 'followUp';
    const face = this.tables.followUpFace(attacker.speed - defender.speed, justDown ? streak : streak + 1);
    const chart = this.chartFor(attacker, defender);
    const row = this.rows[this.hitsOf(attacker)];
    const place = this.placeOf(
      row,
      face,
      justDown ? JUST_DOWN : bout.defenderDown === true ? DOWN : STANDING,
      this.hitsOf(defender),
    );
    const move = chart.moves[place] || this.fillRow(chart, row, place);
    const tags = chart.gains !== undefined && !justDown && this.shouldTag(bout, chart.appraisal, chart.gains[place]);
    return tags ? 'tag' : MOVES[move];
  }

  private hitsOf({ hits }: Frozen<Fighter>): number {
    return Math.max(0, Math.min(hits - this.ring.fewestHits, this.columns - 1));
  }

  private placeOf(row: number, face: number, situation: number, theirHits: number): number {
    return (row * PAGES + (face - 2) * 3 + situation) * this.columns + theirHits;
  }

  /** Judged at the middle of the row, so that the answer is the same whichever bout asks first. */
  private readonly fillRow = outOfLine((chart: Chart, row: number, wanted: number): number => {
    const myHits = (this.rows.indexOf(row) + this.rows.lastIndexOf(row)) >> 1;
    this.judge.judge(chart.appraisal, myHits, (face, situation, moves, gains) => {
      const place = this.placeOf(row, face, situation, 0);
      chart.moves.set(moves, place);
      chart.gains?.set(gains, place);
    });
    return chart.moves[wanted];
  });

  /** Only a wrestler in some danger thinks of it, and only if his partner is less hurt. */
  private shouldTag({ attacker, defender, partners }: Frozen<Bout>, own: Appraisal, fightingOn: number): boolean {
    const partner = partners[attacker.seat];
    if (partner.hits >= attacker.hits || own.mine.fall[this.hitsOf(attacker)] === 0) return false;
    const theirHits = this.hitsOf(defender);
    const relieved = this.chartFor(partner, defender).appraisal.odds(this.hitsOf(partner), theirHits, false);
    const reaches = chanceToReach(this.tables.escapeRoll('pin', attacker.hits, attacker.speed));
    return reaches * (relieved - own.odds(this.hitsOf(attacker), theirHits, false)) > fightingOn + TAG_MARGIN;
  }

  /** Every build spends the same points, so the Staminas and the lead in Speed settle the lead in Strength too. */
  private chartFor(me: Frozen<Fighter>, them: Frozen<Fighter>): Chart {
    const { statValues } = this;
    const pair = ((me.speed - them.speed + statValues) * statValues + me.stamina) * statValues + them.stamina;
    return this.charts[pair] ?? this.newChart(pair, me, them);
  }

  private readonly newChart = outOfLine((pair: number, me: Frozen<Fighter>, them: Frozen<Fighter>): Chart => {
    const places = (this.rows[0] + 1) * PAGES * this.columns;
    this.placesKept += places;
    if (this.placesKept > MOST_PLACES_KEPT) {
      this.charts.fill(undefined);
      this.placesKept = places;
    }
    const target = {
      stamina: them.stamina,
      speedLead: me.speed - them.speed,
      strengthLead: me.strength - them.strength,
    };
    this.charts[pair] = {
      appraisal: new Appraisal(this.ring, me.stamina, target),
      moves: new Uint8Array(places),
      gains: this.ring.kind === 'tag' ? new Float32Array(places) : undefined,
    };
    return this.charts[pair];
  });
}

export const tactician: StrategyDefinition<Rules, Bout, Move> = {
  description: 'Weighs every move by the tables in force and the state of both wrestlers.',
  version: 2,
  create: ({ rules, mode }) => new Tactician(rules, mode as BoutKind),
};
