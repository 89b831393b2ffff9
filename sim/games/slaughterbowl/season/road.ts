// A season's state, and the questions that its manager can be asked.
import type { Builds, Frozen, Table } from '../../../api/index.js';
import { type Preparation, TEAM } from '../day.js';
import { type PlayerSheet, playerSpace, players, RANKED } from '../players.js';
import type { Goal, Indulgence, Opponent, Rules, SeasonRules, StatKey, Takings, TestKind } from '../rules.js';

/** A player as he is built for the road. */
export interface TravellerSheet extends PlayerSheet, Readonly<Record<(typeof RANKED)[number], Indulgence>> {
  readonly goal: Goal;
}

export interface Weakness {
  readonly name: Indulgence;
  rank: number;
}

/** A player on the road, whose stats can grow. */
export interface Traveller extends Pick<TravellerSheet, 'name' | 'talent' | 'goal'>, Record<StatKey, number> {
  conditions: number;
  /** Growth points not yet spent. */
  growth: number;
  readonly indulgences: readonly Weakness[];
}

export function setOut(sheet: TravellerSheet): Traveller {
  const { name, arm, leg, brain, body, smile, talent, goal } = sheet;
  const indulgences = RANKED.map((key, place) => ({ name: sheet[key], rank: place + 1 }));
  return { name, arm, leg, brain, body, smile, talent, goal, conditions: 0, growth: 0, indulgences };
}

export const travellers: Builds<Rules> = {
  ...players,
  rosterIsDefault: true,
  // A road is one team's story, and its figures say little when pooled over several.
  defaultFieldSize: 1,
  space: (rules) => playerSpace(rules, true),
};

export const TOWN_ACTIONS = ['scout', 'practise', 'fans', 'lodging', 'work', 'recover'] as const;
export const SCENES = ['screw up', 'help out'] as const;
export const PASS = 'pass';

export type TownAction = (typeof TOWN_ACTIONS)[number];
export type Scene = (typeof SCENES)[number];

/** Players, crew and a player's indulgences are numbers: their places in their lists. */
export type RoadChoice = TownAction | Scene | StatKey | 'himself' | typeof PASS | number;

/** What the manager can be asked, and what his options then are. */
type RoadQuestion =
  | 'traveller' // players, to face `event`
  | 'hire' // `PASS`, or crew to hire or improve
  | 'townAction' // for `actor`
  | 'growth' // `PASS`, or stats for `actor` to raise
  | 'patient' // `PASS`, or players with a condition
  | 'scene' // for `actor`
  | 'raise' // indulgences of `actor`, who screws up
  | 'helped' // 'himself', or crew for `actor` to improve
  | 'lower'; // indulgences of `actor`, who has helped himself

export interface CrewMember {
  readonly name: string;
  readonly helps: TestKind;
  readonly indulgences: readonly Weakness[];
  /** His bonus dice; 0 until he is hired. */
  level: number;
  /** Whether an indulgence keeps him from this stop. */
  away: boolean;
}

export type Result = 'won' | 'drawn' | 'lost';

/** A season in progress. Nothing in it is hidden. */
export interface Road {
  readonly players: readonly Traveller[];
  readonly crew: readonly CrewMember[];
  /** The opponent at each stop, and then in the final. */
  readonly route: readonly Opponent[];
  /** The place in `route` that the team has come to, and what is due there. */
  stop: number;
  phase: 'travel' | 'town' | 'game' | 'recovery';
  /** For the coming Game Day. */
  prepared: Preparation;
  fame: number;
  money: number;
  /** Of each Game Day so far: the stops, then the final and its replays. */
  readonly results: Result[];

  /** The question being asked, whom it is about, and the place in the travel table of this stop's event. */
  asked: RoadQuestion;
  actor: number;
  event: number;

  /** Tallies over the season. */
  conditionsCleared: number;
  actionsLost: number;
  statsRaised: number;
}

export type RoadTable = Table<RoadChoice>;

const IN_WORDS: Readonly<Record<RoadQuestion, string>> = {
  traveller: 'travel',
  hire: 'hire',
  townAction: 'visit town',
  growth: 'grow',
  patient: 'treat',
  scene: 'recover',
  raise: 'indulge',
  helped: 'help',
  lower: 'cut down',
};

/** Puts a question to the manager, unless it has only one answer. */
export function ask<Option extends RoadChoice>(
  road: Road,
  table: RoadTable,
  question: RoadQuestion,
  options: readonly Option[],
): Option {
  if (options.length === 1) return options[0];
  road.asked = question;
  return table.choose(TEAM, options, IN_WORDS[question]);
}

/** The places of the items that pass a check. */
export function placesOf<T>(items: readonly T[], passes: (item: T) => boolean): number[] {
  const places: number[] = [];
  for (let place = 0; place < items.length; place++) if (passes(items[place])) places.push(place);
  return places;
}

export function collect(road: Road, { fame, money }: Takings): void {
  road.fame += fame;
  road.money += money;
}

export function winsIn({ results }: Frozen<Road>, stops: number): number {
  let wins = 0;
  for (let stop = 0; stop < Math.min(stops, results.length); stop++) wins += +(results[stop] === 'won');
  return wins;
}

/** Whether the team had the wins that it needs after some stops. */
export function qualifiedBy(road: Frozen<Road>, rules: SeasonRules, stops: number): boolean {
  return winsIn(road, Math.min(stops, rules.stops)) >= rules.winsToQualify;
}

export function tookTitle({ results }: Frozen<Road>, { stops }: SeasonRules): boolean {
  return results.includes('won', stops);
}
