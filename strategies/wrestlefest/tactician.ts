import { type Frozen, outOfLine, type Strategy, type StrategyDefinition } from '../../sim/api/index.js';
import { type Bout, type BoutKind, FORMATS, type Move } from '../../sim/games/wrestlefest/bout-state.js';
import type { Fighter, Rules } from '../../sim/games/wrestlefest/rules.js';
import { Tables } from '../../sim/games/wrestlefest/tables.js';
import { Appraisal, chanceOfFace, chanceToReach, type Outlook, type Prospects, type Setting } from './appraisal.js';

/** Moves by code. Code 0 is never judged best, and so can stand for a place that has not been worked out yet. */
const MOVES: readonly Move[] = ['tag', 'normal', 'ropes', 'aerial', 'doubleTeam', 'pin', 'submission', 'followUp'];
const [PIN, SUBMISSION, FOLLOW_UP] = (['pin', 'submission', 'followUp'] as const).map((move) => MOVES.indexOf(move));

/** How the defender lies when the attacker chooses. The last is the choice that `immediatePin` adds. */
const STANDING = 0;
const DOWN = 1;
const JUST_DOWN = 2;

/** Told, by their hits, the best move's code and how much better it is than giving up the turn. */
type Verdict = (face: number, situation: number, moves: Uint8Array, gains: Float64Array) => void;

/**
 * Finds a wrestler's best moves. Every array is by their hits, and every value is my chance of winning. The work is
 * done in short passes over these arrays, which V8 compiles at once: a run judges a thousand times in its first moments.
 */
class Judge {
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

  constructor(private readonly setting: Setting) {
    const byHits = (): Float64Array => new Float64Array(setting.last + 1);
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
    this.moves = new Uint8Array(setting.last + 1);
    this.worst = setting.kind === 'cage' ? STANDING : DOWN;
    this.inPlay = setting.kind === 'cage' ? setting.last : setting.last + 1;
  }

  /** Judges every place at one number of my hits. A turn's later attacks come first, as the earlier lead to them. */
  judge(appraisal: Appraisal, myHits: number, verdict: Verdict): void {
    const { theirs, attacks, them } = appraisal;
    const { tables, rules } = this.setting;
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
    const { fall, canBeFinished } = appraisal.theirs;
    for (let hits = 0; hits < passing.length; hits++) {
      passing[hits] = appraisal.odds(myHits, hits, false);
      finishing[hits] = canBeFinished ? fall[hits] + (1 - fall[hits]) * passing[hits] : -1;
      inHand[STANDING][hits] = appraisal.odds(myHits, hits, true);
      inHand[DOWN][hits] = Math.max(inHand[STANDING][hits], finishing[hits]);
      this.standing[hits] = this.down[hits] = this.knockedDown[hits] = this.pinned[hits] = passing[hits];
    }
  }

