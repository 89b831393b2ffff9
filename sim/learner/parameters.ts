// What training adjusts: every weight's own part, and then the shared parts. Here they get their first values.
import { SAMPLE_STREAM, SeededDice } from '../engine/seeded-dice.js';
import { leastIn, rowFor, rowsOf } from './inputs.js';
import { type Block, BYTES, blocksIn, layoutOf, type Network, type Shape } from './network.js';
import { namedTables, sharesOf } from './sharing.js';
import type { Surveyed } from './survey.js';

/** A stretch of parameters, and how fast it learns. */
export interface Stretch {
  readonly at: number;
  readonly size: number;
  readonly speed: number;
}

export interface Parameters {
  readonly values: Float32Array;
  /** Four words for each share that a row has in a part, as the kernel's `follow` takes them. */
  readonly links: Int32Array;
  readonly stretches: readonly Stretch[];
}

/** Of the first layer's units, at the start. */
const SPREAD = 0.7;
const READOUT_SPREAD = 0.05;
/** Beside that of a shared part: the speed of a row's own part, where it has both, and of the dense weights. */
const SPEED = { own: 0.3, dense: 0.45 };
/** With more inputs than this each moves more slowly, as they all move the same units. Otherwise training can diverge. */
const CROWD = 20;

/** With `earlier`, play starts as that network's, as far as it read the same things. */
export function parametersOf(
  shape: Shape,
  { contents }: Surveyed,
  rules: unknown,
  seed: number,
  earlier?: Network,
): Parameters {
  const layout = layoutOf(shape);
  const tables = namedTables(rules);
  const dice = new SeededDice(seed, 0, SAMPLE_STREAM);
  const noise: [at: number, size: number, spread: number][] = [];
  const links: number[][] = [];
  const stretches: Stretch[] = [];
  let size = layout.size;

  for (const blocks of [layout.view, ...layout.options]) {
    const rowsRead = ({ input }: Block): number => Math.max(1, contents.get(input)?.perDecision ?? 1);
    const spread = SPREAD / Math.sqrt(blocks.length);
    for (const block of blocks) {
      const { input, at, width } = block;
      const shares = sharesOf(input, contents.get(input) as never, tables);
      const damping = 1 / Math.sqrt(rowsRead(block));
      const isCards = 'values' in input && shares.length > 0;
      const own = shares.length > 0 ? SPEED.own : 1;
      const crowd = Math.min(1, Math.sqrt(CROWD / blocks.length));
      noise.push([at + width, (rowsOf(input) - 1) * width, spread * damping * (shares.length > 0 ? 0.2 : 0.7)]);
      stretches.push({ at, size: rowsOf(input) * width, speed: own * damping * crowd });
      const together = isCards ? 1 / Math.sqrt(shares.length) : 1;
      shares.forEach((byRow, part) => {
        noise.push([size, width, spread * damping * (isCards ? together : part === 0 ? 1 : 0.3)]);
        stretches.push({ at: size, size: width, speed: damping * together * crowd });
        byRow.forEach((share, row) => {
          if (share !== 0) links.push([(at + (1 + row) * width) * BYTES, size * BYTES, width * BYTES, share]);
        });
        size += width;
      });
    }
  }
  const { trunk, head } = shape;
  noise.push([layout.readouts, 3 * head, READOUT_SPREAD], [layout.matrix, 2 * head * trunk, Math.sqrt(1 / trunk)]);
  stretches.push({ at: layout.dense, size: layout.size - layout.dense, speed: SPEED.dense });

  const values = new Float32Array(size);
  if (earlier !== undefined) carryOver(earlier, shape, values);
  else
    for (const [at, count, spread] of noise)
      for (let place = at; place < at + count; place++) values[place] = spread * evenNoise(dice);
  return { values, links: packed(links), stretches };
}

/** Its spread is 1. */
const evenNoise = (dice: SeededDice): number => Math.sqrt(12) * (dice.roll(65_536) / 65_537 - 0.5);

function packed(links: readonly number[][]): Int32Array {
  const words = Int32Array.from(links.flat());
  const shares = new Float32Array(words.buffer);
  for (const [link, [, , , share]] of links.entries()) shares[4 * link + 3] = share;
  return words;
}

/** What the earlier network did not read starts at nothing, and so has no say until it has earned one. */
function carryOver(earlier: Network, shape: Shape, values: Float32Array): void {
  const [before, now] = [layoutOf(earlier), layoutOf(shape)];
  const known = new Map(blocksIn(before).map((block) => [block.name, block]));
  for (const { name, input, at, width } of blocksIn(now)) {
    const old = known.get(name);
    for (let row = 0; old !== undefined && row < rowsOf(input); row++) {
      const from = old.at + width * rowFor(old.input, leastIn(input, row));
      values.set(earlier.weights.subarray(from, from + width), at + row * width);
    }
  }
  values.set(earlier.weights.subarray(before.dense), now.dense);
  // It keeps its order of preference but not its certainty, or it would never try anything else.
  const readouts = values.subarray(now.readouts, now.readouts + 4 * shape.head);
  const spread = Math.hypot(...readouts.subarray(0, shape.head)) / Math.sqrt(shape.head);
  readouts.set(readouts.map((weight) => weight * Math.min(1, READOUT_SPREAD / 2 / spread)));
}
