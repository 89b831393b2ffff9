// Strategies for the tour, which add to one for the shows a way to decide between them.
import { bestOf, type Frozen, type Mind, range, type Strategy, type StrategyDefinition } from '../../sim/api/index.js';
import { JUDGES_OF_STAGE } from '../../sim/games/bakehouse/judging.js';
import { type Rulebook, type Rules, rulebookOf } from '../../sim/games/bakehouse/rules.js';
import { showModes } from '../../sim/games/bakehouse/show.js';
import { has, highest, listOf, SKILLS, type Skill, type SmallSet, STAMINA } from '../../sim/games/bakehouse/skills.js';
import { BAKING_SCENES, bestLevel, isTested } from '../../sim/games/bakehouse/tour/between-shows.js';
import type { Performer, Scene, Tour, TourAction } from '../../sim/games/bakehouse/tour/tour-state.js';
import { COMPANY_SIZE } from '../../sim/games/bakehouse/tour/tour-state.js';
import type { BakehouseStrategy } from './habits.js';

type Offstage = (rules: Rules) => Strategy<Tour, TourAction>;

/** A strategy for the tour: one that plays the shows, and one that decides everything between them. */
export function touring(
  onstage: BakehouseStrategy,
  offstage: Offstage,
  between: string,
): StrategyDefinition<Rules, Tour, TourAction> {
  return {
    description: `${onstage.description} Between shows, ${between}.`,
    create: (context) => {
      const { rules } = context;
      const chooser = offstage(rules);
      const within = rules.tour.shows.map((mode) => [
        mode,
        onstage.create({ ...context, mode, game: showModes[mode].create(rules), parameters: {} }),
      ]);
      return { choose: (tour, options, me) => chooser.choose(tour, options, me), within: Object.fromEntries(within) };
    },
  };
}

/** Takes the first of its favourite scenes that is open, and raises or heals its highest skill for one use. */
function routine(favourites: readonly Scene[], use: keyof Rules['skillsFor']): Offstage {
  return ({ skillsFor }) => ({
    choose: ({ asking, company }, options, { seat }) => {
      if (asking === 'scene') return favourites.find((scene) => options.includes(scene)) ?? options[0];
      if (asking === 'rival') return options.find((rival) => (rival as number) > seat) ?? options[0];
      const skills = options as readonly number[];
      const useful = skills.filter((skill) => skillsFor[use].includes(SKILLS[skill]));
      return highest(company[seat].skills, useful.length > 0 ? useful : skills);
    },
  });
}

export const bakersRoutine = routine(['therapy', 'ingredients', 'recipe', 'decoration'], 'mixing');
export const brawlersRoutine = routine(['therapy', 'sparring', 'socialising'], 'fighting');
export const starsRoutine = routine(['merchandising', 'therapy', 'fans', 'kayfabe'], 'fighting');

type View = Frozen<Tour>;
type Client = Frozen<Performer>;

/** A point of might against a rival of his own class. */
const MIGHT = 20;
/** The gap in might at which a point more or less no longer matters. */
const OUTCLASSED = 16;
/** A point of Stamina, and one HP. */
const STAYING_POWER = 0.3;
const HP = 0.1;
/** The share of a show's exchanges with one rival that a sparring bonus lasts for. */
const ONE_EXCHANGE = 0.25;
/** A point of audience. A bonus rewards his rivals too, so this only beats doing nothing. */
const APPLAUSE = 0.001;

const EVERY_SEAT = range(COMPANY_SIZE);
const STEPS_TO_RIVALS = EVERY_SEAT.slice(1);

/** Decides between shows by rules of thumb. Worth is in points on baking checks in a show, once for each judge. */
export class Coach implements Strategy<Tour, TourAction> {
  private readonly rules: Rulebook;

  constructor(rules: Rules) {
    this.rules = rulebookOf(rules);
  }

