import { pickOne } from '../draw.js';
import { asText } from '../errors.js';
import { SeededDice } from '../seeded-dice.js';
import type { Explorer } from './explorer.js';
import { type Graph, NO_TRAIL } from './graph.js';
import { ABSENT, lookUp } from './position-index.js';
import { type Seating, type Solvable, unsolvable } from './solvable.js';

/** A twin is followed a little way, as a key may be right for a step and wrong after it. */
const STEPS_FROM_A_TWIN = 2;
/** Long walks reach what neither the first state of a key nor its twins do: a counter far past its cap. */
const WALKS_FROM_THE_START = [200, 100, 50, 50];
const STEPS_WITH_SEATS_SWAPPED = 60;
const SHOWN_OF_A_STATE = 300;

/** Told of each pair of arms that the audit found to be the same. */
type OnMatch = (arm: number, twinArm: number) => void;

/** A wrong key is silently wrong, so a sample of states is expanded afresh and compared with what their keys stand for. */
export function audit(game: Solvable, { sides, reversible }: Seating, explorer: Explorer, onMatch: OnMatch): void {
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
