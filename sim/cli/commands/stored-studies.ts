import type { Command } from 'commander';
import { orNothing, RunError } from '../../base/errors.js';
import { STUDIES } from '../../studies/list.js';
import type { Study } from '../../studies/study.js';
import { type CommonFlags, dataFolder, withCommonFlags } from '../flags.js';
import { output } from '../output.js';

export function addStoredStudies(program: Command): void {
  const command = program
    .command('studies')
    .description('list the stored studies, newest first, or print one again')
    .argument('[study]', 'an id, the start of one, or a kind such as sweep, which means the latest of that kind');
  withCommonFlags(command, ['sim studies', 'sim studies sweep', 'sim studies 20261225-1023 --json']).action(
    (reference: string | undefined, flags: CommonFlags) =>
      reference === undefined ? list(flags) : reprint(reference, flags),
  );
}

async function list(flags: CommonFlags): Promise<void> {
  const studies = (await import('../../studies/study.js')).listStudies(dataFolder(flags));
  await output(flags, studies, async () => (await import('../print/study.js')).printStudies(studies, flags));
}

async function reprint(reference: string, flags: CommonFlags): Promise<void> {
  const { locateStudy } = await import('../../studies/stored.js');
  const { readStudy } = await import('../../studies/study.js');
  const { studyFile } = await import('../../store/documents.js');
  const data = dataFolder(flags);
  const id = locateStudy(data, reference);
  const [study, path] = [readStudy(data, id), studyFile(data, id)];
  await output(flags, { ...study, path }, async () => {
    const { printStudy } = await import('../print/study.js');
    const kind = await STUDIES.find(({ name }) => name === study.kind)?.load();
    const safe = await withoutControls(study);
    // Only a study's heading is checked when it is read.
    const text = kind && orNothing(() => printStudy(safe, kind, flags));
    if (text === undefined) throw new RunError(`${path} is damaged, or needs a newer balancelab`);
    return text;
  });
}

/** Anyone may have written the file, and a terminal would obey its control characters. */
async function withoutControls(study: Study): Promise<Study> {
  const { visible } = await import('../../files/text.js');
  return JSON.parse(JSON.stringify(study), (_key, value) => (typeof value === 'string' ? visible(value) : value));
}
