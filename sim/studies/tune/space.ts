import { range } from '../../api/dice.js';

/** A rules key, or a strategy's parameter, that may vary. */
export interface Knob {
  readonly key: string;
  readonly isParameter?: boolean;
  /** The value in force is among them. Numbers are in rising order. */
  readonly values: readonly unknown[];
  /** The place of the value in force. */
  readonly home: number;
}

/** One set of rules: for each knob, the place of its value. */
export type Point = readonly number[];

/** Turns one knob to one of its values. */
export interface KnobChange {
  readonly knob: number;
  readonly to: number;
}

const isNumeric = (knob: Knob): boolean => knob.values.every((value) => typeof value === 'number');

/** All the rules that the knobs allow, and how far each is from those in force. */
export class Space {
  readonly home: Point;
  readonly size: number;
  private readonly costs: readonly (readonly number[])[];

  constructor(readonly knobs: readonly Knob[]) {
    this.home = knobs.map(({ home }) => home);
    this.size = knobs.reduce((size, { values }) => size * values.length, 1);
    this.costs = knobs.map(costsOf);
  }

  /** Each changed value counts 1, and a number also counts the share of its range that it moved. */
  changeOf(point: Point): number {
    const change = point.reduce((sum, place, knob) => sum + this.costs[knob][place], 0);
    // Rounded, so that equal changes tie in whatever order they were added.
    return Number(change.toFixed(9));
  }

  changedKnobs(point: Point): number[] {
    return range(point.length).filter((knob) => point[knob] !== this.home[knob]);
  }

  everyPoint(): Point[] {
    return this.knobs.reduce<Point[]>(
      (points, { values }) => points.flatMap((point) => values.map((_, place) => [...point, place])),
      [[]],
    );
  }

  /** Numbers go 1, 2, 4… steps either way, to their ends, or home. Other values go to any other. */
  movesFrom(point: Point): KnobChange[] {
    return this.knobs.flatMap((each, knob) => {
      const isStop = (to: number): boolean =>
        Number.isInteger(Math.log2(Math.abs(to - point[knob]))) || [0, each.home, each.values.length - 1].includes(to);
      const others = range(each.values.length).filter((to) => to !== point[knob]);
      return (isNumeric(each) ? others.filter(isStop) : others).map((to) => ({ knob, to }));
    });
  }

  /** The moves that undo a change, or part of one. */
  retreatsFrom(point: Point): KnobChange[] {
    return this.movesFrom(point).filter(({ knob, to }) => this.costs[knob][to] < this.costs[knob][point[knob]]);
  }
}

export const after = (point: Point, { knob, to }: KnobChange): Point => point.with(knob, to);

function costsOf(knob: Knob): number[] {
  const numbers = knob.values as readonly number[];
  const span = numbers[numbers.length - 1] - numbers[0];
  const share = isNumeric(knob) ? (value: number): number => Math.abs(value - numbers[knob.home]) / span : () => 0;
  return numbers.map((value, place) => (place === knob.home ? 0 : 1 + share(value)));
}
