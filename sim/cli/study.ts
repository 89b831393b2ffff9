import type { Study, StudyKind, StudyResult } from '../studies/study.js';
import { type CommonFlags, dataFolder, type PlayFlags, requestFrom } from './flags.js';
import { output } from './output.js';
import { interruptibly, withPlayers } from './playing.js';
import { startProgress, warnAtOnce } from './progress.js';

export type StudyFlags = CommonFlags & PlayFlags;

interface StudyCommand<Options, Result extends StudyResult> {
  /** Imports the kind, so that other commands do not pay for it. */
  kind(): Promise<StudyKind<Options, Result>>;
  readonly options: Options;
  /** The figures, which go between the heading and the verdict. */
  print(study: Study<Result>): Promise<string> | string;
}

/** Plays, stores and prints a study. It gives nothing if it was interrupted. */
export async function studyCommand<Options, Result extends StudyResult>(
  game: string | undefined,
  flags: StudyFlags,
  { kind, options, print }: StudyCommand<Options, Result>,
): Promise<Study<Result> | undefined> {
  const data = dataFolder(flags);
  // The pool comes first, so that the workers start up while the plans are made.
  const study = await withPlayers(flags, async (pool) => {
    const [{ runStudy }, loaded] = await Promise.all([import('../studies/study.js'), kind()]);
    const progress = await startProgress(1, ['game', 'games']);
    const watchers = { onProgress: progress.update, onWarning: warnAtOnce };
    return interruptibly((signal) =>
      runStudy(loaded, requestFrom(game, flags), options, pool, { data, signal, ...watchers }).catch(
        (error: unknown): undefined => {
          if (!signal.aborted) throw error;
        },
      ),
    ).finally(progress.stop);
  });
  if (study === undefined) {
    console.error('Interrupted. Nothing was stored.');
    return undefined;
  }
  const path = (await import('../store/documents.js')).studyFile(data, study.study);
  if (flags.json) for (const warning of study.warnings) console.error(`warning: ${warning}`);
  await output(flags, { ...study, path }, async () => {
    const shown = (await import('../reports/shown-names.js')).asShown(study);
    return (await import('./print/study.js')).printStudy(shown, await print(shown), flags);
  });
  return study;
}
