// What a worker is asked about one matchup, and what it sends back.
import { InputError, RunError } from '../base/errors.js';
import type { PolicyChart } from './chart-maker.js';
import type { Odds, Solution, SolverPlayer } from './solution.js';

/** What is wanted of one matchup, as plain data. */
export interface Questions {
  /** By seat: the strategies to measure against perfect play. They include all those in `contests`. */
  readonly strategies: readonly (readonly string[])[];
  /** Who plays in each seat, for each set of odds wanted. */
  readonly contests: readonly (readonly SolverPlayer[])[];
  readonly charted: boolean;
}

/** How a way of playing does against perfect play. */
export interface Showing {
  readonly score: number;
  /** How much more perfect play would score in its place. */
  readonly givesAway: number;
}

export interface Answers {
  readonly positions: number;
  /** For each contest, from seat 0's side. */
  readonly odds: readonly Odds[];
  /** With perfect play in every seat, if the game has it. */
  readonly perfect: Odds | undefined;
  /** By seat, then by strategy; a text says why there is no figure. */
  readonly showings: readonly Readonly<Record<string, Showing | string>>[];
  /** By seat. */
  readonly charts: readonly ((PolicyChart & Showing) | undefined)[];
}

/** The figures that nobody asked for by name are extras: where one cannot be had, the rest still stand. */
function orWhyNot<T>(work: () => T): T | string {
  try {
    return work();
  } catch (error) {
    if (error instanceof InputError || error instanceof RunError) return error.message;
    throw error;
  }
}

export function answer(solution: Solution, { strategies, contests }: Questions): Answers {
  const odds = contests.map((players) => solution.odds(players));
  const perfect = orWhyNot(() => solution.odds(strategies.map(() => null)));
  const showingOf = (score: number, seat: number): Showing => {
    const { win, draw, loss } = perfect as Odds;
    const givesAway = (seat === 0 ? win : loss) + draw / strategies.length - score;
    // Below this it is only rounding.
    return { score, givesAway: Math.abs(givesAway) < 1e-9 ? 0 : givesAway };
  };
  const showings = strategies.map((names, seat) => {
    if (solution.hasSecrets) return {};
    const measure = (name: string): Showing | string =>
      typeof perfect === 'string' ? perfect : orWhyNot(() => showingOf(solution.scoreOf(name, seat), seat));
    return Object.fromEntries(names.map((name) => [name, measure(name)]));
  });
  const charts = strategies.map((_, seat) => {
    const chart = typeof perfect === 'string' ? undefined : solution.chart(seat);
    return chart && { ...chart, ...showingOf(chart.score, seat) };
  });
  return {
    positions: solution.positions,
    odds,
    perfect: typeof perfect === 'string' ? undefined : perfect,
    showings,
    charts,
  };
}
