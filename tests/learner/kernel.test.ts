import { expect, test } from 'vitest';
import { SeededDice } from '../../sim/engine/seeded-dice.js';
import { kernelMemory, scratchFor } from '../../sim/learner/kernel.js';
import { BYTES, layoutOf } from '../../sim/learner/network.js';
import { Weigher } from '../../sim/learner/player.js';

const INPUTS = {
  seats: 2,
  view: [
    { path: ['view', 'scores', { turn: 0 }], bands: [0, 1, 2, 5] },
    { path: ['view', 'hand', { is: 'each' }], values: ['a', 'b', 'c'] },
  ],
  questions: [{ mixes: false, inputs: [{ path: ['option'], values: ['x', 'y', 'z'] }] }],
};
const [VIEW, OPTIONS] = [{ scores: [9, 3], hand: ['a', 'c', 'a', 'new'] }, ['x', 'z', 'y']];

function bench(shape) {
  const layout = layoutOf(shape);
  const [gradients, scratch] = [layout.size, 2 * layout.size];
  const at = scratch + scratchFor(shape);
  const weigher = new Weigher(kernelMemory(at + 10_000), shape, layout, scratch, undefined);
  const dice = new SeededDice(1, 0, 0);
  for (let place = 0; place < layout.size; place++) weigher.numbers[place] = (dice.roll(2001) - 1001) / 3000;
  return { layout, weigher, gradients, at };
}

/** The network in plain arithmetic: the logits, and then the critic's two figures. */
function byHand(weights, { trunk, head }, layout) {
  const row = ({ at, width }, place) => [...weights.slice(at + place * width, at + (place + 1) * width)];
  const sum = (rows) => rows[0].map((_, unit) => rows.reduce((total, each) => total + each[unit], 0));
  const dot = (units, at) => units.reduce((total, unit, place) => total + unit * weights[at + place], 0);
  const [score, hand] = layout.view;
  const read = [
    row(score, 3),
    ...[1, 3, 1, 0].map((place) => row(hand, place)),
    row({ at: layout.dense, width: trunk }, 0),
  ];
  const first = sum(read).map((unit) => Math.max(0, unit));
  const matrix = first.map((unit, place) =>
    row({ at: layout.matrix, width: 2 * head }, place).map((each) => unit * each),
  );
  const second = sum([row({ at: layout.dense + trunk, width: 2 * head }, 0), ...matrix]);
  const logits = [1, 3, 2].map((place) => {
    const units = sum([second.slice(0, head), row(layout.options[0][0], place)]);
    return dot(
      units.map((unit) => Math.max(unit, unit / 8)),
      layout.readouts,
    );
  });
  const critic = second.slice(head).map((unit) => Math.max(0, unit));
  return [
    ...logits,
    ...[0, 1].map(
      (figure) => dot(critic, layout.readouts + (1 + figure) * head) + weights[layout.readouts + 3 * head + figure],
    ),
  ];
}

test.each([
  [32, 32],
  [64, 64],
])('with layers of %i and %i, the kernel agrees with plain arithmetic and with finite differences', (trunk, head) => {
  const shape = { inputs: INPUTS, trunk, head };
  const { layout, weigher, gradients, at } = bench(shape);
  const { numbers, rows } = weigher;
  const weights = Float64Array.from(numbers.subarray(0, layout.size));
  weigher.weigh(0, VIEW, 1, OPTIONS, at, 1);
  const outputs = [
    ...numbers.subarray(weigher.logits, weigher.logits + 3),
    ...numbers.subarray(weigher.out, weigher.out + 2),
  ];
  expect(outputs).toEqual(byHand(weights, shape, layout).map((value) => expect.closeTo(value, 4)));

  const slopes = [0.7, -1.2, 0.5, 0.9, -0.4];
  numbers.set(slopes.slice(0, 3), weigher.logits);
  weigher.kernel.learn(0, gradients * BYTES, at * BYTES, 3, weigher.out * BYTES, slopes[3], slopes[4]);
  const used = rows.subarray(gradients, gradients + layout.size).filter((whole) => whole !== 0).length;
  expect(used).toBeGreaterThan(trunk * head * 0.3);
  const objective = (place, by) => {
    const moved = weights.with(place, weights[place] + by);
    return byHand(moved, shape, layout).reduce((total, value, output) => total + slopes[output] * value, 0);
  };
  weigher.kernel.gather(0, gradients * BYTES, layout.size * BYTES, 1, layout.size * BYTES, 1);
  // Every row and readout, and a sample of the matrix.
  for (let place = 0; place < layout.size; place += place < layout.matrix ? 1 : 13)
    expect(numbers[place], `weight ${place}`).toBeCloseTo((objective(place, 1e-6) - objective(place, -1e-6)) / 2e-6, 3);
});
