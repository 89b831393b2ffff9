import type { Seat, Table } from '../../api/index.js';
import { type Competitor, levelsOf, type Quirk, type Rulebook } from './rules.js';
import { SKILLS, type Skill, type SmallSet } from './skills.js';

export type Verb = 'bake' | 'attack' | 'revive';
export type Aim = 'damage' | 'drama';
/** How a check is made: as it is, as a signature move, or with the heel's trick. */
export type Flourish = 'plain' | 'signature' | 'trick';
export type Action = Verb | Aim | Flourish | 'fightOn' | 'stop' | number;

/** Each question, and what answers it. One that has a single answer is not asked, but for `pick`. */
export interface Answers {
  pick: Verb;
  /** The `id` of the opponent to attack, or of the team-mate to revive. */
  target: number;
  bakingSkill: Skill;
  bakingFlourish: Flourish;
  complexity: number;
  aim: Aim;
  fightingSkill: Skill;
  fightingFlourish: Flourish;
  /** The `id` of the loser who takes the damage. */
  victim: number;
  /** The skill that `Show.victim` has injured. */
  injury: Skill;
  fightOn: 'fightOn' | 'stop';
}

export type Question = keyof Answers;
export type Kitchen = Table<Action>;

export const NOBODY = -1;

/** A competitor in a show. */
export interface Baker {
  readonly name: string;
  /** His place in `Show.bakers`, which runs side by side. */
  readonly id: number;
  readonly seat: Seat;
  /** His place in his team. */
  readonly position: number;
  readonly quirk: Quirk;
  readonly signature: Skill;
  /** After quirk and injuries. */
  skills: number[];
  injuries: Skill[];
  /** Modifiers to his baking checks, by stage: his quirk's, and on a tour what he has prepared. */
  readonly baking: number[];
  /** On a tour: how much larger his fans make each change to the audience. */
  fans: number;
  /** On a tour: what sparring has given him for one check against each other baker, by `id`. */
  sparring: number[] | undefined;
  maxHp: number;
  hp: number;
  bp: number;
  tricksLeft: number;
  /** What his tricks so far take off every check. */
  penalty: number;
  conscious: boolean;
  /** The value of `Show.rounds` when he was last knocked out. */
  fellAt: number;
  /** What he may still bake with in this stage. */
  unusedSkills: SmallSet;
  /** The `id` of whom he picked to attack or revive. Until all have picked, it is still the last round's. */
  target: number;
  /** Whether he has yet to do what he picked, and still can. */
  due: boolean;
  /** Whether a dramatic effect has cost him his signature move for this fight. */
  rattled: boolean;
  /** The most that he can add to his die in a fight, without a signature move and with one: see `sizeUp`. */
  might: number;
  topMight: number;
  /** His latest check, as declared and then rolled. */
  skill: Skill;
  flourish: Flourish;
  modifier: number;
  check: number;
}

export interface Team {
  readonly name: string;
  readonly seat: Seat;
  readonly members: readonly Baker[];
  readonly ids: SmallSet;
  /** These are for the bake under way. */
  readonly stagePoints: [mixing: number, cooking: number, presentation: number];
  interruptions: number;
  interruptedNow: boolean;
  exchangesWon: number;
  /** These are for its latest fight: exchanges won, and its total in the last. */
  wins: number;
  total: number;
  /** These add up the bakes that have been judged: one, except in a gauntlet. */
  bakes: number;
  eyes: number;
  killer: number;
}

export interface Fight {
  /** Those still conscious in it, in seat order, and their teams. */
  fighters: readonly Baker[];
  sides: readonly Team[];
  /** Who has the initiative, and what he is going for. */
  holder: Baker;
  aim: Aim;
  exchanges: number;
}

export interface Show {
  readonly bakers: readonly Baker[];
  /** By seat. */
  readonly teams: readonly Team[];
  readonly teamSize: number;
  /** The sides in the bake under way. In a gauntlet the holder is first, and there are none until the draw. */
  onStage: readonly Team[];
  /** Their members, side by side. */
  cast: readonly Baker[];
  /** The gauntlet's challengers still to come. */
  waiting: Seat[];
  /** The stage, and the round within it, from 0. */
  stage: number;
  round: number;
  fight: Fight | undefined;
  audience: number;
  /** What is being asked, of the member at `position` in the team of the seat that is asked. */
  asking: Question;
  position: number;
  /** The `id` of whoever is being injured. */
  victim: number;
  /** The seat that was last on points, alone, after the mixing of the latest bake. */
  lastAfterMixing: Seat;
  /** Counts for the whole show. */
  rounds: number;
  exchanges: number;
  knockOuts: number;
}

export const quirkOf = (rules: Rulebook, { quirk }: Competitor): Quirk => rules.quirkNamed.get(quirk) as Quirk;

/** By skill, after his quirk. */
export function skillsOf(competitor: Competitor, quirk: Quirk): number[] {
  const skills = levelsOf(competitor);
  for (let skill = 0; skill < skills.length; skill++) skills[skill] += quirk.skills[skill];
  return skills;
}

export function enterShow(rules: Rulebook, competitor: Competitor, id: number, seat: Seat, position: number): Baker {
  const quirk = quirkOf(rules, competitor);
  return {
    name: competitor.name,
    id,
    seat,
    position,
    quirk,
    signature: SKILLS.indexOf(competitor.signature),
    skills: skillsOf(competitor, quirk),
    injuries: [],
    baking: [quirk.baking[0], quirk.baking[1], quirk.baking[2]],
    fans: 0,
    sparring: undefined,
    maxHp: rules.hp,
    hp: rules.hp,
    bp: rules.bakingPoints,
    tricksLeft: quirk.trick.uses,
    penalty: 0,
    conscious: true,
    fellAt: -1,
    unusedSkills: 0,
    target: NOBODY,
    due: false,
    rattled: false,
    might: 0,
    topMight: 0,
    skill: 0,
    flourish: 'plain',
    modifier: 0,
    check: 0,
  };
}

export function newTeam(name: string, seat: Seat, members: readonly Baker[]): Team {
  return {
    name,
    seat,
    members,
    ids: ((1 << members.length) - 1) << members[0].id,
    stagePoints: [0, 0, 0],
    interruptions: 0,
    interruptedNow: false,
    exchangesWon: 0,
    wins: 0,
    total: 0,
    bakes: 0,
    eyes: 0,
    killer: 0,
  };
}

/** Puts a question to a baker in the open, unless it has only one answer. `inWords` is how reports put it. */
export function ask<Asked extends Question>(
  show: Show,
  table: Kitchen,
  baker: Baker,
  question: Asked,
  options: readonly Answers[Asked][],
  inWords: string,
): Answers[Asked] {
  if (options.length === 1) return options[0];
  show.asking = question;
  show.position = baker.position;
  return table.choose(baker.seat, options, inWords);
}
