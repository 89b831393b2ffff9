// An option that is not in `actions` is not counted, which may be meant. One that is nearly in them is a slip.
import { distance } from 'fastest-levenshtein';
import type { Table } from '../../engine/contract.js';
import { RunError } from '../../engine/errors.js';

/** Looking at the options of every step would slow the game. */
const STEPS_CHECKED_AT_FIRST = 2000;
const GAP_BETWEEN_CHECKS = 1009;
const SHORTEST_WORD = 3;

/** Whether two words differ only in case, by one letter or by two swapped. `take1` and `take2` are a series. */
function looksLike(action: string, option: string): boolean {
  const [one, other] = [action.toLowerCase(), option.toLowerCase()];
  if (one === other) return true;
  if (Math.min(one.length, other.length) < SHORTEST_WORD) return false;
  if (one.replace(/\d/g, '') === other.replace(/\d/g, '')) return false;
  const gap = distance(one, other);
  return gap === 1 || (gap === 2 && [...one].sort().join() === [...other].sort().join());
}

/** Gives the table for each step: now and then, one that refuses an option which `actions` seems to misspell. */
export function spellChecker(actions: readonly string[]): (table: Table<unknown>) => Table<unknown> {
  const check = (options: readonly unknown[]): void => {
    for (const option of options) {
      if (typeof option !== 'string' || actions.includes(option)) continue;
      const slip = actions.find((action) => !options.includes(action) && looksLike(action, option));
      if (slip === undefined) continue;
      throw new RunError(
        `actions lists "${slip}", but the option is "${option}", which would not be counted; spell them alike, or list both`,
      );
    }
  };
  const checking = (table: Table<unknown>): Table<unknown> => ({
    roll: (sides) => table.roll(sides),
    sum: (count, sides) => table.sum(count, sides),
    atLeast: (count, sides, target) => table.atLeast(count, sides, target),
    play: (inner) => table.play(inner),
    say: table.say?.bind(table),
    choose(seat, options) {
      check(options);
      return table.choose(seat, options);
    },
    chooseTogether(lists) {
      lists.forEach(check);
      return table.chooseTogether(lists);
    },
  });
  let sinceCheck = -STEPS_CHECKED_AT_FIRST;
  return (table) => {
    if (++sinceCheck === GAP_BETWEEN_CHECKS) sinceCheck = 0;
    return sinceCheck > 0 ? table : checking(table);
  };
}
