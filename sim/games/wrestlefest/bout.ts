import type {
  Chart,
  Clock,
  Comeback,
  Frozen,
  Game,
  Measures,
  Outcome,
  SeatMeasures,
  SeriesOfSeats,
  Side,
  Table,
} from '../../api/index.js';
import { boutBoard, boutPrompt } from './board.js';
import type { BoutKind, Finish, Move } from './bout-state.js';
import { Bout, copyBout, enterRing, FORMATS, hitsTaken, Positions } from './bout-state.js';
import * as tell from './commentary.js';
import type { Attack, Fighter, Rules, Wrestler } from './rules.js';
import { type Cell, type Finisher, Tables } from './tables.js';

type Ring = Table<Move>;

const WIN_FOR: readonly Outcome[] = [{ top: [0] }, { top: [1] }];
const DRAW: Outcome = { top: [0, 1], drawn: true };

/** Ours: a quarter of the hits that the default time limit allows. */
const FAR_BEHIND = 10;

/** A match between two sides: singles, eliminator, steel cage or tag team. A step is one move of the attacker's. */
export class BoutGame implements Game<Wrestler, Bout, Move> {
  readonly length = 'attacks';
  readonly actions: readonly Move[];
  readonly measures: Measures<Bout>;
  readonly seatMeasures: SeatMeasures<Bout>;
  readonly seatSeries: SeriesOfSeats<Bout> = { hits: { label: 'Hits taken', standing: 'lowest', of: hitsTaken } };
  readonly clock: Clock<Bout> = { noun: ['turn', 'turns'], of: (bout) => bout.turnsPassed };
  readonly comeback: Comeback<Bout> = {
    after: `beginning a turn with at least ${FAR_BEHIND} more hits than the opponent (our threshold)`,
    behind: (bout, seat) => (bout.trailed & (1 << seat)) !== 0,
    remembered: true,
  };
  readonly seatsAlike = true;
  readonly copy = copyBout;
  readonly boardToShow = boutBoard;
  readonly promptToShow = boutPrompt;
  /** A tag match has neither: four wrestlers' hits and a count of turns are too many positions to solve. */
  readonly key?: (bout: Frozen<Bout>) => number;
  readonly chart?: Chart<Bout>;

  private readonly tables: Tables;
  private readonly standingMoves: readonly Move[];
  private readonly groundMoves: readonly Move[];
  private readonly knockDownMoves: readonly (Finisher | 'followUp')[];
  private readonly caged: boolean;
  private readonly tagTeams: boolean;
  private readonly freePins: boolean;
  private readonly immediateFinish: boolean;

  constructor(
    private readonly rules: Rules,
    kind: BoutKind,
  ) {
    const { moves, finishers, finishes, longest } = FORMATS[kind];
    this.tables = new Tables(rules);
    this.standingMoves = [...moves];
    this.groundMoves = [...moves, ...finishers];
    this.knockDownMoves = [...finishers, 'followUp'];
    this.caged = kind === 'cage';
    this.tagTeams = kind === 'tag';
    this.freePins = finishers.includes('pin');
    this.immediateFinish = rules.immediatePin && finishers.length > 0;

    if (!this.tagTeams) {
      const positions = new Positions(rules, this.tables, kind);
      this.key = (bout) => positions.key(bout);
      this.chart = positions;
    }

    this.actions = this.groundMoves;
    this.measures = {
      finish: { label: 'Finish', categories: [...finishes, 'unfinished'], of: (bout) => bout.finish },
      attacks: { label: 'Attacks', min: 0, max: longest, of: (bout) => bout.attacks },
    };
    this.seatMeasures = {
      hitsTaken: { label: 'Hits taken', min: 0, max: longest, of: hitsTaken },
      wentFirst: { label: 'Went first', flag: true, of: (bout, seat) => bout.firstSeat === seat },
    };
  }

  start(sides: readonly Side<Wrestler>[]): Bout {
    const partners = this.tagTeams ? [enterRing(sides[0].members[1], 0), enterRing(sides[1].members[1], 1)] : [];
    return new Bout(enterRing(sides[0].members[0], 0), enterRing(sides[1].members[0], 1), partners);
  }

  step(bout: Bout, table: Ring): Outcome | undefined {
    if (bout.firstSeat < 0) return this.rollForFirstTurn(bout, table);
    const moves = bout.defenderDown === true ? this.groundMoves : this.standingMoves;
    const move = table.choose(bout.attacker.seat, moves, 'move');
    if (move === 'pin' || move === 'submission') return this.tryToFinish(bout, table, move);
    if (move === 'tag') return this.tagOut(bout, table);
    if (move === 'doubleTeam') return this.doubleTeam(bout, table);
    return this.attack(bout, table, move as Attack);
  }

  private rollForFirstTurn(bout: Bout, table: Ring): undefined {
    const lead = table.roll(6) + bout.attacker.speed - (table.roll(6) + bout.defender.speed);
    if (lead < 0) swapRoles(bout);
    if (lead !== 0) bout.firstSeat = bout.attacker.seat;
    table.say?.(tell.openingRoll(bout));
  }

  private attack(bout: Bout, table: Ring, attack: Attack): Outcome | undefined {
    bout.attacks++;
    bout.streak++;
    const cell = this.tables.cell(attack, table.sum(2, 6));
    if (this.tagTeams) this.healPartners(bout, attack);
    if (cell.fumble === true) return this.fumble(bout, table, attack, cell);
    if (cell.hit === true) {
      this.land(bout, table, attack, cell);
      if (this.caged && bout.defender.hits > this.rules.cage.hits) return win(bout, bout.attacker, 'beaten down');
      if (cell.down === true || cell.pin === true) return this.knockDown(bout, table, cell);
    } else {
      table.say?.(tell.miss(bout, attack, cell));
      bout.defenderDown = false;
    }
    return this.followUp(bout, table);
  }

