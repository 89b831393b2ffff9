import { visible } from '../../files/text.js';
import { counted, describeChange, rulesInWords, titleOf } from '../../reports/format.js';
import { asShown } from '../../reports/shown-names.js';
import { bold, dim, lines, paragraphs, warningLines, yellow } from '../../reports/terminal.js';
import type { Study, StudyKind, StudySummary } from '../../studies/study.js';
import { type CommonFlags, dataFolder } from '../flags.js';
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
    lines(caveat, dim(`The charts are in the dashboard: ${suggestion(flags, 'serve')}`)),
  );
}

/** Each on a line, with its verdict below. */
export function printStudies(studies: readonly StudySummary[], flags: CommonFlags): string {
  if (studies.length === 0)
    return `There are no studies in ${dataFolder(flags)}. Make one with: ${suggestion(flags, 'worth')}`;
  const entry = (each: StudySummary): string =>
    'problem' in each
      ? lines(bold(each.study), yellow(`  ${visible(each.problem)}`))
      : lines(`${bold(each.study)}  ${visible(titleOf(each.title, each.mode))}`, `  ${visible(each.verdict)}`);
  return paragraphs(
    ...studies.map(entry),
    dim(`Print one again with: ${suggestion(flags, 'studies', studies[0].study)}`),
  );
}

function heading({ study, title, mode, gamesPlayed, noun, seconds, seed, ruleChanges }: Study): string {
  return lines(
    `${bold(titleOf(title, mode))}, from ${rulesInWords(ruleChanges.map(describeChange))}`,
    dim(`Study ${study}, seed ${seed}: ${counted(gamesPlayed, noun)} in ${duration(seconds)}.`),
  );
}
