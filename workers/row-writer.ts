import type { Outcome } from '../sim/engine/contract.js';
import { range } from '../sim/engine/draw.js';
import type { Column } from '../sim/plan/columns.js';

export type Reader = (state: unknown, seat: number, outcome?: Outcome) => number;

/** Where rows come from, and where they go. */
export interface Sheet {
  readonly measures: readonly Reader[];
  readonly seatMeasures: readonly Reader[];
  /** By seat, then by action. */
  readonly actionCounts: Int32Array;
  /** Whether a seat was ever behind, if the plan stores that. */
  readonly behind: Reader | undefined;
  readonly results: Uint8Array;
  readonly columns: readonly Column[];
  readonly row: number;
  /** Called for a value that its column did not hold. */
  putWider(index: number, value: number): void;
}

export type RowWriter = (sheet: Sheet, lineup: readonly number[], state: unknown, outcome?: Outcome) => void;

const writers = new Map<string, RowWriter>();

/**
 * Writes a row, up to its titles, in the order of `layoutOf`. The loop over the columns is written out, so that V8 sees
 * one measure and one kind of array on each line and can inline them. Only our own counts go into the text.
 */
export function rowWriterFor({ measures, seatMeasures, actionCounts, behind, results }: Sheet): RowWriter {
  const actions = actionCounts.length / results.length;
  const values = [
    'outcome === undefined ? 0 : outcome.top.length',
    ...measures.map((_, measure) => `measures[${measure}](state, 0, outcome)`),
    ...range(results.length).flatMap((seat) => [
      `lineup[${seat}]`,
      `results[${seat}]`,
      ...seatMeasures.map((_, measure) => `seatMeasures[${measure}](state, ${seat})`),
      ...range(actions).map((action) => `actionCounts[${seat * actions + action}]`),
      ...(behind === undefined ? [] : [`behind(state, ${seat})`]),
    ]),
  ];
  const source = [
    'const { measures, seatMeasures, actionCounts, behind, results, columns, row } = sheet;',
    'let value, column;',
    ...values.map(
      (value, index) => `value = ${value}; column = columns[${index}]; column[row] = value;
        if (column[row] !== value || value - value !== 0) sheet.putWider(${index}, value);`,
    ),
  ].join('\n');
  const writer = writers.get(source) ?? (new Function('sheet', 'lineup', 'state', 'outcome', source) as RowWriter);
  writers.set(source, writer);
  return writer;
}
