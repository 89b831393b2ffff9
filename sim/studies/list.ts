import { named } from '../base/suggestions.js';
import { BEST_COMMAND } from './best/command.js';
import type { OptionsOf, StudyCommand } from './command.js';
import { COMPARE_COMMAND } from './compare/command.js';
import { ROBUST_COMMAND } from './robust/command.js';
import type { ListedStudy, StudyKind } from './study.js';
import { SWEEP_COMMAND } from './sweep/command.js';
import { TUNE_COMMAND } from './tune/command.js';
import { WORTH_COMMAND } from './worth/command.js';

/** Every study, in the order of `sim --help`. Each is a command and a route, and its code is loaded when it runs. */
export const STUDIES: readonly ListedStudy[] = [
  entry(WORTH_COMMAND, async () => (await import('./worth/worth.js')).WORTH),
  entry(COMPARE_COMMAND, async () => (await import('./compare/compare.js')).COMPARE),
  entry(SWEEP_COMMAND, async () => (await import('./sweep/sweep.js')).SWEEP),
  entry(ROBUST_COMMAND, async () => (await import('./robust/robust.js')).ROBUST),
  entry(TUNE_COMMAND, async () => (await import('./tune/tune.js')).TUNE),
  entry(BEST_COMMAND, async () => (await import('./best/best.js')).BEST),
];

export const studyNamed = (name: string): ListedStudy => named('study', STUDIES, name);

/** Checks that a study takes the options of its command. */
function entry<Command extends StudyCommand>(
  command: Command,
  load: () => Promise<StudyKind & Pick<StudyKind<OptionsOf<Command>>, 'prepare'>>,
): ListedStudy {
  return { ...command, load };
}
