import type { Command } from 'commander';
import { listed } from '../../reports/format.js';
import type { StudyRemoval } from '../../store/documents.js';
import type { Removal } from '../../store/remove-run.js';
import { type CommonFlags, dataFolder, withCommonFlags } from '../flags.js';
import { output } from '../output.js';

export function addRuns(program: Command): void {
  const command = program.command('runs').description('list the stored runs, newest first');
  withCommonFlags(command, ['sim runs', 'sim runs --json']).action(runs);
}

async function runs(flags: CommonFlags): Promise<void> {
  const { summariseRuns } = await import('../../runs/run-list.js');
  const list = summariseRuns(dataFolder(flags));
  await output(flags, list, async () => (await import('../print/runs.js')).printRuns(list, flags));
}

export function addRename(program: Command): void {
  const command = program
    .command('rename')
    .description('give a stored run another name')
    .argument('<run>', 'an id, the start of one, or a name')
    .argument('<name>', 'the new name, or "" for none');
  withCommonFlags(command, ['sim rename short-cage "cage, 40 hits"', 'sim rename 20261225-1023 baseline']).action(
    rename,
  );
}

async function rename(reference: string, name: string, flags: CommonFlags): Promise<void> {
  const { theOneRun } = await import('../../store/runs.js');
  const { renameRun } = await import('../../store/rename-run.js');
  const renamed = await renameRun(theOneRun(dataFolder(flags), reference), name);
  const now = renamed.name === null ? 'has no name' : `is named "${renamed.name}"`;
  await output(flags, renamed, () => `Run ${renamed.run} ${now}.`);
}

export function addRm(program: Command): void {
  const command = program
    .command('rm')
    .description('remove stored runs and studies')
    .argument('<run...>', "a run's id, the start of one, or a name; or a study's whole id");
  withCommonFlags(command, [
    'sim rm short-cage',
    'sim rm 20261225-1023 20261225-1107',
    'sim rm 20261225-102314907-sweep-9f2c',
  ]).action(remove);
}

async function remove(references: string[], flags: CommonFlags): Promise<void> {
  const { removeRuns } = await import('../../store/remove-run.js');
  const { isStudyId, studyRemover } = await import('../../store/documents.js');
  const { showBytes } = await import('../../store/disk-space.js');
  const data = dataFolder(flags);
  // The studies are checked first and removed last, so that a refusal of anything removes nothing.
  const removers = [...new Set(references.filter(isStudyId))].map((id) => studyRemover(data, id));
  const runs = removeRuns(
    data,
    references.filter((reference) => !isStudyId(reference)),
  );
  const removed = [...runs, ...removers.map((removeStudy) => removeStudy())];
  const describe = (removal: Removal | StudyRemoval): string => {
    const [kind, id, kept] = 'run' in removal ? ['run', removal.run, removal.kept] : ['study', removal.study, []];
    if (removal.link) return `Removed the link ${id}. The ${kind} that it led to is untouched.`;
    const rest = kept.length === 0 ? '' : ` ${removal.path} stays, as it also holds ${listed(kept)}.`;
    return `Removed ${kind} ${id} (${showBytes(removal.bytes)}).${rest}`;
  };
  await output(flags, { removed }, () => removed.map(describe).join('\n'));
}
