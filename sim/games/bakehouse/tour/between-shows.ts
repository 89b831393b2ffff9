// Growth, and the scenes that prepare a baker for the next show.
import type { Asked, Frozen } from '../../../api/index.js';
import { moodOf } from '../judging.js';
import { skillName } from '../option-names.js';
import type { Rules } from '../rules.js';
import { highest, listOf, type Skill } from '../skills.js';
import * as tell from './commentary.js';
import type { Performer, Scene, Tour, TourAction, TourTable } from './tour-state.js';
import { askAll, COMPANY_SIZE, SCENES, unprepared } from './tour-state.js';

/** Everyone gains skill points, and more after a bonus audience. A point that no skill has room for is lost. */
export function grow(rules: Rules, tour: Tour, table: TourTable, audience: number): void {
  const { skillPoints, bonusSkillPoints } = rules.tour;
  const points = skillPoints + (moodOf(rules, audience) === 'bonus' ? bonusSkillPoints : 0);
  for (let point = 0; point < points; point++) {
    const picks = askAll(tour, table, 'growth', (performer) => belowCap(rules, performer), 'grow');
    for (const performer of tour.company) {
      const skill = picks[performer.seat];
      if (skill === undefined) continue;
      performer.levels[skill]++;
      performer.skills[skill]++;
      table.say?.(tell.growth(performer, skill));
    }
  }
}

function belowCap({ skillCap }: Rules, { levels }: Performer): readonly Skill[] {
  let skills = 0;
  for (let skill = 0; skill < levels.length; skill++) if (levels[skill] < skillCap) skills |= 1 << skill;
  return listOf(skills);
}

/** The scenes that help with the baking, by stage. */
export const BAKING_SCENES: readonly Scene[] = ['ingredients', 'recipe', 'decoration'];

const EVERYONE = 2 ** COMPANY_SIZE - 1;

export const isTested = (scene: Scene): boolean =>
  scene !== 'sparring' && scene !== 'therapy' && scene !== 'merchandising';

/** What he adds to the die in a scene's test. */
export const bestLevel = ({ skills }: Frozen<Performer>): number => skills[highest(skills)];

/** The last show's bonuses lapse. Then everyone picks a scene, those are played, and they pick again. */
export function playScenes(rules: Rules, tour: Tour, table: TourTable): void {
  tour.audience = rules.audienceStart;
  tour.merchandised = false;
  for (const performer of tour.company) performer.preparation = unprepared();
  for (let turn = 0; turn < rules.tour.scenesEach; turn++) {
    const picks = askAll(tour, table, 'scene', scenesOpenTo, 'prepare') as Scene[];
    for (const performer of tour.company) playScene(rules, tour, table, performer, picks[performer.seat]);
  }
}

function scenesOpenTo({ preparation, injuries }: Performer): Scene[] {
  return SCENES.filter((scene) => !preparation.scenes.includes(scene) && (scene !== 'therapy' || injuries.length > 0));
}

function playScene(rules: Rules, tour: Tour, table: TourTable, performer: Performer, scene: Scene): void {
  const { preparation } = performer;
  preparation.scenes.push(scene);
  if (isTested(scene)) {
    const check = table.roll(rules.dieSides) + bestLevel(performer);
    table.say?.(tell.test(performer, scene, check, rules.sceneDifficulty));
    if (check < rules.sceneDifficulty) return;
  }
  switch (scene) {
    case 'ingredients':
    case 'recipe':
    case 'decoration':
      preparation.baking[BAKING_SCENES.indexOf(scene)] += rules.scenes[scene];
      break;
    case 'sparring':
      spar(rules, tour, table, performer);
      break;
    case 'fans':
      preparation.fans += rules.scenes.fans;
      break;
    case 'socialising':
      preparation.hp += rules.scenes.socialising;
      break;
    case 'therapy':
      treat(rules, tour, table, performer);
      break;
    case 'merchandising':
      merchandise(rules, tour, table, performer);
      break;
    case 'kayfabe':
      tour.audience += rules.scenes.kayfabe;
      break;
  }
}

function spar({ scenes }: Rules, tour: Tour, table: TourTable, performer: Performer): void {
  tour.asking = 'rival';
  const rival = tour.company[table.choose(performer.seat, listOf(EVERYONE & ~(1 << performer.seat)), 'spar')];
  learn(performer, rival, scenes.sparring.own);
  learn(rival, performer, scenes.sparring.rival);
  table.say?.(tell.sparring(performer, rival));
}

function learn({ preparation }: Performer, rival: Performer, bonus: number): void {
  preparation.sparring ??= new Array<number>(COMPANY_SIZE).fill(0);
  preparation.sparring[rival.seat] += bonus;
}

function treat(rules: Rules, tour: Tour, table: TourTable, performer: Performer): void {
  const { seat, skills, injuries } = performer;
  tour.asking = 'therapy';
  for (let treated = 0; treated < rules.scenes.therapy && injuries.length > 0; treated++) {
    const skill = table.choose(seat, listOf(injuries.reduce((set, injured) => set | (1 << injured), 0)), 'heal');
    injuries.splice(injuries.indexOf(skill), 1);
    skills[skill] += rules.injury;
    table.say?.(tell.therapy(performer, skill));
  }
}

function merchandise(rules: Rules, tour: Tour, table: TourTable, performer: Performer): void {
  const sells = rules.merchandisingStacks || !tour.merchandised;
  if (sells) tour.audience += rules.scenes.merchandising;
  tour.merchandised = true;
  table.say?.(tell.merchandising(performer, sells));
}

/** What the options between shows are called. */
export function tourOptionName(option: TourAction, { state: { asking, company }, seat }: Asked<Tour>): string {
  if (typeof option === 'string') return option;
  if (asking !== 'rival') return `${asking === 'growth' ? 'raise' : 'heal'} ${skillName(option)}`;
  const trails = company.some((other) => other.seat !== seat && other.wins.length > company[option].wins.length);
  return trails ? 'spar with a trailing rival' : 'spar with the leader';
}
