import { scoreLine } from '../commentary.js';
import type { Day } from '../day.js';
import { STAT_NAMES } from '../players.js';
import { type SeasonRules, STAT_KEYS, type StatKey, type Test, type TestKind } from '../rules.js';
import type { CrewMember, Result, Road, TownAction, Traveller, Weakness } from './road.js';
import { winsIn } from './road.js';

export type Ending = 'missed' | 'lost' | 'won';

const ERRANDS: Readonly<Record<TownAction, string>> = {
  scout: 'scout the opposition',
  practise: 'practise',
  fans: 'meet the fans',
  lodging: 'look for lodging',
  work: 'work',
  recover: 'recover',
};

const SUCCESSES: Readonly<Record<TestKind, string>> = {
  travel: 'gets the team through',
  scout: 'spots a weakness',
  fans: 'wins them over',
  lodging: 'finds beds',
  helping: 'does some good',
};

const actor = (road: Road): string => road.players[road.actor].name;
const statName = (stat: StatKey): string => STAT_NAMES[STAT_KEYS.indexOf(stat)];
const some = (count: number, one: string, many = `${one}s`): string[] =>
  count === 0 ? [] : [`${count} ${count === 1 ? one : many}`];
const purse = ({ fame, money }: Road): string => `fame ${fame}, money ${money}`;

function playerLine(player: Traveller): string {
  const stats = STAT_KEYS.map((stat) => `${statName(stat)}${player[stat]}`).join(' ');
  const indulgences = player.indulgences.map(({ name, rank }) => `${name} ${rank}`);
  const notes = [...some(player.conditions, 'condition'), ...some(player.growth, 'growth point')];
  return `${player.name}: ${stats}; ${[...indulgences, ...notes].join(', ')}`;
}

export function picture(road: Road): string {
  const crew = road.crew.filter(({ level }) => level > 0).map(({ name, level }) => `, ${name} ${level}`);
  return [
    ...road.players.map(playerLine),
    `Wins ${winsIn(road, road.results.length)}, ${purse(road)}${crew.join('')}`,
  ].join('\n');
}

export function setOff({ route, stop }: Road): string {
  return `${stop === route.length - 1 ? 'The Slaughter Bowl' : `Stop ${stop + 1}`}: ${route[stop].name}.`;
}

export const crewAway = ({ name }: CrewMember, indulgence: Weakness): string =>
  `The ${name} is away (${indulgence.name}).`;

export const event = (name: string): string => `On the road: ${name}.`;

export function tested(road: Road, kind: TestKind, { stat, difficulty }: Test, total: number, passed: boolean): string {
  const roll = `${actor(road)} rolls ${total} on ${statName(stat)} against ${difficulty}`;
  return `${kind === 'helping' ? `Helping Out: ` : '  '}${roll}, and ${passed ? SUCCESSES[kind] : 'takes a condition'}.`;
}

export const hired = ({ name, level }: CrewMember, cost: number): string =>
  `The team pays ${cost} to ${level === 1 ? `hire the ${name}` : `raise the ${name} to level ${level}`}.`;

export const inTown = (road: Road, action: TownAction): string => `${actor(road)} goes to ${ERRANDS[action]}.`;

export const indulged = (road: Road, action: TownAction, { name }: Weakness): string =>
  `${actor(road)} means to ${ERRANDS[action]}, but indulges (${name}): ${purse(road)}.`;

export const grew = (road: Road, stat: StatKey): string =>
  `${actor(road)} raises ${statName(stat)} to ${road.players[road.actor][stat]}.`;

export function prepared({ prepared: { bennies, bonusDice, morale, drowsiness } }: Road): string {
  const brought = [
    ...some(bennies, 'bennie'),
    ...some(bonusDice, 'bonus die', 'bonus dice'),
    ...(morale > 0 ? [`+${morale} morale`] : []),
    ...(drowsiness > 0 ? ['bad sleep'] : []),
  ];
  return `The team takes the field${brought.length > 0 ? ` with ${brought.join(', ')}` : ''}.`;
}

export function billing(road: Road, { stops, winsToQualify }: SeasonRules): string {
  const meeting = `the team v ${road.route[road.stop].name}`;
  if (road.stop === stops) return `The final: ${meeting}, for the Slaughter Bowl`;
  const record = `${winsIn(road, road.stop)} of the ${winsToQualify} wins needed to qualify`;
  return `Stop ${road.stop + 1} of ${stops}: ${meeting}, with ${record}`;
}

export const played = (day: Day, result: Result): string =>
  `Game Day against ${day.opponent.name}: ${result} ${scoreLine(day)}.`;

export const screwedUp = (road: Road, { name, rank }: Weakness): string =>
  `Screw Up: ${actor(road)} sheds a condition, and ${name} is now ${rank}: ${purse(road)}.`;

export const helpedOut = (road: Road): string => `  ${actor(road)} sheds a condition.`;

export const improved = ({ name, level }: CrewMember): string => `  The ${name} rises to level ${level}.`;

export const lowered = ({ name, rank }: Weakness): string => `  His indulgence (${name}) falls to ${rank}.`;

export function ending(road: Road, { stops, winsToQualify }: SeasonRules, how: Ending): string {
  if (how === 'missed')
    return `The road ends with ${winsIn(road, stops)} of the ${winsToQualify} wins needed to qualify.`;
  return how === 'won' ? 'The team takes the Slaughter Bowl.' : 'The team loses the final.';
}
