import type { Chart, Seat } from '../api/contract.js';
import { RunError } from '../base/errors.js';
import type { Decision } from './explorer.js';
import { withRoom } from './graph.js';
import type { Valuer, Weights } from './valuer.js';

/** Numbers are grouped into bands, to keep a page to a size that can be read. */
const MOST_ROWS = 10;
const MOST_COLUMNS = 64;
const BAND_WIDTHS = [1, 2, 5];
const UNCHARTED = 0;

export interface ChartAxis {
  readonly label: string;
  /** The numbers that each row or column covers, both ends included. */
  readonly bands: readonly { readonly from: number; readonly to: number }[];
  /** Whether the last band also covers all greater numbers. */
  readonly orMore: boolean;
}

export interface PolicyChart {
  readonly rows: ChartAxis;
  readonly columns: ChartAxis;
  readonly moves: readonly string[];
  /** Cells are by row, then column: an index into `moves`, or `null` where play never comes. */
  readonly pages: readonly { readonly title: string; readonly cells: readonly (readonly (number | null)[])[] }[];
}

/** Gives each text a number, from 1. */
function numberFor(numbers: Map<string, number>, text: string): number {
  if (!numbers.has(text)) numbers.set(text, numbers.size + 1);
  return numbers.get(text) as number;
}

/** An axis that knows the band of each node. */
type NodeAxis = ChartAxis & { of(node: number): number };

function axisOver(label: string, nodes: Int32Array, numbers: Int32Array, most: number, cap?: number): NodeAxis {
  const low = nodes.reduce((least, node) => Math.min(least, numbers[node]), Infinity);
  const high = nodes.reduce((greatest, node) => Math.max(greatest, numbers[node]), -Infinity);
  let width = 1;
  for (let tried = 1; (high - low) / width >= most; tried++)
    width = BAND_WIDTHS[tried % 3] * 10 ** Math.floor(tried / 3);
  const bandOf = (number: number): number => Math.floor((number - low) / width);
  const bands = Array.from({ length: bandOf(high) + 1 }, (_, band) => {
    const from = low + band * width;
    return { from, to: Math.min(high, from + width - 1) };
  });
  return { label, bands, orMore: high === cap, of: (node) => bandOf(numbers[node]) };
}

/** Notes where each decision belongs in a game's chart, and later fills each cell with the move that loses least. */
export class ChartMaker {
  private readonly titles = new Map<string, number>();
  private readonly moves = new Map<string, number>();
  /** By node. */
  private page = new Int32Array(0);
  private row = new Int32Array(0);
  private column = new Int32Array(0);
  /** By arm. */
  private move = new Int32Array(0);

  constructor(private readonly chart: Chart<unknown>) {}

  note({ node, firstArm, seat, options, state }: Decision): void {
    const place = this.chart.place(state, seat, options);
    if (place === undefined) return;
    this.page = withRoom(this.page, node);
    this.row = withRoom(this.row, node);
    this.column = withRoom(this.column, node);
    this.move = withRoom(this.move, firstArm + options.length);
    this.page[node] = numberFor(this.titles, place.page ?? '');
    this.row[node] = place.row;
    this.column[node] = place.column;
    if (this.row[node] !== place.row || this.column[node] !== place.column) {
      throw new RunError(
        `the game's chart gave row ${place.row} and column ${place.column}, which must be whole numbers`,
      );
    }
    for (let option = 0; option < options.length; option++) {
      const move = options[option];
      this.move[firstArm + option] = numberFor(this.moves, typeof move === 'string' ? move : JSON.stringify(move));
    }
  }

  /** `weights` play by the chart, and perfectly where it is silent or its move is not on offer. */
  draw(
    valuer: Valuer,
    values: Float64Array,
    perfect: Weights,
    seat: Seat,
  ): { chart: PolicyChart; weights: Weights } | undefined {
    const { graph, components } = valuer;
    const { firstArm, endArm, firstEdge } = graph;
    const nodes = components.order.filter(
      (node) => graph.seat[node] === seat && (this.page[node] ?? UNCHARTED) !== UNCHARTED,
    );
    if (nodes.length === 0) return undefined;
    const { of: rowOf, ...rows } = axisOver(this.chart.rows, nodes, this.row, MOST_ROWS, this.chart.cap);
    const { of: columnOf, ...columns } = axisOver(this.chart.columns, nodes, this.column, MOST_COLUMNS, this.chart.cap);
    const cellAt = (page: number, row: number, column: number): number =>
      (page * MOST_ROWS + row) * MOST_COLUMNS + column;
    const cellOf = (node: number): number => cellAt(this.page[node], rowOf(node), columnOf(node));

    const cells = new Map<number, ChartSquare>();
    for (const node of nodes) {
      const place = cellOf(node);
      const cell = cells.get(place) ?? new ChartSquare();
      cells.set(place, cell);
      for (let arm = firstArm[node]; arm < endArm[node]; arm++) {
        cell.add(this.move[arm], Math.abs(values[node] - valuer.along(values, firstEdge[arm], firstEdge[arm + 1])));
      }
    }
    const best = new Map([...cells].map(([place, cell]) => [place, cell.best()]));

    const weights = perfect.slice();
    for (const node of nodes) {
      const arm = this.move.subarray(firstArm[node], endArm[node]).indexOf(best.get(cellOf(node)) as number);
      if (arm >= 0) weights.fill(0, firstArm[node], endArm[node])[firstArm[node] + arm] = 1;
    }

    const moveAt = (place: number): number | null => (best.has(place) ? (best.get(place) as number) - 1 : null);
    const pages = [...this.titles]
      .map(([title, page]) => ({
        title,
        cells: rows.bands.map((_, row) => columns.bands.map((_, column) => moveAt(cellAt(page, row, column)))),
      }))
      .filter((page) => page.cells.flat().some((move) => move !== null))
      .sort((one, other) => one.title.localeCompare(other.title, 'en'));
    return { chart: { rows, columns, moves: [...this.moves.keys()], pages }, weights };
  }
}

/** What each move loses over the decisions that share a cell. */
class ChartSquare {
  private readonly offered: number[] = [];
  private readonly lost: number[] = [];

  add(move: number, lost: number): void {
    this.offered[move] = (this.offered[move] ?? 0) + 1;
    this.lost[move] = (this.lost[move] ?? 0) + lost;
  }

  /** The earliest of those that lose least on average. */
  best(): number {
    const means = this.lost.map((lost, move) => lost / this.offered[move]);
    const least = means.reduce((one, other) => Math.min(one, other));
    return means.findIndex((mean) => mean <= least + 1e-9);
  }
}
