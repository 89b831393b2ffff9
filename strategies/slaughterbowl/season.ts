// Strategies for the season: the GM, the journeyman and the skipper.
import { bestOf, type Frozen, type Strategy, type StrategyDefinition } from '../../sim/api/index.js';
import type { Choice, Day } from '../../sim/games/slaughterbowl/day.js';
import { GameDay } from '../../sim/games/slaughterbowl/game-day.js';
import type { Goal, Rules, StatKey, Test, TestKind } from '../../sim/games/slaughterbowl/rules.js';
import { STAT_KEYS } from '../../sim/games/slaughterbowl/rules.js';
import { crewCost, growthNeeded, testDice } from '../../sim/games/slaughterbowl/season/off-field.js';
import type {
  Road,
  RoadChoice,
  Scene,
  TownAction,
  Traveller,
  Weakness,
} from '../../sim/games/slaughterbowl/season/road.js';
import { PASS, SCENES, winsIn } from '../../sim/games/slaughterbowl/season/road.js';
import { chanceToReach } from './appraisal.js';
import { Playmaker } from './playmaker.js';
import { ROAD_WEIGHTS as WEIGHTS } from './weights.js';

type RoadStrategy = StrategyDefinition<Rules, Road, RoadChoice>;

/** A GM for the season. He is asked nothing between games, so all that he needs is his Game Day strategy. */
export function onTheRoad(gm: StrategyDefinition<Rules, Day, Choice>): RoadStrategy {
  return {
    description: gm.description,
    create: (context) => ({
      choose: (_road, options) => options[0],
      within: { gameday: gm.create({ ...context, mode: 'gameday', game: new GameDay(context.rules) }) },
    }),
  };
}

/** By place in the team. */
const DUTIES: readonly TownAction[] = ['scout', 'lodging', 'practise', 'work', 'fans', 'practise'];

function chooseByRoutine({ season }: Rules, road: Frozen<Road>, options: readonly RoadChoice[]): RoadChoice {
  switch (road.asked) {
    case 'traveller':
      return bestOf(
        options as readonly number[],
        (place) => road.players[place][season.travel.events[road.event].stat],
      );
    case 'townAction':
      if (options.includes('recover')) return 'recover';
      return options.includes(DUTIES[road.actor]) ? DUTIES[road.actor] : options[0];
    case 'hire':
    case 'growth':
    case 'patient':
      return options.find((option) => option !== PASS) ?? PASS;
    default:
      return options[0];
  }
}

export const journeyman: RoadStrategy = {
  description: 'Gives each player one duty in town, screws up to shed conditions, and buys the first thing on offer.',
  create: ({ rules }) => ({
    choose: (road, options) => chooseByRoutine(rules, road, options),
    within: { gameday: new Playmaker(rules) },
  }),
};

type Journey = Frozen<Road>;
type Player = Frozen<Traveller>;

/** What things on the road are worth to a team, in points of its chance to win one Game Day. */
class Prospects {
  constructor(private readonly rules: Rules) {}

  townAction(road: Journey, action: TownAction): number {
    const { scout, practise, fans, lodging, work } = this.rules.season.town;
    const { prepared } = road;
    const player = road.players[road.actor];
    switch (action) {
      case 'scout': {
        const dice = Math.min(scout.bonusDice, scout.mostBonusDice - prepared.bonusDice);
        return this.test(road, player, action, scout, this.stake(road) * WEIGHTS.bonusDie * dice);
      }
      case 'fans': {
        const morale = Math.min(fans.morale, fans.mostMorale - prepared.morale);
        const gain = this.stake(road) * WEIGHTS.morale * morale + fans.fame * this.towardsGoal(road, 'fame');
        return this.test(road, player, action, fans, gain);
      }
      case 'lodging':
        return this.test(road, player, action, lodging, this.stake(road) * WEIGHTS.sleep * prepared.drowsiness);
      case 'practise':
        return this.practice(road, player, practise.growth);
      case 'work':
        return work.money * this.coin(road);
      case 'recover':
        return Math.max(this.scene(road, player, 'screw up'), this.scene(road, player, 'help out'));
    }
  }

  /** The chance of passing times the gain, less the chance of failing times a condition. */
  test(road: Journey, player: Player, kind: TestKind, test: Test, gain: number): number {
    const chance = chanceToReach(testDice(road, this.rules.season, player, kind, test), test.difficulty + 1);
    return chance * gain - (1 - chance) * this.condition(road, player.conditions + 1);
  }

  scene(road: Journey, player: Player, scene: Scene): number {
    const relief = this.condition(road, player.conditions);
    const rank = WEIGHTS.rank * this.stopsAhead(road);
    if (scene === 'help out')
      return this.test(road, player, 'helping', this.rules.season.recovery.helping, relief + rank);
    return relief - rank - this.cheapestScrewUp(road, player);
  }

  private cheapestScrewUp(road: Journey, { indulgences }: Player): number {
    const raisable = indulgences.filter(({ rank }) => rank < this.rules.season.indulgences.die);
    return Math.min(...(raisable.length > 0 ? raisable : indulgences).map((indulgence) => this.bill(road, indulgence)));
  }

  /** What one bout of an indulgence costs. */
  bill(road: Journey, { name }: Frozen<Weakness>): number {
    const { fame, money } = this.rules.season.indulgences.costs[name];
    return fame * this.towardsGoal(road, 'fame') + money * this.coin(road);
  }

  /** The stat that a player is saving for: the one that gives most for its points. */
  nextStat(player: Player, among: readonly StatKey[] = STAT_KEYS): StatKey {
    return bestOf(among, (stat) => this.raising(player, stat) / growthNeeded(this.rules, player[stat]));
  }

