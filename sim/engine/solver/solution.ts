import type { AnyGame, AnyStrategy, Seat } from '../contract.js';
import { InputError } from '../errors.js';
import { audit } from './audit.js';
import { ChartMaker, type PolicyChart } from './chart-maker.js';
import { Explorer } from './explorer.js';
import { START } from './graph.js';
import { type Policy, policyOf } from './policy.js';
import type { PositionIndex } from './position-index.js';
import { asSolvable, type Seating, unsolvable } from './solvable.js';
import { Survey } from './survey.js';
import { Valuer, type Weights } from './valuer.js';

/** How far two ways of reaching one figure may differ. */
const TOLERANCE = 1e-7;

export interface Odds {
  readonly win: number;
  readonly draw: number;
  readonly loss: number;
}

/** The name of one of the solution's strategies, or `null` for perfect play. */
export type Player = string | null;

export interface SolutionOptions {
  /** The strategies whose odds may be asked for: by seat, then by name. */
  readonly strategies?: readonly ReadonlyMap<string, AnyStrategy>[];
  readonly charted?: boolean;
}

interface Perfection {
  readonly values: Float64Array;
  readonly options: Int32Array;
  readonly weights: Weights;
  readonly odds: Odds;
}

/** One matchup, laid out and audited. It then answers any number of questions. */
export class Solution {
  readonly positions: number;
  private readonly seats: number;
  private readonly index: PositionIndex;
  private readonly valuer: Valuer;
  private readonly surveys: ReadonlyMap<string, Survey>;
  private readonly chartMaker: ChartMaker | undefined;
  private perfection: Perfection | undefined;

  constructor(anyGame: AnyGame, seating: Seating, { strategies = [], charted = false }: SolutionOptions = {}) {
    this.seats = seating.sides.length;
    const game = asSolvable(anyGame, seating.sides);
    const names = strategies.flatMap((own) => [...own.keys()]);
    this.surveys = new Map(
      names.map((name) => [
        name,
        new Survey(
          name,
          strategies.map((own) => own.get(name)),
        ),
      ]),
    );
    this.chartMaker = charted && game.chart !== undefined ? new ChartMaker(game.chart) : undefined;

    const surveys = [...this.surveys.values()];
    const explorer = new Explorer(game, this.seats, (decision) => {
      for (const survey of surveys) survey.ask(decision);
      this.chartMaker?.note(decision);
    });
    explorer.explore(game.start(seating.sides));
    audit(game, seating, explorer, (arm, twinArm) => {
      for (const survey of surveys) survey.compare(arm, twinArm);
    });
    this.positions = explorer.positions;
    this.index = explorer.index;
    this.valuer = new Valuer(explorer.graph);
  }

  /** From seat 0's side, with these players in the seats. */
  odds(players: readonly Player[]): Odds {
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
  scoreOf(player: Player, seat: Seat): number {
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

  private weightsOf(player: Player): Weights {
    return player === null ? this.perfect.weights : (this.surveys.get(player) as Survey).weights;
  }

  private endings(players: readonly Weights[]): Float64Array[] {
    return [0, 1, 2].map((end) => this.valuer.expected(players, [+(end === 0), +(end === 1), +(end === 2)]));
  }

  private get perfect(): Perfection {
    this.perfection ??= this.findPerfection();
    return this.perfection;
  }

  /** A player who can stall makes value iteration settle on a wrong answer, so the policy is played out as a check. */
  private findPerfection(): Perfection {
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
