import { comebackReader } from '../sim/engine/comeback.js';
import type { CategoryMeasure, FlagMeasure, Outcome, Titles } from '../sim/engine/contract.js';
import { RunError } from '../sim/engine/errors.js';
import {
  type Batch,
  type Column,
  type ColumnLayout,
  DRAW,
  LOSS,
  layoutOf,
  newColumn,
  UNFINISHED,
  WIN,
  widen,
} from '../sim/plan/columns.js';
import type { CompiledPlan } from '../sim/plan/compile.js';
import { behindFlagOf } from '../sim/plan/description.js';
import { HolderCodes } from '../sim/plan/holders.js';
import { type Reader, type RowWriter, rowWriterFor, type Sheet } from './row-writer.js';

function codeOf(name: string, measure: CategoryMeasure<unknown>): Reader {
  return (state, seat) => {
    const category = measure.of(state, seat);
    const code = measure.categories.indexOf(category);
    if (code < 0) throw new RunError(`the measure ${name} gave "${category}", which is not one of its categories`);
    return code;
  };
}

function oneIf(flag: Pick<FlagMeasure<unknown>, 'of'>): Reader {
  return (state, seat) => (flag.of(state, seat) ? 1 : 0);
}

/** Writes finished games into columns, a row each. It fills them in the order of `layoutOf`. */
export class BatchRecorder implements Sheet {
  readonly columns: Column[] = [];
  readonly measures: readonly Reader[];
  readonly seatMeasures: readonly Reader[];
  readonly actionCounts: Int32Array;
  readonly behind: Reader | undefined;
  readonly results: Uint8Array;
  /** Where `record` writes. Games come in any order, so the caller sets it. */
  row = 0;
  private first = 0;
  private readonly layout: readonly ColumnLayout[];
  private readonly holderCodes: HolderCodes;
  private readonly writeRow: RowWriter;

  constructor(private readonly compiled: CompiledPlan) {
    this.layout = layoutOf(compiled.plan);
    const { measures = {}, seatMeasures = {}, comeback } = compiled.game;
    const own = Object.entries(measures).map(([name, each]) => ('categories' in each ? codeOf(name, each) : each.of));
    this.measures = comeback === undefined ? own : [...own, comebackReader(comeback, compiled.plan.seats)];
    this.seatMeasures = Object.values(seatMeasures).map((each) => ('flag' in each ? oneIf(each) : each.of));
    this.behind = comeback && behindFlagOf(compiled.plan.description) ? oneIf({ of: comeback.behind }) : undefined;
    this.holderCodes = new HolderCodes(compiled.plan.entrants, compiled.plan.seats);
    this.actionCounts = compiled.table.actionCounts;
    this.results = new Uint8Array(compiled.plan.seats);
    this.writeRow = rowWriterFor(this);
  }

  begin(first: number, count: number): void {
    this.first = first;
    this.row = 0;
    this.columns.length = 0;
    for (const { type } of this.layout) this.columns.push(newColumn(type, count));
  }

  /** Records the game last started. No outcome means unfinished. */
  record(state: unknown, outcome: Outcome | undefined): void {
    const { lineup, game } = this.compiled;
    this.readResults(outcome);
    this.writeRow(this, lineup, state, outcome);
    // An unfinished campaign has no history to ask for, so its titles stay vacant.
    if (game.titles !== undefined && outcome !== undefined) this.putHolders(game.titles, state);
  }

  /** Hands the batch over, keeping none of its memory. */
  finish(): Batch {
    const { first, layout } = this;
    const filled = this.columns.splice(0);
    const columns = Object.fromEntries(layout.map(({ name }, index) => [name, filled[index]]));
    return { first, count: filled[0].length, columns };
  }

  private readResults(outcome: Outcome | undefined): void {
    const { results } = this;
    let inTop = 0;
    for (let seat = 0; seat < results.length; seat++) {
      results[seat] = resultOf(outcome, seat);
      inTop += +(results[seat] !== LOSS);
    }
    if (outcome !== undefined && inTop !== outcome.top.length) {
      throw new RunError(
        `the outcome ${JSON.stringify(outcome)} repeats a seat, or names one that is not at the table`,
      );
    }
  }

  private putHolders(titles: Titles<unknown>, state: unknown): void {
    let column = this.columns.length - titles.names.length * (titles.rounds + 1);
    for (let title = 0; title < titles.names.length; title++) {
      for (let round = 0; round <= titles.rounds; round++) {
        this.put(column++, this.holderCodes.encode(titles.holder(state, title, round), this.compiled.lineup));
      }
    }
  }

  private put(index: number, value: number): void {
    const column = this.columns[index];
    column[this.row] = value;
    if (column[this.row] !== value || value - value !== 0) this.putWider(index, value);
  }

  putWider(index: number, value: number): void {
    if (!Number.isFinite(value))
      throw new RunError(`the measure ${this.layout[index].name} gave ${value}, which is not a number`);
    this.columns[index] = widen(this.columns[index], value);
    this.columns[index][this.row] = value;
  }
}

function resultOf(outcome: Outcome | undefined, seat: number): number {
  if (outcome === undefined) return UNFINISHED;
  const { top } = outcome;
  let inTop = 0;
  for (let place = 0; place < top.length; place++) inTop |= +(top[place] === seat);
  return inTop * (outcome.drawn ? DRAW : WIN);
}