  /** What the next level of a crew member gains over the rest of the road, less what else the money could do. */
  hiring(road: Journey, place: number): number {
    const { helps, level } = road.crew[place];
    const gain = (WEIGHTS.crew[helps] * this.stopsAhead(road)) / (1 + level);
    return gain - crewCost(road, this.rules.season) * this.towardsGoal(road, 'money');
  }

  /** The share of the usual worth that the coming game has. It matters little to a team that is through or out. */
  private stake(road: Journey): number {
    return this.winsNeeded(road) <= 0 || this.isOut(road) ? WEIGHTS.deadGame : 1;
  }

  private isOut(road: Journey): boolean {
    return this.winsNeeded(road) > this.rules.season.stops - road.results.length;
  }

  private winsNeeded(road: Journey): number {
    return this.rules.season.winsToQualify - winsIn(road, road.results.length);
  }

  /** This one included. */
  private stopsAhead({ stop }: Journey): number {
    return this.rules.season.stops - stop;
  }

  /** A player's first condition does most harm: after a few he is down to one die anyway. */
  private condition(road: Journey, nth: number): number {
    return (WEIGHTS.condition * (this.isOut(road) ? WEIGHTS.deadGame : 1)) / Math.sqrt(nth);
  }

  private coin(road: Journey): number {
    return Math.max(this.towardsGoal(road, 'money'), WEIGHTS.coin * (this.stopsAhead(road) - 1));
  }

  /** A point of fame or money, to the players who want it and have yet to get there. */
  private towardsGoal(road: Journey, goal: Goal): number {
    const short = this.rules.season.goals[goal] - road[goal];
    let keen = 0;
    for (const player of road.players) keen += +(player.goal === goal);
    return short <= 0 ? 0 : (WEIGHTS.goal * keen) / road.players.length / (short + this.stopsAhead(road));
  }

  /** Practice earns its share of the next stat, for the games that are left once he could have it. */
  private practice(road: Journey, player: Player, points: number): number {
    const stat = this.nextStat(player);
    const short = growthNeeded(this.rules, player[stat]) - player.growth;
    if (short <= 0 || points === 0) return 0;
    const games = Math.max(0, this.stopsAhead(road) + 2 - Math.ceil(short / points));
    return WEIGHTS.practice * this.raising(player, stat) * games * Math.min(1, points / short);
  }

  /** For each game. Most of a player's strength is in his best stats for scoring and defending. */
  private raising(player: Player, stat: StatKey): number {
    const rating = player[stat];
    if (rating >= this.rules.statCap) return 0;
    if (stat === 'smile') return WEIGHTS.smile;
    const bestOfBoth = Math.max(player.leg, player.brain);
    const scores = stat !== 'body' && rating >= Math.max(bestOfBoth, player.arm);
    const defends = stat !== 'arm' && rating >= Math.max(bestOfBoth, player.body);
    return WEIGHTS.spareStat + WEIGHTS.bestStat * (+scores + +defends);
  }
}

class Skipper implements Strategy<Road, RoadChoice> {
  readonly within: { gameday: Playmaker };
  private readonly prospects: Prospects;

  constructor(private readonly rules: Rules) {
    this.within = { gameday: new Playmaker(rules, WEIGHTS.lingering) };
    this.prospects = new Prospects(rules);
  }

  choose(road: Journey, options: readonly RoadChoice[]): RoadChoice {
    if (options.length === 1) return options[0];
    const { prospects } = this;
    const { players } = road;
    const player = players[road.actor];
    const places = options as readonly number[];
    switch (road.asked) {
      case 'traveller': {
        const { events, bennies } = this.rules.season.travel;
        return bestOf(places, (place) =>
          prospects.test(road, players[place], 'travel', events[road.event], WEIGHTS.bennie * bennies),
        );
      }
      case 'hire':
        return bestPlace(options, (place) => prospects.hiring(road, place));
      case 'townAction':
        return bestOf(options as readonly TownAction[], (action) => prospects.townAction(road, action));
      case 'growth':
        return this.growth(player, options);
      case 'patient':
        return bestPlace(options, (place) =>
          Math.max(...SCENES.map((scene) => prospects.scene(road, players[place], scene))),
        );
      case 'scene':
        return bestOf(options as readonly Scene[], (scene) => prospects.scene(road, player, scene));
      case 'raise':
        return bestOf(places, (place) => -prospects.bill(road, player.indulgences[place]));
      case 'helped':
        // A level of crew is worth far more than a rank of an indulgence.
        return bestOf(options, (option) => (typeof option === 'number' ? prospects.hiring(road, option) : -Infinity));
      case 'lower':
        return bestOf(places, (place) => prospects.bill(road, player.indulgences[place]));
    }
  }

  /** He saves for a stat that is out of reach, but not for one that is in reach and still not offered. */
  private growth(player: Player, options: readonly RoadChoice[]): RoadChoice {
    const canSaveFor = (stat: StatKey): boolean =>
      options.includes(PASS) &&
      (player[stat] >= this.rules.statCap || growthNeeded(this.rules, player[stat]) > player.growth);
    const stat = this.prospects.nextStat(
      player,
      STAT_KEYS.filter((each) => options.includes(each) || canSaveFor(each)),
    );
    return options.includes(stat) ? stat : PASS;
  }
}

/** The place that is worth most, or `PASS` if none is worth anything. */
function bestPlace(options: readonly RoadChoice[], worth: (place: number) => number): RoadChoice {
  return bestOf(options, (option) => (typeof option === 'number' ? worth(option) : 0));
}

export const skipper: RoadStrategy = {
  description: 'Weighs each choice by its odds, the games still to come and what the players want.',
  create: ({ rules }) => new Skipper(rules),
};
