import type { AnyStrategy } from '../contract.js';
import { pickOne } from '../draw.js';
import { SeededTable } from '../seeded-table.js';
import type { Explorer } from './explorer.js';
import { type Graph, NO_TRAIL } from './graph.js';
import { ABSENT, lookUp } from './position-index.js';
import { type Seating, type Solvable, unsolvable } from './solvable.js';

/** A twin is followed a little way, as a key may be right for a step and wrong after it. */
const STEPS_FROM_A_TWIN = 3;
/** Whole games reach what neither the first state of a key nor its twins do: a counter far past its cap. */
const STEPS_OF_WHOLE_GAMES = 400;
const STEPS_WITH_SEATS_SWAPPED = 80;
const SHOWN_OF_A_STATE = 300;

const atRandom: AnyStrategy = { choose: (_state, options, me) => pickOne(me.dice, options) };

/** Told of each pair of arms that the audit found to be the same. */
type OnMatch = (arm: number, twinArm: number) => void;

/** A wrong key is silently wrong, so a sample of states is expanded afresh and compared with what their keys stand for. */
export function audit(game: Solvable, { sides, reversible }: Seating, explorer: Explorer, onMatch: OnMatch): void {
  const table = new SeededTable(0, sides.length, 0);
  let walks = 0;

  /** Plays on at random, checking every position. Gives the number checked. */
  const walk = (state: unknown, most: number, swapped: boolean): number => {
    table.begin(
      walks++,
      state,
      sides.map(() => atRandom),
    );
    let steps = 0;
    do {
      const known = lookUp(explorer.index, explorer.keyOf(state));
      if (known === ABSENT || !alike(explorer.graph, known, explorer.expandApart(state, swapped), onMatch)) {
        throw unsolvable(
          swapped ? 'it has "seatsAlike", but swapping the sides changes a key or the odds' : wrongKey(state),
        );
      }
    } while (++steps < most && game.step(state, table) === undefined);
    return steps;
  };

  for (const twin of explorer.twins.states.splice(0)) walk(twin, STEPS_FROM_A_TWIN, false);
  for (let left = STEPS_OF_WHOLE_GAMES; left > 0; ) left -= walk(game.start(sides), STEPS_OF_WHOLE_GAMES, false);
  for (let left = reversible ? STEPS_WITH_SEATS_SWAPPED : 0; left > 0; ) {
    left -= walk(game.start(sides.toReversed()), left, true);
  }
}

function wrongKey(state: unknown): string {
  let shown = '';
  try {
    const text = JSON.stringify(state);
    shown = `, such as ${text.length > SHOWN_OF_A_STATE ? `${text.slice(0, SHOWN_OF_A_STATE)}…` : text}`;
  } catch {
    // A state need not be one that JSON can show.
  }
  return `its "key" leaves out something that matters: states with the same key have different futures${shown}`;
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
