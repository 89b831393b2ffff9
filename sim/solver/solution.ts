import type { AnyGame, AnyStrategy, Seat } from '../api/contract.js';
import { pickOne } from '../api/dice.js';
import { asText, InputError } from '../base/errors.js';
import { SeededDice } from '../engine/seeded-dice.js';
import { ChartMaker, type PolicyChart } from './chart-maker.js';
import { Explorer } from './explorer.js';
import { type Graph, NO_TRAIL, START } from './graph.js';
import { ABSENT, lookUp, type Policy, type PositionIndex, policyOf } from './policy.js';
import { asSolvable, SECRETS, type Seating, type Solvable, unsolvable } from './solvable.js';
import { StrategyProbe } from './strategy-probe.js';
import { Valuer, type Weights } from './valuer.js';

/** How far two ways of reaching one figure may differ. */
const TOLERANCE = 1e-7;

export interface Odds {
  readonly win: number;
  readonly draw: number;
  readonly loss: number;
}

/** The name of one of the solution's strategies, or `null` for perfect play. */
export type SolverPlayer = string | null;

interface SolutionOptions {
  /** The strategies whose odds may be asked for: by seat, then by name. */
  readonly strategies?: readonly ReadonlyMap<string, AnyStrategy>[];
  readonly charted?: boolean;
  readonly mostPositions?: number | undefined;
}

interface Solved {
  readonly values: Float64Array;
  readonly options: Int32Array;
  readonly weights: Weights;
  readonly odds: Odds;
}

/** One matchup, laid out and audited. It then answers any number of questions. */
export class Solution {
  readonly positions: number;
  readonly hasSecrets: boolean;
  private readonly seats: number;
  private readonly index: PositionIndex;
  private readonly valuer: Valuer;
  private readonly probes: ReadonlyMap<string, StrategyProbe>;
  private readonly chartMaker: ChartMaker | undefined;
  private solved: Solved | undefined;

  constructor(
    anyGame: AnyGame,
    seating: Seating,
    { strategies = [], charted = false, mostPositions }: SolutionOptions = {},
  ) {
    this.seats = seating.sides.length;
    const game = asSolvable(anyGame, seating.sides);
    this.hasSecrets = game.view !== undefined;
    const names = strategies.flatMap((own) => [...own.keys()]);
    const probeOf = (name: string): StrategyProbe => {
      const bySeat = strategies.map((own) => own.get(name));
      return new StrategyProbe(name, bySeat);
    };
    this.probes = new Map(names.map((name) => [name, probeOf(name)]));
    this.chartMaker = charted && game.chart !== undefined ? new ChartMaker(game.chart) : undefined;

    const probes = [...this.probes.values()];
    const explorer = new Explorer(game, this.seats, (decision) => {
      for (const probe of probes) probe.ask(decision);
      this.chartMaker?.note(decision);
    });
    explorer.explore(game.start(seating.sides), mostPositions);
    audit(game, seating, explorer, (arm, twinArm) => {
      for (const probe of probes) probe.compare(arm, twinArm);
    });
    this.positions = explorer.positions;
    this.index = explorer.index;
    this.valuer = new Valuer(explorer.graph);
  }

  /** From seat 0's side, with these players in the seats. */
  odds(players: readonly SolverPlayer[]): Odds {
    if (players.every((player) => player === null)) return this.perfect.odds;
    const [win, draw, loss] = this.endings(players.map((player) => this.weightsOf(player))).map((each) => each[START]);
    const endless = 1 - win - draw - loss;
    if (endless > TOLERANCE) {
      const names = players.map((player) => player ?? 'perfect play').join(' against ');
      throw new InputError(`${names} has no exact odds, as ${(100 * endless).toPrecision(3)}% of games never end`);
    }
    return { win, draw, loss };
  }

  /** A strategy's mean score in a seat, against perfect play. As in a simulation, a game that never ends scores 0. */
  scoreOf(player: SolverPlayer, seat: Seat): number {
    return this.scoreWith(this.weightsOf(player), seat);
  }

  get policy(): Policy {
    return policyOf(this.valuer.graph, this.index, this.perfect.options);
  }

  /** A seat's perfect play in a form that a player could use, and the score of one who does, against perfect play. */
  chart(seat: Seat): (PolicyChart & { readonly score: number }) | undefined {
    const { values, weights } = this.perfect;
    const drawn = this.chartMaker?.draw(this.valuer, values, weights, seat);
    return drawn && { ...drawn.chart, score: this.scoreWith(drawn.weights, seat) };
  }

  private scoreWith(own: Weights, seat: Seat): number {
    const { weights } = this.perfect;
    // With nobody to share it with, a draw counts in full.
    const draw = 1 / this.seats;
    const values =
      seat === 0
        ? this.valuer.expected([own, weights], [1, draw, 0])
        : this.valuer.expected([weights, own], [0, draw, 1]);
    return values[START];
  }

  private weightsOf(player: SolverPlayer): Weights {
    return player === null ? this.perfect.weights : (this.probes.get(player) as StrategyProbe).weights;
  }

