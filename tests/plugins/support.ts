import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'vitest';
import { PACKAGE_ROOT } from '../../sim/base/product.js';
import { holdInThread } from '../../sim/plugins/load.js';
import { columnsOf } from '../support/play.js';

export const example = (name) => join(PACKAGE_ROOT, 'examples', name);
export const exampleText = (name) => readFileSync(example(name), 'utf8');

/** The source of a game of one d1000, which does `mischief` when it shows 1000. */
export const gameThat = (mischief) => `export default {
  start: () => ({ face: 0 }),
  step(state, table) {
    state.face = table.roll(1000);
    if (state.face === 1000) { ${mischief} }
    return { top: [state.face % 2] };
  },
  measures: { face: (state) => state.face },
};`;

export const COIN = { start: () => ({}), step: (_state, table) => ({ top: [table.roll(2) - 1] }) };

/** Plays a game that is an object, in this thread. */
export const play = (game, request = {}) => columnsOf({ games: 50, ...request, game: holdInThread(game) });

/** Runs a command that must fail with status 1, and gives its one line. */
export function failure(space, ...args) {
  const { status, stdout, stderr } = space.sim(...args);
  expect({ status, stdout }, stderr).toEqual({ status: 1, stdout: '' });
  expect(stderr).toMatch(/^error: [^\n]+\n$/);
  return stderr;
}
