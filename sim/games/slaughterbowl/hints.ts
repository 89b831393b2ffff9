// For `sim train`: what each play would take off the tray. Groups and runs cannot be seen from one cell.
import type { Frozen, Hints } from '../../api/index.js';
import { BLACK, WHITE, YELLOW } from './colours.js';
import { type Choice, type Day, shotStrength, strengthOf, yellowsInPlay } from './day.js';
import { diceFor, OFFENCE, testStats } from './players.js';
import type { Rules } from './rules.js';
import { COLOUR_GROUP, gatherGroup, NUMBER_GROUP, neighboursIn, newGroup, shapeSetAt, type Tray } from './tray.js';

/** Some dice: the total that a test for them must reach, and what they hold. */
interface Haul {
  readonly test: number;
  readonly black: number;
  readonly white: number;
  readonly yellows: number;
}

const group = newGroup();

function haulOf({ colours, faces }: Frozen<Tray>, cells: ArrayLike<number>, count: number): Haul {
  let [test, black, white, yellows] = [0, 0, 0, 0];
  for (let index = 0; index < count; index++) {
    const [colour, face] = [colours[cells[index]], faces[cells[index]]];
    test += face;
    if (colour === BLACK) black += face;
    else if (colour === WHITE) white += face;
    else if (colour === YELLOW) yellows++;
  }
  return { test, black, white, yellows };
}

const groupHaul = (tray: Frozen<Tray>, marks: readonly number[], cell: number): Haul =>
  haulOf(tray, group, gatherGroup(tray, marks, cell, group));

function aroundDie(tray: Frozen<Tray>, cell: number): object {
  const shapes = shapeSetAt(tray, cell);
  let hidesYellows = 0;
  for (const next of neighboursIn(tray)[cell])
    hidesYellows += +(tray.colours[next] === YELLOW && tray.openSides[next] === 0);
  return {
    die: 6 * tray.colours[cell] + tray.faces[cell],
    shapes,
    hidesYellows,
    colourGroup: shapes & COLOUR_GROUP ? groupHaul(tray, tray.colours, cell) : undefined,
    numberGroup: shapes & NUMBER_GROUP ? groupHaul(tray, tray.faces, cell) : undefined,
  };
}

/** By colour: the lowest and highest faces that are open. */
function openFaces({ open, colours, faces }: Frozen<Tray>): object {
  const [lowest, highest] = [
    [7, 7, 7, 7],
    [0, 0, 0, 0],
  ];
  for (const cell of open) {
    lowest[colours[cell]] = Math.min(lowest[colours[cell]], faces[cell]);
    highest[colours[cell]] = Math.max(highest[colours[cell]], faces[cell]);
  }
  return { lowest, highest };
}

export function hintsFor(rules: Rules): Hints<Day, Day, Choice> {
  return {
    view(day) {
      const player = day.players[day.actor];
      return {
        lead: day.points[0] - day.points[1],
        yellows: yellowsInPlay(day),
        shot: shotStrength(day, rules),
        defence: strengthOf(day, rules, WHITE),
        testDice: diceFor(player, player.highest[testStats(rules) & ~player.injured]),
        scoringDice: diceFor(player, player.highest[OFFENCE & ~player.injured]),
        short: day.roll.against - day.roll.total,
        open: openFaces(day.tray),
      };
    },
    option(day, option) {
      const { tray, asked, cell } = day;
      if (typeof option === 'object') return haulOf(tray, option, option.length);
      if (asked === 'die') return aroundDie(tray, option as number);
      if (asked === 'stat' || asked === 'injury') return day.players[day.actor].stats[option as number];
      if (asked !== 'shape' || option === 'run') return undefined;
      return option === 'die'
        ? haulOf(tray, [cell], 1)
        : groupHaul(tray, option === 'colour group' ? tray.colours : tray.faces, cell);
    },
  };
}
