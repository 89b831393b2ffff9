import { inWatchedThread } from '../plugins/watchdog.js';
import { readKeptPlugins } from '../store/kept-plugins.js';
import type { StoredRun } from '../store/runs.js';
import type { Replay } from './replay.js';

/**
 * Replays a game with the plugins kept in its run. Like resuming, this lets stored code in, so it is for the command
 * line alone. The code runs in a thread that ends with the replay, so the caller never holds it.
 */
export function replayWithKeptPlugins(run: StoredRun, game: number, seenBy?: number): Promise<Replay> {
  return inWatchedThread('kept-replay.js', readKeptPlugins(run.path, run.manifest.plan), { run, game, seenBy });
}
