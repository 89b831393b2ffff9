// The tray of dice, and the groups and runs in it.
import { type Frozen, range } from '../../api/index.js';
import { BLACK, EMPTY, RED, WHITE, YELLOW } from './colours.js';

export const SMALLEST_TRAY = 4;
export const LARGEST_TRAY = 6;

/** Sets of colours, a bit for each. */
const setOf = (colour: number): number => 1 << (colour + 1);
export const EMPTY_CELLS = setOf(EMPTY);
export const WHITE_DICE = setOf(WHITE);
export const NON_YELLOW_DICE = setOf(BLACK) | setOf(WHITE) | setOf(RED);

/** Cells are numbered from 0 in reading order. Change a tray only through this module, which keeps its parts in step. */
export interface Tray {
  readonly size: number;
  readonly colours: number[];
  readonly faces: number[];
  /** By cell: its sides that are on the edge or next to an empty cell. */
  readonly openSides: number[];
  /** The cells of the open dice, in reading order. */
  readonly open: number[];
  /** By colour: how many dice, and what they add up to. */
  readonly counts: number[];
  readonly totals: number[];
}

const NEIGHBOURS = range(LARGEST_TRAY + 1).map((size) =>
  range(size * size).map((cell) =>
    range(size * size).filter(
      (other) => Math.abs(other - cell) === (Math.floor(other / size) === Math.floor(cell / size) ? 1 : size),
    ),
  ),
);

const SIDES = NEIGHBOURS.map((cells) =>
  Uint8Array.from(cells.flatMap((neighbours) => range(4).map((side) => neighbours[side] ?? neighbours[0]))),
);

/** Where lists of cells are gathered. Writing every cell and keeping some is much faster than branching on random dice. */
const gathered = range(LARGEST_TRAY ** 2 + 1);

/** By cell: the cells next to it, in reading order. */
export function neighboursIn({ size }: Frozen<Tray>): readonly (readonly number[])[] {
  return NEIGHBOURS[size];
}

/**
 * The same at `4 * cell`, with an edge cell's first neighbour repeated to make four. A loop of fixed length is much
 * faster, where meeting a neighbour twice does no harm.
 */
function fourSidesIn({ size }: Frozen<Tray>): Uint8Array {
  return SIDES[size];
}

/** A tray with these colours and faces, cell by cell. It keeps the two lists. */
export function layTray(size: number, colours: number[], faces: number[]): Tray {
  const tray: Tray = { size, colours, faces, openSides: [], open: [], counts: [0, 0, 0, 0], totals: [0, 0, 0, 0] };
  for (let cell = 0; cell < colours.length; cell++) {
    let sides = 4;
    for (const other of NEIGHBOURS[size][cell]) sides -= +(colours[other] !== EMPTY);
    tray.openSides.push(sides);
    if (colours[cell] === EMPTY) continue;
    tally(tray, cell, 1);
    if (sides > 0) tray.open.push(cell);
  }
  return tray;
}

/** Gives the die in a cell a new colour and face. */
export function changeDie(tray: Tray, cell: number, colour: number, face: number): void {
  tally(tray, cell, -1);
  putDown(tray, cell, colour, face);
}

export function turnDie(tray: Tray, cell: number, face: number): void {
  tray.totals[tray.colours[cell]] += face - tray.faces[cell];
  tray.faces[cell] = face;
}

export function swapDice(tray: Tray, cell: number, other: number): void {
  const colour = tray.colours[cell];
  const face = tray.faces[cell];
  changeDie(tray, cell, tray.colours[other], tray.faces[other]);
  changeDie(tray, other, colour, face);
}

export function addDie(tray: Tray, cell: number, colour: number, face: number): void {
  putDown(tray, cell, colour, face);
  if (tray.openSides[cell] > 0) list(tray.open, cell);
  for (const other of NEIGHBOURS[tray.size][cell]) {
    if (--tray.openSides[other] === 0 && tray.faces[other] !== EMPTY) unlist(tray.open, other);
  }
}

export function removeDice(tray: Tray, cells: readonly number[]): void {
  for (let index = 0; index < cells.length; index++) removeDie(tray, cells[index]);
}

function removeDie(tray: Tray, cell: number): void {
  const { openSides, open } = tray;
  tally(tray, cell, -1);
  tray.colours[cell] = EMPTY;
  tray.faces[cell] = EMPTY;
  if (openSides[cell] > 0) unlist(open, cell);
  const others = NEIGHBOURS[tray.size][cell];
  for (let side = 0; side < others.length; side++) {
    if (openSides[others[side]]++ === 0 && tray.faces[others[side]] !== EMPTY) list(open, others[side]);
  }
}

export function sumOf({ faces }: Frozen<Tray>, cells: readonly number[]): number {
  let sum = 0;
  for (let index = 0; index < cells.length; index++) sum += faces[cells[index]];
  return sum;
}

export function diceOn({ counts }: Frozen<Tray>): number {
  return counts[BLACK] + counts[WHITE] + counts[YELLOW] + counts[RED];
}

/** The cells that hold one of a set of colours. */
export function cellsOf({ colours }: Frozen<Tray>, set: number): number[] {
  let count = 0;
  for (let cell = 0; cell < colours.length; cell++) {
    gathered[count] = cell;
    count += +((set & setOf(colours[cell])) !== 0);
  }
  return gathered.slice(0, count);
}

function putDown(tray: Tray, cell: number, colour: number, face: number): void {
  tray.colours[cell] = colour;
  tray.faces[cell] = face;
  tally(tray, cell, 1);
}

function tally(tray: Tray, cell: number, sign: number): void {
  tray.counts[tray.colours[cell]] += sign;
  tray.totals[tray.colours[cell]] += sign * tray.faces[cell];
}

/** Adds a cell to a list that is in reading order. */
function list(cells: number[], cell: number): void {
  let place = cells.push(cell) - 1;
  for (; place > 0 && cells[place - 1] > cell; place--) cells[place] = cells[place - 1];
  cells[place] = cell;
}

function unlist(cells: number[], cell: number): void {
  let moved = cells.pop() as number;
  for (let place = cells.length - 1; moved !== cell; place--) {
    const next = cells[place];
    cells[place] = moved;
    moved = next;
  }
}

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

const groupScratch = newGroup();

export function groupAt(tray: Frozen<Tray>, marks: readonly number[], cell: number): number[] {
  return groupScratch.slice(0, gatherGroup(tray, marks, cell, groupScratch));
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