  /** Leaves in `moves` what to do just after a knock-down. */
  private valueSequels(followUp: number, theirs: Outlook): void {
    const { passing, finishing, inHand } = this;
    const { kind, rules } = this.setting;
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

/** Under rules with more hits than this, only the last so many are told apart. */
const MOST_COLUMNS = 1024;
/** Three situations for each face that a follow-up can need, from 2 to 6. */
const PAGES = 15;
/** A tag must look this much better than fighting on, since a fresher partner alone wins nothing. */
const TAG_MARGIN = 0.02;
/** Bounds the memory where there are very many builds. */
const MOST_PLACES_KEPT = 2e7;

interface MoveChart {
  readonly appraisal: Appraisal;
  readonly moves: Uint8Array;
  /** In a tag match: what each move gains over giving up the turn, which a tag has to beat. */
  readonly gains: Float32Array | undefined;
  /** The same pair's charts where some moves are not offered, by the set of their codes. */
  readonly without: (MoveChart | undefined)[];
}

/** Weighs each move by the tables in force, and remembers the answers in a chart for each pair of builds. */
class Tactician implements Strategy<Bout, Move> {
  private readonly setting: Setting;
  private readonly tables: Tables;
  private readonly columns: number;
  /** By one's own hits. They matter less than the opponent's, so neighbours share a row: the fewer, the more widely. */
  private readonly rows: Uint8Array;
  private readonly statValues: number;
  /** By situation: all that the rules offer. */
  private readonly usualMoves: readonly (readonly Move[])[];
  private readonly standingCount: number;
  private readonly finisherCount: number;
  private readonly charts: (MoveChart | undefined)[];
  private readonly judge: Judge;
  private placesKept = 0;

  constructor(rules: Rules, kind: BoutKind) {
    const tables = new Tables(rules);
    // A time limit far beyond the tables is seldom reached, and is not worth the columns.
    const timeLimit = rules.timeLimit < tables.lastBand + MOST_COLUMNS / 4 ? rules.timeLimit : 0;
    const mostHits = kind === 'cage' ? rules.cage.hits + 1 : Math.max(tables.lastBand, timeLimit + 1);
    const last = Math.min(mostHits, MOST_COLUMNS - 1);
    this.setting = { rules, tables, kind, last, fewestHits: mostHits - last };
    this.tables = tables;
    this.judge = new Judge(this.setting);
    this.columns = last + 1;
    this.rows = Uint8Array.from({ length: last + 1 }, (_, hits) => Math.sqrt(last - hits));
    this.statValues = rules.buildPoints + 1;
    const { moves, finishers } = FORMATS[kind];
    this.usualMoves = [moves, [...moves, ...finishers], [...finishers, 'followUp']];
    this.standingCount = moves.length;
    this.finisherCount = finishers.length;
    this.charts = new Array(2 * this.statValues ** 3).fill(undefined);
  }

  choose(bout: Frozen<Bout>, options: readonly Move[]): Move {
    const { attacker, defender, streak } = bout;
    const situation = bout.defenderDown === true ? DOWN : STANDING;
    // A product, since a second branch on the defender would often be mispredicted.
    if (options.length !== this.standingCount + situation * this.finisherCount)
      return this.chooseAmongFewer(bout, options);
    const face = this.tables.followUpFace(attacker.speed - defender.speed, streak + 1);
    const chart = this.chartFor(attacker, defender);
    const row = this.rows[this.hitsOf(attacker)];
    const place = this.placeOf(row, face, situation, this.hitsOf(defender));
    const move = chart.moves[place] || this.fillRow(chart, row, place);
    const tags = chart.gains !== undefined && this.shouldTag(bout, chart.appraisal, chart.gains[place]);
    return tags ? 'tag' : MOVES[move];
  }

  /**
   * For the choice just after a knock-down, and wherever a move is not offered. He expects a missing move to stay
   * missing, and so judges the rest afresh.
   */
  private readonly chooseAmongFewer = outOfLine((bout: Frozen<Bout>, options: readonly Move[]): Move => {
    if (options.length === 1) return options[0];
    const { attacker, defender, streak } = bout;
    const justDown = options[options.length - 1] === 'followUp';
    const situation = justDown ? JUST_DOWN : bout.defenderDown ? DOWN : STANDING;
    const face = this.tables.followUpFace(attacker.speed - defender.speed, justDown ? streak : streak + 1);
    const chart = this.chartAmong(attacker, defender, options, this.usualMoves[situation]);
    const row = this.rows[this.hitsOf(attacker)];
    const place = this.placeOf(row, face, situation, this.hitsOf(defender));
    const move = chart.moves[place] || this.fillRow(chart, row, place);
    const mayTag = chart.gains !== undefined && options.includes('tag');
    return mayTag && this.shouldTag(bout, chart.appraisal, chart.gains[place]) ? 'tag' : MOVES[move];
  });

  private chartAmong(
    me: Frozen<Fighter>,
    them: Frozen<Fighter>,
    options: readonly Move[],
    usual: readonly Move[],
  ): MoveChart {
    const chart = this.chartFor(me, them);
    if (options.length === usual.length) return chart;
    const barred = usual.filter((move) => !options.includes(move));
    const codes = barred.reduce((set, move) => set | (1 << MOVES.indexOf(move)), 0);
    chart.without[codes] ??= this.blankChart(me, them, barred);
    return chart.without[codes];
  }

  private hitsOf({ hits }: Frozen<Fighter>): number {
    return Math.max(0, Math.min(hits - this.setting.fewestHits, this.columns - 1));
  }

  private placeOf(row: number, face: number, situation: number, theirHits: number): number {
    return (row * PAGES + (face - 2) * 3 + situation) * this.columns + theirHits;
  }

  /** Judged at the middle of the row, so that the answer is the same whichever bout asks first. */
  private readonly fillRow = outOfLine((chart: MoveChart, row: number, wanted: number): number => {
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
  private chartFor(me: Frozen<Fighter>, them: Frozen<Fighter>): MoveChart {
    const { statValues } = this;
    const pair = ((me.speed - them.speed + statValues) * statValues + me.stamina) * statValues + them.stamina;
    return this.charts[pair] ?? this.newChart(pair, me, them);
  }

  private readonly newChart = outOfLine((pair: number, me: Frozen<Fighter>, them: Frozen<Fighter>): MoveChart => {
    this.charts[pair] = this.blankChart(me, them, []);
    return this.charts[pair];
  });

  private blankChart(me: Frozen<Fighter>, them: Frozen<Fighter>, barred: readonly Move[]): MoveChart {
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
    return {
      appraisal: new Appraisal(this.setting, me.stamina, target, barred),
      moves: new Uint8Array(places),
      gains: this.setting.kind === 'tag' ? new Float32Array(places) : undefined,
      without: [],
    };
  }
}

export const tactician: StrategyDefinition<Rules, Bout, Move> = {
  description: 'Weighs every move by the tables in force and the state of both wrestlers.',
  version: 2,
  create: ({ rules, mode }) => new Tactician(rules, mode as BoutKind),
};
