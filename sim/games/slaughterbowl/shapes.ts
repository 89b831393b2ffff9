import type { Frozen } from '../../engine/contract.js';
import { range } from '../../engine/draw.js';
import { neighboursIn, type Tray } from './tray.js';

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
  const neighbours = neighboursIn(tray)[cell];
  let colourGroup = 0;
  let nearbyFaces = 0;
  for (let side = 0; side < neighbours.length; side++) {
    colourGroup |= +(colours[neighbours[side]] === colours[cell]);
    nearbyFaces |= 1 << (faces[neighbours[side]] + 1);
  }
  // Three bits: a neighbour shows one less, the same, one more.
  const steps = (nearbyFaces >> faces[cell]) & 0b111;
  const midRun = (steps & 0b101) === 0b101;
  const run = midRun || ((steps & 0b101) !== 0 && endsRun(tray, cell, steps & 1 ? -1 : 1));
  return colourGroup | (steps & NUMBER_GROUP) | (run ? RUN : 0);
}

/** Whether two more dice count on from this one by `step`. */
function endsRun(tray: Frozen<Tray>, cell: number, step: number): boolean {
  const { faces } = tray;
  const neighbours = neighboursIn(tray)[cell];
  const next = faces[cell] + step;
  for (let side = 0; side < neighbours.length; side++) {
    if (faces[neighbours[side]] === next && touches(tray, faces, neighbours[side], next + step)) return true;
  }
  return false;
}

/** Whether a cell next to this one shows `mark`. `marks` is the tray's colours or its faces. */
export function touches(tray: Frozen<Tray>, marks: readonly number[], cell: number, mark: number): boolean {
  const neighbours = neighboursIn(tray)[cell];
  let matches = 0;
  for (let side = 0; side < neighbours.length; side++) matches += +(marks[neighbours[side]] === mark);
  return matches > 0;
}

/** Writes a die and all those connected to it that share its mark at the front of `group`, and gives their number. */
export function gatherGroup(tray: Frozen<Tray>, marks: readonly number[], cell: number, group: number[]): number {
  const neighbours = neighboursIn(tray);
  let size = 1;
  group[0] = cell;
  for (let reached = 0; reached < size; reached++) {
    const others = neighbours[group[reached]];
    for (let side = 0; side < others.length; side++) {
      if (marks[others[side]] !== marks[cell]) continue;
      let place = 0;
      while (place < size && group[place] !== others[side]) place++;
      if (place === size) group[size++] = others[side];
    }
  }
  return size;
}

export function groupAt(tray: Frozen<Tray>, marks: readonly number[], cell: number): number[] {
  const group: number[] = [];
  gatherGroup(tray, marks, cell, group);
  return group;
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
