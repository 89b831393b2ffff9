import type {
  Asked,
  Board,
  Clock,
  Comeback,
  Frozen,
  Game,
  Measures,
  Outcome,
  Prompt,
  Seat,
  SeatMeasures,
  SeriesOfSeats,
  Side,
  Table,
} from '../../api/index.js';
import { range } from '../../api/index.js';
import { fighterRow, MOVE_NAMES } from './board.js';
import * as tell from './commentary.js';
import type { Fighter, Rules, Wrestler } from './rules.js';
import { Tables } from './tables.js';

export const MAX_IN_RING = 30;

const MOVES = ['normal', 'ropes', 'aerial', 'throwOut'] as const;
const FINISHES = ['knocked out', 'thrown out', 'own fumble', 'out together', 'unfinished'] as const;
const SITS_OUT: readonly never[] = [];
const HAS_ACTED = -1;

export type RoyaleMove = (typeof MOVES)[number];
type Finish = (typeof FINISHES)[number];

/** A target, offered once the move is picked. It repeats the move, which is hidden and so cannot be in the state. */
export interface Aim {
  readonly move: RoyaleMove;
  readonly target: Seat;
}

export type RoyaleAction = RoyaleMove | Aim;

export interface Brawler extends Fighter {
  /** His total in this pass, or a negative number once he has acted. */
  initiative: number;
  wentFirst: boolean;
}

export interface Royale {
  /** By seat. */
  readonly brawlers: readonly Brawler[];
  standing: readonly Brawler[];
  passes: number;
  attacks: number;
  /** Whoever alone had the most hits once half had gone. */
  mostHurt: Seat | undefined;
  finish: Finish;
}

/** What an action does, once everyone acting at the same moment has rolled. */
interface Blow {
  readonly victim: Brawler;
  readonly hits: number;
  readonly eliminates: Finish | undefined;
}

/** A battle royale. A step is the roll that opens a pass, or the actions of all who share the highest total left. */
export class RoyaleGame implements Game<Wrestler, Royale, RoyaleAction> {
  readonly length = 'attacks';
  readonly actions = MOVES;
  readonly measures: Measures<Royale> = {
    finish: { label: 'Last elimination', categories: FINISHES, of: (royale) => royale.finish },
    attacks: { label: 'Attacks', min: 0, max: 2000, of: (royale) => royale.attacks },
    passes: { label: 'Passes', min: 0, max: 255, of: (royale) => royale.passes },
  };
  readonly seatMeasures: SeatMeasures<Royale> = {
    hitsTaken: { label: 'Hits taken', min: 0, max: 255, of: (royale, seat) => royale.brawlers[seat].hits },
    wentFirst: { label: 'Went first', flag: true, of: (royale, seat) => royale.brawlers[seat].wentFirst },
  };
  readonly seatSeries: SeriesOfSeats<Royale> = {
    hits: {
      label: 'Hits taken in the ring',
      standing: 'lowest',
      of: ({ standing }, seat) => standing.find((brawler) => brawler.seat === seat)?.hits,
    },
  };
  readonly clock: Clock<Royale> = {
    noun: ['pass', 'passes'],
    of: ({ passes, standing }) => passes - (standing.some(({ initiative }) => initiative !== HAS_ACTED) ? 1 : 0),
  };
  readonly comeback: Comeback<Royale> = {
    after: 'being the most hurt in the ring once half have gone (our definition)',
    behind: (royale, seat) => royale.mostHurt === seat,
    remembered: true,
  };

  private readonly tables: Tables;
  private readonly aims = new Map(MOVES.map((move) => [move, range(MAX_IN_RING).map((target) => ({ move, target }))]));

  constructor(private readonly rules: Rules) {
    this.tables = new Tables(rules);
  }

  start(sides: readonly Side<Wrestler>[]): Royale {
    const brawlers = sides.map(({ members: [{ name, speed, strength, stamina }] }, seat): Brawler => {
      return { name, speed, strength, stamina, seat, hits: 0, initiative: HAS_ACTED, wentFirst: false };
    });
    return { brawlers, standing: brawlers, passes: 0, attacks: 0, mostHurt: undefined, finish: 'unfinished' };
  }

  copy({ brawlers, standing, passes, attacks, mostHurt, finish }: Royale): Royale {
    const copies = brawlers.map((brawler) => ({ ...brawler }));
    return { brawlers: copies, standing: standing.map(({ seat }) => copies[seat]), passes, attacks, mostHurt, finish };
  }

  optionName(option: RoyaleAction, { state: { brawlers, standing }, seat }: Asked<Royale>): string {
    if (typeof option === 'string') return option;
    const isFitter = standing.some((rival) => rival.seat !== seat && rival.hits > brawlers[option.target].hits);
    return isFitter ? 'aim at a fitter rival' : 'aim at the most hurt';
  }

  boardToShow({ brawlers, standing, passes }: Frozen<Royale>): Board {
    const turnOf = ({ seat, initiative }: Frozen<Brawler>): string | number =>
      standing.some((each) => each.seat === seat) ? (initiative === HAS_ACTED ? 'waits' : initiative) : 'out';
    return {
      facts: { Pass: passes, 'In the ring': standing.length },
      table: brawlers.map((brawler) => ({ ...fighterRow(brawler), Initiative: turnOf(brawler) })),
      notes: ['Blows count once everyone with the same initiative has rolled.'],
    };
  }

