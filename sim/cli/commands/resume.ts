import type { Command } from 'commander';
import { counted } from '../../analysis/format.js';
import { RunError } from '../../engine/errors.js';
import { addPlayerFlags, type CommonFlags, dataFolder, type PlayerFlags, withCommonFlags } from '../flags.js';
import { withPlayers } from '../players.js';
import { printSummary, watched } from '../recording.js';

export function addResume(program: Command): void {
  const command = program
    .command('resume')
    .description('finish a run that was cut short, and make any damaged part again')
    .argument('[run]', 'an id, the start of one, or a name (default: the latest)');
  withCommonFlags(addPlayerFlags(command), ['sim resume', 'sim resume short-cage --workers 4']).action(resume);
}

async function resume(reference: string | undefined, flags: CommonFlags & PlayerFlags): Promise<void> {
  const { locateRun } = await import('../../store/runs.js');
  const { readManifest } = await import('../../store/manifest.js');
  const run = locateRun(dataFolder(flags), reference);
  if ('remnant' in run) throw new RunError(run.problem);
  const { path } = run;
  const { plan } = readManifest(path);
  const resumed = await withPlayers(flags, async (pool) => {
    const { resumeRun } = await import('../../analysis/resume.js');
    return watched(flags, plan, (options) => resumeRun(path, pool, options));
  });
  if (resumed === undefined) return console.error('Stopped. The run can be resumed again.');
  const { report, added } = resumed;
  console.error(
    added === 0 && report.complete
      ? `Run ${report.run} was already complete, and its parts are sound.`
      : `Added ${counted(added, plan.description.noun)} to run ${report.run}.`,
  );
  await printSummary(flags, report);
}
