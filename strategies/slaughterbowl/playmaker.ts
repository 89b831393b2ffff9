import type { Strategy } from '../../sim/api/contract.js';
import type { StrategyDefinition } from '../../sim/api/definition.js';
import type { Choice, Day, Verb } from '../../sim/games/slaughterbowl/day.js';
import type { Rules } from '../../sim/games/slaughterbowl/rules.js';
import { bestOf } from '../best-of.js';
import { defenceDice, type Position } from './appraisal.js';
import { Outlook, Spending } from './outlook.js';
import { ANY_CELL, PlayFinder } from './play-finder.js';

/** By stat: how many kinds of roll it serves. Between equals, the less useful stat takes the risk of injury. */
const USES = [2, 3, 3, 1, 0];

/** Between equal defenders, one with Rally steps up. */
const RALLY_WORTH = 0.02;

export class Playmaker implements Strategy<Day, Choice> {
  private readonly spending: Spending;
  private readonly finder: PlayFinder;
  /** The question that the finder's play last answered. It saves searching again at each stage of one action. */
  private plannedDay: Position | undefined = undefined;
  private plannedQuestion = 0;

  /** `lingering` is what a condition costs beyond this game, in points. */
  constructor(rules: Rules, lingering = 0) {
    this.spending = new Spending(rules, lingering);
    this.finder = new PlayFinder(new Outlook(rules, this.spending));
  }

  choose(day: Position, options: readonly Choice[]): Choice {
    const { spending } = this;
    const numbers = options as readonly number[];
    switch (day.asked) {
      case 'verb':
        return this.plan(day, options as readonly Verb[], ANY_CELL).verb;
      case 'die':
        return day.verb === 'swap' ? lowestDie(day, numbers) : this.resume(day, ANY_CELL).cell;
      case 'shape':
        return this.resume(day, day.cell).shape;
      case 'run':
        return this.bestRun(day, options as readonly (readonly number[])[]);
      case 'partner':
        return lowestDie(day, numbers);
      case 'defender':
        return this.bestDefender(day, numbers);
      case 'stat':
        return statToRoll(day, numbers);
      case 'yellows':
        return spending.yellowsToAdd(day, day.actor, day.roll.dice);
      case 'bonusDice':
        return spending.bonusDice(day);
      case 'bennieReroll':
        return spending.bennieReroll(day, numbers[1]);
      case 'moraleDice':
        return spending.moraleDice(day);
      case 'moraleReroll':
        return spending.moraleReroll(day, numbers[1]);
      case 'injury':
        return statToLose(day, numbers);
      default:
        // The lower of the faces to shift to.
        return options[0];
    }
  }

  private plan(day: Position, verbs: readonly Verb[], cell: number): PlayFinder {
    this.finder.search(day, verbs, cell);
    this.plannedDay = day;
    this.plannedQuestion = day.questions;
    return this.finder;
  }

  /** The play under way, if it is the one planned; otherwise the best that fits the answers given so far. */
  private resume(day: Position, cell: number): PlayFinder {
    const { finder } = this;
    const follows = day === this.plannedDay && day.questions === this.plannedQuestion + 1;
    if (!follows || day.verb !== finder.verb || (cell !== ANY_CELL && cell !== finder.cell))
      return this.plan(day, [day.verb], cell);
    this.plannedQuestion++;
    return finder;
  }

  private bestRun(day: Position, runs: readonly (readonly number[])[]): Choice {
    const finder = this.resume(day, day.cell);
    return bestOf(runs, (run) => finder.outlook.removalWorth(day, run, run.length));
  }

  private bestDefender(day: Position, places: readonly number[]): number {
    return bestOf(places, (place) => {
      const player = day.players[place];
      return this.spending.worthWithYellows(day, place, defenceDice(player)) + (player.rallies ? RALLY_WORTH : 0);
    });
  }
}

function lowestDie({ tray }: Position, cells: readonly number[]): number {
  return bestOf(cells, (cell) => -tray.faces[cell]);
}

function statToRoll({ players, actor }: Position, stats: readonly number[]): number {
  const ratings = players[actor].stats;
  let best = stats[0];
  for (let index = 1; index < stats.length; index++) {
    const stat = stats[index];
    if (4 * (ratings[stat] - ratings[best]) > USES[stat] - USES[best]) best = stat;
  }
  return best;
}

function statToLose({ players, actor }: Position, stats: readonly number[]): number {
  return bestOf(stats, (stat) => -4 * players[actor].stats[stat] - USES[stat]);
}

export const playmaker: StrategyDefinition<Rules, Day, Choice> = {
  description:
    'Weighs each play by its odds: thins Black and White, takes groups, and times its morale and Yellow dice.',
  create: ({ rules }) => new Playmaker(rules),
};