  promptToShow(options: readonly RoyaleAction[], { state: { brawlers }, seat }: Asked<Royale>): Prompt {
    const [first] = options;
    const target = ({ name, hits }: Frozen<Brawler>): string => `${name} (${tell.countHits(hits)} taken)`;
    return {
      question:
        typeof first === 'string' ? `What does ${brawlers[seat].name} do?` : `${MOVE_NAMES[first.move]}: on whom?`,
      options: options.map((each) => (typeof each === 'string' ? MOVE_NAMES[each] : target(brawlers[each.target]))),
    };
  }

  step(royale: Royale, table: Table<RoyaleAction>): Outcome | undefined {
    const highest = highestInitiative(royale);
    if (highest === HAS_ACTED) return this.openPass(royale, table);

    const actors = royale.standing.filter(({ initiative }) => initiative === highest);
    const aims = this.chooseAims(royale, table, actors);
    const blows = actors.map((actor) => this.act(royale, table, actor, aims[actor.seat] as Aim));
    for (const actor of actors) actor.initiative = HAS_ACTED;
    return this.settle(royale, table, blows);
  }

  private openPass(royale: Royale, table: Table<RoyaleAction>): undefined {
    for (const brawler of royale.standing) brawler.initiative = table.roll(6) + brawler.speed;
    if (royale.passes++ === 0) {
      const highest = highestInitiative(royale);
      for (const brawler of royale.standing) brawler.wentFirst = brawler.initiative === highest;
    }
    table.say?.(tell.royaleOrder(royale.standing));
  }

  private chooseAims(royale: Royale, table: Table<RoyaleAction>, actors: readonly Brawler[]): (Aim | undefined)[] {
    const open = royale.brawlers.map((brawler) => (actors.includes(brawler) ? MOVES : SITS_OUT));
    const moves = table.chooseTogether(open, 'move');
    const aims = moves.map((move, seat) => (move ? this.aimsFor(royale, seat, move) : SITS_OUT));
    return table.chooseTogether(aims, 'aim');
  }

  private aimsFor({ standing }: Royale, actor: Seat, move: RoyaleMove): Aim[] {
    const bySeat = this.aims.get(move) as Aim[];
    const aims: Aim[] = [];
    for (const { seat } of standing) if (seat !== actor) aims.push(bySeat[seat]);
    return aims;
  }

  private act(royale: Royale, table: Table<RoyaleAction>, actor: Brawler, { move, target }: Aim): Blow | undefined {
    const victim = royale.brawlers[target];
    if (move === 'throwOut') {
      const needed = this.tables.escapeRoll('pin', victim.hits, victim.stamina);
      const escaped = table.atLeast(2, 6, needed);
      table.say?.(tell.throwOut(actor, victim, needed, escaped));
      return escaped ? undefined : { victim, hits: 0, eliminates: 'thrown out' };
    }

    royale.attacks++;
    const cell = this.tables.cell(move, table.sum(2, 6));
    if (cell.fumble) {
      table.say?.(tell.royaleAttack(actor, victim, move, cell, `a fumble; ${tell.royaleDamage(actor, cell.hits)}`));
      const falls = cell.down && this.rules.royale.fumbleEliminates;
      return { victim: actor, hits: cell.hits, eliminates: falls ? 'own fumble' : undefined };
    }
    if (!cell.hit || cell.down || cell.pin) {
      table.say?.(tell.royaleAttack(actor, victim, move, cell, cell.hit ? 'over the top rope' : 'a miss'));
      return cell.hit ? { victim, hits: 0, eliminates: 'knocked out' } : undefined;
    }
    const bruteForce = table.atLeast(1, 6, this.tables.bruteForceFace(actor.strength - victim.strength));
    const hits = cell.hits + (bruteForce ? this.rules.bruteForce.hits : 0);
    table.say?.(tell.royaleAttack(actor, victim, move, cell, tell.royaleDamage(victim, hits)));
    return { victim, hits, eliminates: undefined };
  }

  private settle(
    royale: Royale,
    table: Table<RoyaleAction>,
    blows: readonly (Blow | undefined)[],
  ): Outcome | undefined {
    const out: Brawler[] = [];
    let finish: Finish | undefined;
    for (const blow of blows) {
      if (blow === undefined) continue;
      blow.victim.hits += blow.hits;
      if (blow.eliminates === undefined) continue;
      finish ??= blow.eliminates;
      if (!out.includes(blow.victim)) out.push(blow.victim);
    }
    if (finish === undefined) return undefined;

    const before = royale.standing;
    royale.standing = before.filter((brawler) => !out.includes(brawler));
    table.say?.(tell.eliminated(out, royale.standing.length));
    if (royale.standing.length > 1) {
      const half = Math.ceil(royale.brawlers.length / 2);
      if (before.length > half && royale.standing.length <= half) royale.mostHurt = mostHurtOf(royale.standing);
      return undefined;
    }
    const drawn = royale.standing.length === 0;
    royale.finish = drawn ? 'out together' : finish;
    return { top: (drawn ? before : royale.standing).map(({ seat }) => seat), drawn };
  }
}

function mostHurtOf(standing: readonly Brawler[]): Seat | undefined {
  let worst = standing[0];
  let tied = false;
  for (let place = 1; place < standing.length; place++) {
    if (standing[place].hits < worst.hits) continue;
    tied = standing[place].hits === worst.hits;
    worst = standing[place];
  }
  return tied ? undefined : worst.seat;
}

function highestInitiative({ standing }: Royale): number {
  let highest = HAS_ACTED;
  for (const { initiative } of standing) highest = Math.max(highest, initiative);
  return highest;
}
