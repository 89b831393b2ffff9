// A designer's game, with what it gives checked in every game, and with each call into it watched in a guarded one.
import type { AnyGame, Clock, Comeback, Outcome } from '../api/contract.js';
import type { ShortMeasure, ShortSeatMeasure, ShortSeatSeries } from '../api/short-form.js';
import { RunError, SHARED_BY_COPY } from '../base/errors.js';
import { LIMITS } from '../base/limits.js';
import { withCommas } from '../base/numbers.js';
import { inWords } from '../base/words.js';
import type { CopyChecked } from '../engine/look-ahead.js';
import { redealOfPiles, viewOfPiles } from '../engine/piles.js';
import { PluginError, shown, watched } from './blame.js';
import type { Guarded } from './guard.js';
import type { Bundle } from './plugin.js';
import { type SecretsChecked, secretsCheck } from './secrets-check.js';
import { Snapshot } from './snapshot.js';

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

/** Fills in what a measure may leave out, and checks each value that it gives. */
function checkedMeasure(name: string, own: ShortMeasure<unknown> | ShortSeatMeasure<unknown>, role?: string): object {
  const measure = typeof own === 'function' ? { of: own } : own;
  const categories = 'categories' in measure ? measure.categories : undefined;
  const of = (state: unknown, seat: number): unknown => {
    const value = measure.of(state, seat);
    if (categories ? categories.includes(value as string) : Number.isFinite(value)) return value;
    if (typeof value === 'boolean' && !categories) return +value;
    if ((value === undefined || value === null) && !categories) {
      if (role === undefined && !('flag' in measure)) return undefined;
      throw new RunError(`the measure ${name} gave ${value}, but ${role ?? 'a flag'} needs a value in every game`);
    }
    const expected = categories ? 'one of its categories' : 'a number, true or false';
    const hint = typeof value === 'string' && !categories ? '; text needs { categories: […], of }' : '';
    throw new RunError(`the measure ${name} gave ${shown(value)}, which is not ${expected}${hint}`);
  };
  return { ...measure, label: measure.label ?? inWords(name), of };
}

function checkedSeries(name: string, own: ShortSeatSeries<unknown>): object {
  const series = typeof own === 'function' ? { of: own } : own;
  const of = (state: unknown, seat: number): unknown => {
    const value = series.of(state, seat);
    if (value === undefined || value === null || Number.isFinite(value)) return value;
    if (typeof value === 'boolean') return +value;
    throw new RunError(
      `the series ${name} gave ${shown(value)}, which is not a number; give nothing where it has none`,
    );
  };
  return { ...series, label: series.label ?? inWords(name), of };
}

function checkedClock({ noun, of }: Clock<unknown>): Clock<unknown> {
  if (of === undefined) return { noun };
  const checked = (state: unknown): number => {
    const value = of(state);
    if (Number.isInteger(value) && Math.abs(value) <= LIMITS.clock) return value;
    throw new RunError(`clock.of gave ${shown(value)}, which is not a whole number up to ${withCommas(LIMITS.clock)}`);
  };
  return { noun, of: checked };
}

function checkedComeback(own: Comeback<unknown>): Comeback<unknown> {
  const behind = (state: unknown, seat: number): boolean => {
    const value = own.behind(state, seat);
    if (value === true || value === false) return value;
    throw new RunError(`comeback.behind gave ${shown(value)}, which is not true or false`);
  };
  return { ...own, behind };
}

function mapValues<From, To>(
  all: Readonly<Record<string, From>> = {},
  change: (name: string, own: From) => object,
): To {
  return Object.fromEntries(Object.entries(all).map(([name, own]) => [name, change(name, own)])) as To;
}

/** With the rules given, and whether written by hand or made from piles. */
function secretsOf(
  game: AnyGame,
  rules: unknown,
): { [Key in 'view' | 'redeal' | 'piles']-?: AnyGame[Key] | undefined } {
  const { piles } = game;
  if (piles !== undefined) return { piles, view: viewOfPiles(piles), redeal: redealOfPiles(piles) };
  const [view, redeal] = [game.view?.bind(game), game.redeal?.bind(game)];
  return {
    piles,
    view: view && ((state, seat) => view(state, seat, rules)),
    redeal: redeal && ((state, seat, dice) => redeal(state, seat, dice, rules)),
  };
}

