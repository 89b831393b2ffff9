import type { Frozen } from '../../engine/contract.js';
import { neighboursIn, type Tray } from './tray.js';

/** What a remove or a reroll takes in: the chosen die alone, or with others. */
export type Shape = 'die' | 'colour group' | 'number group' | 'run';

/** Whether a cell next to this one shows `mark`. `marks` is the tray's colours or its faces. */
export function touches(tray: Frozen<Tray>, marks: readonly number[], cell: number, mark: number): boolean {
  const neighbours = neighboursIn(tray)[cell];
  for (let side = 0; side < neighbours.length; side++) if (marks[neighbours[side]] === mark) return true;
  return false;
}

export function inGroup(tray: Frozen<Tray>, marks: readonly number[], cell: number): boolean {
  return touches(tray, marks, cell, marks[cell]);
}

/** A die and all those connected to it that share its mark. */
export function groupAt(tray: Frozen<Tray>, marks: readonly number[], cell: number): number[] {
  const neighbours = neighboursIn(tray);
  const group = [cell];
  for (let reached = 0; reached < group.length; reached++) {
    for (const other of neighbours[group[reached]]) {
      if (marks[other] === marks[cell] && !group.includes(other)) group.push(other);
    }
  }
  return group;
}

/** Whether a die is the first, the middle or the last of three that count up. */
export function inRun(tray: Frozen<Tray>, cell: number): boolean {
  const { faces } = tray;
  const neighbours = neighboursIn(tray)[cell];
  let stepSeen = 0;
  for (let side = 0; side < neighbours.length; side++) {
    const other = neighbours[side];
    const step = faces[other] - faces[cell];
    if (step !== 1 && step !== -1) continue;
    if (step === -stepSeen || touches(tray, faces, other, faces[other] + step)) return true;
    stepSeen = step;
  }
  return false;
}

/** Every run that takes in a die, each listed from its lowest face. */
export function runsThrough(tray: Frozen<Tray>, cell: number): number[][] {
  const { faces } = tray;
  const neighbours = neighboursIn(tray);
  const paths = [[cell]];
  for (const path of paths) {
    for (const other of neighbours[path[0]]) if (faces[other] === faces[path[0]] - 1) paths.push([other, ...path]);
  }
  for (const path of paths) {
    const last = path[path.length - 1];
    for (const other of neighbours[last]) if (faces[other] === faces[last] + 1) paths.push([...path, other]);
  }
  return paths.filter((path) => path.length >= 3);
}

export function shapesAt(tray: Frozen<Tray>, cell: number): Shape[] {
  const shapes: Shape[] = ['die'];
  if (inGroup(tray, tray.colours, cell)) shapes.push('colour group');
  if (inGroup(tray, tray.faces, cell)) shapes.push('number group');
  if (inRun(tray, cell)) shapes.push('run');
  return shapes;
}
