import type { AnyStrategy, Mind, Outcome, Seat } from '../sim/api/contract.js';
import type { AnyStrategyDefinition } from '../sim/api/definition.js';
import { pickOne } from '../sim/api/dice.js';
import { whyNoLookingAhead } from '../sim/engine/look-ahead.js';
import { PlainMind } from '../sim/engine/seeded-table.js';
import { optionKey } from '../sim/engine/views.js';

/** How much a little-tried option is favoured, for scores from 0 to 1. */
const EXPLORATION = 0.7;

/** An option, with how it has done for the seat that took it. */
class Branch {
  visits = 0;
  score = 0;
  /** In a game with secrets: in how many playouts it could have been taken, and the last of them. */
  offers = 0;
  lastOffer = -1;
  private next: Map<unknown, Branch[]> | undefined;

  constructor(readonly seat: Seat) {}

  /** The dice decide who is asked next and what, so there is a list of branches for each seat and number of options. */
  byPlace(seat: Seat, options: readonly unknown[]): Branch[] {
    this.next ??= new Map();
    const question = options.length * 64 + seat;
    const branches = this.next.get(question) ?? options.map(() => new Branch(seat));
    this.next.set(question, branches);
    return branches;
  }

  /** Options differ from deal to deal, so each has a branch of its own, which two copies of a card share. */
  byOption(seat: Seat, options: readonly unknown[], playout: number): Branch[] {
    this.next ??= new Map();
    const { next } = this;
    return options.map((option) => {
      const key = optionKey(option);
      const bySeat = next.get(key) ?? [];
      if (bySeat.length === 0) next.set(key, bySeat);
      bySeat[seat] ??= new Branch(seat);
      const branch = bySeat[seat];
      if (branch.lastOffer !== playout) branch.offers++;
      branch.lastOffer = playout;
      return branch;
    });
  }
}

interface Search {
  readonly playouts: number;
  readonly seats: number;
  readonly hasSecrets: boolean;
  /** By seat: who plays on beyond the tree. With none, they play at random. */
  readonly players: readonly AnyStrategy[] | undefined;
}

/**
 * UCB1, which in a game with secrets counts only the playouts that offered an option (Cowling, Powley and Whitehouse,
 * 2012). It starts at a random place, so that ties and untried options favour none.
 */
function mostPromising(branches: readonly Branch[], me: Mind): number {
  const logVisits = Math.log(branches.reduce((sum, { visits }) => sum + visits, 0));
  const start = me.dice.roll(branches.length);
  let best = 0;
  let bestBound = -Infinity;
  for (let offset = 0; offset < branches.length; offset++) {
    const option = (start + offset) % branches.length;
    const { visits, score, offers } = branches[option];
    if (visits === 0) return option;
    const bound = score / visits + EXPLORATION * Math.sqrt((offers > 0 ? Math.log(offers) : logVisits) / visits);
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

/** Follows the tree until it takes a new branch, then plays on to the end. */
function growOnce(root: Branch, me: Mind, { seats, hasSecrets, players }: Search, playout: number): void {
  const taken: Branch[] = [];
  let at: Branch | undefined = root;
  const outcome = me.playout((seat, options, state, hidden) => {
    // Others' hidden picks stay out of the tree: in it, they would answer this seat's, or be answered by it.
    if (at === undefined || (hidden && seat !== me.seat))
      return players ? players[seat].choose(state, options, new PlainMind(seat, me.dice)) : pickOne(me.dice, options);
    const branches = hasSecrets ? at.byOption(seat, options, playout) : at.byPlace(seat, options);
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

function bestBy<Action>(search: Search, options: readonly Action[], me: Mind): Action {
  if (options.length === 1) return options[0];
  const root = new Branch(me.seat);
  for (let playout = 0; playout < search.playouts; playout++) growOnce(root, me, search, playout);
  const branches = search.hasSecrets ? root.byOption(me.seat, options, -1) : root.byPlace(me.seat, options);
  const most = branches.reduce((greatest, { score }) => Math.max(greatest, score), 0);
  return pickOne(
    me.dice,
    options.filter((_, option) => branches[option].score === most),
  );
}

export const mcts: AnyStrategyDefinition = {
  description: 'Monte Carlo tree search: tries each decision out in random playouts. Slow; mcts:500 sets how many.',
  parameters: { playouts: { description: 'Playouts for each decision.', default: 100, min: 1, max: 1_000_000 } },
  looksAhead: true,
  takesPlayouts: true,
  fault: whyNoLookingAhead,
  create({ parameters: { playouts }, field: { seats }, game, playouts: players }) {
    const search = { playouts, seats, hasSecrets: game.view !== undefined, players };
    return { looksAhead: true, choose: (_state, options, me) => bestBy(search, options, me) };
  },
};
