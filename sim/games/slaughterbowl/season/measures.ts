import type { Frozen, Measures, NumberMeasure, Titles } from '../../../api/contract.js';
import { range } from '../../../api/dice.js';
import { TEAM } from '../day.js';
import type { Opponent } from '../opponents.js';
import { qualifiedBy, type Road, tookTitle, winsIn } from './road.js';
import type { SeasonRules } from './rules.js';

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

export function measuresOf(rules: SeasonRules, route: readonly Opponent[]): Measures<Road> {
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
export function titlesOf(rules: SeasonRules): Titles<Road> {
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
