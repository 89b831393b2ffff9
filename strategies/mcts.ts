import type { Mind, Outcome, Seat } from '../sim/api/contract.js';
import type { AnyStrategyDefinition } from '../sim/api/definition.js';
import { pickOne } from '../sim/api/dice.js';
import { whyNoCopy } from '../sim/engine/look-ahead.js';

/** How much a little-tried option is favoured, for scores from 0 to 1. */
const EXPLORATION = 0.7;

/** An option, with how it has done for the seat that took it. */
class Branch {
  visits = 0;
  score = 0;
  /** The dice decide who is asked next and what, so there is a list of branches for each seat and number of options. */
  private next: Map<number, Branch[]> | undefined;

  constructor(readonly seat: Seat) {}

  branchesFor(seat: Seat, options: number): Branch[] {
    this.next ??= new Map();
    const question = options * 64 + seat;
    const branches = this.next.get(question) ?? Array.from({ length: options }, () => new Branch(seat));
    this.next.set(question, branches);
    return branches;
  }
}

/** UCB1. It starts at a random place, so that ties and untried options favour none. */
function mostPromising(branches: readonly Branch[], me: Mind): number {
  const logVisits = Math.log(branches.reduce((sum, { visits }) => sum + visits, 0));
  const start = me.dice.roll(branches.length);
  let best = 0;
  let bestBound = -Infinity;
  for (let offset = 0; offset < branches.length; offset++) {
    const option = (start + offset) % branches.length;
    const { visits, score } = branches[option];
    if (visits === 0) return option;
    const bound = score / visits + EXPLORATION * Math.sqrt(logVisits / visits);
    if (bound > bestBound) {
      best = option;
      bestBound = bound;
    }
  }
  return best;
}

function scoreOf(outcome: Outcome | undefined, seat: Seat, seats: number): number {
  if (outcome === undefined || !outcome.top.includes(seat)) return 0;
  // A lone player should still prefer a win to a draw.
  return outcome.drawn ? 1 / (seats === 1 ? 2 : outcome.top.length) : 1;
}

/** Follows the tree until it takes a new branch, then plays at random to the end. */
function growOnce(root: Branch, me: Mind, seats: number): void {
  const taken: Branch[] = [];
  let at: Branch | undefined = root;
  const outcome = me.playout((seat, options, _state, hidden) => {
    // Others' hidden picks stay out of the tree: in it, they would answer this seat's, or be answered by it.
    if (at === undefined || (hidden && seat !== me.seat)) return pickOne(me.dice, options);
    const branches = at.branchesFor(seat, options.length);
    const option = mostPromising(branches, me);
    taken.push(branches[option]);
    at = branches[option].visits === 0 ? undefined : branches[option];
    return options[option];
  });
  for (const branch of taken) {
    branch.visits++;
    branch.score += scoreOf(outcome, branch.seat, seats);
  }
}

function search<Action>(options: readonly Action[], me: Mind, playouts: number, seats: number): Action {
  if (options.length === 1) return options[0];
  const root = new Branch(me.seat);
  for (let playout = 0; playout < playouts; playout++) growOnce(root, me, seats);
  const branches = root.branchesFor(me.seat, options.length);
  const most = branches.reduce((greatest, { score }) => Math.max(greatest, score), 0);
  return pickOne(
    me.dice,
    options.filter((_, option) => branches[option].score === most),
  );
}

export const mcts: AnyStrategyDefinition = {
  description: 'Monte Carlo tree search: tries each decision out in random playouts. Slow; mcts:500 sets how many.',
  parameters: { playouts: { description: 'Playouts for each decision.', default: 100, min: 1, max: 1_000_000 } },
  fault: whyNoCopy,
  create: ({ parameters: { playouts }, field: { seats } }) => ({
    looksAhead: true,
    choose: (_state, options, me) => search(options, me, playouts, seats),
  }),
};
