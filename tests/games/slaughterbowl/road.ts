import { opening } from '../../support/play.js';
import { ScriptedTable } from '../../support/scripted-table.js';
import { REGULAR } from './position.js';

export const SEASON = { game: 'slaughterbowl', mode: 'season' };

/** A team of three at some point on the road. `first` changes the first player, and the other keys the road. */
export async function roadAt(phase, { team = REGULAR, set = [], first = {}, ...changes } = {}) {
  const { game, state: road } = await opening({ ...SEASON, entrants: [team], set: ['teamSize=3', ...set] });
  Object.assign(road, { phase }, changes);
  Object.assign(road.players[0], first);
  const days = [];
  return {
    game,
    road,
    player: road.players[0],
    crew: Object.fromEntries(road.crew.map((member) => [member.name, member])),
    /** Each Game Day so far, as it was at the kick-off. */
    days,
    /** Plays one step, which must use up the script. A Game Day takes from it a function that gives its outcome. */
    step(...script) {
      const table = new ScriptedTable(script.filter((entry) => typeof entry !== 'function'));
      table.play = ({ state }) => {
        days.push(structuredClone(state));
        return script.at(-1)(state);
      };
      const outcome = game.step(road, table);
      table.assertExhausted();
      return outcome;
    },
  };
}
