import type { Rules } from '../../../sim/games/bakehouse/rules.js';
import { highest, SKILLS } from '../../../sim/games/bakehouse/skills.js';
import type { Scene } from '../../../sim/games/bakehouse/tour/tour-state.js';
import type { Offstage } from './touring.js';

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
