import { negativeCounts } from '../sim/api/dice.js';
import { sayAtOnce } from '../sim/base/stderr.js';
import { placeAmong } from '../sim/plugins/blame.js';
import { GAME, heartbeat, NO_GAME } from '../sim/plugins/heartbeat.js';
import type { Supervision } from './backend.js';

/** Finding the line is slow, so a thread does it once for each plan, and repeats itself with every later reply. */
const warnings = new WeakMap<object, string>();
const warnedPools = new WeakSet<object>();

/** Does some of a plan's work, and adds a warning to the reply if the plan has rolled fewer than no dice. */
export function withDiceWarning<Reply extends object>(
  plan: object,
  supervision: Supervision | undefined,
  work: () => Reply,
): Reply & { readonly warning?: string } {
  const listener = (count: number): void => {
    negativeCounts.listener = undefined;
    const place = placeAmong(supervision?.bundles ?? [], new Error());
    const game = heartbeat[GAME] === NO_GAME ? 'the game' : `game ${heartbeat[GAME]}`;
    const warning = `${game} asks for ${count} dice; a count below zero rolls none, which total 0`;
    warnings.set(plan, place === undefined ? warning : `${place}: ${warning}`);
  };
  negativeCounts.listener = warnings.has(plan) ? undefined : listener;
  try {
    const reply = work();
    return warnings.has(plan) ? { ...reply, warning: warnings.get(plan) } : reply;
  } finally {
    negativeCounts.listener = undefined;
  }
}

/** Prints the first warning that comes from a pool, or from what stands in for one. A command has only one. */
export function warnOnce(pool: object, warning: string | undefined): void {
  if (warning === undefined || warnedPools.has(pool)) return;
  warnedPools.add(pool);
  // It may have come from another machine.
  sayAtOnce(`warning: ${warning.replace(/\p{Cc}+/gu, ' ')}`);
}