  choose(tour: View, options: readonly TourAction[], { seat }: Mind): TourAction {
    const client = tour.company[seat];
    const numbers = options as readonly number[];
    switch (tour.asking) {
      case 'growth':
        return bestOf(numbers, (skill) => this.gainFrom(tour, client, skill, 1));
      case 'therapy':
        return bestOf(numbers, (skill) => this.gainFrom(tour, client, skill, this.rules.injury));
      case 'rival':
        return this.closestRival(tour, client, numbers).seat;
      case 'scene': {
        const chance = this.chanceOfPassing(client);
        return bestOf(
          options as readonly Scene[],
          (scene) => (isTested(scene) ? chance : 1) * this.gift(tour, client, scene),
        );
      }
    }
  }

  private chanceOfPassing(client: Client): number {
    const { dieSides, sceneDifficulty } = this.rules;
    return Math.max(0, Math.min(1, (dieSides + 1 + bestLevel(client) - sceneDifficulty) / dieSides));
  }

  /** What a scene is worth if it comes off. */
  private gift(tour: View, client: Client, scene: Scene): number {
    const { scenes, roundsPerStage, injury } = this.rules;
    switch (scene) {
      case 'ingredients':
      case 'recipe':
      case 'decoration':
        return scenes[scene] * roundsPerStage * JUDGES_OF_STAGE[BAKING_SCENES.indexOf(scene)];
      case 'sparring': {
        const edge = (scenes.sparring.own - scenes.sparring.rival) * ONE_EXCHANGE;
        const closeness = this.closeness(this.mightOf(client), this.closestRival(tour, client, EVERY_SEAT));
        return (edge * MIGHT * closeness) / (tour.company.length - 1);
      }
      case 'socialising':
        return scenes.socialising * HP;
      case 'therapy': {
        let most = 0;
        for (const skill of client.injuries) most = Math.max(most, this.gainFrom(tour, client, skill, injury));
        // Unlike the other scenes, it lasts.
        return most * scenes.therapy * (this.rules.tour.shows.length - tour.audiences.length);
      }
      case 'merchandising':
        return tour.merchandised && !this.rules.merchandisingStacks ? 0 : scenes.merchandising * APPLAUSE;
      case 'fans':
      case 'kayfabe':
        return scenes[scene] * APPLAUSE;
    }
  }

  /** What it is worth to have so many more points of a skill. */
  private gainFrom(tour: View, client: Client, skill: Skill, points: number): number {
    const { rules } = this;
    const { skills } = client;
    const level = skills[skill] + points;
    const betters = skillsFrom(skills, level);
    let worth = skill === STAMINA ? STAYING_POWER : 0;
    for (let stage = 0; stage < JUDGES_OF_STAGE.length; stage++) {
      const allowed = rules.bakingSkills[stage];
      if (has(allowed, skill) && listOf(allowed & betters).length < rules.roundsPerStage)
        worth += JUDGES_OF_STAGE[stage];
    }
    if (has(rules.fightingSkills, skill) && (rules.fightingSkills & betters) === 0) {
      const might = level * this.multiplier(client, skill);
      for (const rival of tour.company)
        if (rival !== client) worth += (MIGHT * this.closeness(might, rival)) / (tour.company.length - 1);
    }
    return worth * points * this.multiplier(client, skill);
  }

  private multiplier({ signature }: Client, skill: Skill): number {
    return skill === signature ? this.rules.signatureMultiplier : 1;
  }

  private mightOf(client: Client): number {
    const skill = highest(client.skills, listOf(this.rules.fightingSkills));
    return client.skills[skill] * this.multiplier(client, skill);
  }

  /** From 1 for an even fight, down to 0 for a foregone one. */
  private closeness(might: number, rival: Client): number {
    return Math.max(0, 1 - Math.abs(might - this.mightOf(rival)) / OUTCLASSED);
  }

  /** Ties go to the next round the table, so that no seat is picked on. */
  private closestRival({ company }: View, client: Client, seats: readonly number[]): Client {
    const might = this.mightOf(client);
    const along = (step: number): Client => company[(client.seat + step) % COMPANY_SIZE];
    return along(
      bestOf(STEPS_TO_RIVALS, (step) => (seats.includes(along(step).seat) ? this.closeness(might, along(step)) : -1)),
    );
  }
}

/** The skills at that level or above it. */
function skillsFrom(levels: readonly number[], level: number): SmallSet {
  let skills = 0;
  for (let skill = 0; skill < levels.length; skill++) if (levels[skill] >= level) skills |= 1 << skill;
  return skills;
}