function checkedGame(game: AnyGame, seats: number, rules: unknown): AnyGame {
  const { actions, length, scoreLine, titles, seatsAlike, chart } = game;
  const roleOf = (name: string): string | undefined =>
    name === length ? 'the "length"' : scoreLine?.includes(name) ? 'a part of the "scoreLine"' : undefined;
  return {
    actions,
    length,
    scoreLine,
    seatsAlike,
    chart: chart && { ...chart, place: chart.place.bind(chart) },
    copy: game.copy?.bind(game),
    key: game.key?.bind(game),
    optionName: game.optionName?.bind(game),
    boardToShow: game.boardToShow?.bind(game),
    promptToShow: game.promptToShow?.bind(game),
    ...secretsOf(game, rules),
    hints: game.hints,
    measures: mapValues(game.measures, (name, own: ShortMeasure<unknown>) => checkedMeasure(name, own, roleOf(name))),
    seatMeasures: mapValues(game.seatMeasures, checkedMeasure),
    series: mapValues(game.series, checkedSeries),
    seatSeries: mapValues(game.seatSeries, checkedSeries),
    clock: game.clock && checkedClock(game.clock),
    comeback: game.comeback && checkedComeback(game.comeback),
    titles: titles && { ...titles, holder: titles.holder.bind(titles) },
    start(sides) {
      const state = game.start(sides);
      if (typeof state === 'object' && state !== null && !(state instanceof Promise)) return state;
      throw new RunError(`start gave ${shown(state)}, but the state must be an object, for step to change`);
    },
    step(state, table) {
      const outcome = game.step(state, table);
      if (outcome !== undefined && !isOutcome(outcome, seats)) throw notAnOutcome(outcome, seats);
      return outcome;
    },
  } satisfies Record<keyof AnyGame, unknown> & AnyGame;
}

/** A designer's game, with every call into it watched, and every failure put down to its file. */
export function watchedGame(
  bundle: Bundle,
  game: AnyGame,
  seats: number,
  rules: unknown,
): Guarded<AnyGame> & CopyChecked & SecretsChecked {
  const watchedMeasure = (_name: string, measure: { of(state: unknown, seat: number): unknown }): object => ({
    ...measure,
    of: watched(bundle, measure.of),
  });
  const bare = checkedGame(game, seats, rules);
  const { chart, copy, key, optionName, boardToShow, promptToShow, view, redeal, clock, comeback, titles } = bare;
  return {
    ...bare,
    bare,
    chart: chart && { ...chart, place: watched(bundle, chart.place) },
    copy: copy && watched(bundle, copy),
    key: key && watched(bundle, key),
    optionName: optionName && watched(bundle, optionName),
    boardToShow: boardToShow && watched(bundle, boardToShow),
    promptToShow: promptToShow && watched(bundle, promptToShow),
    view: view && watched(bundle, view),
    redeal: redeal && watched(bundle, redeal),
    hints:
      bare.hints &&
      mapValues(
        bare.hints as Record<string, () => unknown>,
        (_name, hint) => hint && watched(bundle, hint.bind(bare.hints)),
      ),
    checkSecrets: view && secretsCheck(bundle, bare, seats),
    measures: mapValues(bare.measures, watchedMeasure),
    seatMeasures: mapValues(bare.seatMeasures, watchedMeasure),
    series: mapValues(bare.series, watchedMeasure),
    seatSeries: mapValues(bare.seatSeries, watchedMeasure),
    clock: clock && { ...clock, of: clock.of && watched(bundle, clock.of) },
    comeback: comeback && { ...comeback, behind: watched(bundle, comeback.behind) },
    titles: titles && { ...titles, holder: watched(bundle, titles.holder) },
    start: watched(bundle, bare.start),
    step: watched(bundle, bare.step),
    watchOver(...states) {
      const before = new Snapshot().add(states);
      return () => {
        if (!before.intact()) throw new PluginError(`${bundle.file}: ${SHARED_BY_COPY}`);
      };
    },
  };
}
