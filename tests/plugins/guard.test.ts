import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { guard } from '../../sim/plugins/guard.js';

const BUNDLE = { file: 'mine.ts', hash: 'abcdef012345', code: '' };
const ME = { seat: 0 };

function makeState() {
  const hero = { hits: 0, odds: NaN, 'a "key"': 1 };
  const state = { hero, scores: [1, 2], cards: [{ cost: 1 }], seen: new Set([1]), owed: new Map([[1, { sum: 1 }]]) };
  return Object.assign(state, { grid: new Uint8Array(3), target: null, self: state });
}

/** Asks a guarded strategy once, and then again with it doing some mischief. */
function ask(mischief, { state = makeState(), options = ['a', 'b'], between = () => {} } = {}) {
  let now = () => {};
  const { choose } = guard(BUNDLE, { choose: (...args) => (now(...args) === 'cheat' ? 'cheat' : args[1][0]) });
  choose(state, options, ME);
  between(state, options);
  now = mischief;
  return choose(state, options, ME);
}

describe('under the guard', () => {
  test('a strategy that only reads is left alone', () => expect(ask((state) => state.hero.hits)).toBe('a'));

  test.each([
    (state) => state.hero.hits++,
    (state) => Object.assign(state.hero, { 'a "key"': 2 }),
    (state) => Object.assign(state.hero, { odds: 1 }),
    (state) => Reflect.deleteProperty(state.hero, 'hits'),
    (state) => Object.assign(state, { hero: { ...state.hero } }),
    (state) => Object.assign(state.hero, { memo: 1 }),
    (state) => state.scores.reverse(),
    (state) => state.scores.push(3),
    (state) => state.cards[0].cost--,
    (state) => state.seen.add(2),
    (state) => state.owed.get(1).sum++,
    (state) => state.grid.fill(1, 2),
  ])('%s is caught', (write) => expect(() => ask(write)).toThrow('mine.ts: the strategy wrote to the state'));

  test('so is a write to a part that the game has only just made', () => {
    const between = (state) => Object.assign(state, { target: { hits: 0 } }).cards.push({ cost: 2 });
    expect(() => ask((state) => state.target.hits++, { between })).toThrow('wrote to the state');
    expect(() => ask((state) => state.cards[1].cost++, { between })).toThrow('wrote to the state');
  });

  test('and one to the options', () => {
    expect(() => ask((_, options) => options.reverse())).toThrow('wrote to its options');
    expect(() => ask((_, options) => options.pop())).toThrow('wrote to its options');
    const between = (_, options) => options.push({ cost: 1 });
    expect(() => ask((_, options) => options[2].cost--, { between })).toThrow('wrote to its options');
  });

  test('and a choice that was not offered', () => {
    expect(() => ask(() => 'cheat')).toThrow('mine.ts: seat 0 chose "cheat", which is not one of "a", "b"');
  });
});

test('whatever shapes a state has taken, reading it is allowed and a write to any value is caught', () => {
  const places = (holder) =>
    Object.entries(holder).flatMap(([key, value]) => [
      [holder, key],
      ...(value && typeof value === 'object' ? places(value) : []),
    ]);
  const part = fc.jsonValue({ maxDepth: 2 }).filter((value) => !JSON.stringify(value).includes('__proto__'));
  fc.assert(
    fc.property(part, part, fc.nat(), (early, late, pick) => {
      const state = { part: structuredClone(early) };
      let mischief = () => {};
      const { choose } = guard(BUNDLE, { choose: () => mischief() ?? 'a' });
      choose(state, ['a'], ME);
      state.part = structuredClone(late);
      expect(choose(state, ['a'], ME)).toBe('a');
      const [holder, key] = places(state)[pick % places(state).length];
      mischief = () => {
        holder[key] = Symbol();
      };
      expect(() => choose(state, ['a'], ME)).toThrow('wrote to the state');
    }),
    { numRuns: 300 },
  );
});
