import { expect, test } from 'vitest';
import { forecaster } from '../../sim/cli/forecast.js';

/** What is said, and at which second, of work that plays `rate(second)` games in each. */
function said(total, rate) {
  const sayings = [];
  let second = 0;
  const watch = forecaster((text) => sayings.push([second, text]));
  for (let done = 0; done < total; ) {
    done = Math.min(total, done + rate(++second));
    watch(done, total, second);
  }
  return sayings;
}

test('a long study says early, and once, how long it will take, by its rate once warm', () => {
  expect(said(1_200_000, (second) => (second < 3 ? 100 : 5000))).toEqual([
    [
      5,
      'This study has about 4 min to go, unless it settles sooner: 1,200,000 games to play, at 5,000 a second. Ctrl-C stops it.',
    ],
  ]);
});

test('a short one says nothing, however slowly it starts', () => {
  expect(said(100_000, (second) => (second < 3 ? 10 : 5000))).toEqual([]);
});

test('one that slows down speaks before a minute is up, and again if it was far out', () => {
  const seconds = said(100_000, (second) => (second < 10 ? 5000 : 200)).map(([second]) => second);
  expect(seconds[0]).toBeLessThan(30);
  expect(seconds.length).toBeGreaterThan(1);
  expect(seconds.length).toBeLessThan(7);
});
