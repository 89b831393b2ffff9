import type { Frozen } from '../../api/contract.js';
import { range } from '../../api/dice.js';
import { fourSidesIn, LARGEST_TRAY, neighboursIn, type Tray } from './tray.js';

/** What a remove or a reroll takes in: the chosen die alone, or with others. */
export type Shape = 'die' | 'colour group' | 'number group' | 'run';

/** A bit for each of the shapes that a die may be part of. */
export const COLOUR_GROUP = 1;
export const NUMBER_GROUP = 2;
export const RUN = 4;

const SHAPES_IN = range(8).map((set): readonly Shape[] => [
  'die',
  ...(['colour group', 'number group', 'run'] as const).filter((_, bit) => set & (1 << bit)),
]);

export function shapesAt(tray: Frozen<Tray>, cell: number): readonly Shape[] {
  return SHAPES_IN[shapeSetAt(tray, cell)];
}

export function shapeSetAt(tray: Frozen<Tray>, cell: number): number {
  const { colours, faces } = tray;
  const colourGroup = +touches(tray, colours, cell, colours[cell]);
  // Three bits: a neighbour shows one less, the same, one more.
  const steps = (marksAround(tray, faces, cell) >> faces[cell]) & 0b111;
  const midRun = (steps & 0b101) === 0b101;
  const run = midRun || ((steps & 0b101) !== 0 && endsRun(tray, cell, steps & 1 ? -1 : 1));
  return colourGroup | (steps & NUMBER_GROUP) | (+run * RUN);
}

/** What the cells next to this one show, as bits, with an empty cell's the lowest. `marks` is the colours or the faces. */
function marksAround(tray: Frozen<Tray>, marks: readonly number[], cell: number): number {
  const sides = fourSidesIn(tray);
  const first = 4 * cell;
  return (
    (1 << (marks[sides[first]] + 1)) |
    (1 << (marks[sides[first + 1]] + 1)) |
    (1 << (marks[sides[first + 2]] + 1)) |
    (1 << (marks[sides[first + 3]] + 1))
  );
}

/** Whether two more dice count on from this one by `step`. */
function endsRun(tray: Frozen<Tray>, cell: number, step: number): boolean {
  const { faces } = tray;
  const sides = fourSidesIn(tray);
  const next = faces[cell] + step;
  for (let side = 4 * cell; side < 4 * cell + 4; side++) {
    if (faces[sides[side]] === next && touches(tray, faces, sides[side], next + step)) return true;
  }
  return false;
}

/** Whether a cell next to this one shows `mark`. */
export function touches(tray: Frozen<Tray>, marks: readonly number[], cell: number, mark: number): boolean {
  return ((marksAround(tray, marks, cell) >> (mark + 1)) & 1) === 1;
}

/** By cell: 1 if it is in the group being gathered. */
const inGroup = new Uint8Array(LARGEST_TRAY ** 2);

/** Room for any group, and for the cell that `gatherGroup` writes past its end. */
export const newGroup = (): number[] => range(LARGEST_TRAY ** 2 + 1);

/** Writes a die and all those connected to it that share its mark at the front of `group`, and gives their number. */
export function gatherGroup(tray: Frozen<Tray>, marks: readonly number[], cell: number, group: number[]): number {
  const sides = fourSidesIn(tray);
  const mark = marks[cell];
  let size = 1;
  group[0] = cell;
  inGroup[cell] = 1;
  for (let reached = 0; reached < size; reached++) {
    const first = 4 * group[reached];
    for (let side = first; side < first + 4; side++) {
      const other = sides[side];
      const joins = +(marks[other] === mark) & ~inGroup[other];
      inGroup[other] |= joins;
      group[size] = other;
      size += joins;
    }
  }
  for (let member = 0; member < size; member++) inGroup[group[member]] = 0;
  return size;
}

const gathered = newGroup();

export function groupAt(tray: Frozen<Tray>, marks: readonly number[], cell: number): number[] {
  return gathered.slice(0, gatherGroup(tray, marks, cell, gathered));
}

/** The cells of the run being traced, by their faces. */
const path = range(7);

/** Every run that takes in a die, each listed from its lowest face. */
export function runsThrough(tray: Frozen<Tray>, cell: number): number[][] {
  const runs: number[][] = [];
  const face = tray.faces[cell];
  path[face] = cell;
  growRun(tray, face, face, true, runs);
  return runs;
}

/** The path from `low` to `high` grows downwards first, so that each run is met once. */
function growRun(tray: Frozen<Tray>, low: number, high: number, downwards: boolean, runs: number[][]): void {
  const { faces } = tray;
  const neighbours = neighboursIn(tray);
  if (high - low >= 2) runs.push(path.slice(low, high + 1));
  const above = neighbours[path[high]];
  for (let side = 0; side < above.length; side++) {
    if (faces[above[side]] !== high + 1) continue;
    path[high + 1] = above[side];
    growRun(tray, low, high + 1, false, runs);
  }
  if (!downwards) return;
  const below = neighbours[path[low]];
  for (let side = 0; side < below.length; side++) {
    if (faces[below[side]] !== low - 1) continue;
    path[low - 1] = below[side];
    growRun(tray, low - 1, high, true, runs);
  }
}
