import { comebackReader } from '../sim/engine/comeback.js';
import type { CategoryMeasure, FlagMeasure, Outcome, Titles } from '../sim/engine/contract.js';
import { RunError } from '../sim/engine/errors.js';
import {
  type Batch,
  type Column,
  DRAW,
  LOSS,
  layoutOf,
  newColumn,
  UNFINISHED,
  WIN,
  widen,
} from '../sim/plan/columns.js';
import type { CompiledPlan } from '../sim/plan/compile.js';
import { HolderCodes } from '../sim/plan/holders.js';

type Reader = (state: unknown, seat: number, outcome?: Outcome) => number;

function codeOf(name: string, measure: CategoryMeasure<unknown>): Reader {
  return (state, seat) => {
    const category = measure.of(state, seat);
    const code = measure.categories.indexOf(category);
    if (code < 0) throw new RunError(`the measure ${name} gave "${category}", which is not one of its categories`);
    return code;
  };
}

function oneIf(flag: FlagMeasure<unknown>): Reader {
  return (state, seat) => (flag.of(state, seat) ? 1 : 0);
}

/** Writes finished games into columns, a row each. It fills them in the order of `layoutOf`. */
export class BatchRecorder {
  private readonly names: readonly string[];
  private readonly columns: Column[];
  private readonly measures: readonly Reader[];
  private readonly seatMeasures: readonly Reader[];
  private readonly holderCodes: HolderCodes;
  private row = 0;

  constructor(
    private readonly compiled: CompiledPlan,
    private readonly first: number,
    count: number,
  ) {
    const layout = layoutOf(compiled.plan);
    this.names = layout.map(({ name }) => name);
    this.columns = layout.map(({ type }) => newColumn(type, count));
    const { measures = {}, seatMeasures = {}, comeback } = compiled.game;
    const own = Object.entries(measures).map(([name, each]) => ('categories' in each ? codeOf(name, each) : each.of));
    this.measures = comeback === undefined ? own : [...own, comebackReader(comeback, compiled.plan.seats)];
    this.seatMeasures = Object.values(seatMeasures).map((each) => ('flag' in each ? oneIf(each) : each.of));
    this.holderCodes = new HolderCodes(compiled.plan.entrants, compiled.plan.seats);
  }

  /** Records the game last started. No outcome means unfinished. */
  record(state: unknown, outcome: Outcome | undefined): void {
    const { lineup, table, game } = this.compiled;
    const { actionCounts } = table;
    const actions = actionCounts.length / lineup.length;
    let column = 0;
    let inTop = 0;
    this.put(column++, outcome === undefined ? 0 : outcome.top.length);
    for (const read of this.measures) this.put(column++, read(state, 0, outcome));
    for (let seat = 0; seat < lineup.length; seat++) {
      const result = resultOf(outcome, seat);
      inTop += +(result !== LOSS);
      this.put(column++, lineup[seat]);
      this.put(column++, result);
      for (const read of this.seatMeasures) this.put(column++, read(state, seat));
      for (let action = 0; action < actions; action++) this.put(column++, actionCounts[seat * actions + action]);
    }
    if (outcome !== undefined && inTop !== outcome.top.length) {
      throw new RunError(
        `the outcome ${JSON.stringify(outcome)} repeats a seat, or names one that is not at the table`,
      );
    }
    // An unfinished campaign has no history to ask for, so its titles stay vacant.
    if (game.titles !== undefined && outcome !== undefined) this.putHolders(column, game.titles, state);
    this.row++;
  }

  batch(): Batch {
    const columns = Object.fromEntries(this.names.map((name, index) => [name, this.columns[index]]));
    return { first: this.first, count: this.row, columns };
  }

  private putHolders(firstColumn: number, titles: Titles<unknown>, state: unknown): void {
    let column = firstColumn;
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

  private putWider(index: number, value: number): void {
    if (!Number.isFinite(value))
      throw new RunError(`the measure ${this.names[index]} gave ${value}, which is not a number`);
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
