import {
  type Asked,
  type FieldReading,
  type Frozen,
  type Game,
  type Measures,
  type Member,
  type Mode,
  type NumberMeasure,
  type Outcome,
  range,
  type Side,
  type Titles,
  type WrittenField,
} from '../../../api/index.js';
import { GM, TEAM, unprepared } from '../day.js';
import { GameDay, WIN_FOR } from '../game-day.js';
import { gameday } from '../index.js';
import type { Opponent, Rules, SeasonRules } from '../rules.js';
import * as tell from './commentary.js';
import { crewForHire, recover, spendGrowth, travel, visitTown } from './off-field.js';
import { roadOptionName } from './option-names.js';
import type { Result, Road, RoadChoice, RoadTable, TravellerSheet } from './road.js';
import { collect, qualifiedBy, SCENES, setOut, TOWN_ACTIONS, tookTitle, travellers, winsIn } from './road.js';

const SEATS = [TEAM, GM];

/** The road to the Slaughter Bowl. A step is one part of a stop: travel, town, Game Day or recovery. */
class Season implements Game<Member, Road, RoadChoice> {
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

  optionName(option: RoadChoice, asked: Asked<Road>): string {
    return roadOptionName(this.rules.season, option, asked);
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
    const billing = table.say && tell.billing(road, this.rules.season);
    const { top, drawn } = table.play({ mode: 'gameday', game: this.gameDay, state: day, players: SEATS, billing });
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

type RoadReader = NumberMeasure<Road>['of'];

const HELD = { seat: TEAM };
const ENDINGS = ['did not qualify', 'lost the final', 'took the title'];

const count = (label: string, of: RoadReader): NumberMeasure<Road> => ({ label, min: 0, max: 2 ** 15 - 1, of });
const whether = (label: string, holds: (road: Frozen<Road>) => boolean): NumberMeasure<Road> => ({
  label,
  min: 0,
  max: 1,
  of: (road) => +holds(road),
});
const conditionsLeft = ({ players }: Frozen<Road>): number =>
  players.reduce((sum, { conditions }) => sum + conditions, 0);

function measuresOf(rules: SeasonRules, route: readonly Opponent[]): Measures<Road> {
  const { stops, goals } = rules;
  const winsByStop = range(stops).map((stop) => [
    `wonStop${stop + 1}`,
    whether(`Wins at stop ${stop + 1} (${route[stop].name})`, ({ results }) => results[stop] === 'won'),
  ]);
  return {
    finish: {
      label: 'How far the team got',
      categories: ENDINGS,
      of: (road) => ENDINGS[+qualifiedBy(road, rules, stops) + +tookTitle(road, rules)],
    },
    wins: count('Wins before the final', (road) => winsIn(road, stops)),
    ...Object.fromEntries(winsByStop),
    gameDays: count('Game Days', ({ results }) => results.length),
    conditionsTaken: count('Conditions taken', (road) => conditionsLeft(road) + road.conditionsCleared),
    conditions: count('Conditions at the end', conditionsLeft),
    fame: count('Fame at the end', ({ fame }) => fame),
    money: count('Money at the end', ({ money }) => money),
    goalsMet: count(
      'Players who met their goal',
      (road) => road.players.filter(({ goal }) => road[goal] >= goals[goal]).length,
    ),
    fameGoalMet: whether(`Fame reached its goal of ${goals.fame}`, ({ fame }) => fame >= goals.fame),
    moneyGoalMet: whether(`Money reached its goal of ${goals.money}`, ({ money }) => money >= goals.money),
    actionsLost: count('Town actions lost to indulgences', ({ actionsLost }) => actionsLost),
    statsRaised: count('Stats raised', ({ statsRaised }) => statsRaised),
    crewLevels: count('Crew levels', ({ crew }) => crew.reduce((sum, { level }) => sum + level, 0)),
  };
}

/** Only the team is followed, so a title that it does not hold is vacant. */
function titlesOf(rules: SeasonRules): Titles<Road> {
  return {
    names: ['A place in the final', 'The Slaughter Bowl'],
    rounds: rules.stops + 1,
    roundNoun: ['stop', 'stops'],
    lastRound: 'final',
    holder: (road, title, round) => {
      const held = title === 0 ? qualifiedBy(road, rules, round) : round > rules.stops && tookTitle(road, rules);
      return held ? HELD : undefined;
    },
  };
}

/** `--against city` would otherwise pass for a GM called "city", and change nothing. */
function refuseNamedGms({ sides, written }: WrittenField): FieldReading {
  sides.forEach(({ members }, place) => {
    const [first] = written[place].members;
    if (members.length === 1 && first.name !== undefined) {
      first.refuse([], 'the GM takes only a strategy=NAME; his opponents are set by the rules key season.route');
    }
  });
  return {};
}

export const season: Mode<Rules, Member, Road, RoadChoice> = {
  description: 'A team travels from stop to stop, to qualify for the Slaughter Bowl and win it.',
  caveat: "The road's tables are all ours too.",
  noun: ['road', 'roads'],
  builds: travellers,
  teamSize: gameday.teamSize,
  // The GM has no build: whom he fields at each stop is in the rules.
  opponents: { builds: { noun: 'GM', space: { stats: [] } } },
  defaultGames: 10_000,
  readField: refuseNamedGms,
  create: (rules) => new Season(rules),
};
