import { counted, describeChange, rulesInWords, titleOf } from '../../reports/format.js';
import { asShown } from '../../reports/shown-names.js';
import { bold, dim, lines, paragraphs, warningLines } from '../../reports/terminal.js';
import type { Study, StudyKind } from '../../studies/study.js';
import type { CommonFlags } from '../flags.js';
import { suggestion } from '../output.js';
import { duration } from '../progress.js';

/** What every study prints around its own figures. */
export function printStudy(stored: Study, kind: StudyKind, flags: CommonFlags): string {
  const study = asShown(stored);
  const { verdict, warnings, caveat } = study;
  return paragraphs(
    heading(study),
    kind.print(study),
    warningLines(warnings),
    bold(verdict),
    lines(caveat, dim(`The charts are under Studies in: ${suggestion(flags, 'serve')}`)),
  );
}

function heading({ study, title, mode, gamesPlayed, noun, seconds, seed, ruleChanges }: Study): string {
  return lines(
    `${bold(titleOf(title, mode))}, from ${rulesInWords(ruleChanges.map(describeChange))}`,
    dim(`Study ${study}, seed ${seed}: ${counted(gamesPlayed, noun)} in ${duration(seconds)}.`),
  );
}
