import { refuse } from '../base/errors.js';
import { exportOf } from '../plugins/evaluate.js';
import { offerOnly } from '../plugins/open.js';
import { isGame } from '../plugins/plugin.js';
import { serveJob } from '../plugins/watchdog.js';
import { makePlan } from './make-plan.js';

await serveJob(async (_job, [bundle]) => {
  const kind = isGame(await exportOf(bundle)) ? 'game' : 'strategy';
  if (process.getActiveResourcesInfo().includes('Timeout')) {
    refuse(bundle.file, 'it starts a timer, but a game or strategy cannot wait for anything');
  }
  offerOnly([{ ...bundle, kind }]);
  // Planning runs a game's code too. What it throws here may not hold for the request that the user has made.
  if (kind === 'game') await makePlan({ game: bundle.file }).catch(() => {});
  return { kind };
});
