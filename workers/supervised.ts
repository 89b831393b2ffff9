import { parentPort } from 'node:worker_threads';
import { admit } from '../sim/plan/plugins/admitted.js';
import { GAME, NO_GAME, pulse } from '../sim/plan/plugins/pulse.js';
import type { Announcement, Supervision } from './messages.js';

/** A task calls this first: it takes in the plugins that came with it, and lets the pool watch them. */
export function submitTo(supervision: Supervision | undefined): void {
  if (supervision === undefined) return;
  pulse[GAME] = NO_GAME;
  parentPort?.postMessage({ task: supervision.task, pulse } satisfies Announcement);
  admit(supervision.bundles);
}