  private fumble(bout: Bout, table: Ring, attack: Attack, cell: Cell): Outcome | undefined {
    const hits = cell.hits + (this.caged ? this.rules.cage.fumbleHits : 0);
    bout.attacker.hits += hits;
    const grounded = cell.down === true && !this.caged;
    table.say?.(tell.fumble(bout.attacker, attack, cell, hits, grounded));
    if (this.caged && bout.attacker.hits > this.rules.cage.hits) return win(bout, bout.defender, 'beaten down');
    return this.passTurn(bout, grounded);
  }

  private land(bout: Bout, table: Ring, attack: Attack, cell: Cell): void {
    const face = this.tables.bruteForceFace(this.strengthBehind(bout, attack) - bout.defender.strength);
    const bruteForce = +table.atLeast(1, 6, face) * this.rules.bruteForce.hits;
    bout.defender.hits += cell.hits + bruteForce;
    table.say?.(tell.hit(bout.attacker, bout.defender, attack, cell, bruteForce, !this.caged));
  }

  private strengthBehind(bout: Bout, attack: Attack): number {
    const { strength, seat } = bout.attacker;
    if (attack === 'doubleTeam') return Math.max(strength, bout.partners[seat].strength) + this.rules.tag.strengthBonus;
    return this.caged && attack === 'ropes' ? strength + this.rules.cage.ropesBonus : strength;
  }

  private knockDown(bout: Bout, table: Ring, cell: Cell): Outcome | undefined {
    bout.defenderDown = !this.caged;
    if (cell.pin === true && this.freePins) {
      if (!this.escapes(bout, table, 'pin')) return win(bout, bout.attacker, 'pin');
    } else if (this.immediateFinish) {
      const move = table.choose(bout.attacker.seat, this.knockDownMoves, 'finish');
      if (move !== 'followUp') return this.tryToFinish(bout, table, move);
    }
    return this.followUp(bout, table);
  }

  private followUp(bout: Bout, table: Ring): Outcome | undefined {
    const face = this.tables.followUpFace(bout.attacker.speed - bout.defender.speed, bout.streak);
    const again = table.atLeast(1, 6, face);
    table.say?.(tell.followUp(bout, face, again));
    return again ? undefined : this.passTurn(bout, false);
  }

  private tryToFinish(bout: Bout, table: Ring, finisher: Finisher): Outcome | undefined {
    return this.escapes(bout, table, finisher) ? this.passTurn(bout, false) : win(bout, bout.attacker, finisher);
  }

  private escapes({ attacker, defender }: Bout, table: Ring, finisher: Finisher): boolean {
    const needed = this.tables.escapeRoll(finisher, defender.hits, defender.stamina);
    const escaped = table.atLeast(2, 6, needed);
    table.say?.(tell.finisher(attacker, defender, finisher, needed, escaped));
    return escaped;
  }

  private doubleTeam(bout: Bout, table: Ring): Outcome | undefined {
    const unseen = table.atLeast(1, 6, this.rules.tag.disqualifyOn + 1);
    table.say?.(tell.doubleTeam(bout, unseen));
    return unseen ? this.attack(bout, table, 'doubleTeam') : win(bout, bout.defender, 'disqualification');
  }

  private tagOut(bout: Bout, table: Ring): Outcome | undefined {
    const { attacker, partners } = bout;
    const needed = this.tables.escapeRoll('pin', attacker.hits, attacker.speed);
    const tagged = table.atLeast(2, 6, needed);
    table.say?.(tell.tag(bout, needed, tagged));
    if (tagged) {
      bout.attacker = partners[attacker.seat];
      partners[attacker.seat] = attacker;
    }
    return this.passTurn(bout, false);
  }

  private healPartners({ partners, attacker }: Bout, attack: Attack): void {
    for (const partner of partners) {
      const joinedIn = attack === 'doubleTeam' && partner.seat === attacker.seat;
      const hits = joinedIn ? 0 : Math.min(partner.hits, this.rules.tag.healing);
      partner.hits -= hits;
      partner.healed += hits;
    }
  }

  /** `grounded` is whether the wrestler who loses the turn is down as his opponent's begins. */
  private passTurn(bout: Bout, grounded: boolean): Outcome | undefined {
    swapRoles(bout);
    bout.defenderDown = grounded;
    bout.streak = 0;
    bout.turnsPassed++;
    bout.trailed |= +(bout.attacker.hits - bout.defender.hits >= FAR_BEHIND) << bout.attacker.seat;
    const { timeLimit, tag } = this.rules;
    if (bout.attacker.hits > timeLimit && bout.defender.hits > timeLimit && !this.caged)
      return draw(bout, 'time limit');
    return this.tagTeams && bout.turnsPassed >= tag.maxTurns ? draw(bout, 'turn limit') : undefined;
  }
}

function swapRoles(bout: Bout): void {
  const { attacker } = bout;
  bout.attacker = bout.defender;
  bout.defender = attacker;
}

function win(bout: Bout, winner: Fighter, finish: Finish): Outcome {
  bout.finish = finish;
  return WIN_FOR[winner.seat];
}

function draw(bout: Bout, finish: Finish): Outcome {
  bout.finish = finish;
  return DRAW;
}
