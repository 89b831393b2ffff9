import type { CategoryMeasure, FlagMeasure, Outcome, Titles } from '../sim/api/contract.js';
import { range } from '../sim/api/dice.js';
import { RunError } from '../sim/base/errors.js';
import { comebackReader } from '../sim/engine/comeback.js';
import { behindFlagOf } from '../sim/plan/description.js';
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
} from '../sim/results/columns.js';
import { HolderCodes } from '../sim/results/holders.js';
import type { CompiledPlan } from './compiled-plan.js';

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
export class BatchRecorder implements RowSource {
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

type Reader = (state: unknown, seat: number, outcome?: Outcome) => number;

/** Where rows come from, and where they go. */
interface RowSource {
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

type RowWriter = (sheet: RowSource, lineup: readonly number[], state: unknown, outcome?: Outcome) => void;

const writers = new Map<string, RowWriter>();

/**
 * Writes a row, up to its titles, in the order of `layoutOf`. The loop over the columns is written out, so that V8 sees
 * one measure and one kind of array on each line and can inline them. Only our own counts go into the text.
 */
function rowWriterFor({ measures, seatMeasures, actionCounts, behind, results }: RowSource): RowWriter {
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
