import { totalmem } from 'node:os';
import { getHeapStatistics } from 'node:v8';
import type { Outcome, Seat, Table } from '../api/contract.js';
import { noOptions, RunError, SHARED_BY_COPY } from '../base/errors.js';
import { EnumeratingDice, type Fork, MOST_PATHS, tooManyPaths } from './enumerating-dice.js';
import { DRAW, Graph, LOSS, NO_TRAIL, NOBODY, trailCode, WIN } from './graph.js';
import { ABSENT, doubled, emptyIndex, lookUp, put } from './policy.js';
import { CAMPAIGN, HIDDEN_PICKS, type Solvable, unsolvable } from './solvable.js';

/** For the graph of one matchup. */
const MOST_BYTES = 600e6;
/** A growing array is doubled, so room must be left. */
const SHARE_OF_MEMORY = 0.6;

/** Whether the states waiting in this thread, or all the threads' graphs together, are close to what there is room for. */
function memoryIsShort(): boolean {
  const { used_heap_size: heap, heap_size_limit: heapLimit } = getHeapStatistics();
  const machine = Math.min(totalmem(), process.constrainedMemory() || Infinity);
  return (
    heap > Math.min(2 * MOST_BYTES, SHARE_OF_MEMORY * heapLimit) ||
    process.memoryUsage.rss() > SHARE_OF_MEMORY * machine
  );
}

const MOST_KEPT = 256;

/** An even sample of the states whose key had been seen before: those that the solver takes on trust. */
class Twins {
  private states: unknown[] = [];
  private gap = 1;
  private untilNext = 1;

  offer(state: unknown): void {
    if (--this.untilNext === 0) this.keep(state);
  }

  /** Gives the sample, and starts another. */
  take(): unknown[] {
    this.gap = 1;
    this.untilNext = 1;
    return this.states.splice(0);
  }

  private keep(state: unknown): void {
    if (this.states.push(state) > MOST_KEPT) {
      this.states = this.states.filter((_, place) => place % 2 === 0);
      // An odd gap does not fall into step with the paths of a position.
      this.gap = 2 * this.gap + 1;
    }
    this.untilNext = this.gap;
  }
}

const NODES_BETWEEN_MEMORY_CHECKS = 4096;
const FROM_THE_TOP: readonly number[] = [];

/** By the number of options. Each counts in full, as a player chooses and the dice do not. */
const choices: Fork[] = [];

/** A decision as the explorer meets it. The state is only good during the call. */
export interface Decision {
  readonly node: number;
  readonly firstArm: number;
  readonly seat: Seat;
  readonly options: readonly unknown[];
  readonly state: unknown;
}

/** The enumerating table: it lays out a game by running its `step` over every die and choice, from every position. */
export class Explorer extends EnumeratingDice implements Table<unknown> {
  readonly graph = new Graph();
  readonly twins = new Twins();
  index = emptyIndex(4096);
  positions = 0;

  /** Positions found but not yet expanded. */
  private readonly waiting: { node: number; state: unknown }[] = [];
  /** Decisions found in the middle of the present step, and not yet expanded. */
  private readonly midStep: { node: number; prefix: readonly number[] }[] = [];
  private node = 0;
  private state: unknown = undefined;
  private decides = false;
  /** How far along the present path a further decision came, if one did. */
  private stoppedAt = -1;
  private paths = 0;
  private swapped = false;

  constructor(
    private readonly game: Solvable,
    private readonly seats: number,
    private readonly onDecision: (decision: Decision) => void,
  ) {
    super();
  }

  explore(start: unknown, mostPositions = Infinity): void {
    this.nodeFor(start);
    for (let next = this.waiting.pop(); next !== undefined; next = this.waiting.pop()) {
      this.expandStep(next.node, next.state);
      if (this.positions > mostPositions) throw unsolvable('it would take too long');
    }
  }

  /** Expands a state into a node that nothing leads to, for the audit. `swapped` is if its sides have changed seats. */
  expandApart(state: unknown, swapped: boolean): number {
    this.swapped = swapped;
    const node = this.addNode(NO_TRAIL);
    this.expandStep(node, state);
    return node;
  }

  keyOf(state: unknown): number {
    const key = this.game.key(state);
    if (!Number.isSafeInteger(key)) throw unsolvable(`its "key" gave ${key}, and not a whole number below 2^53`);
    return key;
  }

