// Plays a range of a plan's games, and records them in columns.
import type { Outcome } from '../sim/api/contract.js';
import { outOfLine } from '../sim/api/out-of-line.js';
import { messageOf, RunError } from '../sim/base/errors.js';
import { GAME, heartbeat } from '../sim/plugins/heartbeat.js';
import { type Batch, type Column, newColumn, type Reader, typeOf, widen } from '../sim/results/columns.js';
import { type RecordedGame, recordedAmong, withAny } from '../sim/results/recorded.js';
import { type ColumnLayout, layoutOf } from '../sim/results/tables.js';
import type { CompiledPlan } from './compiled-plan.js';
import { GameRecorder } from './game-recorder.js';

/** A game that could not be played to a result, because its rules or a strategy went wrong. */
export class GameFailure extends RunError {
  constructor(
    readonly game: number,
    readonly reason: string,
    options?: ErrorOptions,
  ) {
    super(`game ${game} failed: ${reason}`, options);
  }
}

/** One for each plan, so that V8 sees the same measures in every batch. */
const recorders = new WeakMap<CompiledPlan, BatchRecorder>();

export function playBatch(compiled: CompiledPlan, first: number, count: number): Batch {
  const { period } = compiled.schedule;
  // A fault is always named at its first game. So plugins, which may hang, are played in order from the start.
  if (period === undefined || compiled.plan.versions.plugins?.length) return playRows(compiled, first, count, 1);
  try {
    return playRows(compiled, first, count, period);
  } catch (error) {
    playRows(compiled, first, count, 1);
    throw error;
  }
}

function playRows(compiled: CompiledPlan, first: number, count: number, period: number): Batch {
  const recorder = recorders.get(compiled) ?? new BatchRecorder(compiled);
  recorders.set(compiled, recorder);
  recorder.begin(count);
  recorder.play(first, playingOrder(count, period));
  return recorder.finish(first);
}

type GamesLoop = (first: number, rows: Int32Array) => void;

/** The loop stands alone so that V8 compiles only it, and not the setting up around it. */
function gamesLoop(compiled: CompiledPlan, recorder: BatchRecorder, playing: Float64Array): GamesLoop {
  return (first, rows) => {
    for (let turn = 0; turn < rows.length; turn++) {
      recorder.row = rows[turn];
      const number = first + rows[turn];
      playing[0] = number;
      const state = compiled.start(number);
      recorder.record(state, compiled.playOut(state));
    }
  };
}

/** More gains nothing, and scatters the rows being written over more memory. */
const GAMES_IN_A_ROW = 16;

/**
 * A batch's rows, ordered so that a lineup which comes round every `period` games is played several times running.
 * The processor then predicts its choices better, which saves up to a tenth. Order never affects results.
 */
export function playingOrder(count: number, period: number): Int32Array {
  const order = new Int32Array(count);
  let turn = 0;
  for (let start = 0; start < count; start += GAMES_IN_A_ROW * period) {
    const end = Math.min(count, start + GAMES_IN_A_ROW * period);
    for (let first = start; first < Math.min(end, start + period); first++) {
      for (let row = first; row < end; row += period) order[turn++] = row;
    }
  }
  return order;
}

/** Writes finished games into a plan's columns, a row each. */
export class BatchRecorder {
  /** Where `record` writes. Games come in any order, so the caller sets it. */
  row = 0;
  private readonly layout: readonly ColumnLayout[];
  private readonly writeRow: RowWriter;
  private readonly playGames: GamesLoop;
  private gameRecorder: GameRecorder | undefined;

  /** Two recorders that are given the same `columns` and `recorded` fill one batch between them. */
  constructor(
    readonly compiled: CompiledPlan,
    readonly columns: Column[] = [],
    /** By row. */
    readonly recorded: RecordedGame[] = [],
  ) {
    this.layout = layoutOf(compiled.plan);
    const readers = this.layout.map((column) => column.reader(compiled));
    this.writeRow = compiled.hot.of<RowWriterMaker>(rowWriterSource(this.layout))(readers);
    this.playGames = outOfLine(compiled.hot.of(gamesLoop)(compiled, this, heartbeat.subarray(GAME)));
  }

  begin(count: number): void {
    this.row = 0;
    this.columns.length = 0;
    this.recorded.length = 0;
    for (const { type } of this.layout) this.columns.push(newColumn(type, count));
  }

  /** Plays and records some rows of the batch that starts at game `first`. */
  play(first: number, rows: Int32Array): void {
    const recorded = recordedAmong(this.compiled.plan, { first, count: this.columns[0].length });
    try {
      if (recorded > 0)
        this.playRecorded(
          first,
          rows.filter((row) => row < recorded),
        );
      this.playGames(first, recorded > 0 ? rows.filter((row) => row >= recorded) : rows);
    } catch (error) {
      throw new GameFailure(first + this.row, messageOf(error), { cause: error });
    }
  }

  private playRecorded(first: number, rows: Int32Array): void {
    this.gameRecorder ??= new GameRecorder(this.compiled, (recorded) => {
      this.recorded[this.row] = recorded;
    });
    for (const row of rows) {
      this.row = row;
      heartbeat[GAME] = first + row;
      const state = this.compiled.start(first + row);
      // Not through `record`, which V8 would then compile by itself, with the whole row writer in it.
      this.writeRow(this, state, this.gameRecorder.playOut(state));
    }
  }

  /** Records the game last started. No outcome means unfinished. */
  record(state: unknown, outcome: Outcome | undefined): void {
    this.writeRow(this, state, outcome);
  }

  /** Hands the batch over, keeping none of its memory. */
  finish(first: number): Batch {
    const filled = this.columns.splice(0);
    const columns = Object.fromEntries(this.layout.map(({ name }, index) => [name, filled[index]]));
    return { first, count: filled[0].length, columns, ...withAny(this.recorded.splice(0)) };
  }

  /** The row writer calls this for a value that its column did not hold. */
  putWider(index: number, given: ReturnType<Reader>): void {
    if (!Number.isFinite(given ?? 0))
      throw new RunError(`the measure ${this.layout[index].name} gave ${given}, which is not a number`);
    const value = given ?? NaN;
    if (typeOf(this.columns[index]) !== 'float64') this.columns[index] = widen(this.columns[index], value);
    this.columns[index][this.row] = value;
  }
}

type RowWriter = (recorder: BatchRecorder, state: unknown, outcome: Outcome | undefined) => void;
type RowWriterMaker = (readers: readonly Reader[]) => RowWriter;

/**
 * The loop over the columns is written out, so that V8 sees one reader and one kind of array on each line and can
 * inline them. Those of further tables, which may be thousands, stay in a loop. Only our own counts go into the text.
 */
function rowWriterSource(layout: readonly ColumnLayout[]): string {
  const seats = layout.flatMap(({ seat }) => seat ?? []);
  const put = (value: string, index: number | string): string =>
    `value = ${value}; column = columns[${index}]; column[row] = value;
    if (column[row] !== value || value - value !== 0) recorder.putWider(${index}, value);`;
  return `(readers) => { const [${seats.map((_, index) => `read${index}`)}] = readers;
    return (recorder, state, outcome) => {
      const { columns, row } = recorder;
      let value, column;
      ${seats.map((seat, index) => put(`read${index}(state, ${seat}, outcome)`, index)).join('\n')}
      for (let index = ${seats.length}; index < ${layout.length}; index++) {
        ${put('readers[index](state, 0, outcome)', 'index')}
      }
    }; }`;
}
