import { moodOf } from '../measures.js';
import type { Rules } from '../rules.js';
import type { Skill } from '../skills.js';
import { listOf } from '../small-sets.js';
import * as tell from './commentary.js';
import { askAll, type Performer, type Tour, type TourTable } from './tour-state.js';

/** Everyone gains skill points, and more after a bonus audience. A point that no skill has room for is lost. */
export function grow(rules: Rules, tour: Tour, table: TourTable, audience: number): void {
  const { skillPoints, bonusSkillPoints } = rules.tour;
  const points = skillPoints + (moodOf(rules, audience) === 'bonus' ? bonusSkillPoints : 0);
  for (let point = 0; point < points; point++) {
    const picks = askAll(tour, table, 'growth', (performer) => belowCap(rules, performer));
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
