import { describe, expect, test } from 'vitest';
import { parse } from 'yaml';
import { range } from '../../sim/api/dice.js';
import { holdInThread } from '../../sim/plugins/load.js';
import { searchDice } from '../../sim/studies/best/climb.js';
import { parseTarget, readTuneConfig, resolveKnobs } from '../../sim/studies/tune/config.js';
import { Evaluations } from '../../sim/studies/tune/evaluations.js';
import { searchRules } from '../../sim/studies/tune/search.js';
import { Space } from '../../sim/studies/tune/space.js';
import { joined } from '../../sim/studies/tune/target-samples.js';
import { TUNE } from '../../sim/studies/tune/tune.js';
import { workspace } from '../support/cli.js';
import { normal, perform, poolOfOne, refusal } from './support.js';

describe('the search', () => {
  /** Twelve knobs from -3 to 3, at 0, and two rates that must be from 47% to 53%. */
  const space = new Space(
    range(12).map((knob) => ({ key: `k${knob}`, values: range(7).map((at) => at - 3), home: 3 })),
  );

  async function search(ratesAt, seed, budget = 3e7) {
    const dice = searchDice(seed);
    const target = (rate, count) => {
      const sample = { count, mean: Math.min(1, Math.max(0, rate + (0.5 * normal(dice)) / Math.sqrt(count))) };
      return { min: 0.47, max: 0.53, margin: 0.01, sample };
    };
    const play = async (ranges) =>
      ranges.map(({ point, from, stops }) => {
        const rates = ratesAt(point.map((place) => place - 3));
        return rates && stops.map((to) => rates.map((rate) => target(rate, to - from)));
      });
    const evaluations = new Evaluations(play, 500, budget);
    const outcome = await searchRules(space, evaluations);
    expect(evaluations.spent).toBeLessThanOrEqual(budget);
    const changed = space
      .changedKnobs(outcome.evaluation.point)
      .map((knob) => [knob, outcome.evaluation.point[knob] - 3]);
    return { ...outcome, changed: Object.fromEntries(changed) };
  }

  test.each([
    ['one value that does it all', (k) => [0.7 - 0.1 * k[4] - 0.02 * (k[0] + k[1] + k[2]), 0.5], { 4: 2 }],
    [
      'two values that each do harm alone',
      (k) => [0.6 - 0.05 * (k[0] - k[1]), 0.5 + 0.15 * (k[0] + k[1])],
      { 0: 1, 1: -1 },
    ],
    ['the smaller of two moves', (k) => [0.62 - 0.04 * k[0] - 0.12 * k[7], 0.5], { 7: 1 }],
    [
      'no change that a later one made needless',
      (k) =>
        [0.68 - 0.06 * k[1] - 0.045 * Math.abs(k[0]), 0.68 - 0.06 * k[2] - 0.045 * Math.abs(k[0])].map((rate, place) =>
          k[1 + place] === 3 ? 0.5 : Math.max(0.545, rate),
        ),
      { 1: 3, 2: 3 },
    ],
    [
      'a way round rules that are refused',
      (k) => (k[0] > 0 ? undefined : [0.6 - 0.1 * k[0] - 0.05 * k[1], 0.5]),
      { 1: 2 },
    ],
    ['no change where none is needed', (k) => [0.5 + 0.01 * k[0], 0.5], {}],
  ])('finds %s', async (_, ratesAt, changed) => {
    for (const seed of range(2)) {
      const found = await search(ratesAt, seed);
      expect([found.met, found.changed]).toEqual([true, changed]);
    }
  });

  test('gives the nearest it came where nothing meets the targets', async () => {
    const { met, changed } = await search((k) => [0.8 - 0.05 * k[3], 0.5], 1);
    expect({ met, changed }).toEqual({ met: false, changed: { 3: 3 } });
  });

  test('says when its games ran out', async () => {
    expect(await search((k) => [0.7 - 0.1 * k[4], 0.5], 1, 20_000)).toMatchObject({ met: false, cutShort: true });
  });

  test('joins readings as if their values had been pooled', () => {
    const reading = (count, mean, deviation) => [{ sample: { count, mean, deviation } }];
    // 0 and 2, then 4, 4, 4 and 4.
    const [{ sample }] = joined(reading(2, 1, 1), reading(4, 4, 0));
    expect(sample).toEqual({ count: 6, mean: 3, deviation: expect.closeTo(Math.sqrt(14 / 6), 9) });
  });
});

