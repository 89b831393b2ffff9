import type { Game, Measures, Member, Outcome, Side, Titles } from '../../../api/contract.js';
import { range } from '../../../api/dice.js';
import { GM, TEAM, unprepared } from '../day.js';
import { GameDay, WIN_FOR } from '../game-day.js';
import type { Opponent } from '../opponents.js';
import type { Rules } from '../rules.js';
import * as tell from './commentary.js';
import { crewForHire } from './crew.js';
import { spendGrowth } from './growth.js';
import { measuresOf, titlesOf } from './measures.js';
import { recover } from './recovery.js';
import {
  collect,
  qualifiedBy,
  type Result,
  type Road,
  type RoadChoice,
  type RoadTable,
  SCENES,
  TOWN_ACTIONS,
} from './road.js';
import { visitTown } from './town.js';
import { travel } from './travel.js';
import { setOut, type TravellerSheet } from './travellers.js';

const SEATS = [TEAM, GM];

/** The road to the Slaughter Bowl. A step is one part of a stop: travel, town, Game Day or recovery. */
export class Season implements Game<Member, Road, RoadChoice> {
  readonly actions = [...TOWN_ACTIONS, ...SCENES];
  readonly measures: Measures<Road>;
  readonly titles: Titles<Road>;
  private readonly gameDay: GameDay;
  private readonly route: readonly Opponent[];

  constructor(private readonly rules: Rules) {
    this.gameDay = new GameDay(rules);
    this.route = routeOf(rules);
    this.measures = measuresOf(rules.season, this.route);
    this.titles = titlesOf(rules.season);
  }

  start(sides: readonly Side[]): Road {
    const { season } = this.rules;
    return {
      players: (sides[TEAM].members as TravellerSheet[]).map(setOut),
      crew: crewForHire(season),
      route: this.route,
      stop: 0,
      phase: 'travel',
      prepared: unprepared(),
      fame: 0,
      money: season.startingMoney,
      results: [],
      asked: 'traveller',
      actor: 0,
      event: 0,
      conditionsCleared: 0,
      actionsLost: 0,
      statsRaised: 0,
    };
  }

  step(road: Road, table: RoadTable): Outcome | undefined {
    const { season } = this.rules;
    switch (road.phase) {
      case 'travel':
        travel(road, table, season);
        road.phase = 'town';
        return undefined;
      case 'town':
        visitTown(road, table, season);
        road.phase = 'game';
        return undefined;
      case 'game':
        return road.stop === season.stops ? this.playFinal(road, table) : this.playStop(road, table);
      case 'recovery':
        recover(road, table, season);
        return this.moveOn(road, table);
    }
  }

  /** The final follows straight on from the last stop, with no travel or town. */
  private moveOn(road: Road, table: RoadTable): Outcome | undefined {
    const { season } = this.rules;
    road.stop++;
    road.phase = road.stop < season.stops ? 'travel' : 'game';
    if (road.stop === season.stops && !qualifiedBy(road, season, road.stop)) return this.end(road, table, 'missed');
    if (road.stop === season.stops) table.say?.(tell.setOff(road), tell.picture(road));
    return undefined;
  }

  private playStop(road: Road, table: RoadTable): undefined {
    this.playGameDay(road, table);
    road.phase = 'recovery';
  }

  /** A drawn final leaves the Game Day still due. */
  private playFinal(road: Road, table: RoadTable): Outcome | undefined {
    const result = this.playGameDay(road, table);
    if (result === 'won') collect(road, this.rules.season.prizes.title);
    return result === 'drawn' ? undefined : this.end(road, table, result);
  }

  /** Conditions go into the game and come out of it. Injuries heal, and whatever was prepared is gone. */
  private playGameDay(road: Road, table: RoadTable): Result {
    const { players } = road;
    const opponent = road.route[road.stop];
    spendGrowth(road, table, this.rules);
    table.say?.(tell.prepared(road));
    const sides = [
      { name: 'The team', members: players },
      { name: opponent.name, members: [opponent] },
    ];
    const day = this.gameDay.start(sides, road.prepared);
    const { top, drawn } = table.play({ mode: 'gameday', game: this.gameDay, state: day, players: SEATS });
    const result = drawn ? 'drawn' : top[0] === TEAM ? 'won' : 'lost';
    road.results.push(result);
    road.prepared = unprepared();
    for (let place = 0; place < players.length; place++) players[place].conditions = day.players[place].conditions;
    if (result === 'won') {
      const { win } = this.rules.season.prizes;
      collect(road, win);
      for (const player of players) player.growth += win.growth;
    }
    table.say?.(tell.played(day, result));
    return result;
  }

  private end(road: Road, table: RoadTable, ending: tell.Ending): Outcome {
    table.say?.(tell.ending(road, this.rules.season, ending), tell.picture(road));
    return WIN_FOR[ending === 'won' ? TEAM : GM];
  }
}

/** The rules' route, stretched or squeezed evenly to the number of stops, and then the final. */
function routeOf({ opponents, season }: Rules): Opponent[] {
  const { route, stops, final } = season;
  const lineUps = { ...opponents, ...season.opponents };
  const names = range(stops).map((stop) => route[Math.floor((stop * route.length) / stops)]);
  return [...names, final].map((name) => ({ name, ...lineUps[name] }));
}
