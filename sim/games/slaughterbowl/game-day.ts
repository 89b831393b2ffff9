import type {
  Board,
  Clock,
  Comeback,
  Frozen,
  Game,
  Hints,
  Measures,
  Outcome,
  SeatMeasures,
  SeriesOfSeats,
  Side,
} from '../../api/index.js';
import { deepCopy, shuffle } from '../../api/index.js';
import { dayBoard } from './board.js';
import { BLACK, EMPTY, RED, WHITE, YELLOW } from './colours.js';
import * as tell from './commentary.js';
import { type Choice, type Day, GM, type Pitch, type Preparation, TEAM, unprepared, yellowsInPlay } from './day.js';
import { hintsFor } from './hints.js';
import { dayOptionName } from './option-names.js';
import { type Player, type PlayerSheet, takeField } from './players.js';
import { dayPrompt } from './prompts.js';
import { NO_STAT } from './rolls.js';
import { type Opponent, type Rules, TEAM_SIZES } from './rules.js';
import { layTray, type Tray } from './tray.js';
import { gmTurn, PENALTIES, playerTurn, VERBS } from './turns.js';

export const WIN_FOR: readonly Outcome[] = [{ top: [TEAM] }, { top: [GM] }];
const NO_TRAY = layTray(0, [], []);
const DRAW: Outcome = { top: [TEAM, GM], drawn: true };

/** A team against an opponent's tray, over two halves. A step is a kick-off, one player's action or the GM's turn. */
export class GameDay implements Game<PlayerSheet | Opponent, Day, Choice> {
  readonly copy = deepCopy;
  readonly optionName = dayOptionName;
  readonly promptToShow = dayPrompt;
  readonly length = 'rounds';
  readonly scoreLine = ['teamPoints', 'gmPoints'] as const;
  readonly actions = [
    ...VERBS,
    ...(['colour group', 'number group', 'run', 'shoot', 'try to injure', 'recolour'] as const),
    ...PENALTIES,
    ...(['add White', 'add Red'] as const),
  ];
  readonly hints: Hints<Day, Day, Choice>;
  readonly measures: Measures<Day>;
  readonly seatMeasures: SeatMeasures<Day>;
  readonly seatSeries: SeriesOfSeats<Day> = {
    points: { label: 'Points', standing: 'highest', of: (day, seat) => day.points[seat] },
  };
  /** `rounds` counts the one under way. */
  readonly clock: Clock<Day> = { noun: ['round', 'rounds'], of: (day) => day.rounds - (day.round === 0 ? 0 : 1) };
  readonly comeback: Comeback<Day> = {
    after: 'trailing at half-time (our definition)',
    behind: ({ halfTimeLead }, seat) => (seat === TEAM ? halfTimeLead < 0 : halfTimeLead > 0),
    remembered: true,
  };

  constructor(private readonly rules: Rules) {
    this.hints = hintsFor(rules);
    const rounds = 2 * rules.roundsPerHalf;
    const turns = rounds * (TEAM_SIZES.max + 1);
    this.measures = {
      teamPoints: { label: 'Team points', max: 2 * turns, of: (day) => day.points[TEAM] },
      gmPoints: { label: 'GM points', max: 2 * turns, of: (day) => day.points[GM] },
      rounds: { label: 'Rounds', max: rounds, of: (day) => day.rounds },
      clockedHalves: { label: 'Halves ended by the clock', max: 2, of: (day) => day.clockedHalves },
      injuries: { label: 'Injuries', max: turns, of: (day) => day.injuries },
      moraleSpent: { label: 'Morale spent', max: 2 * rules.morale + turns, of: (day) => day.moraleSpent },
      conditions: {
        label: 'Conditions',
        max: turns,
        of: (day) => day.players.reduce((sum, { conditions }) => sum + conditions, 0),
      },
      diceRemoved: { label: 'Dice removed', max: turns, of: (day) => day.diceRemoved },
    };
    this.seatMeasures = {
      points: { label: 'Points', max: 2 * turns, of: (day, seat) => day.points[seat] },
      ledAtHalfTime: {
        label: 'Led at half-time',
        flag: true,
        of: ({ halfTimeLead }, seat) => (seat === TEAM ? halfTimeLead > 0 : halfTimeLead < 0),
      },
    };
  }