  private endings(players: readonly Weights[]): Float64Array[] {
    return [0, 1, 2].map((end) => this.valuer.expected(players, [+(end === 0), +(end === 1), +(end === 2)]));
  }

  private get perfect(): Solved {
    if (this.hasSecrets) throw unsolvable(SECRETS);
    this.solved ??= this.solve();
    return this.solved;
  }

  /** A player who can stall makes value iteration settle on a wrong answer, so the policy is played out as a check. */
  private solve(): Solved {
    const { graph, components } = this.valuer;
    const { values, options } = this.valuer.perfect();
    const weights = new Float64Array(graph.arms);
    for (const node of components.order) weights[graph.firstArm[node] + options[node]] = 1;
    const [win, draw, loss] = this.endings([weights, weights]);
    const stalls = (node: number): boolean =>
      1 - win[node] - draw[node] - loss[node] > TOLERANCE ||
      Math.abs(win[node] - loss[node] - values[node]) > TOLERANCE;
    if (components.order.some(stalls)) {
      throw unsolvable('a player can stall, so that perfect play never ends; give it a rule that forces an end');
    }
    return { values, options, weights, odds: { win: win[START], draw: draw[START], loss: loss[START] } };
  }
}

/** A twin is followed a little way, as a key may be right for a step and wrong after it. */
const STEPS_FROM_A_TWIN = 2;
/** Long walks reach what neither the first state of a key nor its twins do: a counter far past its cap. */
const WALKS_FROM_THE_START = [200, 100, 50, 50];
const STEPS_WITH_SEATS_SWAPPED = 60;
const SHOWN_OF_A_STATE = 300;

/** Told of each pair of arms that the audit found to be the same. */
type OnMatch = (arm: number, twinArm: number) => void;

/** A wrong key is silently wrong, so a sample of states is expanded afresh and compared with what their keys stand for. */
function audit(game: Solvable, { sides, reversible }: Seating, explorer: Explorer, onMatch: OnMatch): void {
  const dice = new SeededDice(0, 0, 0);

  /** Checks each position on a random way forward, which avoids the end of the game for as long as it can. */
  const walk = (from: unknown, steps: number, swapped: boolean): void => {
    let state = from;
    for (let step = 0; step < steps; step++) {
      const known = lookUp(explorer.index, explorer.keyOf(state));
      if (known === ABSENT || !alike(explorer.graph, known, explorer.expandApart(state, swapped), onMatch)) {
        throw unsolvable(
          swapped ? 'it has "seatsAlike", but swapping the sides changes a key or the odds' : wrongKey(state),
        );
      }
      const onward = explorer.twins.take();
      if (onward.length === 0) return;
      state = pickOne(dice, onward);
    }
  };

  for (const twin of explorer.twins.take()) walk(twin, STEPS_FROM_A_TWIN, false);
  for (const steps of WALKS_FROM_THE_START) walk(game.start(sides), steps, false);
  if (reversible) walk(game.start(sides.toReversed()), STEPS_WITH_SEATS_SWAPPED, true);
}

function wrongKey(state: unknown): string {
  const text = asText(state);
  const shown = text.length > SHOWN_OF_A_STATE ? `${text.slice(0, SHOWN_OF_A_STATE)}…` : text;
  return `its "key" leaves out something that matters: states with the same key have different futures, such as ${shown}`;
}

function alike(graph: Graph, node: number, twin: number, onMatch: OnMatch): boolean {
  const { seat, firstArm, endArm } = graph;
  const offset = firstArm[twin] - firstArm[node];
  if (seat[node] !== seat[twin] || endArm[twin] - endArm[node] !== offset) return false;
  for (let arm = firstArm[node]; arm < endArm[node]; arm++) {
    if (!armsAlike(graph, arm, arm + offset, onMatch)) return false;
    onMatch(arm, arm + offset);
  }
  return true;
}

function armsAlike(graph: Graph, arm: number, twinArm: number, onMatch: OnMatch): boolean {
  const { firstEdge, target, chance, trail } = graph;
  const count = firstEdge[arm + 1] - firstEdge[arm];
  if (firstEdge[twinArm + 1] - firstEdge[twinArm] !== count) return false;
  const sameEnd = (one: number, other: number): boolean =>
    one === other || (trail[one] !== NO_TRAIL && trail[one] === trail[other]);

  for (let place = 0; place < count; place++) {
    const edge = firstEdge[arm] + place;
    // The edges are nearly always in the same order, so the search starts at the same place.
    let tried = 0;
    while (tried < count && !sameEnd(target[edge], target[firstEdge[twinArm] + ((place + tried) % count)])) tried++;
    const twinEdge = firstEdge[twinArm] + ((place + tried) % count);
    if (tried === count || Math.abs(chance[edge] - chance[twinEdge]) > 1e-12) return false;
    if (target[edge] !== target[twinEdge] && !alike(graph, target[edge], target[twinEdge], onMatch)) return false;
  }
  return true;
}