  choose<Option>(seat: Seat, options: readonly Option[]): Option {
    return options[this.used < this.laid ? this.path[this.used++] : this.meetDecision(seat, options)];
  }

  chooseTogether(): never {
    throw unsolvable(HIDDEN_PICKS);
  }

  play(): never {
    throw unsolvable(CAMPAIGN);
  }

  private meetDecision(seat: Seat, options: readonly unknown[]): number {
    if (options.length === 0) throw noOptions(seat);
    if (!(seat >= 0 && seat < this.seats))
      throw new RunError(`seat ${seat} was asked to choose, but is not at the table`);
    const { node, graph, state } = this;
    if (this.laid === this.fixed) {
      this.decides = true;
      graph.addArms(node, this.swapped ? 1 - seat : seat, options.length);
      this.onDecision({ node, firstArm: graph.firstArm[node], seat, options, state });
    } else if (this.stoppedAt < 0) {
      // The step cannot be paused, so it runs on, and the rest of this path is thrown away.
      this.stoppedAt = this.laid;
    }
    choices[options.length] ??= { first: 0, chances: options.map(() => 1) };
    return this.lay(choices[options.length]);
  }

  private expandStep(node: number, state: unknown): void {
    const key = this.keyOf(state);
    this.paths = 0;
    this.expand(node, state, FROM_THE_TOP);
    for (let next = this.midStep.pop(); next !== undefined; next = this.midStep.pop()) {
      this.expand(next.node, state, next.prefix);
    }
    if (this.keyOf(state) !== key) throw unsolvable(SHARED_BY_COPY);
  }

  private expand(node: number, from: unknown, prefix: readonly number[]): void {
    const { game, graph } = this;
    const firstArm = graph.arms;
    this.node = node;
    this.decides = false;
    this.begin(prefix);
    do {
      if (++this.paths > MOST_PATHS) throw tooManyPaths();
      const state = game.copy(from);
      this.state = state;
      this.stoppedAt = -1;
      const outcome = game.step(state, this);
      if (graph.arms === firstArm) graph.addArms(node, NOBODY, 1);
      const target = this.targetOf(state, outcome);
      graph.addEdge(this.decides ? firstArm + this.path[this.fixed] : firstArm, target, this.chance);
    } while (this.advance());
    if (graph.bytes > MOST_BYTES) throw this.tooBig();
  }

  private targetOf(state: unknown, outcome: Outcome | undefined): number {
    if (this.stoppedAt >= 0) return this.midStepNode();
    return outcome === undefined ? this.nodeFor(state) : this.endFor(outcome);
  }

  private midStepNode(): number {
    this.laid = this.stoppedAt;
    const prefix: number[] = [];
    for (let fork = 0; fork < this.laid; fork++) prefix.push(this.path[fork]);
    const node = this.addNode(trailCode(prefix));
    this.midStep.push({ node, prefix });
    return node;
  }

  private nodeFor(state: unknown): number {
    const key = this.keyOf(state);
    const known = lookUp(this.index, key);
    if (known === ABSENT) return this.addPosition(state, key);
    this.twins.offer(state);
    return known;
  }

  private addPosition(state: unknown, key: number): number {
    const node = this.addNode(NO_TRAIL);
    if (3 * ++this.positions > 2 * this.index.values.length) this.index = doubled(this.index);
    put(this.index, key, node);
    this.waiting.push({ node, state });
    return node;
  }

  private endFor({ top, drawn }: Outcome): number {
    if (drawn && top.length === this.seats) return DRAW;
    if (this.seats === 1) return top.length === 1 ? WIN : LOSS;
    if (drawn || top.length !== 1)
      throw unsolvable('it can end without a draw or one winner, so the sides are not opposed');
    return top[0] === (this.swapped ? 1 : 0) ? WIN : LOSS;
  }

  private addNode(trail: number): number {
    if (this.graph.nodes % NODES_BETWEEN_MEMORY_CHECKS === 0 && memoryIsShort()) throw this.tooBig();
    return this.graph.addNode(trail);
  }

  private tooBig(): Error {
    const found = this.positions.toLocaleString('en-GB');
    return unsolvable(`it is too big for memory, with over ${found} positions; make the rules smaller, or simulate it`);
  }
}