describe('a game with known odds', () => {
  /** Seat 0 wins with a chance of 70%, less 5 points for each of `handicap` and 10 for `swap`. */
  const game = holdInThread({
    rules: { handicap: 0, swap: false, table: [{ rounds: 3 }, { rounds: 5 }] },
    start: () => ({ rounds: 0 }),
    step(state, table, rules) {
      state.rounds = rules.table[table.roll(2) - 1].rounds;
      return { top: [table.roll(100) <= 70 - 5 * rules.handicap - 10 * +rules.swap ? 0 : 1] };
    },
    measures: { rounds: (state) => state.rounds },
  });
  const request = { game, games: 300_000 };
  const FAIR = 'seat: 0, min: 46%, max: 54%, margin: 2%';

  test('the least change is confirmed on another seed, whatever the batches', async () => {
    const played = [];
    const options = { vary: ['handicap=0..8', 'swap=true'], targets: [FAIR] };
    const result = await perform(TUNE, request, options, poolOfOne(Infinity, played));
    expect(await perform(TUNE, request, options, poolOfOne(999))).toEqual(result);
    expect(result).toMatchObject({ outcome: 'met', changes: [{ key: 'handicap', from: 0, to: 4 }], change: 1.5 });
    expect(parse(result.overlay)).toEqual({ game: 'game', handicap: 4 });
    for (const [{ findings }, truth] of [
      [result.before, 0.7],
      [result.after, 0.5],
    ]) {
      expect([findings[0].low < truth, findings[0].high > truth]).toEqual([true, true]);
    }
    const fresh = played.filter(({ seed, rules }) => seed !== 1 && rules.handicap === 4);
    expect(fresh.map(({ seed }) => seed)).toEqual(fresh.map(() => result.freshSeed));
    expect(result.after.findings[0].count).toBe(fresh.at(-1).to);
  });

  test('the overlay keeps the rules that were given, and whole lists', async () => {
    const options = { vary: ['table.*.rounds=±2'], targets: ['measure=rounds, min=4.8, max=5.2'] };
    const { changes, overlay } = await perform(TUNE, { ...request, set: ['swap=true'] }, options);
    expect(changes.map(({ from, to }) => to - from)).toEqual([2]);
    const { swap, table } = parse(overlay);
    expect([swap, table[0].rounds + table[1].rounds]).toEqual([true, 10]);
  });

  test.each(['tuned.xlsx', 'tuned.json', 'tuned'])('YAML is not written to %s', async (name) => {
    const destination = { file: workspace().write(name, ''), force: true };
    expect(await refusal(TUNE, request, { vary: ['swap=true'], targets: [FAIR], destination })).toContain(
      '.yaml or .yml',
    );
  });

  test('a --strategy that nobody plays is warned of', async () => {
    const cast = { entrants: ['A,strategy=random', 'B,strategy=random'], strategies: ['mcts'], games: 2000 };
    const { warnings } = await perform(TUNE, { game, ...cast }, { vary: ['swap=true'], targets: [FAIR] });
    expect(warnings[0]).toContain('--strategy is not used');
  });

  test('it says so when it finds none, and writes nothing', async () => {
    const destination = { file: workspace().write('kept.yaml', ''), force: true };
    const result = await perform(TUNE, request, { vary: ['handicap=0..2'], targets: [FAIR], destination });
    expect(result).toMatchObject({ outcome: 'missed', changes: [{ to: 2 }], overlay: null, out: null });
    expect(result.verdict).toMatch(
      /^No rules were found that meet the targets, among all 3 sets of rules allowed. The nearest is changing handicap from 0 to 2: .* is (59|60)\.\d%.* should be 46 to 54%/,
    );
  });
});

