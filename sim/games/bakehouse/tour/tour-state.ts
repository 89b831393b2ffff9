import type { Seat, Table } from '../../../api/index.js';
import { type Competitor, levelsOf, type Rulebook } from '../rules.js';
import { quirkOf, skillsOf } from '../show-state.js';
import { SKILLS, type Skill } from '../skills.js';

export const COMPANY_SIZE = 6;

export const SCENES = [
  'ingredients',
  'recipe',
  'decoration',
  'sparring',
  'fans',
  'socialising',
  'therapy',
  'merchandising',
  'kayfabe',
] as const;

export type Scene = (typeof SCENES)[number];
export type TourAction = Scene | number;
export type TourTable = Table<TourAction>;

/** Each question between shows, and what answers it. */
interface TourAnswers {
  /** The skill that gains a point. */
  growth: Skill;
  scene: Scene;
  /** The seat of a sparring partner. */
  rival: Seat;
  /** The skill that has an injury removed. */
  therapy: Skill;
}

/** What his scenes have given him for the next show. */
interface Preparation {
  /** Those that he has picked since the last show, whether or not they came off. */
  readonly scenes: Scene[];
  /** By stage. */
  readonly baking: number[];
  /** By the rival's seat. */
  sparring: number[] | undefined;
  fans: number;
  hp: number;
}

/** A competitor on tour. */
export interface Performer {
  readonly name: string;
  readonly seat: Seat;
  readonly competitor: Competitor;
  readonly signature: Skill;
  /** By skill: as built and since grown, which is what the cap limits. */
  readonly levels: number[];
  /** After quirk and injuries. */
  skills: number[];
  injuries: Skill[];
  preparation: Preparation;
  /** The numbers of the shows that he has won, from 0. */
  readonly wins: number[];
  /** The judges' points of his sides, and the bakes that earned them. */
  points: number;
  bakes: number;
}

export interface Tour {
  /** By seat. */
  readonly company: readonly Performer[];
  /** The final audience of each show so far. */
  readonly audiences: number[];
  /** Who led alone after each show so far, if anyone did. */
  readonly leaders: (Seat | undefined)[];
  betweenShows: boolean;
  /** The audience for the next bake. */
  audience: number;
  /** Whether merchandising has already raised the next show's. */
  merchandised: boolean;
  asking: keyof TourAnswers;
}

export function unprepared(): Preparation {
  return { scenes: [], baking: [0, 0, 0], sparring: undefined, fans: 0, hp: 0 };
}

export function joinTour(rules: Rulebook, competitor: Competitor, seat: Seat): Performer {
  return {
    name: competitor.name,
    seat,
    competitor,
    signature: SKILLS.indexOf(competitor.signature),
    levels: levelsOf(competitor),
    skills: skillsOf(competitor, quirkOf(rules, competitor)),
    injuries: [],
    preparation: unprepared(),
    wins: [],
    points: 0,
    bakes: 0,
  };
}

export function seatsOf(performers: readonly Performer[]): Seat[] {
  const seats: Seat[] = [];
  for (const { seat } of performers) seats.push(seat);
  return seats;
}

/** Puts a question to everyone who has options. They answer unseen, so that no seat gains by going last. */
export function askAll<Asked extends keyof TourAnswers>(
  tour: Tour,
  table: TourTable,
  question: Asked,
  optionsOf: (performer: Performer) => readonly TourAnswers[Asked][],
  inWords: string,
): (TourAnswers[Asked] | undefined)[] {
  tour.asking = question;
  const options = new Array<readonly TourAnswers[Asked][]>(COMPANY_SIZE);
  for (const performer of tour.company) options[performer.seat] = optionsOf(performer);
  return table.chooseTogether(options, inWords);
}

/** Positive if the first is ahead: by shows won, then by points per bake, cross-multiplied to keep ties exact. */
export function aheadBy(one: Performer, other: Performer): number {
  return one.wins.length - other.wins.length || one.points * other.bakes - other.points * one.bakes;
}

/** More than one only if they are level on both counts. */
export function leadersOf(company: readonly Performer[]): Performer[] {
  const best = company.reduce((leader, performer) => (aheadBy(performer, leader) > 0 ? performer : leader));
  return company.filter((performer) => aheadBy(performer, best) === 0);
}