  start(sides: readonly Side<PlayerSheet | Opponent>[], prepared: Preparation = unprepared()): Day {
    const players: Player[] = [];
    for (const sheet of sides[TEAM].members) players.push(takeField(sheet as PlayerSheet, prepared.drowsiness));
    return {
      players,
      opponent: sides[GM].members[0] as Opponent,
      tray: layTray(0, [], []),
      half: 0,
      round: 0,
      turn: 0,
      startingMorale: this.rules.morale + prepared.morale,
      morale: 0,
      bennies: prepared.bennies,
      bonusDice: prepared.bonusDice,
      bank: 0,
      points: [0, 0],
      asked: 'verb',
      questions: 0,
      actor: 0,
      verb: 'score',
      cell: 0,
      roll: { purpose: 'test', against: 0, stat: NO_STAT, dice: 0, faces: [], total: 0 },
      attacked: false,
      recoloured: false,
      rounds: 0,
      clockedHalves: 0,
      halfTimeLead: 0,
      injuries: 0,
      diceRemoved: 0,
      moraleSpent: 0,
    };
  }

  boardToShow(day: Frozen<Day>): Board {
    return dayBoard(day, this.rules);
  }

  step(day: Day, table: Pitch): Outcome | undefined {
    if (day.round === 0) return kickOff(day, table);
    const gmsTurn = day.turn === day.players.length;
    if (gmsTurn) gmTurn(day, table, this.rules);
    else playerTurn(day, table, this.rules);

    if (yellowsInPlay(day) === 0) return endHalf(day, table, false);
    if (gmsTurn && day.round === this.rules.roundsPerHalf) return endHalf(day, table, true);
    if (gmsTurn) beginRound(day, table);
    else day.turn++;
    return undefined;
  }
}

function kickOff(day: Day, table: Pitch): undefined {
  day.half++;
  day.morale = day.startingMorale;
  // The last half's dice are picked up first, so that a replay does not draw them during the shuffle.
  day.tray = NO_TRAY;
  day.tray = throwTray(day.opponent, table);
  table.say?.(tell.kickOff(day));
  beginRound(day, table);
}

function throwTray({ tray: size, black, white, yellow, red }: Opponent, table: Pitch): Tray {
  const colours: number[] = [];
  for (let die = 0; die < black; die++) colours.push(BLACK);
  for (let die = 0; die < white; die++) colours.push(WHITE);
  for (let die = 0; die < yellow; die++) colours.push(YELLOW);
  for (let die = 0; die < red; die++) colours.push(RED);
  while (colours.length < size * size) colours.push(EMPTY);
  shuffle(table, colours);
  table.say?.(tell.placing());
  const faces: number[] = [];
  for (const colour of colours) faces.push(colour === EMPTY ? EMPTY : table.roll(6));
  return layTray(size, colours, faces);
}

function beginRound(day: Day, table: Pitch): void {
  day.round++;
  day.rounds++;
  day.turn = 0;
  if (day.rounds === 2) for (const player of day.players) player.drowsiness = 0;
  table.say?.(tell.round(day), tell.picture(day));
}

function endHalf(day: Day, table: Pitch, byTheClock: boolean): Outcome | undefined {
  table.say?.(tell.whistle(day, byTheClock));
  day.clockedHalves += +byTheClock;
  day.round = 0;
  day.bank = 0;
  for (const player of day.players) {
    player.injured = 0;
    player.held = 0;
  }
  const lead = day.points[TEAM] - day.points[GM];
  if (day.half === 2) return lead === 0 ? DRAW : WIN_FOR[lead > 0 ? TEAM : GM];
  day.halfTimeLead = lead;
  return undefined;
}
