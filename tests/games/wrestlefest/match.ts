import { opening } from '../../support/play.js';
import { continueScript } from '../../support/scripted-table.js';

/** A wrestler from his Speed, Strength and Stamina: `build(301)`. */
export const build = (stats) => {
  const [speed, strength, stamina] = String(stats).padStart(3, '0');
  return `speed=${speed},strength=${strength},stamina=${stamina}`;
};

/** A match that plays scripts written as in the rules: `1,4, aerial,4,2`. A royale's aim is `ropes>2`. */
export async function match(mode, entrants, ...set) {
  const { game, state } = await opening({ game: 'wrestlefest', mode, entrants, set });
  const entry = (word) => {
    const [move, target] = word.split('>');
    return target === undefined ? (/^\d$/.test(word) ? Number(word) : word) : { move, target: Number(target) };
  };
  return { state, play: (script) => continueScript(game, state, script.split(/[\s,]+/).map(entry)) };
}
