import { EMPTY } from '../../../sim/games/slaughterbowl/colours.js';
import { layTray } from '../../../sim/games/slaughterbowl/tray.js';
import { opening } from '../../support/play.js';
import { continueScript, ScriptedTable } from '../../support/scripted-table.js';

export const REGULAR = 'arm=2,leg=3,brain=3,body=2,smile=1';

/** Black 16, White 17 and Red 13. Cells are numbered in reading order, so 5, 6, 9 and 10 are closed in. */
export const FULL_TRAY = `B1 B2 W3 Y4
                          B3 R6 W4 W5
                          R2 Y1 B6 W5
                          Y2 R1 R4 B4`;

export function trayOf(picture) {
  const cells = picture.trim().split(/\s+/);
  return layTray(
    Math.sqrt(cells.length),
    cells.map((cell) => (cell === '.' ? EMPTY : 'BWYR'.indexOf(cell[0]))),
    cells.map((cell) => (cell === '.' ? EMPTY : Number(cell[1]))),
  );
}

/**
 * The first round of a game on a given tray, with no morale unless `set` gives some. `first` changes the first player,
 * and the other keys the day. Scripts leave out any choice that has only one option.
 */
export async function position({ tray = FULL_TRAY, team = REGULAR, set = [], first = {}, ...changes } = {}) {
  const request = { game: 'slaughterbowl', entrants: [team], against: ['village'], set: ['morale=0', ...set] };
  const { game, state: day } = await opening(request);
  Object.assign(day, { tray: trayOf(tray), half: 1, round: 1, rounds: 1, morale: day.startingMorale }, changes);
  Object.assign(day.players[0], first);
  return {
    game,
    day,
    player: day.players[0],
    play: (...script) => continueScript(game, day, script),
    die: (cell) => (day.tray.colours[cell] === EMPTY ? '.' : 'BWYR'[day.tray.colours[cell]] + day.tray.faces[cell]),
    /** The options of the question that comes after a script, leaving the position as it is. */
    optionsAfter(...script) {
      const table = new ScriptedTable(script);
      const answer = table.choose.bind(table);
      let offered: unknown;
      table.choose = (seat, options) => {
        if (table.exhausted) offered = options;
        return answer(seat, options);
      };
      try {
        game.step(structuredClone(day), table);
      } catch (error) {
        if (offered === undefined) throw error;
      }
      return offered;
    },
  };
}

export const GM_TURN = { turn: 4 };