test("a key may change the field, and the author's values are marked", async () => {
  const options = { vary: ['buildPoints=1..4'], targets: ['gap: entrants, max: 17%, margin: 3%'] };
  const { changes, before, after } = await perform(TUNE, { strategies: ['steady'], games: 100_000 }, options);
  const [{ to: points, origin }] = changes;
  expect([origin, before.entrants.length, after.entrants.length]).toEqual([
    'stated',
    15,
    ((points + 1) * (points + 2)) / 2,
  ]);
});

test('wildcards, reaches and exceptions give the values that may be tried', () => {
  const rules = { rows: [{ need: 4, name: 'a' }, { need: 6, name: 'b' }, { need: 8 }], share: 0.2 };
  const knobs = resolveKnobs(rules, [
    'rows.*.need=+-1',
    'rows.2.need=8',
    'rows.*.name=b,c',
    'share=±0.1',
    'rows.1.need=1..2',
  ]);
  expect(knobs.map(({ key, values, home }) => [key, values, home])).toEqual([
    ['rows.0.need', [3, 4, 5], 1],
    ['rows.1.need', [1, 2, 6], 2],
    ['rows.0.name', ['a', 'b', 'c'], 0],
    ['rows.1.name', ['b', 'c'], 0],
    ['share', [0.1, 0.2, 0.3], 1],
  ]);
});

test("a config's targets read back as they were written", () => {
  const targets = [
    { entrant: 'Ace, "the=best": 1', opponent: 'true', min: '40%' },
    { entrant: 'Str9 quirk:face', beats: '7' },
    { seat: 0, max: 3 },
  ];
  const file = workspace().write('tune.yaml', JSON.stringify({ vary: { a: [1, 'x,y'], b: '1..3', c: true }, targets }));
  const config = readTuneConfig(file);
  expect(config.targets.map(parseTarget)).toEqual(targets);
  expect(config.vary.map(String)).toEqual(['a=1,"x,y"', 'b=1..3', 'c=true']);
});

const [VARY, TARGETS] = [['timeLimit=30..50'], ['measure: draws, max: 5%']];
test.each([
  [['timeLimit=50..30'], TARGETS, /^--vary timeLimit=50..30: the range .* is empty/],
  [['timelimit=1..3'], TARGETS, /unknown rules key "timelimit"; did you mean "timeLimit"/],
  [['pin.*.ned=±1'], TARGETS, /did you mean "pin.\*.need"/],
  [['timeLimit'], TARGETS, /write it as KEY=VALUES/],
  [['timeLimit=40'], TARGETS, /nothing can vary/],
  [['timeLimit=a,b'], TARGETS, /allows none of these values: timeLimit must be a/],
  [['immediatePin=±1'], TARGETS, /not a number/],
  [['followUp={target: 6}', 'followUp.target=4'], TARGETS, /inside another key/],
  [[], TARGETS, /--vary/],
  [VARY, [], /--target/],
  [VARY, ['draws'], /keys with values/],
  [VARY, ['measure: draws, maks: 5%'], /unknown key "maks"; did you mean "max"/],
  [VARY, ['measure: drawz, max: 5%'], /^--target measure: drawz.*did you mean "draws"/],
  [VARY, [...TARGETS, 'measure: draws, min: 9%'], /contradicts the target for draws at --target measure: draws, max/],
  [VARY, ['entrant: every, min: 55%'], /contradict each other/],
])('%j for %j is refused before any game', async (vary, targets, message) => {
  expect(await refusal(TUNE, {}, { vary, targets })).toMatch(message);
});
