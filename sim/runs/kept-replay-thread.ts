import { GAME, heartbeat } from '../plugins/heartbeat.js';
import { serveJob } from '../plugins/watchdog.js';
import type { StoredRun } from '../store/runs.js';
import { replayGame } from './replay.js';

await serveJob(({ run, game, seenBy }: { run: StoredRun; game: number; seenBy?: number }) => {
  heartbeat[GAME] = game;
  return replayGame(run, game, seenBy);
});
