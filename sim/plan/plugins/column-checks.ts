import { COMEBACK } from '../../engine/comeback.js';
import type { AnyGame } from '../../engine/contract.js';
import { actionColumn } from '../description.js';
import { advice } from '../suggest.js';
import type { KeyPath } from '../trees.js';
import { refuse } from './checks.js';

/** The columns that every run has, in its files and in the SQL tables `games` and `seats`. */
const GAME_COLUMNS = ['run', 'game', 'top', 'outcome', 'winner', 'winner_seat'];
const SEAT_COLUMNS = ['run', 'game', 'seat', 'entrant', 'opponent', 'result', 'score'];

type Named = readonly [path: KeyPath, column: string];

/** Refuses measures and actions whose columns would be mistaken for others. */
export function checkColumns(game: AnyGame, path: KeyPath): void {
  const { measures = {}, actions = [] } = game;
  const named = (part: 'measures' | 'seatMeasures'): Named[] =>
    Object.keys(game[part] ?? {}).map((name) => [[...path, part, name], name]);
  const counted = actions.map((action, place): Named => [[...path, 'actions', place], actionColumn(action)]);
  refuseClashes(named('measures'), game.comeback ? [...GAME_COLUMNS, COMEBACK.name] : GAME_COLUMNS);
  refuseClashes([...counted, ...named('seatMeasures')], SEAT_COLUMNS);

  const numbers = Object.keys(measures).filter((name) => !('categories' in measures[name]));
  for (const part of ['length', 'scoreLine'] as const) {
    const stray = [game[part] ?? []].flat().find((name) => !numbers.includes(name));
    if (stray !== undefined) {
      refuse([...path, part], `names "${stray}", which is not a number among the measures${advice(stray, numbers)}`);
    }
  }
}

function refuseClashes(columns: readonly Named[], reserved: readonly string[]): void {
  const taken = [...reserved];
  for (const [path, column] of columns) {
    if (/_\d+$/.test(column)) refuse(path, "ends in _ and a number, as a seat's columns do; rename it");
    // SQL does not tell names apart by letter case.
    const clash = taken.find((other) => other.toLowerCase() === column.toLowerCase());
    if (clash !== undefined) refuse(path, `clashes with the result column "${clash}"; rename it`);
    taken.push(column);
  }
}
