import { distance } from 'fastest-levenshtein';
import type { AnyGame, Comeback, Outcome, Table } from '../api/contract.js';
import type { ShortMeasure, ShortSeatMeasure } from '../api/short-form.js';
import { RunError, SHARED_BY_COPY } from '../base/errors.js';
import { inWords } from '../base/words.js';
import type { CopyChecked } from '../engine/look-ahead.js';
import { blame, PluginError, shown } from './blame.js';
import { Snapshot } from './guard.js';
import { enter, leave, markOf } from './heartbeat.js';
import type { Bundle } from './plugin.js';

function isOutcome(value: Outcome, seats: number): boolean {
  if (typeof value !== 'object' || !Array.isArray(value?.top)) return false;
  const { top, drawn = false } = value;
  for (const key in value) if (key !== 'top' && key !== 'drawn') return false;
  for (let place = 0; place < top.length; place++) {
    const seat = top[place];
    if (!Number.isInteger(seat) || seat < 0 || seat >= seats || top.indexOf(seat) !== place) return false;
  }
  return drawn === false || (drawn === true && top.length > 1);
}

function notAnOutcome(value: unknown, seats: number): RunError {
  const last = seats === 1 ? 'the only seat is 0' : `seats run from 0 to ${seats - 1}`;
  const forms = 'nothing to play on, { top: [winners] }, or { top: [two or more], drawn: true }';
  return new RunError(`step gave ${shown(value)}, which is not an outcome; give ${forms} (${last})`);
}

/** As `asPlugin`, for a function that is called too often to make a closure each time. */
function watched<Args extends unknown[], T>(bundle: Bundle, call: (...args: Args) => T): (...args: Args) => T {
  const mark = markOf(bundle);
  return (...args) => {
    const outer = enter(mark);
    try {
      return call(...args);
    } catch (error) {
      throw blame(bundle, error);
    } finally {
      leave(outer);
    }
  };
}

/** Fills in what a measure may leave out, and checks each value that it gives. */
function watchedMeasure(bundle: Bundle, name: string, own: ShortMeasure<unknown> | ShortSeatMeasure<unknown>): object {
  const measure = typeof own === 'function' ? { of: own } : own;
  const categories = 'categories' in measure ? measure.categories : undefined;
  const read = (state: unknown, seat: number): unknown => {
    const value = measure.of(state, seat);
    if (categories ? categories.includes(value as string) : Number.isFinite(value)) return value;
    if (typeof value === 'boolean' && !categories) return +value;
    const expected = categories ? 'one of its categories' : 'a number, true or false';
    const hint = typeof value === 'string' && !categories ? '; text needs { categories: […], of }' : '';
    throw new RunError(`the measure ${name} gave ${shown(value)}, which is not ${expected}${hint}`);
  };
  return { ...measure, label: measure.label ?? inWords(name), of: watched(bundle, read) };
}

function watchedComeback(bundle: Bundle, own: Comeback<unknown>): Comeback<unknown> {
  const behind = (state: unknown, seat: number): boolean => {
    const value = own.behind(state, seat);
    if (typeof value === 'boolean') return value;
    throw new RunError(`comeback.behind gave ${shown(value)}, which is not true or false`);
  };
  return { ...own, behind: watched(bundle, behind) };
}

/** A designer's game, with every call into it watched, and every failure put down to its file. */
export function watchedGame(bundle: Bundle, game: AnyGame, seats: number): AnyGame & CopyChecked {
  const mark = markOf(bundle);
  const measures = <T>(all: object | undefined): T =>
    Object.fromEntries(Object.entries(all ?? {}).map(([name, own]) => [name, watchedMeasure(bundle, name, own)])) as T;
  const { actions, length, scoreLine, titles, seatsAlike, chart } = game;
  const checkingSpelling = actions && spellChecker(actions);
  return {
    actions,
    length,
    scoreLine,
    seatsAlike,
    chart: chart && { ...chart, place: watched(bundle, chart.place.bind(chart)) },
    copy: game.copy && watched(bundle, game.copy.bind(game)),
    key: game.key && watched(bundle, game.key.bind(game)),
    measures: measures(game.measures),
    seatMeasures: measures(game.seatMeasures),
    comeback: game.comeback && watchedComeback(bundle, game.comeback),
    titles: titles && { ...titles, holder: watched(bundle, titles.holder.bind(titles)) },
    start: watched(bundle, (sides) => {
      const state = game.start(sides);
      if (typeof state === 'object' && state !== null && !(state instanceof Promise)) return state;
      throw new RunError(`start gave ${shown(state)}, but the state must be an object, for step to change`);
    }),
    step(state, table) {
      const outer = enter(mark);
      try {
        const outcome = game.step(state, checkingSpelling === undefined ? table : checkingSpelling(table));
        if (outcome !== undefined && !isOutcome(outcome, seats)) throw notAnOutcome(outcome, seats);
        return outcome;
      } catch (error) {
        throw blame(bundle, error);
      } finally {
        leave(outer);
      }
    },
    watchOver(...states) {
      const before = new Snapshot().add(states);
      return () => {
        if (!before.intact()) throw new PluginError(`${bundle.file}: ${SHARED_BY_COPY}`);
      };
    },
  } satisfies Record<keyof AnyGame, unknown> & AnyGame & CopyChecked;
}

// An option that is not in `actions` is not counted, which may be meant. One that is nearly in them is a slip.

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
function spellChecker(actions: readonly string[]): (table: Table<unknown>) => Table<unknown> {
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
