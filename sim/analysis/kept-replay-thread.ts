import { GAME, pulse } from '../plan/plugins/pulse.js';
import { serveJob } from '../plan/plugins/watched-thread.js';
import type { StoredRun } from '../store/runs.js';
import { replayGame } from './replay.js';

await serveJob(({ run, game }: { run: StoredRun; game: number }) => {
  pulse[GAME] = game;
  return replayGame(run, game);
});
